package results

import (
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
)

// headerKeys are those under which the names of a table's columns stand beside its rows.
var headerKeys = []string{"columns", "headers", "header", "fields", "cols"}

// readTables adds, for each array of rows that has a header, the records that the rows stand for.
// Databases and spreadsheets answer so.
func readTables(values *jsontree.Tree, limit int) {
	var tables []jsontree.Node
	for n := range values.All() {
		if n.Kind() == jsontree.Array && first(n).Valid() && first(n).Kind() == jsontree.Array {
			tables = append(tables, n)
		}
	}
	for _, table := range tables {
		rows := slices.Collect(table.Children())
		header := headerBeside(table)
		// Two columns with no header beside them may be labels and their values.
		if header == nil && rows[0].Len() > 2 {
			header, rows = columnNames(rows[0]), rows[1:]
		}
		if header == nil {
			continue
		}
		r := lineReader{values: values}
		for _, row := range rows {
			// After a blank row, or one of another width, another table may begin.
			if row.Kind() != jsontree.Array || row.Len() == 0 || row.Len() > len(header) || values.Len() > limit {
				break
			}
			r.record = jsontree.Node{}
			for i, cell := range slices.Collect(row.Children()) {
				if cell.Scalar() {
					r.append(header[i], cell.Text())
				}
			}
		}
	}
}

func first(n jsontree.Node) jsontree.Node {
	for child := range n.Children() {
		return child
	}
	return jsontree.Node{}
}

func headerBeside(table jsontree.Node) []string {
	const maxMembers = 64
	if table.Parent().Len() > maxMembers {
		return nil
	}
	for other := range table.Parent().Children() {
		if other.Kind() == jsontree.Array && other.Len() == first(table).Len() && slices.Contains(headerKeys, strings.ToLower(other.Key())) {
			return columnNames(other)
		}
	}
	return nil
}

// columnNames returns the names in a list of strings, or of objects that have one, or nil if any is no name.
func columnNames(list jsontree.Node) []string {
	var names []string
	for column := range list.Children() {
		name := column.String("name")
		if column.Kind() == jsontree.String {
			name = column.Text()
		}
		if notName(name) {
			return nil
		}
		names = append(names, name)
	}
	return names
}
