package install

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/internal/command/wrap"
	"bulla/proxy"
)

// state is how an entry stands, or what happens to it.
type state int

const (
	stays   state = iota // for a reason
	taken                // it goes behind bulla now
	behind               // it is there already
	updated              // it is there, and its program or mode changes
	merged               // it is a bulla proxy
	meta                 // it is bulla's own
	added                // bulla's own, which is new
	putBack              // it comes out from behind bulla
	removed              // bulla's own, or an override
)

// row is one entry, and what the user is told of it.
type row struct {
	name    string
	list    *config.List
	entry   *config.Entry
	state   state
	reason  string
	launch  []string // the new command line, without the server's
	through *file    // that has its override

	misnamed bool // it has the --name of another entry, as a copy of one does

	server proxy.Server
	unset  *config.Fault
}

// survey decides what to do with each entry, as far as the files tell.
func (c *Change) survey() {
	for _, f := range c.chosen() {
		if len(f.entries()) > 0 {
			f.askGit()
		}
		for _, l := range f.Lists {
			if len(l.Entries) > 0 {
				c.surveyList(f, l, c.settings.For(f.Place, l.Folder))
			}
		}
	}
}

func (c *Change) surveyList(f *file, l *config.List, policy settings.Set) {
	for _, e := range l.Entries {
		r := &row{name: e.Name, list: l, entry: e}
		run, isRun := e.Run()
		launch, isProxy := e.Proxy()
		switch {
		case isOverride(l, e) && c.sourceOf(e) != nil:
			continue // it is shown with the file that it follows
		case isProxy:
			r.state, r.reason = merged, describeProxy(launch)
		case run.Meta:
			r.state = meta
		case isRun:
			r.state, r.reason = behind, cmp.Or(policy.Governs(e), c.whyMerged(f, l, e))
			if r.reason != "" && f.writable() && whyKept(e) == "" {
				r.state = putBack
			}
			r.misnamed = c.isMisnamed(f, l, e)
		default:
			r.server, r.unset = e.Server()
			if r.reason = c.whyStay(f, r, policy); r.reason == "" {
				r.state = taken
			}
		}
		f.rows = append(f.rows, r)
	}
}

// isMisnamed reports whether e runs under another name than its own, which another entry has too.
// A group takes two members of one name for one server. Any other --name is the user's choice.
func (c *Change) isMisnamed(f *file, l *config.List, e *config.Entry) bool {
	run, _ := e.Run()
	if run.Name == e.Name || run.From != "" {
		return false
	}
	others := slices.Clone(l.Entries)
	for list := range c.beside(f, l, f.isFor) {
		others = append(others, list.Entries...)
	}
	return slices.ContainsFunc(others, func(other *config.Entry) bool {
		its, _ := other.Run()
		return other.Name != e.Name && cmp.Or(its.Name, other.Name) == run.Name
	})
}

func describeProxy(launch config.Launch) string {
	var servers []string
	if behind, err := config.Read(launch.Config); err == nil {
		for _, server := range behind.Servers {
			servers = append(servers, server.Name)
		}
		for _, fault := range behind.Faults {
			servers = append(servers, fault.Server)
		}
	}
	text := "a proxy of its own, for " + cmp.Or(strings.Join(servers, ", "), "the servers that it is given")
	if wrap.IsKept(launch.Config) {
		text += "; bulla install --take-over gives them back their names"
	}
	return text
}

// whyStay returns the reason why a server cannot go behind bulla, or "".
func (c *Change) whyStay(f *file, r *row, policy settings.Set) string {
	e := r.entry
	switch {
	case strings.TrimSpace(e.Name) == "":
		return "it has no name"
	case e.Disabled:
		return "it is disabled"
	case e.DefinedElsewhere():
		return "it has no command or URL here, as when an extension or another file defines it"
	case r.unset != nil && !r.unset.Unset:
		return r.unset.Cause()
	case e.URL != "" && e.Uses("args"):
		return `it has a URL and "args"`
	}
	return cmp.Or(policy.Rejects(e.Name), policy.Governs(e), admit.Features(e), c.whyMerged(f, r.list, e), c.whyTracked(f, e, policy),
		admit.SignIn(e, r.server), c.whyNotProbe(f, r))
}

// whyNotProbe returns a reason if a server would have to be asked about its sign-in, and the user has
// neither let the client reach it nor named its file. Its URL and headers may carry any of their variables.
func (c *Change) whyNotProbe(f *file, r *row) string {
	if len(c.opts.Files) > 0 || !admit.NeedsProbe(r.entry, r.server) {
		return ""
	}
	if reason := c.settings.Unapproved(f.Place, f.Folder, r.name); reason != "" {
		return reason + ", so bulla does not connect to it; do that or name this file, and install again"
	}
	return ""
}

// whyMerged returns a reason if the client would mix the launch of e with that of another entry.
func (c *Change) whyMerged(f *file, l *config.List, e *config.Entry) string {
	dialect := e.Client().Dialect()
	if !dialect.Merges {
		return ""
	}
	whole := func(e *config.Entry) bool {
		command, _ := e.Target()
		return command != nil && (dialect.CommandList || slices.Contains(e.KeyNames(), "args"))
	}
	for list, in := range c.beside(f, l, f.isFor) {
		other := list.Entry(e.Name)
		if other == nil || whole(e) && whole(other) {
			continue
		}
		if slices.ContainsFunc([]string{"command", "args", "url", dialect.Headers}, other.Uses) {
			return fmt.Sprintf("the client merges it with the entry of that name in %s", in.Path)
		}
	}
	return ""
}

// probesAtOnce keeps a long list of servers from timing out on each other's account.
const probesAtOnce = 16

// probe asks the remote servers whose entries do not tell whether they want a sign-in.
func (c *Change) probe(ctx context.Context) {
	var group errgroup.Group
	group.SetLimit(probesAtOnce)
	for _, f := range c.files {
		for _, r := range f.rows {
			if r.state == taken && admit.NeedsProbe(r.entry, r.server) {
				group.Go(func() error {
					if r.reason = admit.Probe(ctx, r.server, r.unset); r.reason != "" {
						r.state = stays
					}
					return nil
				})
			}
		}
	}
	_ = group.Wait()
}
