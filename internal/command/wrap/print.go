package wrap

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"bulla/internal/client/change"
	"bulla/internal/output/terminal"
)

// Print shows the change, without any value from a server's definition.
func (c *Change) Print(w io.Writer, applied bool) {
	p := terminal.Printer{Writer: w}
	if c.place.Client == "" {
		p.Line("%s", c.place.Path)
	} else {
		p.Line("%s (%s)", c.place.Path, c.place.Client)
	}
	for _, s := range c.sections {
		c.printSection(p, s)
	}
	if !c.unwrap && slices.ContainsFunc(c.sections, func(s section) bool { return len(s.moved) > 0 }) {
		p.Paragraph("Tool names change, so the client's allow and deny rules for the old names stop matching.")
	}
	c.PrintNotes(p)
	p.Paragraph("%s", c.conclusion(applied))
}

// PrintNotes shows what the user must see to: rules that lapse, and anything that is left behind.
func (c *Change) PrintNotes(p terminal.Printer) {
	c.printRenames(p)
	p.Notes(slices.Concat(c.settings.Notes, c.notes))
}

func (c *Change) printSection(p terminal.Printer, s section) {
	if s.project != "" {
		p.Paragraph("Project %s", s.project)
	}
	where := "behind bulla"
	if c.unwrap {
		where = "put back"
	}
	width := 0
	for _, name := range s.moved {
		width = max(width, terminal.Width(name))
	}
	for _, name := range s.moved {
		if tools, ok := s.tools[name]; ok {
			name = terminal.Pad(name, width) + "  its tools become " + tools
		}
		p.Line("  %-12s  %s", where, name)
	}
	for _, stayed := range s.stayed {
		p.Line("  %-12s  %s: %s", "stays", stayed[0], stayed[1])
	}
	if s.entry == "" {
		return
	}
	p.Line("")
	for line := range strings.Lines(s.entry) {
		p.Line("  %s", strings.TrimSuffix(line, "\n"))
	}
	p.Paragraph("  The servers are kept in %s.", s.kept)
	p.Line("  Edit them and add rules there. They start in %s.", cmp.Or(s.folder, "the folder that the client picks"))
}

func (c *Change) printRenames(p terminal.Printer) {
	if len(c.renames) == 0 {
		return
	}
	p.Paragraph("These rules do not match the new names. Add the one on the right beside each:")
	width, file := 0, ""
	for _, r := range c.renames {
		width = max(width, len(r.Old))
	}
	for _, r := range c.renames {
		if r.File != file {
			file = r.File
			p.Line("  %s", file)
		}
		p.Line("    %-5s  %-*s  ->  %s", r.Kind, width, r.Old, r.New)
	}
	if slices.ContainsFunc(c.renames, func(r Rename) bool { return r.Kind == "deny" }) {
		p.Line("WARNING: until you do, what the deny rules forbid is no longer denied.")
	}
}

func (c *Change) conclusion(applied bool) string {
	switch changes := slices.ContainsFunc(c.Steps, func(s change.Step) bool { return s.Clients }); {
	case !changes && c.unwrap:
		return "This file is not wrapped."
	case !changes:
		return "Nothing to change."
	case !applied:
		return "This was a dry run, and changed nothing."
	case c.exact:
		return "Restored byte for byte. Restart the client."
	case c.unwrap:
		return "The servers are back, and edits made since are kept. Restart the client."
	}
	return "Done. Restart the client. bulla doctor checks the servers, and bulla unwrap undoes this."
}
