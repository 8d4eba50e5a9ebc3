package group

import "time"

// sendFresh sends the others each new result at once. The more there were, the longer it rests.
func (m *Member) sendFresh() {
	const rest, flood = 25 * time.Millisecond, 40
	for m.ctx.Err() == nil {
		select {
		case <-m.fresh:
			results := m.unsent.Swap(0)
			m.sendToAll()
			sleep(m.ctx, rest*time.Duration(min(max(results, 1), flood)))
		case <-m.ctx.Done():
		}
	}
}

// sendToAll starts to send each peer the latest results, and returns the sendings in progress.
func (m *Member) sendToAll() (sendings []chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.journal.results.all) == 0 {
		return nil
	}
	m.findPeers()
	for _, p := range m.peers {
		if p.sending == nil && p.reachable() && p.sent < m.journal.latest {
			m.sendTo(p)
		}
		if p.sending != nil {
			sendings = append(sendings, p.sending)
		}
	}
	return sendings
}

// sendTo starts to send a peer the latest results. The caller holds mu.
func (m *Member) sendTo(p *peer) {
	at, n := p.address, m.journal.since(p.sent, maxSpare)
	p.sending = m.spawn(func() {
		_, err := request(m.ctx, at, message{Ask: askTake, From: m.id, News: n})
		m.mu.Lock()
		defer m.mu.Unlock()
		if p.sending = nil; err != nil {
			p.failed(at, err)
		} else if p.sent = n.UpTo; p.sent < m.journal.latest {
			m.noteFresh()
		}
	})
}
