package group

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"bulla/proxy"
)

// update is what the policy has yet to hear.
type update struct {
	own      *server
	servers  []*server
	results  []heardResult
	departed []*server
	staying  []*server // set if any has departed
}

type heardResult struct {
	result
	member, server string
}

type resultKey struct {
	member string
	stamp  stamp
}

// gather takes what the peers have told, and forgets those that are gone. The caller holds mu.
func (m *Member) gather() (u update) {
	u.own = m.journal.server
	for id, p := range m.peers {
		if p.gone && p.fetching == nil {
			p.line.close()
			delete(m.peers, id)
		}
		if p.server == nil || !p.changed && !p.gone {
			continue
		}
		u.servers = append(u.servers, p.server)
		for _, r := range slices.Concat(p.fetched.all, p.spare.all) {
			u.results = append(u.results, heardResult{r, id, p.server.Name})
		}
		p.fetched, p.spare, p.secure, p.changed = results{}, results{}, p.whole, false
		if p.gone {
			u.departed = append(u.departed, p.server)
		}
	}
	if u.departed != nil { // One that has the name of another may now stand for that.
		for _, p := range m.peers {
			if p.server != nil {
				u.staying = append(u.staying, p.server)
			}
		}
	}
	return u
}

var errDeparted = errors.New("its process has ended")

// teach tells the policy. Of several servers with one name, it is told of this member's own, or
// else of the one that changed last. The caller holds learning.
func (m *Member) teach(u update) {
	if own := u.own; own != nil && m.shown[own.Name] != own {
		m.shown[own.Name] = own
		m.Policy.BackendChanged(own.backend())
		m.Policy.RootsListed(own.Name, own.Roots)
	}
	m.show(u.servers)
	slices.SortFunc(u.results, func(a, b heardResult) int { return cmp.Compare(a.Stamp, b.Stamp) })
	for _, r := range u.results {
		if key := (resultKey{r.member, r.Stamp}); !m.heard.Contains(key) && !r.expired(time.Now()) {
			m.heard.Add(key, struct{}{})
			m.ResultElsewhere(proxy.Call{Server: r.server, Tool: r.Tool, Arguments: r.Arguments}, r.Result)
		}
	}
	for _, s := range u.departed {
		if m.shown[s.Name] == s {
			delete(m.shown, s.Name)
			m.ServerElsewhere(proxy.Backend{Server: s.backend().Server, State: proxy.Failed, Err: errDeparted}, nil)
		}
	}
	m.show(u.staying)
}

func (m *Member) show(servers []*server) {
	for _, s := range servers {
		shown := m.shown[s.Name]
		if shown == nil || shown.own.Name == "" && s.Stamp > shown.Stamp {
			m.shown[s.Name] = s
			m.ServerElsewhere(s.backend(), s.Roots)
		}
	}
}
