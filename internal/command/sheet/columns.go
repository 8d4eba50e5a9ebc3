package sheet

import (
	"strings"

	"bulla/internal/output/terminal"
)

const terminalWidth = 100

// wrap breaks a line between words, for a cursor that stands at the given column.
func wrap(column int, s string) string {
	var b strings.Builder
	at := column
	for i, word := range strings.Fields(terminal.Line(s)) {
		switch {
		case i == 0:
		case at+1+terminal.Width(word) > max(terminalWidth, column+30):
			b.WriteString("\n" + strings.Repeat(" ", column))
			at = column
		default:
			b.WriteByte(' ')
			at++
		}
		b.WriteString(word)
		at += terminal.Width(word)
	}
	return b.String()
}

// table lines up rows, and wraps the last cell of each. A cell that is too wide for its column
// ends its line.
func table(rows [][]string) string {
	const indent, gap, widest = 4, 2, 24
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if w := terminal.Width(terminal.Line(cell)); w <= widest {
				widths[i] = max(widths[i], w)
			}
		}
	}
	var b strings.Builder
	for _, row := range rows {
		b.WriteString(strings.Repeat(" ", indent))
		column := indent
		for i, cell := range row[:len(row)-1] {
			cell, column = terminal.Line(cell), column+widths[i]+gap
			if terminal.Width(cell) > widest {
				b.WriteString(cell + "\n" + strings.Repeat(" ", column))
			} else {
				b.WriteString(terminal.Pad(cell, widths[i]+gap))
			}
		}
		b.WriteString(wrap(column, row[len(row)-1]) + "\n")
	}
	return b.String()
}
