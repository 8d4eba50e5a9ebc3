// Package group gives the bulla processes of one client one memory.
//
// Each member judges its own server's calls with a policy of its own, so none depends on another.
// It keeps a journal of what its server has returned, and marks each addition on a board that all
// members have mapped. Before it judges a call, a member looks at the board, and fetches over a
// socket what it lacks. So a call costs no message unless another server has answered since the last.
// Members also send each other their latest results unasked, so that those outlive them.
package group

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/rs/zerolog"

	"bulla/metatools"
	"bulla/proxy"
)

// Options describes a member.
type Options struct {
	Name          string // of its server, or of the entry that serves the meta-tools
	Meta          bool   // it serves those, and has no server
	Mode, Version string
	Log           zerolog.Logger // the zero value is silent
	// Refresh, if set, is called whenever the policy is about to be brought up to date. It may reconfigure it.
	Refresh func()
}

// timing holds the waits, so that tests can change them.
type timing struct {
	moment time.Duration // a call waits for a member, once
	pause  time.Duration // a short wait, as for the last sendings at exit
	check  time.Duration // between two checks that the member can still be found
}

var defaultTiming = timing{moment: 500 * time.Millisecond, pause: 250 * time.Millisecond, check: 2 * time.Second}

// Member is a policy that knows what the others of its group have seen. It implements proxy.Hooks.
type Member struct {
	*metatools.Policy
	opts   Options
	timing timing
	id     string
	group  identity
	ctx    context.Context
	stop   context.CancelFunc
	tasks  sync.WaitGroup
	fresh  chan struct{} // the journal has a result that was not sent
	unsent atomic.Int64  // results since the last sending
	asking sync.Mutex    // held during a roll call and what depends on it

	// mu guards these and each peer. It is never held during a wait, or a call to the policy.
	mu      sync.Mutex
	seat    *seat // nil while it has no place in the group
	roster  uint64
	peers   map[string]*peer // by id
	journal journal

	// learning is held while the policy is brought up to date, and guards these.
	learning sync.Mutex
	shown    map[string]*server // what the policy has been told of each server, by name
	heard    *simplelru.LRU[resultKey, struct{}]
}

// Join makes a policy a member of this process's group. If that cannot be done, it says so in the
// log, works alone, and keeps trying.
func Join(policy *metatools.Policy, opts Options) *Member {
	return join(policy, opts, identify(), defaultTiming)
}

func join(policy *metatools.Policy, opts Options, group identity, t timing) *Member {
	m := &Member{
		Policy: policy, opts: opts, timing: t, group: group, id: fmt.Sprintf("%d-%s", os.Getpid(), rand.Text()[:6]),
		fresh: make(chan struct{}, 1), peers: map[string]*peer{}, shown: map[string]*server{},
	}
	m.heard, _ = simplelru.NewLRU[resultKey, struct{}](4*maxResults, nil) // It fails only on a size below 1.
	m.ctx, m.stop = context.WithCancel(context.Background())
	if err := m.sitDown(); err != nil {
		opts.Log.Warn().Err(err).Msg("values are not shared with the client's other servers")
	}
	m.tasks.Go(m.keepSeat)
	m.tasks.Go(m.sendFresh)
	return m
}

// Leave hands the member's last results to the others, and takes it out of the group.
func (m *Member) Leave() {
	deadline := time.Now().Add(m.timing.pause)
	for range 2 { // The first may only see a sending end that began earlier.
		awaitAll(m.sendToAll(), deadline)
	}
	m.mu.Lock()
	m.stop()
	s := m.seat
	m.seat = nil
	m.mu.Unlock()
	s.vacate()
	m.tasks.Wait()
}

// spawn runs a task that heeds m.ctx, and returns a channel that is closed after it. The caller holds mu.
func (m *Member) spawn(task func()) chan struct{} {
	done := make(chan struct{})
	if m.ctx.Err() != nil {
		close(done)
		return done
	}
	m.tasks.Go(func() {
		defer close(done)
		task()
	})
	return done
}

func awaitAll(all []chan struct{}, deadline time.Time) {
	if len(all) == 0 {
		return
	}
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	for _, done := range all {
		select {
		case <-done:
		case <-timer.C:
			return
		}
	}
}

// BackendChanged tells the group of the member's server. The policy hears of it with the next call,
// so that a server which is never called costs neither time nor memory.
func (m *Member) BackendChanged(b proxy.Backend) {
	m.changeServer(func(s *server) { s.describe(b) })
}

// RootsListed tells the group where the member's server works.
func (m *Member) RootsListed(_ string, uris []string) {
	m.changeServer(func(s *server) {
		if len(uris) > 0 { // A server that is given no folder stays in those it has.
			s.Roots = uris
		}
	})
}

func (m *Member) changeServer(change func(*server)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.journal.changeServer(change)
	m.seat.mark(m.journal.latest)
}

// Answering tells the group of a result. It must be called before the client can see that.
func (m *Member) Answering(call proxy.Call, outcome proxy.Outcome) {
	if outcome.Result == nil || len(outcome.Result) > maxResultBytes {
		return
	}
	r := newResult(call, outcome.Result)
	m.mu.Lock()
	m.journal.add(r)
	m.seat.mark(m.journal.latest)
	m.mu.Unlock()
	m.unsent.Add(1)
	m.noteFresh()
}

func (m *Member) noteFresh() {
	select {
	case m.fresh <- struct{}{}:
	default:
	}
}

// BeforeCall judges a call by all that the group has seen.
func (m *Member) BeforeCall(call proxy.Call) proxy.Decision {
	m.catchUp()
	return m.Policy.BeforeCall(call)
}

// sleep reports whether d passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}
