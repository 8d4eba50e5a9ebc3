package sheet

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const unruly = "<img src=x>\"'\x1b[2J\u009b\u202e\n== [a](b) {0}"

// filledWith returns a sheet that has text wherever a server's could be.
func filledWith(text string) *Sheet {
	band := &Band{Name: text}
	band.Tie(band.Add(0, text, text), band.Add(1, "", text), Undisclosed)
	finding := Finding{Title: text, Rows: [][]string{{text, text}}, Files: []string{"my dir/a#b.json"}}
	return &Sheet{
		Title: "bulla audit", Subject: text, Note: text, Version: "1",
		Figures: []Figure{{"fee", "fee", 7}},
		Sections: []Section{
			{Kind: Missing, Title: "Not counted", Meaning: "Why.", Findings: []Finding{finding}},
			{Kind: Homonym, Title: "Homonyms", None: "None."},
			{Kind: Undisclosed, Title: "Undisclosed", Meaning: "Why.", Findings: []Finding{finding}},
			{Kind: Advice, Title: "Rules", Meaning: "How.", Block: strings.ReplaceAll(text, "\n", "")},
		},
		Picture: Picture{Columns: []string{text, "other"}, Bands: []*Band{band}},
	}
}

func written(t *testing.T, write func(io.Writer) error) string {
	var b strings.Builder
	require.NoError(t, write(&b))
	return b.String()
}

func TestTextFromServersStaysText(t *testing.T) {
	s := filledWith(unruly)
	asJSON := written(t, func(w io.Writer) error { return WriteJSON(w, unruly) })
	for _, out := range []string{written(t, s.WriteText), written(t, s.WriteHTML), written(t, s.WriteSARIF), asJSON} {
		assert.False(t, strings.ContainsAny(out, "\x1b\u009b\u202e"), out)
		assert.NotContains(t, out, "\n== [a]")
	}
	var back string
	require.NoError(t, json.Unmarshal([]byte(asJSON), &back))
	assert.Equal(t, unruly, back)
	assert.NotContains(t, written(t, s.WriteSARIF), "](")
	assert.Equal(t, tags(t, written(t, filledWith("plain text of some length, as the other").WriteHTML)), tags(t, written(t, s.WriteHTML)))
}

// tags lists the elements of a page, with the names of their attributes.
func tags(t *testing.T, page string) (all []string) {
	d := xml.NewDecoder(strings.NewReader(page))
	d.Strict, d.AutoClose = false, xml.HTMLAutoClose
	for {
		token, err := d.Token()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return all
		}
		if start, ok := token.(xml.StartElement); ok {
			all = append(all, start.Name.Local)
			for _, a := range start.Attr {
				all = append(all, "@"+a.Name.Local)
			}
		}
	}
}

func TestPageLoadsNothing(t *testing.T) {
	page := written(t, filledWith("x").WriteHTML)
	assert.Subset(t, tags(t, page), []string{"svg", "circle", "path"})
	assert.NotRegexp(t, `<script|<link|src=|href=|url\(|@import|ZgotmplZ`, page)
}

func TestSARIFIsValid(t *testing.T) {
	for _, s := range []*Sheet{{}, filledWith(unruly)} {
		log, err := sarif.FromString(written(t, s.WriteSARIF), sarif.WithStrictValidation())
		require.NoError(t, err)
		require.NoError(t, log.Validate())
		run := log.Runs[0]
		assert.Equal(t, len(s.Sections) == 0, *run.Invocations[0].ExecutionSuccessful)
		var got []string
		for _, r := range run.Results {
			assert.Equal(t, r.RuleID, run.Tool.Driver.Rules[r.RuleIndex].ID)
			got = append(got, r.Level+" "+*r.Locations[0].PhysicalLocation.ArtifactLocation.URI)
		}
		if len(s.Sections) > 0 {
			assert.Equal(t, []string{"error my%20dir/a%23b.json", "note my%20dir/a%23b.json"}, got)
		}
	}
}

func TestSARIFNamesFilesOfTheProjectFromItsRoot(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	uri := func(file string) string { return *location(file).PhysicalLocation.ArtifactLocation.URI }
	assert.Equal(t, ".mcp.json", uri(filepath.Join(root, ".mcp.json")))
	assert.Regexp(t, "^file:///.*-other/.mcp.json$", uri(filepath.Join(root+"-other", ".mcp.json")))
}

func TestTableLinesUpAndWraps(t *testing.T) {
	long := strings.Repeat("word ", 18)
	assert.Equal(t, "    東京  x\n    a     "+long[:89]+"\n          last\n", table([][]string{{"東京", "x"}, {"a", long + "last"}}))
}

func TestPictureFitsThePageWithTwoServersAndWithTwenty(t *testing.T) {
	for _, n := range []int{2, 20} {
		p := Picture{Bands: []*Band{{Name: "path_convention"}}}
		for i := range n {
			p.Columns = append(p.Columns, fmt.Sprint("sequential-thinking-", i))
			p.Bands[0].Add(i, "repo_relative", "path")
		}
		d := draw(p)
		assert.LessOrEqual(t, d.Width, fitWidth)
		assert.GreaterOrEqual(t, d.pitch, 30)
		assert.Equal(t, n > 2, d.Slant != 0)
	}
}
