package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/manifests"
)

const dollarsIn = `"order":{"type":"string"},"total":{"type":"number","description":"In dollars"}`

func moneyDesk(t testing.TB, rules ...manifests.Rule) desk {
	d := newDesk(t, rules...)
	d.serve("pay", "Amounts are in cents.", "", "")
	d.serve("books", "", dollarsIn, "")
	return d
}

func TestOnlyTheValuesBytesChange(t *testing.T) {
	d := moneyDesk(t)
	d.answer("pay", `{}`, `{"amount":4599}`)
	j, err := d.Judge("books", "t", []byte(`{ "n": 9007199254740993, "s":"\u00e9\/", "total" :  4599 ,"x":1.50}`))
	require.NoError(t, err)
	assert.Equal(t, `{ "n": 9007199254740993, "s":"\u00e9\/", "total" :  45.99 ,"x":1.50}`, string(j.Arguments))
	assert.Equal(t, &Source{Server: "pay", Tool: "t", Field: "amount", Call: 1}, j.Findings[0].Source)
	assert.Contains(t, j.Findings[0].Held, manifests.Evidence{Signal: "tool", Detail: `"cents" means cents`})
}

func TestBadCallsAreErrors(t *testing.T) {
	d := moneyDesk(t)
	for problem, call := range map[string][2]string{
		"no tool": {"nobody", `{}`}, "not JSON": {"books", `{"a":`}, "not a JSON object": {"books", `[]`},
		"too many": {"books", `{"a":[` + strings.Repeat("1,", 50_000) + `1]}`},
	} {
		_, err := d.Judge(call[0], "t", []byte(call[1]))
		assert.ErrorContains(t, err, problem)
	}
}

func TestAnEqualNumberIsNotAlwaysACopy(t *testing.T) {
	for history, calls := range map[string]map[string]string{
		`{"order":"A-1","amount":500}`: {
			`{"total":500,"order":"B-2"}`: "agree", `{"total":500,"order":"A-1"}`: `{"total":5,"order":"A-1"}`,
		},
		`{"order":"A-1","amount":4599,"total_dollars":4599}`: {`{"total":4599}`: "agree"},
		`{"amounts":[4599,459900]}`:                          {`{"total":4599}`: "agree", `{"total":459900}`: `{"total":4599}`},
		`{"ticket_id":4599}`:                                 {`{"total":4599}`: "agree"},
	} {
		d := moneyDesk(t)
		d.answer("pay", `{}`, history)
		for call, want := range calls {
			assert.Equal(t, want, d.judge("books", call), history)
		}
	}
}

func TestAListIsConvertedWholeOrNotAtAll(t *testing.T) {
	d := newDesk(t)
	d.serve("ocr", "Pages count from 1.", "", "")
	d.serve("pdf", "", `"doc":{"type":"string"},"pages":{"type":"array","description":"Zero-based"}`, "")
	d.answer("ocr", `{"doc":"lease"}`, `{"pages":[14,15]}`)
	assert.Equal(t, `{"doc":"lease","pages":[13,14]}`, d.judge("pdf", `{"doc":"lease","pages":[14,15]}`))
	assert.Equal(t, "agree", d.judge("pdf", `{"doc":"lease","pages":[13,14]}`))
}

func TestJSONInAStringIsJudgedToo(t *testing.T) {
	d := newDesk(t)
	d.serve("db", "", `"filter":{"type":"object","properties":{"state":{"enum":["OPEN"]},"n":{"type":"integer"}}}`, "")
	assert.Equal(t, `{"filter":{"state":"OPEN","n":7}}`, d.judge("db", `{"filter":"{\"state\":\"open\",\"n\":\"7\"}"}`))
	assert.Equal(t, "invalid", d.judge("db", `{"filter":"{\"n\":1,\"n\":2}"}`))
	assert.Equal(t, "invalid", d.judge("db", `{"filter":{"n":"00713"}}`))
}

func TestRules(t *testing.T) {
	t.Run("overrule a description", func(t *testing.T) {
		d := moneyDesk(t, manifests.Rule{Server: "books", Argument: "total", Dimension: "amount_unit", Convention: "millis"})
		d.answer("pay", `{}`, `{"amount":4599}`)
		assert.Equal(t, `{"total":45990}`, d.judge("books", `{"total":4599}`))
	})
	for _, off := range []manifests.Rule{{Argument: "total", Ignore: true}, {Server: "pay", Result: "*", Ignore: true}} {
		t.Run("switch a field off", func(t *testing.T) {
			d := moneyDesk(t, off)
			d.answer("pay", `{}`, `{"amount":4599}`)
			assert.Equal(t, "agree", d.judge("books", `{"total":4599}`))
		})
	}
	t.Run("set the user's zone", func(t *testing.T) {
		for want, rules := range map[string][]manifests.Rule{"invalid": nil, `{"start":"2026-06-17T19:00:00+03:00"}`: {{Timezone: "Europe/Riga"}}} {
			d := newDesk(t, rules...)
			d.serve("agenda", "", `"start":{"type":"string","format":"date-time"}`, "")
			assert.Equal(t, want, d.judge("agenda", `{"start":"2026-06-17T19:00:00"}`))
		}
	})
	t.Run("map a host folder to a container's", func(t *testing.T) {
		d := newDesk(t, manifests.Rule{Server: "box", HostFolder: "/home/me/shop", ContainerFolder: "/projects"})
		for _, server := range []string{"box", "host"} {
			d.serve(server, "", `"path":{"type":"string","description":"Absolute path"}`, "")
		}
		assert.Equal(t, `{"path":"/projects/a.py"}`, d.judge("box", `{"path":"/home/me/shop/a.py"}`))
		assert.Equal(t, "agree", d.judge("box", `{"path":"/projects/a.py"}`))
		assert.Equal(t, "agree", d.judge("box", `{"path":"/home/me/shop-old/a.py"}`))
		assert.Equal(t, "agree", d.judge("host", `{"path":"/projects/b.py"}`))
		d.answer("box", `{}`, `{"path":"/projects/b.py"}`)
		assert.Equal(t, `{"path":"/home/me/shop/b.py"}`, d.judge("host", `{"path":"/projects/b.py"}`))
	})
}

