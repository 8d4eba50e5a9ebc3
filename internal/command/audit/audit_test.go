package audit

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/command/sheet"
	"bulla/internal/seam"
	"bulla/manifests"
)

func load(t testing.TB, packs ...string) *manifests.Pack {
	pack, err := manifests.Load(packs...)
	require.NoError(t, err)
	return pack
}

// server has a tool for each list of properties, named t0, t1 and so on.
func server(name string, properties ...string) Server {
	s := Server{Listing: manifests.Listing{Server: name}, File: name + ".json"}
	for i, p := range properties {
		s.Tools = append(s.Tools, jsontext.Value(fmt.Sprintf(`{"name":"t%d","inputSchema":{"type":"object","properties":{%s}}}`, i, p)))
	}
	return s
}

func together(servers ...Server) *Servers { return &Servers{Source: "test", Found: servers} }

const (
	dollars = `"amount":{"type":"number","description":"Amount in dollars"}`
	cents   = `"amount":{"type":"integer","description":"Amount in cents"}`
	silent  = `"amount":{"type":"number"}`
)

func shop() *Servers {
	return together(server("books", dollars, dollars), server("pay", cents), server("till", silent, silent))
}

func asJSON(t testing.TB, r *Report) string {
	var b strings.Builder
	require.NoError(t, sheet.WriteJSON(&b, r))
	return b.String()
}

func TestTextLeadsWithDisagreementsThenUndisclosedThenRules(t *testing.T) {
	var b strings.Builder
	require.NoError(t, Run(shop(), load(t), nil, 0).Sheet(nil).WriteText(&b))
	assert.Regexp(t, `(?s)^bulla audit: 3 servers with 5 tools, from test\nknown disagreements: 1, unstated fields on seams: 2\n\n== Known disagreements\n.*`+
		`cents +pay +amount \(t0\)\n +dollars +books +amount \(2 tools\)\n\n== Unstated fields\n.*`+
		`not stated +till +amount \(2 tools\)\n\n== Rules to paste\n.*"server": "till".*== Coherence fee\nfee 4,`, b.String())
}

func TestThePictureShowsADisagreementAcrossASilentServer(t *testing.T) {
	var b strings.Builder
	require.NoError(t, Run(together(server("a", cents), server("b", silent), server("c", dollars)), load(t), nil, 0).Sheet(nil).WriteHTML(&b))
	assert.Equal(t, 1, strings.Count(b.String(), `<path class="disagreement"`))
}

func TestALongNameDoesNotFillTheReport(t *testing.T) {
	long := `"` + strings.Repeat("y", 3000) + "_"
	var b strings.Builder
	require.NoError(t, Run(together(server("a", long+cents[1:]), server("b", long+dollars[1:])), load(t), nil, 1).Sheet(nil).WriteText(&b))
	assert.Contains(t, b.String(), "yyy…")
	assert.Less(t, b.Len(), 3000)
}

func TestSuggestedRulesSettleWhatIsUndisclosed(t *testing.T) {
	pack := load(t)
	servers := together(append(shop().Found, server("mixed", silent, cents, silent))...)
	before := Run(servers, pack, nil, 0)
	require.Len(t, before.Rules, 3, "one for all of till, and one for each silent tool of mixed")
	assert.Equal(t, 3, before.Residual)
	for i := range before.Rules {
		before.Rules[i].Convention = "millis"
		require.NoError(t, pack.Check(before.Rules[i]))
	}
	after := Run(servers, pack, before.Rules, 0)
	assert.Equal(t, []int{before.Fee.Fee, 0}, []int{after.Fee.Fee, after.Residual})
	assert.Empty(t, after.Rules)
	assert.Empty(t, after.UnmatchedRules)
	assert.Contains(t, asJSON(t, after), `"convention": "cents",
          "server": "mixed"`, "a rule overrode what a schema states")
}

func TestOneRuleServesANameAtAnyDepthUnlessANamesakeDiffers(t *testing.T) {
	within := func(name, property string) string {
		return fmt.Sprintf(`%q:{"type":"array","items":{"type":"object","properties":{%s}}}`, name, property)
	}
	pack, servers := load(t), together(
		server("all", silent, within("lines", silent), within("refunds", silent)),
		server("some", silent, within("lines", silent), within("refunds", cents)))
	rules := Run(servers, pack, nil, 0).Rules
	var got []string
	for i, r := range rules {
		got, rules[i].Convention = append(got, r.Server+" "+r.Argument), "dollars"
	}
	assert.Equal(t, []string{"all amount|*.amount", "some amount", "some lines[].amount"}, got)
	assert.Equal(t, []string{"cents some 1", "dollars all 3", "dollars some 2"}, sides(Run(servers, pack, rules, 0).Seams[0]))
}

