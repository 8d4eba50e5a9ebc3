package install

import (
	"slices"

	"bulla/internal/client/config"
)

// metaName is that of the entry that serves bulla's own tools.
const metaName = "bulla"

func isMeta(e *config.Entry) bool {
	run, _ := e.Run()
	return run.Meta
}

func standsIn(e *config.Entry) bool { return isRun(e) && !isMeta(e) }

// settleMeta leaves each client with one entry for bulla's own tools wherever it has a server behind
// bulla. That goes in the user's list if it has such a server, and else in the project's.
func (c *Change) settleMeta() {
	c.reread()
	for _, rank := range []func(*config.List) bool{
		func(l *config.List) bool { return l.Folder == "" },
		(*config.List).IsLocal,
		func(l *config.List) bool { return l.Folder != "" && !l.IsLocal() },
	} {
		for _, f := range c.files {
			for _, l := range f.Lists {
				if rank(l) && f.writable() && (f.chosen || l.IsLocal() && f.edited()) {
					c.settleList(f, l)
				}
			}
		}
	}
}

func (c *Change) reread() {
	for _, f := range c.files {
		if f.err == nil {
			f.err = f.reread()
		}
	}
}

func (c *Change) settleList(f *file, l *config.List) {
	serves, own := slices.ContainsFunc(l.Entries, standsIn), slices.IndexFunc(l.Entries, isMeta)
	switch {
	case !serves && own >= 0 && l.IsLocal():
		f.restore(l.Entries[own])
		f.rows = slices.DeleteFunc(f.rows, func(r *row) bool { return r.entry != nil && slices.Equal(r.entry.Keys, l.Entries[own].Keys) })
		f.rows = append(f.rows, &row{name: l.Entries[own].Name, list: l, state: removed, reason: metaReason})
	case !serves, own >= 0, c.uninstall, c.hasMeta(f, l):
	case c.nameIsTaken(f, l):
		f.note("bulla's own tools are left out, as the client has another server named %q. Calls are checked all the same.", metaName)
	case !c.settings.For(f.Place, l.Folder).Admits(metaName):
		f.note("bulla's own tools are left out, as policy does not allow a server named %q. Calls are checked all the same.", metaName)
	default:
		r := &row{name: metaName, list: l, state: added, launch: c.launch(f, l.Folder, "meta")}
		f.addEntry(key(l.Keys, metaName), r.launch)
		f.rows, c.withMeta = append(f.rows, r), append(c.withMeta, l)
	}
}

// hasMeta reports whether the client finds bulla's tools elsewhere, in every project where it reads l.
func (c *Change) hasMeta(f *file, l *config.List) bool {
	if f.shared {
		return false // others have only this file
	}
	for other := range c.beside(f, l, f.isFor) {
		everywhere := other.Folder == "" || l.Folder != ""
		if everywhere && (slices.ContainsFunc(other.Entries, isMeta) || slices.Contains(c.withMeta, other)) {
			return true
		}
	}
	return false
}

// nameIsTaken reports whether a new entry in l would hide a server, or be hidden by one.
func (c *Change) nameIsTaken(f *file, l *config.List) bool {
	takes := func(list *config.List) bool {
		e := list.Entry(metaName)
		return e != nil && !isMeta(e)
	}
	for other := range c.beside(f, l, f.Client.SharesNames) {
		if takes(other) {
			return true
		}
	}
	return takes(l)
}
