package diagnose

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/command/sheet"
	"bulla/internal/testenv"
	"bulla/manifests"
)

var pack, errPack = manifests.Load()

func diagnoseText(t *testing.T, text string, budget int) (*Diagnosis, error) {
	t.Helper()
	require.NoError(t, errPack)
	path := filepath.Join(t.TempDir(), "c.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	c, err := Read(path)
	if err != nil {
		return nil, err
	}
	return c.Diagnose(pack, budget)
}

func mustDiagnose(t *testing.T, text string, budget int) *Diagnosis {
	t.Helper()
	d, err := diagnoseText(t, text, budget)
	require.NoError(t, err)
	return d
}

func asJSON(t *testing.T, d *Diagnosis) string {
	var b strings.Builder
	require.NoError(t, sheet.WriteJSON(&b, d))
	return b.String()
}

// invoice returns the sample, with pairs of old and new text replaced.
func invoice(t *testing.T, replacements ...string) string {
	text, err := os.ReadFile("testdata/invoice.yaml")
	require.NoError(t, err)
	return strings.NewReplacer(replacements...).Replace(string(text))
}

func TestOracle(t *testing.T) {
	lines, err := os.ReadFile(testenv.Shared(t, "compositions", "oracle.jsonl"))
	require.NoError(t, err)
	type figures struct {
		Fee         int        `json:"fee"`
		RankFull    int        `json:"rank_full"`
		RankObs     int        `json:"rank_obs"`
		NBlindSpots int        `json:"n_blind_spots"`
		Leverage    []Leverage `json:"leverage"`
	}
	checked := 0
	for line := range bytes.Lines(lines) {
		var oracle struct {
			Expect figures `json:"expect"`
		}
		var got figures
		d := mustDiagnose(t, string(line), 0)
		require.NoError(t, json.Unmarshal(line, &oracle))
		require.NoError(t, json.Unmarshal([]byte(asJSON(t, d)), &got))
		if oracle.Expect.Leverage != nil || d.Fee == 0 { // the oracle gives none for a few others
			assert.ElementsMatch(t, oracle.Expect.Leverage, got.Leverage, d.Name)
		}
		oracle.Expect.Leverage, got.Leverage = nil, nil
		assert.Equal(t, oracle.Expect, got, d.Name)

		require.Len(t, d.DisclosureSet, d.Fee)
		for _, f := range d.DisclosureSet {
			d.hidden[f] = false
		}
		d.analyze()
		assert.Zero(t, d.Fee, d.Name)
		checked++
	}
	assert.Equal(t, 100, checked)
}

func TestInvoice(t *testing.T) {
	d := mustDiagnose(t, invoice(t), 2)
	assert.Equal(t, []int{2, 3, 1, 3}, []int{d.Fee, d.RankFull, d.RankObs, d.NBlindSpots})
	assert.Equal(t, []Field{{"ledger", "amount"}, {"parser", "total"}}, d.DisclosureSet)
	assert.Equal(t, Leverage{Field{"ledger", "amount"}, "2/3"}, d.Leverage[0])
	assert.Equal(t, []int{1, 1}, []int{d.NCycles, d.Unmapped})
	assert.Empty(t, d.Holonomy, "conventions that belong to tools cancel")
	require.Len(t, d.WorstSeams, 2)
	assert.Equal(t, []Map{{"100", "0"}, {"1/100", "0"}}, []Map{d.WorstSeams[0].Map, d.WorstSeams[1].Map})
	require.Len(t, d.Repairs, 2)
	assert.Equal(t, []string{"0.75", "0.375"}, []string{d.Severity.String(), d.Repairs[0].Gain.String()})

	weighted := mustDiagnose(t, invoice(t)+"weights: {amount_unit: 0.1}", 0)
	assert.Equal(t, "7.425", weighted.Severity.String())
}

func TestWhereHolonomyComesFrom(t *testing.T) {
	for name, c := range map[string]struct{ old, changed, scale string }{
		"one edge is bridged":      {"from_field: total,", "from_field: total, bridged: true,", "100"},
		"a tool writes another":    {"{amount_unit: dollars}", "{amount_unit: dollars}\n    writes: {amount_unit: cents}", "100"},
		"a tool reads another":     {"{amount_unit: dollars}", "{amount_unit: dollars}\n    reads: {amount_unit: cents}", "1/100"},
		"an edge has its own map":  {"to_field: total", "to_field: total, map: {scale: 0.01}", "1/10000"},
		"a fraction has decimals":  {"to_field: total", "to_field: total, map: {scale: +1 / 2.5}", "1/250"},
		"a leading 0 is not octal": {"to_field: total", "to_field: total, map: {scale: 010/010}", "1/100"},
	} {
		d := mustDiagnose(t, invoice(t, c.old, c.changed), 0)
		assert.Equal(t, []Cycle{{"amount_unit", []string{"settlement", "ledger", "parser"}, Map{c.scale, "0"}}}, d.Holonomy, name)
	}
}

// triangle returns three tools in a cycle on one dimension, with text added to each tool and edge.
func triangle(dimension string, tools, edges [3]string) string {
	text := fmt.Sprintf("tools: {A: {%s}, B: {%s}, C: {%s}}\nedges:\n", tools[0], tools[1], tools[2])
	for i, more := range edges {
		text += fmt.Sprintf("- {from: %c, to: %c, dimensions: [{name: %s, %s}]}\n", 'A'+i, 'A'+(i+1)%3, dimension, more)
	}
	return text
}

func TestExamplesOfThePaperWithTheirMapsAsPrinted(t *testing.T) {
	holonomy := func(ab, bc, ca string) (*Diagnosis, string) {
		d := mustDiagnose(t, triangle("amount", [3]string{}, [3]string{"map: {scale: " + ab + "}", "map: {scale: " + bc + "}", "map: {scale: " + ca + "}"}), 1)
		require.Equal(t, 1, d.NCycles)
		return d, append(d.Holonomy, Cycle{Map: Map{Scale: "1"}})[0].Scale
	}
	_, cancelled := holonomy("1/100", "100", "1")
	d, compounded := holonomy("1/100", "1", "1/100")
	_, repaired := holonomy("1", "1", "1/100")
	assert.Equal(t, []string{"1", "1/10000", "1/100"}, []string{cancelled, compounded, repaired})
	assert.Equal(t, Seam{Dimension: "amount", FromTool: "A", ToTool: "B"}, d.Repairs[0].Seam)
}

func TestConventionsWithOffsetsCancelAndOthersMakeNoCycle(t *testing.T) {
	dates := func(a, b, c string) *Diagnosis {
		stated := func(name string) string { return "conventions: {date_format: " + name + "}" }
		return mustDiagnose(t, triangle("date_format", [3]string{stated(a), stated(b), stated(c)}, [3]string{}), 3)
	}
	d := dates("epoch_seconds", "excel_serial", "julian_day")
	assert.Equal(t, []int{1, 0, 3}, []int{d.NCycles, len(d.Holonomy), len(d.WorstSeams)})

	d = dates("epoch_seconds", "epoch_seconds", "rfc3339")
	assert.Equal(t, []int{0, 2, 2}, []int{d.NCycles, len(d.WorstSeams), len(d.Repairs)})
	assert.Zero(t, d.WorstSeams[0].Map)
}

func TestWhatAMisreadingDoesToAValue(t *testing.T) {
	for pair, want := range map[string][]Map{
		"amount_unit minor_units dollars": {{"100", "0"}},
		"amount_unit dollars minor_units": {{"1/100", "0"}},
		"amount_unit millis minor_units":  {{"10", "0"}},
		"amount_unit minor_units cents":   nil,
		"date_format rfc3339 iso8601":     nil,
		"date_format YYYY-MM-DD iso_date": nil,
		"date_format us_date eu_date":     {{}},
	} {
		words := strings.Fields(pair)
		stated := func(name string) string { return "conventions: {" + words[0] + ": " + name + "}" }
		var got []Map
		for _, m := range mustDiagnose(t, triangle(words[0], [3]string{stated(words[1]), stated(words[2])}, [3]string{}), 0).WorstSeams {
			got = append(got, m.Map)
		}
		assert.Equal(t, want, got, pair)
	}
}

func TestNoResultDependsOnOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tools, edges []string
	for i := range 6 {
		tools = append(tools, fmt.Sprintf("t%d: {internal_state: [a, b], observable_schema: [%c]}", i, 'a'+i%2))
	}
	for range 15 {
		edges = append(edges, fmt.Sprintf("{from: t%d, to: t%d, dimensions: [{name: d, from_field: a, to_field: %c, map: {scale: %d}}]}",
			random.IntN(6), random.IntN(6), 'a'+random.IntN(2), 1+random.IntN(3)))
	}
	results := map[string]bool{}
	for range 5 {
		for _, list := range [][]string{tools, edges} {
			random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		}
		results[asJSON(t, mustDiagnose(t, fmt.Sprintf("tools: {%s}\nedges: [%s]", strings.Join(tools, ", "), strings.Join(edges, ", ")), 4))] = true
	}
	assert.Len(t, results, 1)
}

