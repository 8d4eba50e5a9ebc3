package proxy

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

var errRetired = errors.New("its entry in the config was changed or removed")

// backends returns the configured servers, in order. The slice is never changed.
func (r *relay) backends() []*backend { return *r.roster.Load() }

// named returns the backend with this name, or nil.
func (r *relay) named(name string) *backend {
	for _, b := range r.backends() {
		if b.Name == name {
			return b
		}
	}
	return nil
}

func checkNames(servers []Server) error {
	taken := map[string]string{}
	for _, s := range servers {
		if other, clash := taken[legal(s.Name)]; clash {
			return fmt.Errorf("the servers %q and %q would have the same tool names", other, s.Name)
		}
		taken[legal(s.Name)] = s.Name
	}
	return nil
}

// follow applies each new list of servers.
func (r *relay) follow() {
	for {
		select {
		case servers, open := <-r.Updates:
			if !open {
				return
			}
			if err := checkNames(servers); err != nil {
				r.Log.Error().Err(err).Msg("keeping the earlier servers")
			} else {
				r.enrol(servers)
			}
		case <-r.ctx.Done():
			return
		}
	}
}

// enrol makes these the servers. Those that are as they were carry on undisturbed.
func (r *relay) enrol(servers []Server) {
	var all, added []*backend
	for _, s := range servers {
		b := r.named(s.Name)
		if b == nil || !reflect.DeepEqual(b.Server, s) {
			b = newBackend(r, s)
			added = append(added, b)
		}
		all = append(all, b)
	}
	before := r.backends()
	dropped := slices.DeleteFunc(slices.Clone(before), func(b *backend) bool { return slices.Contains(all, b) })
	replaced := map[string]*backend{}
	for _, b := range dropped {
		if b.silence(); slices.ContainsFunc(added, func(other *backend) bool { return other.Name == b.Name }) {
			replaced[b.Name] = b
		} else {
			b.log.Info().Msg("removed")
			r.Hooks.BackendChanged(Backend{Server: b.Server, State: Removed})
		}
	}
	for _, b := range added {
		b.tell(Backend{Server: b.Server, State: Starting})
	}
	if slices.Equal(all, before) {
		return
	}
	r.update(func() {
		r.roster.Store(&all)
		for _, b := range dropped {
			b.gone = true
			b.announceOthers()
		}
		for _, b := range added {
			b.due = time.Now().Add(r.timing.startup)
			b.succeed(replaced[b.Name])
		}
		r.renameAround(slices.Concat(added, dropped))
		r.prompts = nil
		r.reroute()
		r.announce(toolsChanged)
	})
	for _, b := range dropped {
		r.spawn(b.retire)
	}
	for _, b := range added {
		r.spawn(func() {
			if old := replaced[b.Name]; old != nil {
				<-old.stopped // It may hold a port or a lock.
			}
			b.supervise()
		})
	}
}

// succeed takes over from the backend that had this name, if any: its subscriptions, and its tools
// until they are known anew. The caller holds mu.
func (b *backend) succeed(old *backend) {
	if old != nil {
		b.watched, b.instructed = old.watched, old.instructed
		b.tools = slices.DeleteFunc(slices.Clone(old.tools), func(t tool) bool { return !b.admits(t.Name) })
	}
}

// renameAround has the tools of a read again when a__b comes or goes, as that has the better claim
// to some of their names. The caller holds mu.
func (r *relay) renameAround(moved []*backend) {
	for _, b := range r.backends() {
		if slices.ContainsFunc(moved, func(m *backend) bool { return m.prefix != b.prefix && strings.HasPrefix(m.prefix, b.prefix) }) {
			b.markStale()
		}
	}
}

// retire stops a backend that is gone from the config, once its calls have had a moment to finish.
func (b *backend) retire() {
	b.relay.await(b.ctx, b.relay.timing.drain, func() bool { return len(b.calls) == 0 })
	b.stop(errRetired)
}

// tell reports a change to the hooks, unless the backend was silenced.
func (b *backend) tell(report Backend) {
	b.telling.Lock()
	defer b.telling.Unlock()
	if !b.silenced {
		b.relay.Hooks.BackendChanged(report)
	}
}

func (b *backend) silence() {
	b.telling.Lock()
	defer b.telling.Unlock()
	b.silenced = true
}
