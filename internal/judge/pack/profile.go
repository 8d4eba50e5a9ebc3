package pack

import (
	"fmt"
	"slices"
)

// Profile holds checked facts about one server, which is known by what it is and not by its name in a config.
type Profile struct {
	Name string `yaml:"name"`
	// ServerName, if set, must be its serverInfo.name.
	ServerName string   `yaml:"server_name"`
	AllTools   []string `yaml:"all_tools"`
	AnyTools   []string `yaml:"any_tools"`
	Rules      []Rule   `yaml:"rules"`
}

// Profile returns the first that matches a server, or the zero Profile.
func (p *Pack) Profile(serverName string, hasTool func(string) bool) Profile {
	lacksTool := func(name string) bool { return !hasTool(name) }
	for _, pr := range p.profiles {
		named := pr.ServerName == "" || pr.ServerName == serverName
		hasSome := pr.AnyTools == nil || slices.ContainsFunc(pr.AnyTools, hasTool)
		if named && hasSome && !slices.ContainsFunc(pr.AllTools, lacksTool) {
			return pr
		}
	}
	return Profile{}
}

func (pr Profile) check(p *Pack) error {
	if pr.ServerName == "" && len(pr.AllTools)+len(pr.AnyTools) == 0 {
		return fmt.Errorf("profile %q would match every server: give it server_name, all_tools or any_tools", pr.Name)
	}
	for _, rule := range pr.Rules {
		if err := p.Check(rule); err != nil {
			return fmt.Errorf("profile %q: %w", pr.Name, err)
		}
	}
	return nil
}