func sides(s *seam.Seam) (all []string) {
	for _, side := range s.Sides {
		all = append(all, fmt.Sprint(side.Convention, " ", side.Server, " ", side.Fields))
	}
	return all
}

func TestAlternativesInAnyOrderAreOneConvention(t *testing.T) {
	rules := []manifests.Rule{
		{Argument: "amount", Dimension: "amount_unit", Convention: "dollars|cents"},
		{Tool: "t1", Argument: "amount", Dimension: "amount_unit", Convention: "cents|dollars"},
	}
	r := Run(together(server("a", silent, silent), server("b", silent)), load(t), rules, 0)
	assert.Equal(t, []string{"cents|dollars a 2", "cents|dollars b 1"}, sides(r.Seams[0]))
}

func TestOnlyDifferentServersDisagree(t *testing.T) {
	pack := load(t)
	assert.Empty(t, Run(together(server("a", dollars, cents), server("b", `"x":{}`)), pack, nil, 0).Seams)
	assert.False(t, Run(together(server("a", dollars, cents), server("b", silent)), pack, nil, 0).Seams[0].Disagrees)
	for convention, disagrees := range map[string]bool{"dollars|cents": false, "cents|millis": true} {
		rules := []manifests.Rule{{Server: "b", Argument: "amount", Dimension: "amount_unit", Convention: convention}}
		assert.Equal(t, disagrees, Run(together(server("a", dollars), server("b", silent)), pack, rules, 0).Seams[0].Disagrees, convention)
	}
}

func TestMinorUnitsDisagreeWithDollarsAndNotWithCents(t *testing.T) {
	const minor = `"amount":{"type":"integer","description":"Amount in minor units"}`
	pack := load(t)
	r := Run(together(server("a", minor), server("b", dollars)), pack, nil, 1)
	assert.Equal(t, []string{"dollars b 1", "minor_units a 1"}, sides(r.Seams[0]))
	assert.Equal(t, "99", r.Severity.String())
	assert.False(t, Run(together(server("a", minor), server("b", cents)), pack, nil, 0).Seams[0].Disagrees)
}

func TestFormatsOfTimeThatHoldOneAnotherAgree(t *testing.T) {
	pack, servers := load(t), together(server("a", `"at":{}`), server("b", `"at":{}`))
	for pair, disagrees := range map[[2]string]bool{
		{"iso8601", "rfc3339"}: false, {"YYYY-MM-DD", "iso_date"}: false,
		{"us_date", "eu_date"}: true, {"epoch_seconds", "epoch_millis"}: true, {"epoch_seconds", "rfc3339"}: true,
	} {
		rules := []manifests.Rule{
			{Server: "a", Argument: "at", Dimension: "date_format", Convention: pair[0]},
			{Server: "b", Argument: "at", Dimension: "date_format", Convention: pair[1]},
		}
		assert.Equal(t, disagrees, Run(servers, pack, rules, 0).Seams[0].Disagrees, pair)
	}
}

func TestPlanAgreesWithListingEveryPair(t *testing.T) {
	pack, random := load(t), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		servers := together()
		for _, name := range []string{"a", "b", "c"} {
			kinds := []string{dollars, cents, silent}
			servers.Found = append(servers.Found, server(name, kinds[random.IntN(3)], kinds[random.IntN(3)], kinds[random.IntN(2)]))
		}
		r := Run(servers, pack, nil, 3)
		mended := map[string]bool{}
		severity := func() float64 {
			var sum, links float64
			for i, a := range r.Fields {
				for _, b := range r.Fields[:i] {
					if a.Tool[0] != b.Tool[0] && a.Convention != "" && b.Convention != "" {
						if links++; a.Convention != b.Convention && !mended[a.Tool] && !mended[b.Tool] {
							sum += 99
						}
					}
				}
			}
			return sum / links
		}
		require.InDelta(t, severity(), float64(r.Severity), 1e-9)
		for _, repair := range r.Repairs {
			before := severity()
			for _, f := range r.Fields {
				was := mended[f.Tool]
				mended[f.Tool] = true
				require.LessOrEqual(t, before-severity(), float64(repair.Gain)+1e-9)
				mended[f.Tool] = was
			}
			mended[repair.Tool] = true
			require.InDelta(t, before-severity(), float64(repair.Gain), 1e-9)
		}
		require.True(t, len(r.Repairs) == 3 || severity() == 0)
	}
}