func TestASuggestedRuleSettlesItsSeam(t *testing.T) {
	for _, c := range []struct{ takes, result, call, convention, want string }{
		{dollarsIn, `{"items":[{"price":4599}]}`, `{"total":4599}`, "cents", `{"total":45.99}`},
		{`"total":{"type":"number"}`, `{"price_cents":4599}`, `{"total":4599}`, "dollars", `{"total":45.99}`},
		{`"total":{"type":"number"}`, `{"price_cents":4599}`, `{"total":4599}`, "cents", "agree"},
		{`"time":{"type":"string","description":"YYYY-MM-DD HH:MM:SS, in UTC"}`, `{"time":"2026-05-11 22:04:10"}`,
			`{"time":"2026-05-11 22:04:10"}`, "Europe/Paris", `{"time":"2026-05-11 20:04:10"}`},
	} {
		open := func(rules ...manifests.Rule) desk {
			d := newDesk(t, rules...)
			d.serve("from", "", "", "")
			d.serve("to", "", c.takes, "")
			d.answer("from", `{}`, c.result)
			return d
		}
		j, err := open().Judge("to", "t", []byte(c.call))
		require.NoError(t, err)
		require.Equal(t, []Kind{Undisclosed}, kinds(j))
		require.Len(t, j.Findings[0].Rules, 1)
		rule := j.Findings[0].Rules[0]
		rule.Convention = c.convention
		assert.Equal(t, c.want, open(rule).judge("to", c.call))
	}
}

func TestValuesExpire(t *testing.T) {
	defaultPack(t)
	synctest.Test(t, func(t *testing.T) {
		d := moneyDesk(t)
		d.answer("pay", `{}`, `{"amount":4599}`)
		time.Sleep(time.Hour - time.Second)
		assert.Equal(t, `{"total":45.99}`, d.judge("books", `{"total":4599}`))
		time.Sleep(2 * time.Second)
		assert.Equal(t, "agree", d.judge("books", `{"total":4599}`))
	})
}

// fill records results until the memory has had to forget some.
func fill(d desk, server string, from int) {
	for call := range 2048 + 10 {
		var rows []string
		for row := range 9 {
			rows = append(rows, fmt.Sprintf(`{"id":"r%d","amount":%[1]d,"state":"paid"}`, from+call*10+row))
		}
		d.answer(server, `{}`, `{"rows":[`+strings.Join(rows, ",")+`]}`)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	d := moneyDesk(t)
	d.answer("pay", `{}`, `{"amount":4599}`)
	for round := 1; round <= 2; round++ {
		fill(d, "pay", round*1_000_000)
		d.answer("pay", `{}`, `{"amount":8731}`)
		assert.Equal(t, `{"total":87.31}`, d.judge("books", `{"total":8731}`))
		assert.Equal(t, "agree", d.judge("books", `{"total":4599}`))
	}
}

// BenchmarkVerdict judges four kinds of call among 2,000 tools, with a full memory, and reports the median of each.
func BenchmarkVerdict(b *testing.B) {
	d := moneyDesk(b)
	for server := range 40 {
		listing := manifests.Listing{Server: fmt.Sprint("server", server)}
		for tool := range 50 {
			listing.Tools = append(listing.Tools, jsontext.Value(fmt.Sprintf(
				`{"name":"t%d","inputSchema":{"properties":{%s,"since":{"type":"integer","description":"Unix time in seconds"}}}}`, tool, dollarsIn)))
		}
		d.Join(listing)
	}
	fill(d, "pay", 1_000_000)
	d.answer("pay", `{}`, `{"order":"A-2207","amount":4599}`)
	for _, c := range []struct {
		name, arguments string
		want            Verdict
	}{
		{"new value", `{"order":"A-2207","total":12.34}`, Safe},
		{"converted by the agent", `{"order":"A-2207","total":45.99,"since":1776155415}`, Safe},
		{"copied", `{"order":"A-2207","total":4599}`, Advise},
		{"wrong form", `{"since":"2026-04-14T08:30:15Z"}`, Advise},
	} {
		b.Run(c.name, func(b *testing.B) {
			var took []time.Duration
			for arguments := []byte(c.arguments); b.Loop(); {
				start := time.Now()
				j, err := d.Judge("server17", "t23", arguments)
				if took = append(took, time.Since(start)); err != nil || j.Verdict != c.want {
					b.Fatal(j.Verdict, err)
				}
			}
			slices.Sort(took)
			b.ReportMetric(float64(took[len(took)/2])/1000, "µs/median")
		})
	}
}
