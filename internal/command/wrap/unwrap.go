package wrap

import (
	"fmt"
	"slices"
	"strings"

	"bulla/internal/client/change"
)

// Unwrap plans to put back the servers that wrap took from the config at path.
func Unwrap(path string) (*Change, error) {
	f, err := openClient(path)
	if err != nil {
		if kept := keptFor(path); len(kept) > 0 {
			err = fmt.Errorf("%w; its servers are safe in %s", err, strings.Join(kept, " and "))
		}
		return nil, err
	}
	record, err := f.readUndo()
	if err != nil {
		return nil, err
	}
	c := &Change{place: f.Place, unwrap: true, Handover: map[string][]string{}}
	text, exact := f.original(record.From)
	if err := f.checkKept(); err != nil && !exact {
		return nil, err
	}
	var tidying []change.Step
	for _, l := range f.lists {
		if l.kept != nil {
			c.Add(c.saveEntry(l))
			c.sections = append(c.sections, section{project: l.project, moved: l.behind()})
			c.addLapsed(f, l, backward)
			c.Handover[l.folder] = l.handover()
			c.putBack(l)
		}
		tidying = append(tidying, c.retire(f, l))
	}
	if c.exact = exact; !exact {
		text = []byte(f.root.String())
	}
	for _, s := range slices.Concat([]change.Step{{Path: f.real, From: f.text, To: text, Clients: true}}, tidying, []change.Step{record}) {
		c.Add(s)
	}
	return c, nil
}

func (l *list) handover() (flags []string) {
	if l.kept.hasAdditions() {
		flags = []string{"--config", l.kept.path}
	}
	for _, pack := range define(l.entry).launch().Packs {
		flags = append(flags, "--pack", pack)
	}
	return flags
}

// saveEntry keeps a copy of an entry that holds something of the user's.
func (c *Change) saveEntry(l *list) change.Step {
	if !l.entryHasAdditions() {
		return change.Step{}
	}
	s := change.Step{Path: fmt.Sprintf("%s.%.8s.entry", l.kept.path, change.Digest(l.entry.Text())), To: []byte(l.entry.Text())}
	s.From, _ = change.ReadIfThere(s.Path)
	c.note("You had added variables or commands to the entry %q. A copy of it is in %s.", l.entry.Name, s.Path)
	return s
}

// putBack replaces the list's entry by the servers behind it.
func (c *Change) putBack(l *list) {
	servers := l.kept.servers()
	for _, m := range slices.Clone(servers.Members) {
		if keys := servers.Child(m.Name); keys != nil && (keys.Get("include") != nil || keys.Get("exclude") != nil) {
			c.note(`The client does not apply the "include" or "exclude" of %q, so it will offer all of its tools.`, m.Name)
		}
		switch other := l.Get(m.Name); {
		case other == nil || other == l.entry:
		case same(m, other):
			servers.Delete(m.Name)
		default:
			name := m.Name
			for l.Get(name) != nil || servers.Get(name) != nil {
				name += "-unwrapped"
			}
			c.note("The file has a new server named %q, so the one that was behind bulla is now %q.", m.Name, name)
			m.Rename(name)
		}
	}
	l.Splice(l.entry, servers)
}

// retire returns the step that clears away a list's kept file, but for what the user added to it.
// With no entry in the list, that finishes an unwrap that was killed.
func (c *Change) retire(f *clientFile, l *list) change.Step {
	k := l.kept
	if k == nil {
		path, _ := f.ownPath(l)
		if k, _ = openKept(path); k == nil {
			return change.Step{Path: path}
		}
		if !k.allIn(l) {
			c.note("An earlier wrap of this file left other servers in %s.", path)
			return change.Step{}
		}
	}
	if !f.owns(k) {
		c.note("%s is left in place, as it was made for %s.", k.path, k.header.From)
		return change.Step{}
	}
	s := change.Step{Path: k.path, From: k.text}
	if k.hasAdditions() {
		k.root.Clear("mcpServers")
		s.To = k.bytes()
		c.note("Your rules stay in %s. They apply again if you wrap this file again, and go on applying if install takes over.", k.path)
	}
	return s
}
