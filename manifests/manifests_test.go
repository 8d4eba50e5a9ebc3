package manifests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/parse/jsontree"
	"bulla/internal/testenv"
)

var defaultPack = sync.OnceValue(func() *Pack {
	p, err := Load()
	if err != nil {
		panic(err)
	}
	return p
})

func tool(description, properties string) Listing {
	quoted, _ := jsontree.Quote(description)
	return Listing{Server: "s", Tools: []jsontext.Value{
		jsontext.Value(`{"name":"t","description":` + quoted + `,"inputSchema":{"type":"object","properties":{` + properties + `}}}`),
	}}
}

func property(name, kind, description string) string {
	quoted, _ := jsontree.Quote(description)
	return fmt.Sprintf(`%q:{"type":%q,"description":%s}`, name, kind, quoted)
}

// readings lists the classified fields of every tool as "label dimension convention".
func readings(m *Manifest) []string {
	var all []string
	for _, t := range m.Tools {
		for _, f := range t.Fields {
			if f.Classified() {
				all = append(all, strings.TrimSpace(f.Label()+" "+f.Dimension+" "+f.Convention))
			}
		}
	}
	return all
}

func TestWhatAFieldSaysOfItself(t *testing.T) {
	for _, c := range [][4]string{
		{"timeoutMs", "integer", "", "duration_unit milliseconds"},
		{"length_m", "number", "", "physical_unit meters"},
		{"charge", "string", "Only disputes of the charge with this charge ID", ""},
		{"amount", "integer", "Amount in USD with 6 implied decimals", "amount_unit micros"},
		{"revenue", "number", "Revenue in $k", "amount_unit thousands"},
		{"since", "integer", "Unix time (s/ms)", "date_format epoch_seconds|epoch_millis"},
		{"since", "integer", "Seconds since midnight UTC on 1 January 1970", "date_format epoch_seconds"},
		{"since", "integer", "Seconds since the GPS epoch", "duration_unit seconds"},
		{"temp", "number", "Temperature difference in Celsius", "physical_unit"},
		{"firedAtMs", "integer", "", "date_format epoch_millis"},
		{"timeout", "integer", "Unix time in seconds at which to give up", "date_format epoch_seconds"},
		{"timeout", "integer", "Upstream timeout (default 30 seconds)", "duration_unit"},
		{"ttl", "integer", "Lifetime in seconds (NOT milliseconds)", "duration_unit seconds"},
		{"elapsed", "integer", "Thousandths of a second", "duration_unit milliseconds"},
		{"timeout_ms", "integer", "Timeout in seconds", "duration_unit seconds|milliseconds"},
		{"balance", "number", "In dollars, not cents or mills", "amount_unit dollars"},
		{"amount", "integer", "What to charge; $19.99 is sent as 1999", "amount_unit cents"},
		{"price", "number", "In euros. Stored internally as cents.", "amount_unit dollars"},
		{"fee_rate", "number", "Fee on the gross amount, in basis points", "rate_scale basis_points"},
		{"total", "integer", "Total number of parcels", ""},
		{"after", "string", "Cursor from the previous page", ""},
		{"price", "string", "The ID of the price", ""},
		{"source", "string", "An absolute path or a file:// URI", "path_convention absolute|file_uri|url"},
		{"path", "string", "Absolute; relative paths are rejected", "path_convention absolute"},
		{"path", "string", "JSON Pointer to the member", ""},
		{"fileUrl", "string", "URL of the attachment", ""},
		{"time", "string", "<rfc3339 | unix_timestamp>", "date_format rfc3339|epoch_seconds"},
		{"due", "string", "ISO 8601 date (YYYY-MM-DD)", "date_format iso_date"},
		{"due", "string", "Format: %d/%m/%Y", "date_format eu_date"},
		{"price", "number", "In the shop's currency (not cents)", "amount_unit dollars"},
		{"price", "string", `Decimal string, e.g. "19.99"`, "amount_unit dollars"},
		{"price", "integer", "Price multiplied by 100", "amount_unit hundredths"},
		{"rate", "number", "Multiplier (5% -> 0.05)", "rate_scale decimal"},
		{"index", "integer", "Index into the array (0..n-1)", "id_offset zero_based"},
		{"due", "string", "DD-MMM-YYYY", "date_format DD-MMM-YYYY"},
		{"created", "integer", "Unix timestamp, e.g. 1700000000000", "date_format epoch_seconds|epoch_millis"},
		{"priority", "integer", "1 = urgent, 2 = high, 3 = normal, 4 = low", "score_range 4..1"},
		{"priority", "integer", "0-4, lower is more urgent", "score_range 4..0"},
		{"priority", "integer", "From 1 to 5", "score_range"},
		{"end_line", "integer", "0-based, exclusive", "id_offset"},
		{"memory_mb", "integer", "", "size_unit megabytes|mebibytes"},
		{"memory_mb", "integer", "In MB of 1,048,576 bytes", "size_unit mebibytes"},
		{"price_per_kg", "number", "", "amount_unit"},
		{"content", "string", "Do not base64-encode it", "encoding plain"},
		{"language", "string", "Programming language", ""},
	} {
		got := readings(defaultPack().Classify(tool("", property(c[0], c[1], c[2])), nil))
		assert.Equal(t, c[3], strings.TrimPrefix(strings.Join(got, ""), c[0]+" "), c[:3])
	}
}

