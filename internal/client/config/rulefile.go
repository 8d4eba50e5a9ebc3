package config

import (
	"errors"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"bulla/internal/parse/jsonc"
	"bulla/manifests"
)

// RuleFileVersion is the format of bulla.yaml.
const RuleFileVersion = 1

// PlacedRule is a rule with the file, line and column at which it stands.
type PlacedRule struct {
	manifests.Rule
	Place string
}

// RuleFile is a bulla.yaml.
type RuleFile struct {
	Rules     []PlacedRule
	Top, List *yaml.Node // the whole, and the value of "rules"; nil if there is none
}

// ParseRuleFile reads the text of a bulla.yaml, which may be empty. If the file is also someone's
// config, its servers are passed over.
func ParseRuleFile(path string, text []byte) (*RuleFile, error) {
	root, err := parseTree(path, text)
	if errors.Is(err, jsonc.ErrEmpty) {
		return new(RuleFile), nil
	}
	if err != nil {
		return nil, err
	}
	top, err := root.object("a file of rules")
	if err != nil {
		return nil, err
	}
	if n := top.get("version"); n.present() && n.Value != strconv.Itoa(RuleFileVersion) {
		return nil, n.errorf(`this bulla reads "version" %d; a later one needs an upgrade`, RuleFileVersion)
	}
	for _, m := range top {
		if m.name != "version" && !isTopKey(m.name) && !m.value.hasAnchor() {
			return nil, m.key.errorf(`the key %q is unknown; rules go in a list under "rules"`, m.name)
		}
	}
	var l loader
	if err := l.addRules(top.get("rules")); err != nil {
		return nil, err
	}
	return &RuleFile{l.PlacedRules(), root.Node, top.get("rules").Node}, nil
}

// PlacedRules returns Rules, each with its place.
func (c *Config) PlacedRules() []PlacedRule {
	var placed []PlacedRule
	for i, rule := range c.Rules {
		placed = append(placed, PlacedRule{rule, c.rulePlaces[i]})
	}
	return placed
}

// PrependRules puts rules before the config's own, which therefore outrank them.
func (c *Config) PrependRules(rules []PlacedRule) {
	for _, rule := range slices.Backward(rules) {
		c.Rules, c.rulePlaces = slices.Insert(c.Rules, 0, rule.Rule), slices.Insert(c.rulePlaces, 0, rule.Place)
	}
}
