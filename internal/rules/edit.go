package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
	"go.yaml.in/yaml/v4"

	"bulla/internal/client/config"
	"bulla/manifests"
)

// Add puts a rule last in a bulla.yaml, in place of any that says something else of the same thing.
// It makes the file if need be, and keeps its comments. Other processes may edit it at the same
// time. The rule has passed Pack.Check.
func Add(path string, rule manifests.Rule) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return edit(path, func(d *draft) error {
		if _, err := d.removeAll(func(old manifests.Rule) bool { return subject(old) == subject(rule) }); err != nil {
			return err
		}
		return d.add(rule)
	})
}

// Remove takes the rules that match out of a bulla.yaml, as safely as Add, and returns them.
func Remove(path string, matches func(manifests.Rule) bool) (removed []manifests.Rule, err error) {
	if exists, err := checkFile(path); !exists {
		return nil, err
	}
	err = edit(path, func(d *draft) (err error) {
		removed, err = d.removeAll(matches)
		return err
	})
	return removed, err
}

// subject returns a rule without what it says of its fields.
func subject(r manifests.Rule) manifests.Rule {
	if r.Convention, r.ContainerFolder = "", ""; r.Timezone != "" {
		r.Timezone = "some"
	}
	return r
}

func edit(path string, change func(*draft) error) error {
	if _, err := checkFile(path); err != nil {
		return err
	}
	return lockedfile.Transform(path, func(text []byte) ([]byte, error) {
		file, err := config.ParseRuleFile(path, text)
		if err != nil {
			return nil, err
		}
		d := &draft{path, string(text), file}
		err = change(d)
		return []byte(d.text), err
	})
}

// draft is a file while it is edited. Each edit is tried on the file's lines, which leaves all others
// as they are. Where the layout defeats that, the file is written anew from its tree.
type draft struct {
	path, text string
	*config.RuleFile
}

func (d *draft) add(rule manifests.Rule) error {
	var item yaml.Node
	if err := item.Encode(rule); err != nil {
		return err
	}
	item.Style = yaml.FlowStyle
	line, err := dump(&item)
	if err != nil {
		return err
	}
	want := append(Bare(d.Rules), rule)
	if d.accept(d.withLine(strings.TrimSpace(line)), want) {
		return nil
	}
	if d.Top == nil {
		return d.refusal()
	}
	if d.List == nil {
		d.List = new(yaml.Node)
		d.Top.Content = append(d.Top.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "rules"}, d.List)
	}
	if len(d.Rules) == 0 {
		d.List.Kind, d.List.Tag, d.List.Style, d.List.Value = yaml.SequenceNode, "", 0, ""
	}
	d.List.Content = append(d.List.Content, &item)
	return d.rewrite(want)
}

// withLine returns the text with one more item in its list.
func (d *draft) withLine(item string) string {
	end := "\n"
	if strings.Contains(d.text, "\r\n") {
		end = "\r\n"
	}
	lines := slices.Collect(strings.Lines(d.text))
	if n := len(lines); n > 0 && !strings.HasSuffix(d.text, "\n") {
		lines[n-1] += end
	}
	switch {
	case d.Top == nil:
		lines = append(lines, fmt.Sprint("version: ", config.RuleFileVersion, end))
		fallthrough
	case d.List == nil:
		return strings.Join(lines, "") + "rules:" + end + "  - " + item + end
	}
	indent := "  "
	if len(d.Rules) > 0 {
		indent = strings.Repeat(" ", d.List.Column-1)
	}
	return strings.Join(slices.Insert(lines, min(lastLine(d.List), len(lines)), indent+"- "+item+end), "")
}

func (d *draft) removeAll(matches func(manifests.Rule) bool) (removed []manifests.Rule, err error) {
	for i, rule := range slices.Backward(Bare(d.Rules)) {
		if !matches(rule) {
			continue
		}
		if err := d.remove(i); err != nil {
			return nil, err
		}
		removed = slices.Insert(removed, 0, rule)
	}
	return removed, nil
}

func (d *draft) remove(i int) error {
	want, item := slices.Delete(Bare(d.Rules), i, i+1), d.List.Content[i]
	lines := slices.Collect(strings.Lines(d.text))
	// An item that shares its line with the start of the list would take other things with it.
	if alone := d.List.Style != yaml.FlowStyle || item.Line > d.List.Line; alone && lastLine(item) <= len(lines) {
		if d.accept(strings.Join(slices.Delete(lines, item.Line-1, lastLine(item)), ""), want) {
			return nil
		}
	}
	d.List.Content = slices.Delete(d.List.Content, i, i+1)
	return d.rewrite(want)
}

func (d *draft) rewrite(want []manifests.Rule) error {
	text, err := dump(d.Top)
	if err != nil || !d.accept(text, want) {
		return d.refusal()
	}
	return nil
}

func (d *draft) refusal() error {
	return fmt.Errorf("%s is laid out in a way that bulla cannot safely change; edit it by hand", d.path)
}

// accept takes a text in place of the draft's, if it has just the rules that are wanted.
func (d *draft) accept(text string, want []manifests.Rule) bool {
	file, err := config.ParseRuleFile(d.path, []byte(text))
	if err != nil || !slices.Equal(Bare(file.Rules), want) {
		return false
	}
	d.text, d.RuleFile = text, file
	return true
}

func dump(n *yaml.Node) (string, error) {
	text, err := yaml.Dump(n, yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return string(text), err
}

func lastLine(n *yaml.Node) int {
	if len(n.Content) == 0 {
		return n.Line
	}
	return lastLine(n.Content[len(n.Content)-1])
}

// Bare returns rules without their places.
func Bare(placed []config.PlacedRule) []manifests.Rule {
	var rules []manifests.Rule
	for _, p := range placed {
		rules = append(rules, p.Rule)
	}
	return rules
}
