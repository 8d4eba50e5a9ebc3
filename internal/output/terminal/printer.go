package terminal

import (
	"fmt"
	"io"
	"slices"
)

// Printer writes lines that are safe to show.
type Printer struct{ io.Writer }

// Line formats one line.
func (p Printer) Line(format string, args ...any) {
	fmt.Fprintln(p, Line(fmt.Sprintf(format, args...)))
}

// Paragraph is like Line, after an empty one.
func (p Printer) Paragraph(format string, args ...any) {
	fmt.Fprintln(p)
	p.Line(format, args...)
}

// Notes writes each note once, as a paragraph.
func (p Printer) Notes(notes []string) {
	for i, note := range notes {
		if slices.Index(notes, note) == i {
			p.Paragraph("%s", note)
		}
	}
}
