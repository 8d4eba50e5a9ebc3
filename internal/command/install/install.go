// Package install puts `bulla run` in front of each server in the clients' configs, takes it out
// again, and tells how things stand.
//
// Only the way that an entry is launched changes, and the entry still holds all that defines its
// server. So each file is whole at every moment, and can be restored from itself alone.
package install

import (
	"cmp"
	"context"
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/client/settings"
)

// portable is the program in entries that are meant for other machines too.
const portable = "bulla"

// Options says what to change, and what the entries run.
type Options struct {
	Files    []string // none for all that can be found
	Shared   bool     // change a project's files even if git tracks them, with portable entries
	TakeOver bool     // undo wrap first
	Program  string   // the absolute path of bulla
	Mode     string   // empty for auto, or for the mode of the entries that are already there
}

// Change is a planned install or uninstall.
type Change struct {
	opts      Options
	uninstall bool
	files     []*file // those to change, and the others that the clients read beside them
	settings  settings.Reader
	withMeta  []*config.List // those that are getting an entry for bulla's own tools
}

// Install plans to put the servers behind bulla. It changes nothing, but it asks each remote
// server that has no credentials in its entry whether it wants a sign-in.
func Install(ctx context.Context, opts Options) (*Change, error) {
	c, err := open(opts)
	if err != nil {
		return nil, err
	}
	c.survey()
	if c.Unread() == nil && len(c.overrides()) == 0 && !slices.ContainsFunc(c.files, func(f *file) bool { return len(f.rows) > 0 }) {
		return nil, c.noServers()
	}
	if c.probe(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, f := range c.chosen() {
		if f.overridden() {
			c.override(f)
		} else if f.writable() {
			c.putIn(f)
		}
	}
	c.dropOverrides(stale)
	c.settleMeta()
	c.plan()
	return c, nil
}

// putIn edits the entries of a file as its rows say.
func (c *Change) putIn(f *file) {
	for _, r := range f.rows {
		switch r.state {
		case taken:
			r.launch = f.front(r.entry, c.launch(f, r.list.Folder, "run", "--name", r.name))
		case behind, meta:
			c.update(f, r.entry, r)
		case putBack:
			f.restore(r.entry)
		}
	}
}

// launch returns the command line of a new entry in f, for the servers of folder.
func (c *Change) launch(f *file, folder string, words ...string) []string {
	words = append(words, "--mode", cmp.Or(c.opts.Mode, c.modeOf(f.Client), "auto"), "--log")
	if f.shared {
		return slices.Concat([]string{portable}, words)
	}
	return slices.Concat([]string{c.opts.Program}, words, f.handover[folder])
}

// modeOf returns the mode that a client's entries are in, or "" if it has none.
func (c *Change) modeOf(client config.Client) string {
	for _, f := range c.files {
		for _, e := range f.entries() {
			if run, ok := e.Run(); ok && f.Client == client {
				return run.Mode
			}
		}
	}
	return ""
}

// update brings an entry of f that launches bulla up to date, and keeps any flags that the user has added.
func (c *Change) update(f *file, e *config.Entry, r *row) {
	run, _ := e.Run()
	old := e.Command[:len(e.Command)-len(run.Command)]
	program := c.opts.Program
	if f.shared || run.Program == portable {
		program = portable
	}
	args := withMode(old[1:], c.opts.Mode)
	if r.misnamed {
		args = config.WithFlag(args, "--name", e.Name)
	}
	words := append([]string{program}, args...)
	if !slices.Equal(words, old) {
		f.relaunch(e, len(old), words)
		r.state, r.launch = updated, words
	}
}

// withMode returns the arguments of bulla in another mode, if one is given.
func withMode(args []string, mode string) []string {
	if args = slices.Clone(args); mode == "" {
		return args
	}
	if mode == "observe" { // which holds no call, and so refuses to be strict
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--strict" })
	}
	return config.WithFlag(args, "--mode", mode)
}
