package wrap

import (
	"maps"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/proxy"
)

// Rename is a client's rule about tools that stops matching, and the rule to add beside it.
type Rename struct {
	File     string
	Kind     string // allow, ask, deny or hook
	Old, New string
}

// Lapsed returns the client's deny and ask rules that named servers of the config at path before
// they were wrapped, and that have no counterpart under the new names yet.
func Lapsed(path string) []Rename {
	f, err := openClient(path)
	if err != nil {
		return nil
	}
	c := new(Change)
	for _, l := range f.lists {
		if l.kept != nil {
			c.addLapsed(f, l, forward)
		}
	}
	return slices.DeleteFunc(c.renames, func(r Rename) bool { return r.Kind != "deny" && r.Kind != "ask" })
}

// A direction returns the rule that does, for one server, what r did before the change.
type direction func(r rule, entry, server string) (string, bool)

func forward(r rule, entry, server string) (string, bool) {
	if r.kind == "hook" && !r.spellsItsServer() {
		return strings.ReplaceAll(r.text, r.before, r.before+"("+entry+r.between+")?"), r.losesServer(entry, server)
	}
	tools, ok := r.tools(r.text, server)
	if strings.Contains(tools, "*") {
		return r.format(entry, r.anyPrefix(server)+tools), ok
	}
	return r.format(entry, proxy.ToolName(server, tools)), ok
}

func backward(r rule, entry, server string) (string, bool) {
	tools, ok := r.tools(r.text, entry)
	if !ok || !strings.HasPrefix(r.text, r.before+entry) {
		return "", false
	}
	if !strings.HasPrefix(tools, "*") && !strings.HasPrefix(tools, ".*") {
		var cut bool
		if tools, cut = strings.CutPrefix(tools, r.anyPrefix(server)); !cut {
			tools, ok = strings.CutPrefix(tools, config.Legal(server)+"__")
		}
	}
	return r.format(server, tools), ok
}

// anyPrefix returns a pattern for the start of a server's tools. In a name that is too long, the
// server's part is cut short. An allow rule may miss those, but a rule that guards must not.
func (r rule) anyPrefix(server string) string {
	whole := config.Legal(server) + "__"
	shortest := proxy.ToolName(server, strings.Repeat("x", 100))
	if r.kind == "allow" || strings.HasPrefix(shortest, whole) {
		return whole
	}
	stem := shortest[:strings.LastIndex(shortest, "__")]
	if r.kind == "hook" {
		return stem + ".*__"
	}
	return stem + "*__"
}

type rule struct {
	file, kind, text string
	parameter        string // as in (branch:main), which follows text
	syntax
}

// addLapsed adds the rules that stop matching the list's servers, unless their counterparts are there already.
func (c *Change) addLapsed(f *clientFile, l *list, rename direction) {
	var rules []rule
	for _, s := range c.settings.For(f.Place, l.folder) {
		rules = append(rules, rulesOf(s)...)
	}
	for _, r := range rules {
		for _, server := range l.behind() {
			text, ok := rename(r, l.entry.Name, server)
			lapsed := Rename{r.file, r.kind, r.text + r.parameter, text + r.parameter}
			counterpart := func(other rule) bool { return other.kind == r.kind && other.text+other.parameter == lapsed.New }
			if ok && !slices.ContainsFunc(rules, counterpart) && !slices.Contains(c.renames, lapsed) {
				c.renames = append(c.renames, lapsed)
			}
		}
	}
}

func rulesOf(s settings.File) []rule {
	var rules []rule
	add := func(kind string, in syntax, texts ...string) {
		for _, text := range texts {
			r := rule{file: s.Path, kind: kind, text: text, syntax: in}
			if i := strings.Index(text, "("); i >= 0 && in == claudeSyntax && kind != "hook" {
				r.text, r.parameter = text[:i], text[i:]
			}
			rules = append(rules, r)
		}
	}
	in := claudeSyntax
	if s.Client == config.Cursor {
		in = cursorCLISyntax
	}
	add("deny", in, s.Permissions.Deny...)
	add("ask", in, s.Permissions.Ask...)
	add("allow", in, slices.Concat(s.Permissions.Allow, s.AllowedTools)...)
	add("allow", cursorSyntax, s.McpAllowlist...)
	for _, name := range slices.Sorted(maps.Keys(s.AutoApproval)) {
		if !s.AutoApproval[name] {
			add("ask", vsCodeSyntax, name)
		}
	}
	for _, event := range slices.Sorted(maps.Keys(s.Hooks)) {
		for _, hook := range s.Hooks[event] {
			add("hook", in, alternatives(hook.Matcher)...)
		}
	}
	return rules
}
