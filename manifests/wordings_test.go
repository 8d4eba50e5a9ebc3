package manifests

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/parse/jsontree"
)

// readingOf reads the one argument of a tool.
func readingOf(t *testing.T, p *Pack, around, name, kind, description string) *extract.Reading {
	reader := p.Classify(tool(around, property(name, kind, description)), nil).Tools[0].reader
	call, err := new(jsontree.Tree).Parse([]byte(`{"` + name + `":"x"}`))
	require.NoError(t, err)
	return reader.ReadArgument(call.Get(name), reader.Input().Properties[name])
}

// A convention is declared if a value outside it may be rewritten, which words in passing never allow.
func TestWhatWordingsDeclare(t *testing.T) {
	data, err := os.ReadFile("testdata/wordings.tsv")
	require.NoError(t, err)
	rows := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	require.NotEmpty(t, rows)
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		own, around := cells[3], ""
		if cells[2] == "tool" {
			own, around = around, own
		}
		declared := "-"
		if r := readingOf(t, defaultPack(), around, cells[0], cells[1], own); r.Grade >= claim.Declared && !r.Open && !r.Relative() {
			declared = r.Name()
		}
		assert.Equal(t, cells[4], declared, row)
	}
}
