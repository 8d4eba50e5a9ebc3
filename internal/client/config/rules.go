package config

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/output/terminal"
	"bulla/manifests"
)

func (l *loader) addRules(list node) error {
	items, err := list.items(`"rules"`)
	if err != nil {
		return err
	}
	for _, item := range items {
		rule, err := readRule(item)
		if err != nil {
			return err
		}
		l.Rules, l.rulePlaces = append(l.Rules, rule), append(l.rulePlaces, item.place())
	}
	return nil
}

// readRule refuses unknown keys: a rule with a misspelt "tool" would hold for every tool.
func readRule(n node) (manifests.Rule, error) {
	var rule manifests.Rule
	members, err := n.object("a rule")
	if err != nil {
		return rule, err
	}
	var keys []string
	fields := map[string]reflect.Value{}
	for field, value := range reflect.ValueOf(&rule).Elem().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		keys, fields[key] = append(keys, key), value
	}
	for _, m := range members {
		field, known := fields[m.name]
		if !known {
			return rule, m.key.errorf("a rule has no key %q; its keys are %s", m.name, strings.Join(keys, ", "))
		}
		if m.value.Decode(field.Addr().Interface()) != nil {
			return rule, m.value.errorf("%q in a rule must be a %s", m.name, field.Kind())
		}
	}
	return rule, nil
}

// FormatRules spells rules, sorted and each once, so that they read the same in a JSON config and
// in a YAML one. It returns "" if there are none.
func FormatRules(rules iter.Seq[manifests.Rule]) string {
	var lines []string
	for rule := range rules {
		line, _ := json.Marshal(rule, json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true),
			jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
		lines = append(lines, "  "+terminal.JSON(string(line)))
	}
	if len(lines) == 0 {
		return ""
	}
	slices.Sort(lines)
	return fmt.Sprintf("\"rules\": [\n%s\n]", strings.Join(slices.Compact(lines), ",\n"))
}

// RulesFile returns the file from which the config's bulla entry reads rules, if there is just one.
func (c *Config) RulesFile() string {
	if len(c.Proxies) != 1 {
		return ""
	}
	return c.Proxies[0].Config
}

// warnOfUnreadRules notes rules that stand beside a bulla entry, which was told to read another file.
func (l *loader) warnOfUnreadRules(list node) {
	items, _ := list.items("")
	if len(items) == 0 || slices.ContainsFunc(l.Proxies, func(p Proxy) bool { return RealPath(p.Config) == RealPath(list.file) }) {
		return
	}
	where := cmp.Or(l.RulesFile(), "the file that it is given with --config")
	l.Warnings = append(l.Warnings, list.errorf("the bulla entry does not read these rules; move them to %s", where).Error())
}
