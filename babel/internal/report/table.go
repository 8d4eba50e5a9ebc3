// Package report turns results into tables and plots, beside the paper's own figures.
package report

import (
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"bulla/internal/output/terminal"
)

// Table is a grid of text whose first row is its header.
type Table struct {
	Name  string // marks its place in a page
	Title string
	rows  []table.Row
}

func newTable(name, title string, header ...any) *Table {
	return &Table{Name: name, Title: title, rows: []table.Row{header}}
}

// add takes a row. Some cells come from files and from models, so none may hold a control character.
func (t *Table) add(cells ...any) {
	for i, cell := range cells {
		if s, ok := cell.(string); ok {
			cells[i] = terminal.Line(s)
		}
	}
	t.rows = append(t.rows, cells)
}

func (t *Table) writer() table.Writer {
	w := table.NewWriter()
	w.SetStyle(table.StyleLight)
	w.Style().Format.Header = text.FormatDefault
	w.AppendHeader(t.rows[0])
	w.AppendRows(t.rows[1:])
	return w
}

// Text renders tables for a terminal.
func Text(tables []*Table) string {
	var parts []string
	for _, t := range tables {
		parts = append(parts, terminal.Line(t.Title)+"\n"+t.writer().Render()+"\n")
	}
	return strings.Join(parts, "\n")
}

// Splice puts each table in a Markdown page, between <!-- NAME --> and <!-- /NAME -->.
func Splice(page string, tables []*Table) (string, error) {
	for _, t := range tables {
		begin, end := "<!-- "+t.Name+" -->", "<!-- /"+t.Name+" -->"
		before, rest, _ := strings.Cut(page, begin)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return "", fmt.Errorf("it has no %s followed by %s", begin, end)
		}
		page = before + begin + "\n\n" + t.writer().RenderMarkdown() + "\n\n" + end + after
	}
	return page, nil
}
