package manifests

import (
	"fmt"
	"slices"

	"bulla/internal/parse/jsontree"
)

// profile holds checked facts about one server, which is known by what it is and not by its name in a config.
type profile struct {
	Name string `yaml:"name"`
	// ServerName, if set, must be its serverInfo.name.
	ServerName string   `yaml:"server_name"`
	AllTools   []string `yaml:"all_tools"`
	AnyTools   []string `yaml:"any_tools"`
	Rules      []Rule   `yaml:"rules"`
}

func (pr profile) matches(serverName string, tools map[string]jsontree.Node) bool {
	has := func(name string) bool { return tools[name].Valid() }
	return (pr.ServerName == "" || pr.ServerName == serverName) &&
		!slices.ContainsFunc(pr.AllTools, func(name string) bool { return !has(name) }) &&
		(pr.AnyTools == nil || slices.ContainsFunc(pr.AnyTools, has))
}

func (pr profile) check(p *Pack) error {
	if pr.ServerName == "" && pr.AllTools == nil && pr.AnyTools == nil {
		return fmt.Errorf("profile %q would match every server: give it server_name, all_tools or any_tools", pr.Name)
	}
	for _, rule := range pr.Rules {
		if err := p.Check(rule); err != nil {
			return fmt.Errorf("profile %q: %w", pr.Name, err)
		}
	}
	return nil
}
