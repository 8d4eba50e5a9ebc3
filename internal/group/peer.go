package group

import (
	"cmp"
	"errors"
	"time"
)

// peer is another member. Member.mu guards it.
type peer struct {
	address
	gone    bool
	foreign bool // it speaks another version of the protocol

	// What it has told this member, which the policy may not have heard yet.
	server  *server
	fetched results
	spare   results // the latest of those that it sent unasked
	secure  stamp   // all up to here was heard or fetched
	whole   stamp   // all up to here was heard, fetched or is spare
	changed bool    // the policy has yet to hear of something

	line     line          // belongs to the fetch in progress, if there is one
	fetching chan struct{} // closed when the fetch in progress is over
	wanted   stamp         // its mark when it was last waited for
	rolling  bool          // it has yet to answer a roll call
	sending  chan struct{} // closed when the sending in progress is over
	sent     stamp
}

// takeFetched keeps news that was asked for, and so is whole.
func (p *peer) takeFetched(n *news) {
	p.take(n, &p.fetched, maxBytes)
	p.secure = max(p.secure, n.UpTo)
	p.whole = max(p.whole, p.secure)
}

// takeSpare keeps news that came unasked.
func (p *peer) takeSpare(n *news) {
	if n.UpTo <= p.whole {
		return
	}
	if dropped := p.take(n, &p.spare, maxSpare); dropped {
		p.whole = p.secure
	} else if n.After <= p.whole && !n.Partial {
		p.whole = n.UpTo
	}
}

func (p *peer) take(n *news, into *results, room int) (dropped bool) {
	if n.Server != nil && (p.server == nil || n.Server.Stamp > p.server.Stamp) {
		p.server = n.Server
	}
	for _, r := range n.Results {
		into.add(r)
	}
	p.changed = true
	return into.trim(room, time.Now())
}

// findPeers brings the list of members up to date, if the board says that it has changed.
// The caller holds mu.
func (m *Member) findPeers() {
	if m.seat == nil || m.seat.board.roster().Load() == m.roster {
		return
	}
	m.roster = m.seat.board.roster().Load()
	present := map[string]bool{}
	for _, at := range addresses(m.seat.folder) {
		if present[at.id] = true; at.id != m.id {
			p := cmp.Or(m.peers[at.id], new(peer))
			p.address, p.gone, m.peers[at.id] = at, false, p
		}
	}
	for id, p := range m.peers {
		p.gone = !present[id]
	}
}

// reachable reports whether a peer is worth a request.
func (p *peer) reachable() bool { return !p.gone && !p.foreign }

// failed takes note of what an error says of a peer. The caller holds mu.
func (p *peer) failed(at address, err error) {
	if at == p.address {
		p.gone, p.foreign = p.gone || errors.Is(err, errGone), errors.Is(err, errForeign)
	}
}

// catchUp tells the policy all that the group has seen. It waits a moment for a member that is
// slow to say, and not again until that shows a sign of life.
func (m *Member) catchUp() {
	if m.opts.Refresh != nil {
		m.opts.Refresh()
	}
	m.learning.Lock()
	defer m.learning.Unlock()
	m.mu.Lock()
	m.findPeers()
	var fetches []chan struct{}
	for _, p := range m.peers {
		mark := m.seat.markOf(p.slot)
		if hung := p.fetching != nil && mark == p.wanted; hung || mark <= p.whole || !p.reachable() {
			continue
		}
		if p.wanted = mark; p.fetching == nil {
			p.fetching = m.spawn(func() { m.fetch(p) })
		}
		fetches = append(fetches, p.fetching)
	}
	if fetches != nil {
		m.mu.Unlock()
		awaitAll(fetches, time.Now().Add(m.timing.moment))
		m.mu.Lock()
	}
	u := m.gather()
	m.mu.Unlock()
	m.teach(u)
}

// fetch asks a peer for all that is missing, and again if more is wanted by the time that has come.
// It has no deadline, as a stopped process answers when it is continued.
func (m *Member) fetch(p *peer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for asked := stamp(0); asked != p.wanted; {
		at, after := p.address, p.secure
		asked = p.wanted
		m.mu.Unlock()
		reply, err := p.line.request(m.ctx, at, message{Ask: askNews, After: after})
		m.mu.Lock()
		if err != nil {
			p.failed(at, err)
		} else if reply.News != nil {
			p.takeFetched(reply.News)
		}
	}
	p.fetching = nil
}
