package install

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/client/edit"
	"bulla/internal/command/wrap"
)

// file is a client's config, open for editing.
type file struct {
	*config.Outline        // as of the last call of reread
	real            string // where its bytes are, if Path is a link
	text            []byte // before any edit; nil if there is no such file
	doc             edit.Document
	record          record

	chosen   bool // the command is about it
	shared   bool
	askedGit bool
	tracked  string // why it counts as tracked by git, if it does

	unwrap   *wrap.Change        // that comes first
	handover map[string][]string // by project, the flags that go on doing what the proxy's did

	rows      []*row
	notes     []string
	steps     change.Plan
	exact     bool // it goes back to its bytes from before install
	err       error
	unwritten bool // err came from writing it
}

func (f *file) open(path string, takeOver bool) (err error) {
	f.Outline, f.real = &config.Outline{Place: config.Locate(path)}, config.RealPath(path)
	if f.text, err = change.ReadIfThere(f.Path); err != nil {
		return err
	}
	if f.record, err = readRecord(f.real); err != nil {
		return err
	}
	if err := f.parse(); err != nil {
		return err
	}
	if takeOver && isWrapped(f.Outline) {
		if f.unwrap, err = wrap.Unwrap(f.Path); err != nil {
			return err
		}
		f.steps, f.handover, f.text = f.unwrap.Plan, f.unwrap.Handover, f.unwrap.Result(f.real, f.text)
		return f.parse()
	}
	return nil
}

// parse reads f.text. A file without a list of servers may hold anything, and is not edited.
func (f *file) parse() error {
	outline, err := config.ParseOutline(f.Path, f.text)
	if err != nil {
		return err
	}
	if f.doc, err = edit.Open(f.Path, orEmpty(f.text)); err != nil && len(outline.Lists) > 0 {
		return err
	}
	f.Outline = outline
	return nil
}

func orEmpty(text []byte) []byte {
	if text == nil {
		return []byte(emptyFile)
	}
	return text
}

const emptyFile = "{\n  \"projects\": {}\n}\n" // only ~/.claude.json is ever made

// reread brings the outline up to date with the edits, and makes sure that they have left each
// server as it was.
func (f *file) reread() error {
	if !f.edited() {
		return nil
	}
	outline, err := config.ParseOutline(f.Path, f.doc.Bytes())
	if err != nil {
		return fmt.Errorf("bulla cannot edit this file as it is laid out, and has left it alone: %w", err)
	}
	for _, e := range f.entries() {
		command, address := e.Target()
		if after := outline.Entry(e.Keys); command != nil || address != "" {
			if after == nil || !sameTarget(e, after) {
				return fmt.Errorf("%s: bulla cannot edit the server %q as it is laid out, and has left the file alone", f.Path, e.Name)
			}
		}
	}
	f.Outline = outline
	return nil
}

func sameTarget(a, b *config.Entry) bool {
	commandA, addressA := a.Target()
	commandB, addressB := b.Target()
	return slices.Equal(commandA, commandB) && addressA == addressB
}

func (f *file) edited() bool { return f.doc != nil && !bytes.Equal(f.doc.Bytes(), orEmpty(f.text)) }

func (f *file) entries() []*config.Entry { return entriesOf(f.Outline) }

func entriesOf(o *config.Outline) (all []*config.Entry) {
	for _, l := range o.Lists {
		all = append(all, l.Entries...)
	}
	return all
}

func isRun(e *config.Entry) bool {
	_, ok := e.Run()
	return ok
}

// askGit finds out whether the file may be changed.
func (f *file) askGit() {
	if f.askedGit {
		return
	}
	f.askedGit = true
	switch tracked, err := change.Tracked(f.real); {
	case err != nil:
		f.tracked = fmt.Sprintf("git cannot say whether it tracks this file (%v)", err)
	case tracked:
		f.tracked = "git tracks this file"
	}
}

func (f *file) writable() bool { return f.err == nil && (f.shared || f.tracked == "") }

func (f *file) isFor(client config.Client) bool { return f.Client == client }

func (f *file) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// plan adds the steps that write the edits, and those that keep the record true at every moment.
func (f *file) plan() error {
	if err := f.reread(); err != nil {
		return err
	}
	write := change.Step{Path: f.real, From: f.text, To: f.text, Clients: true}
	keep := change.Step{Path: recordPath(f.real), From: f.record.text}
	installed := slices.ContainsFunc(f.entries(), isRun)
	original, exact := f.record.original(f.text)
	if f.edited() {
		write.To = f.doc.Bytes()
	}
	if !installed {
		if f.exact = exact && f.edited(); f.exact {
			write.To = original
		}
		f.steps.Add(write)
		f.steps.Add(keep)
		return nil
	}
	if keep.To = keep.From; f.edited() {
		if !exact {
			original = f.withoutBulla()
		}
		keep.To = newRecord(f.Path, original, f.text, write.To)
	}
	f.steps.Add(keep)
	f.steps.Add(write)
	return nil
}

// withoutBulla returns the text that the file would have, before this command's edits, if bulla
// were taken out of it.
func (f *file) withoutBulla() []byte {
	bare := &file{Outline: f.Outline, text: f.text, record: f.record}
	if bare.parse() != nil || f.text == nil {
		return f.text
	}
	for _, e := range bare.entries() {
		if isRun(e) && whyKept(e) == "" {
			bare.restore(e)
		}
	}
	return bare.doc.Bytes()
}

// title names the file and its client.
func (f *file) title() string {
	return fmt.Sprintf("%s (%s)", f.Path, cmp.Or(string(f.Client), "unknown client"))
}
