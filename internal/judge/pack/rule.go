package pack

import (
	"errors"
	"fmt"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/pathname"
	"bulla/internal/parse/wildcard"
)

// Rule is an operator's statement about some fields. It outranks all other evidence.
// Server, Tool, Argument and Result may hold * wildcards and alternatives parted by |;
// an empty Server or Tool means all. Of two rules on one field, the later wins.
type Rule struct {
	Server   string `json:"server,omitempty" yaml:"server,omitempty"`
	Tool     string `json:"tool,omitempty" yaml:"tool,omitempty"`
	Argument string `json:"argument,omitempty" yaml:"argument,omitempty"`
	Result   string `json:"result,omitempty" yaml:"result,omitempty"`

	Dimension  string `json:"dimension,omitempty" yaml:"dimension,omitempty"`
	Convention string `json:"convention,omitempty" yaml:"convention,omitempty"`
	// Ignore switches the fields off: they are neither checked nor counted.
	Ignore bool `json:"ignore,omitzero" yaml:"ignore,omitempty"`
	// Timezone is the IANA zone of times that carry none.
	Timezone string `json:"timezone,omitempty" yaml:"timezone,omitempty"`
	// HostFolder is seen by the server as ContainerFolder.
	HostFolder      string `json:"host_folder,omitempty" yaml:"host_folder,omitempty"`
	ContainerFolder string `json:"container_folder,omitempty" yaml:"container_folder,omitempty"`
}

// AnyOther among a rule's conventions says that the field takes more than those named.
const AnyOther = "other"

// Check returns an error if the rule makes no sense or names what the pack lacks.
func (p *Pack) Check(r Rule) error {
	field := r.Argument != "" || r.Result != ""
	folders := r.HostFolder != "" || r.ContainerFolder != ""
	switch {
	case r.Dimension == "" && r.Convention != "":
		return errors.New("a rule with a convention needs its dimension")
	case r.Dimension == "" && !r.Ignore && r.Timezone == "" && !folders:
		return errors.New("a rule needs dimension and convention, ignore, timezone, or host_folder and container_folder")
	case r.Ignore && (r.Dimension != "" || r.Timezone != "" || folders):
		return errors.New("a rule with ignore can say nothing else")
	case (r.Ignore || r.Dimension != "") && !field:
		return errors.New("the rule needs an argument or a result to apply to; * means all")
	case folders && (r.Server == "" || field || r.Tool != ""):
		return errors.New("a rule that maps folders names a server, and no tool or field")
	case folders && (!pathname.IsAbsolute(r.HostFolder) || !pathname.IsAbsolute(r.ContainerFolder)):
		return errors.New("host_folder and container_folder must both be absolute paths")
	}
	if r.Timezone != "" {
		if _, err := convention.Zone(r.Timezone); err != nil {
			return err
		}
	}
	if r.Dimension == "" {
		return nil
	}
	d, err := p.Find(r.Dimension)
	if err != nil {
		return err
	}
	if r.Convention == "" || strings.HasPrefix(r.Convention, "<") {
		return fmt.Errorf("fill in the rule's convention; %s has %s", d.Name(), strings.Join(d.Conventions(), ", "))
	}
	for name := range strings.SplitSeq(r.Convention, "|") {
		if _, err := d.Convention(name); err != nil && name != AnyOther {
			return err
		}
	}
	return nil
}

// Covers reports whether the rule applies to some tool of a server.
func (r Rule) Covers(server string) bool { return r.Server == "" || matches(r.Server, server) }

// CoversTool reports whether a rule applies to a tool.
func CoversTool(r Rule, server, tool string) bool {
	return r.Covers(server) && (r.Tool == "" || matches(r.Tool, tool))
}

// CoversField passes over array brackets, so that files.path and files[].path are one field.
func CoversField(r Rule, path string, result bool) bool {
	pattern := r.Argument
	if result {
		pattern = r.Result
	}
	bare := func(path string) string { return strings.TrimPrefix(strings.ReplaceAll(path, "[]", ""), ".") }
	return pattern != "" && matches(bare(pattern), bare(path))
}

func matches(alternatives, name string) bool {
	for pattern := range strings.SplitSeq(alternatives, "|") {
		if wildcard.Match(pattern, name) {
			return true
		}
	}
	return false
}

// Suggest returns the rule that would state a field's convention on d, with the choices in its place.
func Suggest(server, tool, path string, result bool, d *Dimension) Rule {
	const most = 8
	r, choices := Rule{Server: server, Tool: tool, Argument: path}, []string{"..."}
	if result {
		r.Argument, r.Result = "", path
	}
	if d != nil {
		r.Dimension, choices = d.Name(), d.Conventions()
	}
	if len(choices) > most {
		choices = append(choices[:most:most], "...")
	}
	r.Convention = "<" + strings.Join(choices, "|") + ">"
	return r
}