func TestWhatAToolSaysOfItsFields(t *testing.T) {
	for _, c := range []struct {
		description, properties string
		want                    []string
	}{
		{"Lines are 1-based, columns 0-based.", `"startLine":{"type":"integer"},"column":{"type":"integer"}`,
			[]string{"column id_offset zero_based", "startLine id_offset one_based"}},
		{"All timings in ms.", `"wait":{"type":"integer"},` + property("ttl", "integer", "IP hop limit"),
			[]string{"ttl duration_unit", "wait duration_unit milliseconds"}},
		{"Returns latencies in ms for the past few days.", `"timeout":{"type":"integer"}`, []string{"timeout duration_unit"}},
		{"Copy a local file to a path relative to the repo root.", `"file":{"type":"string"},"dest":{"type":"string"}`, []string{"file path_convention"}},
		{"Book it.\n\nArgs:\n    cost (int): What it costs,\n        in pence.\n    note: Anything.", `"cost":{"type":"integer"},"note":{"type":"string"}`,
			[]string{"cost amount_unit cents"}},
	} {
		assert.Equal(t, c.want, readings(defaultPack().Classify(tool(c.description, c.properties), nil)), c.description)
	}
}

func TestFieldsAtAnyDepthWithTheirTiers(t *testing.T) {
	m := defaultPack().Classify(Listing{Tools: []jsontext.Value{jsontext.Value(`{"name":"t",
		"inputSchema":{"properties":{"files":{"type":"array","items":{"$ref":"#/$defs/File"}},"source":{"type":"string"},
			"pageIndexes":{"type":"array","description":"Zero-based","items":{"type":"integer"}}},
			"$defs":{"File":{"properties":{"filePath":{"type":"string"},"children":{"items":{"$ref":"#/$defs/File"}}}}}},
		"outputSchema":{"properties":{"at":{"anyOf":[{"type":"string","format":"date-time"},{"type":"null"}]}}}}`)}}, nil)
	tiers := map[string]Tier{}
	for _, f := range m.Tools[0].Fields {
		if f.Dimension != "" && !strings.HasSuffix(f.Path, "children") {
			tiers[f.Label()] = f.Tier
		}
	}
	assert.Equal(t, map[string]Tier{"files[].filePath": Inferred, "pageIndexes": Declared, "source": Unknown, "result:at": Declared}, tiers)
}

func TestProfilesKnowAServerByWhatItIs(t *testing.T) {
	for name, want := range map[string]string{
		"filesystem": "source path_convention absolute|home|relative", "github": "files[].path path_convention repo_relative",
		"gitlab": "file_path path_convention repo_relative", "git": "result:commits[].timestamp date_format epoch_seconds",
		"stripe": "amount_off amount_unit stripe_minor_units", "xero": "amount amount_unit dollars", "linear": "priority score_range 4..1",
		"desktop-commander": "offset id_offset zero_based", "google-calendar": "timeMin date_format whole_seconds",
		"todoist": "tasks[].duration duration_unit hours_and_minutes", "slack": "thread_ts message_ts dotted", "playwright": "index id_offset zero_based",
	} {
		data, err := os.ReadFile(testenv.Shared(t, "manifests", "live", name+".json"))
		require.NoError(t, err)
		var saved struct {
			Info  struct{ Name string } `json:"serverInfo"`
			Tools []jsontext.Value
		}
		require.NoError(t, json.Unmarshal(data, &saved, json.MatchCaseInsensitiveNames(true)))
		m := defaultPack().Classify(Listing{Server: "renamed", Name: saved.Info.Name, Tools: saved.Tools}, nil)
		require.Equal(t, name, m.Profile)
		assert.Contains(t, readings(m), want)
		profile := defaultPack().vocabulary.Profile(saved.Info.Name, func(tool string) bool { return m.Tool(tool) != nil })
		assert.Empty(t, Unmatched(profile.Rules, []*Manifest{m}), "rules of %s that match no field", name)
	}
	impostor := tool("", `"path":{"type":"string"}`)
	impostor.Server, impostor.Name = "github", "github-mcp-server"
	assert.Empty(t, defaultPack().Classify(impostor, nil).Profile)
}

func TestRulesOutrankEverything(t *testing.T) {
	listing := tool("", property("total", "number", "In dollars")+`,"lines":{"type":"array","items":{"properties":{"net":{"type":"number"},"path":{"type":"string"}}}}`)
	rules := []Rule{
		{Server: "s*", Argument: "total|lines[].net", Dimension: "amount_unit", Convention: "cents"},
		{Tool: "t", Argument: "*.path", Ignore: true},
		{Tool: "other", Argument: "total", Ignore: true},
		{Result: "anything", Dimension: "amount_unit", Convention: "cents"},
	}
	m := defaultPack().Classify(listing, rules)
	assert.Equal(t, []string{"lines[].net amount_unit cents", "total amount_unit cents"}, readings(m))
	assert.Equal(t, []int{2}, Unmatched(rules, []*Manifest{m}))
}

