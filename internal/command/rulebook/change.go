package rulebook

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/output/terminal"
	"bulla/internal/rules"
	"bulla/manifests"
)

// File returns the file that new rules go to: the user's, or the project's.
func File(project bool) (string, error) {
	if !project {
		return rules.UserFile()
	}
	if path := rules.ProjectFile(); path != "" {
		return path, nil
	}
	return "", errors.New("--project needs a project's folder, and this is the home folder or the root")
}

// Parse reads one rule in JSON or YAML, as reports print it.
func Parse(text string) (manifests.Rule, error) {
	file, err := config.ParseRuleFile("RULE.yaml", []byte("rules: [\n"+text+"\n]"))
	if err != nil {
		return manifests.Rule{}, fmt.Errorf("the rule is not as expected: %w", err)
	}
	if len(file.Rules) != 1 {
		return manifests.Rule{}, errors.New("give one rule, within braces")
	}
	return file.Rules[0].Rule, nil
}

// Complete fills in a dimension that the rule's convention implies, and checks the rule.
func Complete(pack *manifests.Pack, rule manifests.Rule) (manifests.Rule, error) {
	if rule.Dimension != "" || rule.Convention == "" {
		return rule, pack.Check(rule)
	}
	first, _, _ := strings.Cut(rule.Convention, "|")
	candidates := slices.DeleteFunc(slices.Clone(pack.Dimensions()), func(name string) bool {
		d, err := pack.Dimension(name)
		return err != nil || !slices.Contains(d.Conventions(), first)
	})
	switch len(candidates) {
	case 0:
		return rule, fmt.Errorf("no dimension has the convention %q; give --dimension to see its conventions. The dimensions are %s", first, strings.Join(pack.Dimensions(), ", "))
	case 1:
		rule.Dimension = candidates[0]
		return rule, pack.Check(rule)
	}
	return rule, fmt.Errorf("%q is a convention of %s; choose one with --dimension", first, strings.Join(candidates, " and "))
}

// Add adds a checked rule to a file, and says so.
func Add(w io.Writer, path string, rule manifests.Rule) error {
	if err := rules.Add(path, rule); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "Added to %s: %s\n", terminal.Line(path), Describe(rule))
	return err
}

// Select returns the numbers of the rules and lessons that have every key of a pattern, with the same value.
func (b *Book) Select(pattern manifests.Rule) (numbers []int) {
	for _, e := range b.Rules {
		if e.Origin != Config && fits(e.Rule, pattern) {
			numbers = append(numbers, e.Number)
		}
	}
	for _, l := range b.Lessons {
		if fits(l.Rule, pattern) {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

func fits(rule, pattern manifests.Rule) bool {
	have := reflect.ValueOf(rule)
	for field, want := range reflect.ValueOf(pattern).Fields() {
		if !want.IsZero() && !want.Equal(have.FieldByIndex(field.Index)) {
			return false
		}
	}
	return true
}

// Remove takes out the rules and lessons with these numbers, and says so. If one cannot be removed, none is.
func (b *Book) Remove(w io.Writer, numbers []int) error {
	last := len(b.Rules) + len(b.Lessons)
	for _, n := range numbers {
		switch {
		case n < 1 || n > last:
			return fmt.Errorf(`there is no number %d; "bulla rules" lists %d`, n, last)
		case n <= len(b.Rules) && b.Rules[n-1].Origin == Config:
			return fmt.Errorf("number %d is in a config, at %s; remove it there", n, b.Rules[n-1].Place)
		}
	}
	for _, n := range numbers {
		var err error
		if n > len(b.Rules) {
			err = b.forget(w, b.Lessons[n-len(b.Rules)-1])
		} else {
			err = b.Rules[n-1].remove(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e Entry) remove(w io.Writer) error {
	removed, err := rules.Remove(e.file, func(r manifests.Rule) bool { return r == e.Rule })
	if len(removed) > 0 && err == nil {
		fmt.Fprintf(w, "Removed from %s: %s\n", terminal.Line(e.file), Describe(e.Rule))
	}
	return err
}
