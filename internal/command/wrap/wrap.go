package wrap

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// Options says what the bulla entry runs.
type Options struct {
	Program string // the absolute path of bulla
	Log     string // the absolute path of the telemetry log
	Mode    string // empty for advise, or for the mode of an entry that is already there
}

type wrapper struct {
	*Change
	Options
	file       *clientFile
	neighbours []*clientFile
}

// Wrap plans to move the servers of the config at path behind bulla. It changes nothing, but it
// asks each remote server that has no credentials in the config whether it wants OAuth.
func Wrap(ctx context.Context, path string, opts Options) (*Change, error) {
	f, err := openClient(path)
	if err != nil {
		return nil, err
	}
	if err := f.checkKept(); err != nil {
		return nil, err
	}
	if len(f.lists) == 0 {
		return nil, fmt.Errorf("%s: there are no servers to wrap", path)
	}
	record, err := f.readUndo()
	if err != nil {
		return nil, err
	}
	original, known := f.text, true
	if f.wrapped() {
		original, known = f.original(record.From)
	}
	w := &wrapper{&Change{place: f.Place}, opts, f, f.neighbours()}
	for _, l := range f.lists {
		if err := w.wrapList(ctx, l); err != nil {
			return nil, err
		}
	}
	if text := []byte(f.root.String()); len(w.Steps) > 0 || !slices.Equal(text, f.text) {
		if known {
			record.To = f.newUndo(original)
		}
		w.Add(record)
		w.Add(change.Step{Path: f.real, From: f.text, To: text, Clients: true})
		w.addNotes()
	}
	return w.Change, ctx.Err()
}

func (w *wrapper) wrapList(ctx context.Context, l *list) error {
	policy := w.settings.For(w.file.Place, l.folder)
	s := section{project: l.project, folder: l.folder}
	var moving []*jsonc.Member
	for _, m := range l.Members {
		if m == l.entry {
			continue
		}
		if reason := w.whyStay(ctx, l, m, moving, policy); reason != "" {
			s.stayed = append(s.stayed, [2]string{m.Name, reason})
			continue
		}
		moving = append(moving, m)
		if file := w.alsoIn(l, m.Name, true); file != "" {
			w.note("%s has another server named %q. One used to override the other; now both run.", file, m.Name)
		}
	}
	if l.entry != nil || len(moving) > 0 {
		if err := w.move(l, moving); err != nil {
			return err
		}
		s.moved, s.entry, s.kept, s.folder = names(moving), l.showEntry(), l.kept.path, l.kept.header.Folder
		s.tools = map[string]string{}
		for _, server := range s.moved {
			s.tools[server] = newNames(w.file.Client, l.entry.Name, server)
		}
		w.addLapsed(w.file, l, forward)
	}
	w.sections = append(w.sections, s)
	return nil
}

func (w *wrapper) move(l *list, moving []*jsonc.Member) error {
	if err := w.claimKept(l); err != nil {
		return err
	}
	if l.entry == nil {
		name := w.entryName(l)
		l.Add(slices.Index(l.Members, moving[len(moving)-1])+1, name, w.newEntry(l))
		l.entry = l.Get(name)
	}
	l.Move(moving, l.kept.servers())
	w.updateEntry(l)
	w.carryOptions(l)
	w.Add(change.Step{Path: l.kept.path, From: l.kept.text, To: l.kept.bytes()})
	return nil
}

// claimKept gives the list a kept file of its own. One may be there already: with the rules that
// unwrap left, from a wrap that was killed, or because the user took the entry out by hand.
func (w *wrapper) claimKept(l *list) error {
	path, err := w.file.ownPath(l)
	if err != nil || l.kept != nil && w.file.owns(l.kept) {
		return err
	}
	old, err := openKept(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		old = newKept(path, w.file.root.Style())
	case err != nil:
		return err
	case !old.allIn(l) || l.kept != nil:
		aside := fmt.Sprintf("%s.%.8s.old", path, change.Digest(string(old.text)))
		there, _ := change.ReadIfThere(aside)
		w.Add(change.Step{Path: aside, From: there, To: old.text})
		w.note("An earlier wrap of this file kept other servers. They are not started, and are saved in %s.", aside)
	}
	if l.kept == nil {
		if old.hasAdditions() {
			w.note("The rules from an earlier wrap of this file apply again.")
		}
		old.root.Clear("mcpServers")
		l.kept = old
	}
	l.kept.path, l.kept.text = path, old.text
	l.kept.setHeader(w.header(l))
	return nil
}

func (w *wrapper) header(l *list) config.Wrapped {
	return config.Wrapped{Version: config.WrappedVersion, Client: w.file.Client, From: w.file.Path, Folder: l.folder}
}

func (w *wrapper) addNotes() {
	if w.file.root.Get("rules") != nil {
		w.note(`The "rules" in %s are not read by the bulla entry. Move them to the kept file.`, w.file.Path)
	}
	w.warnOfTwoProxies()
	if tracked, err := change.Tracked(w.file.Path); tracked && err == nil {
		w.note("WARNING: git tracks this file. The entry holds paths of this machine, so do not commit it, and git pull may " +
			"refuse to run until you unwrap. bulla install leaves such a file as it is.")
	} else if w.file.Client != "" && w.file.Folder != "" {
		w.note("The entry holds paths of this machine. If others share this file, do not commit the change.")
	}
	if w.file.Client != config.ClaudeCode {
		w.note("bulla cannot see what you switched off or approved in the client's own interface. Set that again for the new names.")
	}
}
