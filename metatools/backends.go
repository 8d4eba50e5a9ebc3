package metatools

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"bulla/manifests"
	"bulla/proxy"
)

// backends is what the proxy has said of its servers.
type backends struct {
	mu           sync.Mutex
	byName       map[string]*backend
	rulesChecked bool
}

type backend struct {
	proxy.Backend
	roots []string // the client's folders, if the running process asked for them
}

func starting(servers []proxy.Server) map[string]*backend {
	byName := map[string]*backend{}
	for _, s := range servers {
		byName[s.Name] = &backend{Backend: proxy.Backend{Server: s, State: proxy.Starting}}
	}
	return byName
}

// add makes a server known that an update has brought.
func (b *backends) add(added proxy.Backend) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byName[added.Server.Name] == nil {
		b.byName[added.Server.Name] = &backend{Backend: added}
	}
}

func (b *backends) remove(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.byName, name)
}

// all returns the backends by name.
func (b *backends) all() []proxy.Backend {
	b.mu.Lock()
	defer b.mu.Unlock()
	var all []proxy.Backend
	for _, name := range slices.Sorted(maps.Keys(b.byName)) {
		all = append(all, b.byName[name].Backend)
	}
	return all
}

// BackendChanged keeps the composition in step with a server.
func (p *Policy) BackendChanged(b proxy.Backend) {
	p.vocabulary.changing.RLock()
	defer p.vocabulary.changing.RUnlock()
	p.opts.Telemetry.Describe(b)
	switch b.State {
	case proxy.Starting:
		p.backends.add(b)
	case proxy.Ready:
		b.Err = p.classify(b)
	case proxy.Removed:
		defer p.backends.remove(b.Server.Name)
	}
	p.update(b.Server.Name, func(known *backend) {
		if known.State == proxy.Ready && b.State != proxy.Ready || b.State == proxy.Ready && b.Err != nil {
			p.leave(b.Server.Name)
		}
		known.Backend = b
		if b.State != proxy.Ready {
			known.roots = nil
		}
	})
	p.checkRules()
}

// RootsListed notes the folders that a server takes from the client.
func (p *Policy) RootsListed(server string, uris []string) {
	p.update(server, func(known *backend) {
		// A server that is given no folder that it can use stays in those it has.
		if roots := rootPaths(uris); len(roots) > 0 {
			known.roots = roots
		}
	})
}

func (p *Policy) leave(server string) {
	defer p.survive("removing a server", nil)
	p.composition.Remove(server)
}

// update changes what is known of a server, and tells the engine where it now works.
func (p *Policy) update(server string, change func(*backend)) {
	defer p.survive("noting a server's folders", nil)
	p.backends.mu.Lock()
	defer p.backends.mu.Unlock()
	known, ok := p.backends.byName[server]
	if !ok {
		return
	}
	change(known)
	if known.State != proxy.Ready {
		return
	}
	folders := known.roots
	if folders == nil {
		folders = argumentPaths(known.Server, p.opts.World)
	}
	p.engine.SetFolders(server, folders)
}

func (p *Policy) checkRules() {
	defer p.survive("checking the rules", nil)
	p.backends.mu.Lock()
	defer p.backends.mu.Unlock()
	if p.backends.rulesChecked || p.opts.Unmatched == nil {
		return
	}
	for _, b := range p.backends.byName {
		if b.State == proxy.Starting {
			return
		}
	}
	p.backends.rulesChecked = true
	for _, i := range manifests.Unmatched(p.vocabulary.rules, p.composition.Manifests()) {
		// The fields of a server that failed are not known, so a rule for it may yet be right.
		if b, ok := p.backends.byName[p.vocabulary.rules[i].Server]; !ok || b.State == proxy.Ready {
			p.opts.Unmatched(i)
		}
	}
}

// missing is a server whose tools the fee does not count.
type missing struct {
	Server string      `json:"server"`
	State  proxy.State `json:"state"`
	Error  string      `json:"error,omitempty"`
}

func (b *backends) missing() []missing {
	var all []missing
	for _, b := range b.all() {
		m := missing{Server: name(b.Server.Name), State: b.State}
		if b.Err != nil {
			cause, _, _ := strings.Cut(b.Err.Error(), "\n")
			m.Error = name(cause)
		}
		if b.State != proxy.Ready || b.Err != nil {
			all = append(all, m)
		}
	}
	return all
}
