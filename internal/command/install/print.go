package install

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/output/terminal"
)

const metaReason = "bulla's own tools"

var labels = map[state]string{
	stays: "stays", taken: "behind bulla", behind: "as before", updated: "updated", merged: "stays",
	meta: "as before", added: "added", putBack: "put back", removed: "removed",
}

// Print shows the change, without any value from a server's definition.
func (c *Change) Print(w io.Writer, applied bool) {
	p := terminal.Printer{Writer: w}
	for _, f := range c.files {
		if f.err == nil && len(f.rows)+len(f.notes) > 0 {
			f.print(p, (*row).change)
		}
	}
	for _, note := range c.settings.Notes {
		p.Line("%s", note)
	}
	p.Line("%s", c.conclusion(applied))
}

// print writes the file's rows, each as describe has it, and its notes.
func (f *file) print(p terminal.Printer, describe func(*row) (label, text string)) {
	p.Line("%s", f.title())
	width, project := 0, ""
	for _, r := range f.rows {
		width = max(width, terminal.Width(terminal.Line(r.name)))
	}
	slices.SortStableFunc(f.rows, func(a, b *row) int { return cmp.Compare(a.project(), b.project()) })
	for _, r := range f.rows {
		if r.project() != project {
			project = r.project()
			p.Line("  in %s", project)
		}
		label, text := describe(r)
		p.Line("%s", strings.TrimRight("  "+terminal.Pad(label, 12)+"  "+terminal.Pad(terminal.Line(r.name), width)+"  "+text, " "))
	}
	for _, note := range slices.Compact(append(f.notes, f.advice()...)) {
		p.Line("  %s", note)
	}
	if f.unwrap != nil {
		f.unwrap.PrintNotes(p)
	}
	p.Line("")
}

// project returns the folder of a row in the user's own list for a project, or "".
func (r *row) project() string {
	if r.list == nil || !r.list.IsLocal() {
		return ""
	}
	return r.list.Folder
}

func (r *row) change() (label, text string) {
	if r.through != nil && r.through.err != nil {
		return labels[stays], r.through.Path + " could not be changed"
	}
	if r.launch == nil {
		return labels[r.state], r.reason
	}
	text = shellquote.Join(append([]string{filepath.Base(r.launch[0])}, r.launch[1:]...)...)
	if strings.HasSuffix(text, " --") {
		text += " …"
	}
	return labels[r.state], text
}

// advice says what became of the file as a whole, or what to do about it.
func (f *file) advice() (lines []string) {
	if f.unwrap != nil {
		lines = append(lines, "This takes over from wrap, so the tools have their own names again.")
	}
	if i := slices.IndexFunc(f.rows, func(r *row) bool { return r.through != nil && r.state != removed }); i >= 0 {
		lines = append(lines, "As "+f.tracked+", it is left alone. Overrides in "+f.rows[i].through.Path+" follow it as it changes.")
	} else if slices.ContainsFunc(f.rows, func(r *row) bool { return r.state == stays && f.tracked != "" && r.reason == f.tracked }) {
		lines = append(lines, "This client has no override that bulla could use. Copy the servers to your own config under other names, "+
			"or write entries to commit: "+shellquote.Join("bulla", "install", "--shared", f.Path))
	}
	switch written := slices.ContainsFunc(f.rows, func(r *row) bool { return r.launch != nil && r.through == nil }); {
	case f.exact:
		lines = append(lines, "Restored byte for byte.")
	case written && f.shared:
		lines = append(lines, "These entries can be committed. Whoever uses them needs bulla on the client's PATH.")
	case written && f.Folder != "" && config.Repository(f.Folder) != "":
		lines = append(lines, "These entries hold a path of this machine. Before you commit the file, run bulla install --shared.")
	}
	return lines
}

func (c *Change) conclusion(applied bool) string {
	changes := slices.ContainsFunc(c.files, func(f *file) bool {
		return f.err == nil && slices.ContainsFunc(f.steps.Steps, func(s change.Step) bool { return s.Clients })
	})
	switch {
	case !changes && cmp.Or(c.Unread(), c.Unwritten()) != nil:
		return "Nothing was changed."
	case !changes:
		return "Nothing to change."
	case !applied:
		return "This was a dry run, and changed nothing."
	case c.uninstall && slices.ContainsFunc(c.files, func(f *file) bool { return f.err == nil && f.edited() && !f.exact }):
		return "Done, and any edits made since install are kept. Restart the clients."
	case c.uninstall:
		return "Done. Restart the clients."
	}
	return "Done. Restart the clients. bulla status shows what is running, and bulla uninstall undoes this."
}