func TestHomonyms(t *testing.T) {
	r := Run(together(
		server("a", `"head":{"type":"integer"},"n":{"type":"integer"},"id":{"type":["string","null"]},"own":{"type":"string"}`, `"own":{"type":"array"},"any":{}`),
		server("b", `"o":{"type":"object","properties":{"head":{"type":"string"}}},"n":{"type":"number"},"any":{"type":"string"}`,
			`"head":{"anyOf":[{"type":"string"},{"type":"number"}]},"id":{"type":["integer","null"]}`),
	), load(t), nil, 0)
	var got []string
	for _, h := range r.Homonyms {
		for _, use := range h.Uses {
			got = append(got, strings.Join([]string{h.Field, use.Tool, use.Path, use.Type}, " "))
		}
	}
	assert.Equal(t, []string{"head a__t0 head integer", "head b__t0 o.head string", "id a__t0 id string", "id b__t1 id integer"}, got)
}

func TestOutputIsLinearInTheFields(t *testing.T) {
	size := func(servers, tools int) int {
		all := together()
		for i := range servers {
			own := []string{dollars + `,"head":{"type":"string"}`, cents + `,"head":{"type":"integer"}`, silent}[i%3]
			all.Found = append(all.Found, server(fmt.Sprint("s", i), slices.Repeat([]string{own}, tools)...))
		}
		r := Run(all, load(t), nil, 8)
		var b strings.Builder
		s := r.Sheet(nil)
		require.NoError(t, s.WriteText(&b))
		require.NoError(t, s.WriteHTML(&b))
		require.NoError(t, s.WriteSARIF(&b))
		return b.Len() + len(asJSON(t, r))
	}
	base := size(6, 6)
	assert.Less(t, size(60, 6), 11*base)
	assert.Less(t, size(6, 60), 11*base)
}

func TestGate(t *testing.T) {
	servers := shop()
	r := Run(servers, load(t), nil, 0)
	assert.NoError(t, r.Gate(Limits{Fee: new(4)}))
	assert.ErrorContains(t, r.Gate(Limits{Fee: new(3)}), "the fee is 4, above --max-fee 3")
	servers.Missing = []Missing{{Server: "mail", Error: "command not found"}}
	assert.ErrorContains(t, Run(servers, load(t), nil, 0).Gate(Limits{Fee: new(100)}), "the tools of mail could not be read")
}

func TestSavedManifestsOpenWhole(t *testing.T) {
	dir, want := filepath.Join(t.TempDir(), "new"), together()
	for _, name := range []string{"../up", "50%25", "a b"} {
		s := server(name, `"n":{"maximum":9007199254740993,"default":1.10,"x-own":"\u00e9"}`)
		s.Name, s.Version, s.Protocol, s.Instructions = "real", "1.2", "2025-11-25", "Amounts are in cents."
		s.File = filepath.Join(dir, fileName(name))
		want.Found = append(want.Found, s)
	}
	require.NoError(t, want.Save(dir))
	got, err := Open(dir)
	require.NoError(t, err)
	for _, s := range got.Found {
		require.NoError(t, s.Tools[0].Compact())
	}
	assert.Equal(t, want.Found, got.Found)
}

func openText(t *testing.T, text string) (*Servers, error) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "s.json"), []byte(text), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "._s.json"), []byte("\x00"), 0o600))
	return Open(dir)
}

func TestFormsOfManifest(t *testing.T) {
	for _, text := range []string{
		`{"format_version":1,"protocolVersion":"2025-11-25","serverInfo":{"name":"x","version":"1"},"tools":[{"name":"t"}]}`,
		`{"source":{},"instructions":null,"tools":[{"name":"t"}]}`,
		`[{"name":"t"}]`,
		"\ufeff// captured\r\n{\"tools\": [{\"name\":\"t\"},]}\r\n",
	} {
		s, err := openText(t, text)
		require.NoError(t, err, text)
		require.Len(t, s.Found, 1)
		assert.Equal(t, []jsontext.Value{[]byte(`{"name":"t"}`)}, s.Found[0].Tools)
	}
	for text, want := range map[string]string{
		`{"format_version":2,"tools":{}}`: "s.json: its format_version is 2",
		`{"name":"a package"}`:            `s.json: not a manifest: expected an object with a list of "tools"`,
		`{"tools":{}}`:                    "/tools has the wrong type",
		`{"tools":[{"name":"t"},7]}`:      `tool 2 has no "name"`,
		"{\n\"tools\": [":                 "s.json:",
	} {
		_, err := openText(t, text)
		assert.ErrorContains(t, err, want)
	}
	_, err := Open(t.TempDir())
	assert.ErrorContains(t, err, "holds no manifests")
}