func TestSenselessRulesAreRefused(t *testing.T) {
	suggested := Suggest("s", "t", defaultPack().Classify(tool("", `"amount":{"type":"number"}`), nil).Tools[0].Fields[0])
	for problem, rule := range map[string]Rule{
		`no dimension "money"; there are`:    {Argument: "a", Dimension: "money", Convention: "cents"},
		`no convention "groats"; it has`:     {Argument: "a", Dimension: "amount_unit", Convention: "cents|groats"},
		"fill in the rule's convention":      suggested,
		"needs its dimension":                {Argument: "a", Convention: "cents"},
		"needs an argument or a result":      {Ignore: true},
		"not an IANA time zone":              {Timezone: "EST"},
		"must both be absolute":              {Server: "s", HostFolder: "/a"},
		"needs dimension and convention, ig": {Server: "s"},
	} {
		assert.ErrorContains(t, defaultPack().Check(rule), problem)
	}
	suggested.Convention = "cents"
	assert.NoError(t, defaultPack().Check(suggested))
}

func writePack(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "pack.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAPackAddsDimensionsAndWords(t *testing.T) {
	text := `version: 1
dimensions:
  - name: angle
    names: [angle|heading]
    conventions:
      - {name: degrees, says: [degrees]}
      - {name: turns, scale: 360, says: [turns]}
  - name: amount_unit
    conventions:
      - {name: cents, says: [groschen]}
`
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		p, err := Load(writePack(t, saved))
		require.NoError(t, err)
		m := p.Classify(tool("", `"heading_turns":{"type":"number"},`+property("fee", "integer", "In groschen")), nil)
		assert.Equal(t, []string{"fee amount_unit cents", "heading_turns angle turns"}, readings(m))
	}
}

func TestAPackAddsSignalsToAKnownDimension(t *testing.T) {
	p, err := Load(writePack(t, "version: 1\ndimensions: [{name: amount_unit, signals: ['999999']}]"))
	require.NoError(t, err)
	assert.True(t, readingOf(t, p, "", "fee", "integer", "In cents").Sentinel("999999"))
}

func TestBadPacksNameTheCause(t *testing.T) {
	for problem, text := range map[string]string{
		`"version: 1"`:                            "version: 2",
		"line 2: there is no key dimensionz":      "version: 1\ndimensionz: []",
		"line 2: a list must":                     "version: 1\ndimensions: [{name: d, names: angle}]",
		"the scale is zero":                       "version: 1\ndimensions: [{name: d, conventions: [{name: c, scale: 0}]}]",
		"name of its own":                         "version: 1\ndimensions: [{name: amount_unit, conventions: [{name: cents, scale: 5}]}]",
		"begin and end":                           "version: 1\ndimensions: [{name: d, names: ['... x']}]",
		"every server":                            "version: 1\nprofiles: [{name: p}]",
		"at most 4 MB":                            strings.Repeat("#", 4<<20+1),
		`no cue "negaton"; there are`:             "version: 1\ncues: {negaton: [nicht]}",
		`kin of d: there is no dimension "rates"`: "version: 1\ndimensions: [{name: d, kin: [rates]}]",
		"<units>, which is no term":               "version: 1\npatterns: [{name: p, forms: [in <units>], examples: [a], counter_examples: [b]}]",
		"<a> is defined by itself":                "version: 1\nterms: {a: [x <a>]}\npatterns: [{name: p, forms: [<a>], examples: [a], counter_examples: [b]}]",
		"examples and counter_examples":           "version: 1\npatterns: [{name: p, forms: [in <unit>]}]",
		"it is empty":                             "",
	} {
		_, err := Load(writePack(t, text))
		assert.ErrorContains(t, err, problem)
	}
}

// No description makes the reader fail, or gives one field twice.
func FuzzClassify(f *testing.F) {
	for _, seed := range []string{
		"1 (lowest) to 5", "e.g.", "$", "# = 100 cents or", "one of:", "relative to", "Lines, and", "max", "5 decimal", "Europe/Paris", "a/b",
		"YYYY-MM-DD or", "base64 or hex; not", "Args:\n  at: in s", "1 ... 2", "P0-P4 highest", "(s)", "e.g. 1/2/3", strings.Repeat("ms/", 500),
	} {
		f.Add(seed, seed, "at")
	}
	f.Fuzz(func(t *testing.T, own, around, name string) {
		var properties []string
		for _, field := range []string{"priority", "amount", "path", "line", "date", "value"} {
			properties = append(properties, strings.Replace(property(field, "string", own), `"string"`, `["string","number"]`, 1))
		}
		if quoted, ok := jsontree.Quote(name); ok {
			properties = append(properties, quoted+`:{}`)
		}
		for _, tool := range defaultPack().Classify(tool(around, strings.Join(properties, ",")), nil).Tools {
			seen := map[string]bool{}
			for _, field := range tool.Fields {
				require.False(t, seen[field.Label()])
				seen[field.Label()] = true
			}
		}
	})
}
