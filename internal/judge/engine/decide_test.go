package engine

import (
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/gate"
	"bulla/manifests"
)

// shop has a charge in cents, and a tool for each row of the gate's table.
func shop(t *testing.T, change func(*Options)) bench {
	b := newBench(t, "", change)
	b.serve("pay", "", field("amount", "number", "In cents")+","+field("fee", "number", "In euros"))
	b.serve("proven", field("amount", "number", "In dollars"), "")
	b.serve("schema", field("count", "integer", ""), "")
	b.serve("probable", field("amount", "number", "Amount, which the receipt lists in dollars"), "")
	b.serveTool("reader", `{"name":"t","annotations":{"readOnlyHint":true},"inputSchema":{"properties":{`+
		field("amount", "number", "Amount, which the receipt lists in dollars")+`}}}`)
	b.serve("unfixable", field("fee", "number", "In US dollars"), "")
	b.serve("invalid", `"state":{"enum":["open"]}`, "")
	b.serve("undisclosed", field("amount", "number", ""), "")
	b.answer("pay", `{}`, `{"amount":4599,"fee":318.41}`)
	return b
}

func TestTheTable(t *testing.T) {
	const amount = `{"amount":4599}`
	calls := [][2]string{
		{"proven", amount}, {"schema", `{"count":"7"}`}, {"probable", amount}, {"reader", amount},
		{"unfixable", `{"fee":318.41}`}, {"invalid", `{"state":"shut"}`}, {"undisclosed", amount},
	}
	for name, c := range map[string]struct {
		change func(*Options)
		want   []Action
	}{
		"observe": {func(o *Options) { o.Mode = Observe }, []Action{Forwarded, Forwarded, Forwarded, Forwarded, Forwarded, Forwarded, Forwarded}},
		"advise":  {func(o *Options) { o.Mode = Advise }, []Action{Held, Held, Held, Noted, Held, Forwarded, Noted}},
		"auto":    {func(*Options) {}, []Action{Mended, Mended, Held, Noted, Held, Forwarded, Noted}},
		"strict":  {func(o *Options) { o.Strict = true }, []Action{Mended, Mended, Held, Held, Held, Held, Held}},
		"mend probable": {
			func(o *Options) { o.Gate.MendProbable = true }, []Action{Mended, Mended, Mended, Mended, Held, Forwarded, Noted},
		},
	} {
		b := shop(t, c.change)
		var got []Action
		for _, call := range calls {
			got = append(got, b.action(call[0], call[1]))
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestADoubtIsSettledOnlyIfTheResentCallWorks(t *testing.T) {
	for ending, want := range map[Ending]Action{Worked: Forwarded, Failed: Held, Cancelled: Held} {
		b := shop(t, func(*Options) {})
		j, first := b.send("probable", `{"amount":4599}`)
		assert.Equal(t, Held, first.Action)
		assert.Nil(t, j.Arguments)
		assert.JSONEq(t, `{"amount":45.99}`, string(j.Otherwise))
		_, again := b.send("probable", `{ "amount": 4599 }`)
		assert.Equal(t, Resent, again.Action)
		b.Ended(again.Receipt, ending)

		b.answer("pay", `{}`, `{"amount":8731}`)
		assert.Equal(t, want, b.action("probable", `{"amount":8731}`))
	}
}

func TestValuesThatBelongTogetherAreMendedTogetherOrNotAtAll(t *testing.T) {
	b := newBench(t, "")
	b.serve("pay", "", "")
	b.serve("books", field("total", "number", "In dollars")+","+field("tax", "number", "In dollars"), "")
	b.answer("pay", `{}`, `{"total_cents":4599,"tax_cents":300}`)
	for call, want := range map[string]string{
		`{"total":4599,"tax":300}`:  `{"total":45.99,"tax":3}`,
		`{"total":4599,"tax":2.75}`: `{"total":45.99,"tax":2.75}`,
		`{"total":4599,"tax":400}`:  "",
	} {
		j, _ := b.send("books", call)
		assert.Equal(t, want, string(j.Arguments), call)
		assert.Equal(t, want == "", gate.Has(j.Findings, gate.Probable), call)
	}
}

func TestHoldsAreBounded(t *testing.T) {
	holds := newRecent(time.Hour, time.Now)
	for i := range 2 * recentLimit {
		holds.add(key{byte(i), byte(i >> 8)})
	}
	assert.Equal(t, recentLimit, holds.added.Len())
}

func TestAnEchoDoesNotOutrankANewRule(t *testing.T) {
	b := newBench(t, "")
	b.serve("pay", "", field("amount", "integer", "Amount in cents"))
	b.serve("books", field("total", "number", ""), "")
	b.answer("pay", `{}`, `{"amount":4599}`)
	b.answer("books", `{"total":4599}`, `{"total":4599}`)
	assert.Equal(t, Forwarded, b.action("books", `{"total":4599}`))

	p, err := loadPack()
	require.NoError(t, err)
	listing := manifests.Listing{Server: "books", Tools: []jsontext.Value{jsontext.Value(`{"name":"t","inputSchema":{"properties":{"total":{"type":"number"}}}}`)}}
	b.servers["books"] = p.Classify(listing, []manifests.Rule{{Argument: "total", Dimension: "amount_unit", Convention: "dollars"}})
	j, _ := b.send("books", `{"total":4599}`)
	assert.JSONEq(t, `{"total":45.99}`, string(j.Arguments))
}