func TestCyclesThatAreTooLongAreRefused(t *testing.T) {
	const last = 3000
	tools, edges := fmt.Sprintf("tools:\n  t%d: {}\n", last), []string{"edges:"}
	for i := range last { // a chain, and a way back from its end to each tool
		tools += fmt.Sprintf("  t%04d: {}\n", i)
		for _, ends := range [][2]int{{i, i + 1}, {last, i}} {
			edges = append(edges, fmt.Sprintf("- {from: t%04d, to: t%04d, dimensions: [{bridged: true}]}", ends[0], ends[1]))
		}
	}
	_, err := diagnoseText(t, tools+strings.Join(edges, "\n"), 0)
	assert.ErrorContains(t, err, "its cycles are too long")
}

func TestARingOfLongFractionsIsRefused(t *testing.T) {
	const size = 2000
	random, tools, edges := rand.New(rand.NewPCG(1, 2)), "tools:\n", "edges:\n"
	for i := range size {
		tools += fmt.Sprintf("  t%04d: {}\n", i)
		edges += fmt.Sprintf("- {from: t%04d, to: t%04d, dimensions: [{map: {scale: %d/%d}}]}\n", i, (i+1)%size, random.Uint64(), random.Uint64())
	}
	_, err := diagnoseText(t, tools+edges, 0)
	assert.ErrorContains(t, err, "fractions that are too long")
}

