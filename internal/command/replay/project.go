package replay

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/rules"
	"bulla/manifests"
	"bulla/proxy"
)

type projectKey struct {
	client config.Client
	folder string
}

// project is what a client that is started in a folder has today.
type project struct {
	servers []proxy.Server
	own     []string          // those that are not the user's everywhere
	proxies []string          // the entries that launch bulla proxy
	missing map[string]string // why a server cannot be started
	rules   []manifests.Rule
}

func (r *replayer) project(key projectKey) (*project, error) {
	if p := r.projects[key]; p != nil {
		return p, nil
	}
	p := &project{missing: map[string]string{}}
	var written []config.PlacedRule
	scope := rules.Scope{}
	if r.Config != nil {
		p.add(r.Config, func(string) bool { return true })
		scope = rules.ScopeOf(r.ConfigPath, p.servers)
	} else {
		written = r.readClientFiles(p, key)
	}
	if r.Manifests != "" {
		saved, err := r.tools.saved(r.Manifests)
		if err != nil {
			return nil, err
		}
		for _, s := range saved.Found {
			// With no config to say whose it is, a server is taken for the project's, as on a command line.
			if !p.has(s.Server) {
				p.servers, p.own = append(p.servers, proxy.Server{Name: s.Server}), append(p.own, s.Server)
			}
		}
	}
	if r.Config == nil {
		scope = rules.Within(key.folder, p.own)
	}
	applying, err := r.rulesFor(scope, p.servers, written)
	switch {
	case err == nil:
		p.rules = applying
	case r.Config != nil:
		return nil, err
	default: // One old project's broken file should not cost the replay of all the others.
		r.report.warn(err.Error() + "; the conversations that it is for were replayed without rules")
	}
	r.projects[key] = p
	return p, nil
}

// readClientFiles adds the servers in the order in which they outrank each other, and returns the
// rules in those files.
func (r *replayer) readClientFiles(p *project, key projectKey) (written []config.PlacedRule) {
	read := func(at config.Place) *config.Config {
		cfg, err := config.ReadIn(at.Path, key.folder, func(e *config.Entry) string { return r.whyNotStart(at, key.folder, e) })
		if err == nil {
			written = append(written, cfg.PlacedRules()...)
			return cfg
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, config.ErrNoServers) {
			r.report.warn(err.Error())
		}
		return new(config.Config)
	}
	user := read(config.Place{Path: config.UserFile(key.client), Client: key.client})
	p.add(user, func(name string) bool { return slices.Contains(user.Local, name) })
	for _, folder := range slices.Compact([]string{key.folder, config.Repository(key.folder)}) {
		for _, place := range config.ProjectPlaces(folder) {
			if folder != "" && place.Client == key.client {
				p.add(read(place), func(string) bool { return true })
			}
		}
	}
	p.own = rules.Names(p.servers)
	p.add(user, func(string) bool { return true })
	return written
}

// whyNotStart returns a reason if a client that works in folder would not start an entry today.
func (r *replayer) whyNotStart(at config.Place, folder string, e *config.Entry) string {
	policy := r.settings.For(at, folder)
	return cmp.Or(r.settings.Unapproved(at, folder, e.Name), policy.SwitchedOff(e.Name), policy.Denies(e), admit.Lapsed(e))
}

// add takes the wanted servers of a config, unless the project has one of that name.
func (p *project) add(cfg *config.Config, wanted func(name string) bool) {
	for _, s := range cfg.Servers {
		if wanted(s.Name) && !p.has(s.Name) {
			p.servers = append(p.servers, s)
		}
	}
	for _, entry := range cfg.Proxies {
		p.proxies = append(p.proxies, config.Legal(entry.Name))
	}
	for _, fault := range cfg.Faults {
		p.missing[config.Legal(fault.Server)] = fault.Cause()
	}
	for _, entry := range cfg.Withheld {
		p.missing[config.Legal(entry.Name)] = "it was not started, as " + entry.Value
	}
	for _, name := range cfg.Disabled {
		p.missing[config.Legal(name)] = "it is switched off in the config"
	}
}

func (p *project) has(name string) bool {
	return slices.ContainsFunc(p.servers, func(s proxy.Server) bool { return config.Legal(s.Name) == config.Legal(name) })
}

// split finds the server in a name of the form server__tool, behind bulla's own name if the call
// went through bulla proxy. A server that the project lacks is returned with only its name.
func (p *project) split(name string) (server proxy.Server, tool string, found bool) {
	name = config.Legal(name)
	if first, rest, _ := strings.Cut(name, "__"); (first == "bulla" || slices.Contains(p.proxies, first)) && strings.Contains(rest, "__") {
		name = rest
	}
	for _, s := range p.servers {
		if rest, ok := strings.CutPrefix(name, config.Legal(s.Name)+"__"); ok && len(s.Name) > len(server.Name) {
			server, tool, found = s, rest, true
		}
	}
	if !found {
		server.Name, tool, _ = strings.Cut(name, "__")
	}
	return server, tool, found
}

// rulesFor returns the rules of the user, of a project, of the clients' files and of the config that was named.
func (r *replayer) rulesFor(scope rules.Scope, servers []proxy.Server, written []config.PlacedRule) ([]manifests.Rule, error) {
	cfg := new(config.Config)
	if r.Config != nil {
		written, cfg.Files = r.Config.PlacedRules(), r.Config.Files
	}
	cfg.PrependRules(written)
	if err := rules.AddTo(cfg, scope, rules.Names(servers)); err != nil {
		return nil, err
	}
	return cfg.Rules, cfg.CheckRules(r.Pack.Check)
}