func TestAPlanMakesNoHolonomy(t *testing.T) {
	stated := func(name string) string { return "conventions: {amount_unit: " + name + "}" }
	text := triangle("amount_unit", [3]string{stated("dollars"), stated("cents"), stated("basis_points")}, [3]string{})
	assert.Empty(t, mustDiagnose(t, text, 2).Repairs, "any two bridges would leave the third mismatch with nothing to cancel it")
	assert.Len(t, mustDiagnose(t, text, 3).Repairs, 3)
}

func TestFileAsWindowsSavesIt(t *testing.T) {
	assert.Equal(t, asJSON(t, mustDiagnose(t, invoice(t), 2)), asJSON(t, mustDiagnose(t, "\ufeff"+invoice(t, "\n", "\r\n"), 2)))
}

func TestBadInputNamesItsCause(t *testing.T) {
	for want, text := range map[string]string{
		`c.yaml:23: unknown tool "books"`:                 invoice(t, "to: ledger", "to: books"),
		`c.yaml:20: unknown field "sum"`:                  invoice(t, "from_field: total", "from_field: sum"),
		`observable field "paid" of the tool "ledger"`:    invoice(t, "observable_schema: []", "observable_schema: [paid]"),
		`c.yaml:29: unknown key "to_feld" in this`:        invoice(t, "to_field: total", "to_feld: total"),
		`c.yaml:13: expected a list`:                      invoice(t, "[amount]", "amount"),
		`c.yaml:13: expected a name`:                      invoice(t, "[amount]", "[[amount]]"),
		`c.yaml:12:3: the key "ledger" is given twice`:    invoice(t, "  parser:", "  ledger:"),
		`c.yaml:2: expected text`:                         invoice(t, "name: invoice", "name: [invoice]"),
		`"pounds"`:                                        invoice(t, "dollars}", "pounds}"),
		`has no convention "cents|dollars"`:               invoice(t, "dollars}", "cents|dollars}"),
		`no edge has a dimension of that name`:            invoice(t, "amount_unit: dollars", "rate_scale: percent"),
		`a scale of 0`:                                    invoice(t, "to_field: total", "map: {scale: 0}"),
		`"1e999999" is not a number`:                      invoice(t, "to_field: total", "map: {scale: 1e999999}"),
		`"1e-400" is not a number`:                        invoice(t) + "weights: {amount_unit: 1e-400}",
		`"1/" is not a number`:                            invoice(t, "to_field: total", "map: {scale: 1/}"),
		`"1/0" is not a number`:                           invoice(t, "to_field: total", "map: {offset: 1/0}"),
		`the weight of amount must be above 0, and for a`: invoice(t) + "weights: {amount: 1}",
		`edge 2 needs both "from" and "to"`:               invoice(t, "    to: ledger\n", ""),
		`there are no "tools"`:                            `{"edges": []}`,
		`expected an object`:                              `[1]`,
	} {
		_, err := diagnoseText(t, text, 0)
		assert.ErrorContains(t, err, want)
	}
}
