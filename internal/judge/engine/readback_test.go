package engine

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/gate"
	"bulla/internal/judge/lesson"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// store serves "s", whose tool "add" takes these properties, and whose tool "get" gives those.
func (b bench) store(takes, gives string) {
	b.servers["s"] = b.classify(manifests.Listing{Server: "s", Tools: []jsontext.Value{
		jsontext.Value(`{"name":"add","inputSchema":{"properties":{` + takes + `}}}`),
		jsontext.Value(`{"name":"get","annotations":{"readOnlyHint":true},"outputSchema":{"properties":{` + gives + `}}}`),
	}})
}

// trips plays lines of the form "tool arguments -> text", and returns what the last one showed.
func (b bench) trips(lines string) (learned []Learned) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		tool, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		arguments, text, _ := strings.Cut(rest, " -> ")
		quoted, _ := jsontree.Quote(strings.ReplaceAll(text, "⏎", "\n"))
		learned = b.answered(Call{"s", tool, []byte(arguments)}, []byte(`{"content":[{"type":"text","text":`+quoted+`}]}`))
	}
	return learned
}

// taught gives each lesson as field=convention, with a ? if it is not proven.
func (b bench) taught() string {
	var all []string
	for _, l := range b.opts.Lessons.Of("s", "add") {
		all = append(all, l.Field+"="+l.Convention+map[bool]string{false: "?"}[l.Proven])
	}
	return strings.Join(all, " ")
}

func numbers(names ...string) string {
	for i, name := range names {
		names[i] = field(name, "number", "")
	}
	return strings.Join(names, ",")
}

func TestWhatReadBacksTeach(t *testing.T) {
	amount, start, content := numbers("amount"), field("start", "string", "Date and time"), field("content", "string", "")
	for name, c := range map[string]struct{ takes, gives, trips, want string }{
		"an amount in its own result": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> {"id":"a","amount_usd":45.99,"fee_usd":1.5}
			add {"amount":700} -> {"id":"b","amount_usd":7,"fee_usd":0.3}`},
		"money as an object": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> {"data":{"amount":{"value":"45.99","currency":"EUR"}}}
			add {"amount":1250} -> {"data":{"amount":{"value":"12.50","currency":"EUR"}}}`},
		"an echo beside its formatted form": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> {"amount":4599,"formatted":"$45.99"}
			add {"amount":123400} -> {"amount":123400,"formatted":"$1,234.00"}`},
		"a list read later": {takes: amount, want: "amount=dollars", trips: `
			add {"amount":12} -> {"id":7}
			add {"amount":8.5} -> {"id":8}
			get {} -> {"items":[{"id":6,"amount_cents":12},{"id":7,"amount_cents":1200},{"id":8,"amount_cents":850}]}`},
		"a table read later": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> Created expense e17.
			add {"amount":700} -> Created expense e18.
			get {} -> | id | amount |⏎|---|---|⏎| e16 | $7.00 |⏎| e17 | $45.99 |⏎| e18 | $7.00 |`},
		"lines read later": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599,"memo":"Toner"} -> ok
			add {"amount":700,"memo":"Paper clips"} -> ok
			get {} -> - Rent: $900.00⏎- Toner: $45.99⏎- Paper clips: $7.00`},
		"keyed text read later": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> {"id":"e1"}
			get {"id":"e1"} -> Expense e1⏎Amount: $45.99⏎Fee: $1.00
			add {"amount":700} -> {"id":"e2"}
			get {"id":"e2"} -> Expense e2⏎Amount: $7.00⏎Fee: $1.00`},
		"a sentence": {takes: amount, want: "amount=cents", trips: `
			add {"amount":4599} -> Recorded $45.99 for Toner, with a fee of $0.50.
			add {"amount":700} -> {"message":"Saved 7 items. Amount is $7.00."}`},
		"the items of one write": {takes: `"lines":{"type":"array","items":{"properties":{` + amount + `}}}`, want: "lines[].amount=cents", trips: `
			add {"lines":[{"sku":"mug","amount":450},{"sku":"pen","amount":120}]} -> {"lines":[{"sku":"pen","amount_usd":1.2},{"sku":"mug","amount_usd":4.5}]}`},
		"dinars, whose minor unit is also a thousandth": {takes: amount, want: "amount=cents?", trips: `
			add {"amount":4599,"currency":"KWD"} -> {"amount":4.599,"currency":"KWD"}
			add {"amount":1250,"currency":"USD"} -> {"amount":12.5,"currency":"USD"}`},
		"durations in words and ISO": {takes: numbers("delay"), want: "delay=minutes", trips: `
			add {"delay":90} -> {"delay":"PT1H30M"}
			add {"delay":25} -> Timer set for 25 minutes.`},
		"a duration by another name": {takes: numbers("ttl"), want: "ttl=milliseconds", trips: `
			add {"ttl":5000} -> {"lifetime_seconds":5}
			add {"ttl":42000} -> {"expires_in_seconds":42}`},
		"two durations": {takes: numbers("timeout", "interval"), want: "timeout=milliseconds interval=seconds", trips: `
			add {"timeout":5000,"interval":30} -> {"timeout_seconds":5,"interval_ms":30000}
			add {"timeout":7000,"interval":45} -> {"interval_ms":45000,"timeout_seconds":7}`},
		"a rate with a float's error": {takes: numbers("rate"), want: "rate=decimal", trips: `
			add {"rate":0.07} -> {"rate_percent":7.000000000000001}
			add {"rate":0.125} -> Rate set to 12.5%`},
		"a size": {takes: numbers("size"), want: "size=mebibytes", trips: `
			add {"size":2048} -> Created a volume of 2 GiB
			add {"size":512} -> {"size":"512Mi"}`},
		"a rounded temperature": {takes: numbers("temperature"), want: "temperature=fahrenheit", trips: `
			add {"temperature":72} -> Temperature set to 22.2 °C
			add {"temperature":32} -> {"temperature_celsius":0}`},
		"a base": {takes: numbers("page"), gives: field("page", "integer", "1-based page number"), want: "page=zero_based", trips: `
			add {"page":0,"doc":"a"} -> {"id":"n1"}
			add {"page":14,"doc":"a"} -> {"id":"n2"}
			get {"id":"n1"} -> {"id":"n1","page":1}
			get {"id":"n2"} -> {"id":"n2","page":15}`},
		"a base in words": {takes: numbers("line"), want: "line=zero_based", trips: `
			add {"line":12} -> Comment added on line 13 (1-based).
			add {"line":40} -> file: a.py⏎line: 41 (1-based)`},
		"a reversed scale": {takes: numbers("priority"), gives: field("priority", "integer", "1 (highest) to 5 (lowest)"), want: "priority=1..5", trips: `
			add {"priority":2} -> {"id":"t1"}
			add {"priority":5} -> {"id":"t2"}
			get {"id":"t1"} -> {"priority":4}
			get {"id":"t2"} -> {"priority":1}`},
		"a zone": {takes: start, want: "start=UTC+09:00", trips: `
			add {"start":"2027-01-11T09:00:00"} -> {"start":"2027-01-11T09:00:00+09:00","end":"2027-01-11T10:00:00+09:00"}
			add {"start":"2027-03-02 18:30"} -> Booked for 2027-03-02 09:30 UTC.`},
		"a Unix time far out": {takes: numbers("due_date"), want: "due_date=epoch_seconds", trips: `
			add {"due_date":1768003200000} -> {"due_date":"+057995-10-17T00:00:00.000Z"}
			add {"due_date":1768003200} -> {"due_date":"2026-01-10"}`},
		"text encoded twice": {takes: content, want: "content=plain", trips: `
			add {"content":"SGVsbG8gdGhlcmU=","path":"a"} -> ok
			get {"path":"a"} -> {"content":"U0dWc2JHOGdkR2hsY21VPQ==","encoding":"base64"}
			add {"content":"Good day","path":"b"} -> {"content":"R29vZCBkYXk="}`},
		"plain text read later in base64": {takes: content, want: "content=plain?", trips: `
			add {"content":"Dear team, the office is shut today.","path":"a"} -> ok
			get {"path":"a"} -> {"content":"RGVhciB0ZWFtLCB0aGUgb2ZmaWNlIGlzIHNodXQgdG9kYXku","encoding":"base64"}`},
		"text that comes back decoded": {takes: content, want: "content=base64", trips: `
			add {"content":"SGVsbG8gdGhlcmU="} -> {"content":"Hello there"}
			add {"content":"R29vZCBkYXk="} -> {"content":"Good day"}`},
		"escapes escaped": {takes: field("name", "string", ""), want: "name=plain", trips: `
			add {"name":"my%20notes"} -> {"name":"my%2520notes"}
			add {"name":"caf%C3%A9"} -> {"name":"caf%25C3%25A9"}`},
		"against the description": {takes: field("ttl", "integer", "In seconds"), want: "ttl=milliseconds", trips: `
			add {"ttl":5000} -> {"ttl_seconds":5}
			add {"ttl":9000} -> {"ttl_seconds":9}`},

		"the same value twice": {takes: amount, want: "amount=cents?", trips: `
			add {"amount":500} -> {"amount_usd":5}
			add {"amount":500.0} -> {"amount_usd":5}`},
		"what the field says already":     {takes: field("ttl", "integer", "In seconds"), trips: `add {"ttl":5} -> {"ttl_ms":5000}`},
		"an echo":                         {takes: amount + "," + content, trips: `add {"amount":45.5,"content":"SGVsbG8="} -> {"amount":45.5,"currency":"USD","content":"SGVsbG8="}`},
		"a fee of one percent":            {takes: amount, trips: `add {"amount":5000} -> {"fee_usd":50,"cashback_usd":50,"tax":{"amount_usd":50}}`},
		"such a fee in words":             {takes: amount, trips: `add {"amount":5000} -> Saved with a fee of $50.00. Cashback earned: $50.00`},
		"tax":                             {takes: amount, trips: `add {"amount":150} -> {"total_usd":180}`},
		"a quantity":                      {takes: numbers("price", "quantity"), trips: `add {"price":300,"quantity":100} -> {"total_usd":300}`},
		"a number of sessions":            {takes: numbers("elapsed"), trips: `add {"elapsed":45,"sessions":60} -> {"duration_seconds":2700}`},
		"an exchange rate":                {takes: amount, trips: `add {"amount":4000} -> {"amount_usd":40,"fx_rate":0.01}`},
		"another currency":                {takes: amount, trips: `add {"amount":4000,"currency":"JPY"} -> {"amount_usd":40}`},
		"yen, which have no cents":        {takes: amount, trips: `add {"amount":4000,"currency":"JPY"} -> {"amount":"¥4,000"}`},
		"the sign of another currency":    {takes: amount, trips: `add {"amount":4000,"currency":"JPY"} -> {"amount":"$40.00"}`},
		"a sign that its currency shares": {takes: amount, want: "amount=cents?", trips: `add {"amount":4000,"currency":"cad"} -> {"amount":"$40.00"}`},
		"a currency under a longer key":   {takes: amount, trips: `add {"amount":4000} -> {"amount":"$40.00","source_currency":"JPY"}`},
		"a unit that the call gives":      {takes: numbers("delay") + "," + field("unit", "string", ""), trips: `add {"delay":5,"unit":"minutes"} -> {"delay_seconds":300}`},
		"the next line":                   {takes: numbers("line"), trips: `add {"line":12} -> {"end_line_one_based":13,"column_one_based":13}`},
		"an end":                          {takes: start, trips: `add {"start":"2027-01-11T09:00:00"} -> {"end_utc":"2027-01-11T10:00:00Z"}`},
		"a start":                         {takes: field("end", "string", "Date and time"), trips: `add {"end":"2027-01-11T09:00:00"} -> {"start_utc":"2027-01-11T08:00:00Z"}`},
		"other records in its result":     {takes: amount, trips: `add {"amount":500,"memo":"Tea"} -> {"recent":[{"memo":"Jam","amount_usd":5}],"previous":{"amount_usd":5}}`},
		"a record that points to it": {takes: amount, trips: `
			add {"amount":5000} -> {"id":"ch_1"}
			get {} -> {"id":"fee_9","charge":"ch_1","amount_usd":50}`},
		"a customer's older records": {takes: amount, trips: `
			add {"amount":5000,"customer":"ann"} -> ok
			get {} -> [{"customer":"ann","amount_usd":50},{"customer":"ann","amount_usd":12}]`},
		"a value that was written over": {takes: numbers("weight"), want: "weight=kilograms?", trips: `
			add {"weight":3000,"parcel":"P1"} -> ok
			add {"weight":3,"parcel":"P1"} -> ok
			get {"parcel":"P1"} -> {"weight_kg":3}`},
		"a contradiction": {takes: numbers("interval"), trips: `
			add {"interval":30} -> {"interval_ms":30000}
			add {"interval":45} -> {"interval_ms":45000}
			add {"interval":5000} -> {"interval_ms":5000}
			add {"interval":6000} -> {"interval_ms":6000}
			add {"interval":7000} -> {"interval_ms":7000}`},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "")
			b.store(c.takes, c.gives)
			b.trips(c.trips)
			assert.ElementsMatch(t, strings.Fields(c.want), strings.Fields(b.taught()))
		})
	}
}

func TestAToolsNameSaysWhatItsResultIsOf(t *testing.T) {
	for _, c := range []struct {
		writer, trips string
		taught        bool
	}{
		{"add_payment", `add_payment {"amount":4500} -> {"id":1}` + "\n" + `get_payment {} -> {"id":1,"amount_usd":45}`, true},
		{"add_payment", `add_payment {"amount":4500} -> {"id":1}` + "\n" + `get_refund {} -> {"id":1,"amount_usd":45}`, false},
		{"add_payment", `add_payment {"amount":4500} -> {"id":"pay_1"}` + "\n" + `get_entry {} -> {"id":"pay_1","amount_usd":45}`, true},
		{"add_payment", `add_payment {"amount":4500,"memo":"Toner"} -> {"id":1}` + "\n" + `get_entry {} -> {"id":1,"memo":"Toner","amount_usd":45}`, true},
		{"calculate_fee", `calculate_fee {"amount":4500} -> {"amount_usd":45}`, false},
	} {
		b := newBench(t, "")
		var tools []jsontext.Value
		for _, name := range []string{c.writer, "get_payment", "get_refund", "get_entry"} {
			tools = append(tools, jsontext.Value(`{"name":"`+name+`","inputSchema":{"properties":{`+numbers("amount")+`}}}`))
		}
		b.servers["s"] = b.classify(manifests.Listing{Server: "s", Tools: tools})
		b.trips(c.trips)
		assert.Equal(t, c.taught, len(b.opts.Lessons.Of("s", c.writer)) == 1, c.trips)
	}
}

const twoTrips = `
	add {"amount":1260} -> {"amount_usd":12.6}
	add {"amount":320} -> {"amount_usd":3.2}`

// till has a source of dollars, which has just given 4599.
func till(t *testing.T, change ...func(*Options)) bench {
	b := newBench(t, "", change...)
	b.store(numbers("amount"), "")
	b.serve("pay", "", field("total", "number", "Total in dollars"))
	b.answer("pay", `{}`, `{"total":4599}`)
	return b
}

func (b bench) add(arguments string) gate.Judgement {
	return b.verdict(Call{"s", "add", []byte(arguments)})
}

func TestOneReadBackHoldsAndTwoMend(t *testing.T) {
	b := till(t)
	b.trips(`add {"amount":1260} -> {"amount_usd":12.6}`)
	assert.Equal(t, gate.Probable, b.add(`{"amount":4599}`).Findings[0].Kind)
	b.trips(`add {"amount":320} -> {"amount_usd":3.2}`)
	j := b.add(`{"amount":4599}`)
	assert.JSONEq(t, `{"amount":459900}`, string(j.Arguments))
	assert.Equal(t, "read-back", j.Findings[0].Wanted[0].Signal)
}

func TestARuleOutranksALesson(t *testing.T) {
	b := till(t)
	b.trips(twoTrips)
	p, _ := loadPack()
	b.servers["s"] = p.Classify(
		manifests.Listing{Server: "s", Tools: []jsontext.Value{jsontext.Value(b.opts.Tool("s", "add").Definition)}},
		[]manifests.Rule{{Argument: "amount", Dimension: "amount_unit", Convention: "dollars"}})
	assert.Equal(t, gate.Safe, b.add(`{"amount":4599}`).Verdict)
}

func TestALessonLapsesWithItsDefinition(t *testing.T) {
	b := till(t)
	b.trips(twoTrips)
	b.store(field("amount", "number", "The amount"), "")
	assert.Nil(t, b.add(`{"amount":4599}`).Arguments)
	b.trips(`add {"amount":1} -> ok`)
	assert.Empty(t, b.taught())
}

func TestTwoEnginesProveALessonBetweenThem(t *testing.T) {
	shared := new(lesson.Store)
	for line := range strings.Lines(strings.TrimSpace(twoTrips)) {
		till(t, func(o *Options) { o.Lessons = shared }).trips(line)
	}
	assert.NotNil(t, till(t, func(o *Options) { o.Lessons = shared }).add(`{"amount":4599}`).Arguments)
}

func TestEveryRecordThatWasStoredWrongIsNamedOnce(t *testing.T) {
	b := till(t)
	b.answer("pay", `{}`, `{"total":1837}`)
	learned := b.trips(`
		add {"amount":4599} -> {"id":"x1"}
		add {"amount":1837} -> {"id":"x2"}
		add {"amount":183700} -> {"id":"x3"}
		get {"id":"x1"} -> {"id":"x1","amount":"$45.99"}`)
	require.Len(t, learned, 1)
	var named []string
	for _, w := range learned[0].Wrong {
		named = append(named, fmt.Sprint(w.Record, " ", w.Shown, " ", w.Meant))
	}
	assert.Equal(t, []string{`id "x1" $45.99 459900`, `id "x2"  183700`}, named)
	assert.Empty(t, b.trips(`get {"id":"x2"} -> {"id":"x2","amount":"$18.37"}`)[0].Wrong)
}

func TestAValueIsSeenToBeWrongWithNoSource(t *testing.T) {
	for want, c := range map[string][2]string{
		"encoded twice":         {field("content", "string", ""), `add {"content":"SGVsbG8gdGhlcmU="} -> {"content":"U0dWc2JHOGdkR2hsY21VPQ=="}`},
		"that it takes seconds": {field("ttl", "integer", "In seconds"), `add {"ttl":3000} -> {"ttl_seconds":3}`},
		"it has a fraction":     {numbers("amount"), `add {"amount":45.99} -> {"amount":"$0.46"}`},
	} {
		b := newBench(t, "")
		b.store(c[0], "")
		learned := b.trips(c[1])
		require.Len(t, learned, 1, want)
		require.Len(t, learned[0].Wrong, 1, want)
		assert.Contains(t, learned[0].Wrong[0].Doubt, want)
	}
}

func TestAnOffsetHoldsOnlyWhereAllItsZonesAgree(t *testing.T) {
	b := newBench(t, "")
	b.store(field("start", "string", "Date and time"), "")
	b.serve("port", "", "")
	mended := func(day string) string {
		b.answer("port", `{}`, `{"eta":"`+day+`T20:15:00Z"}`)
		return string(b.add(`{"start":"` + day + `T20:15:00"}`).Arguments)
	}
	b.trips(`
		add {"start":"2027-01-11T09:00:00"} -> {"start":"2027-01-11T14:00:00Z"}
		add {"start":"2027-01-14T13:30:00"} -> {"start":"2027-01-14T18:30:00Z"}`)
	assert.Contains(t, mended("2027-02-10"), "T15:15:00")
	assert.Empty(t, mended("2027-07-10"))
	b.trips(`add {"start":"2027-06-01T09:00:00"} -> {"start":"2027-06-01T13:00:00Z"}`)
	assert.Contains(t, mended("2027-07-11"), "T16:15:00")
}

func TestProofMendsEachKind(t *testing.T) {
	for want, c := range map[string]struct{ takes, gives, trips, source, result, call string }{
		`{"content":"Dear team, hello"}`: {
			takes: field("content", "string", ""), trips: "add {\"content\":\"Good day\"} -> {\"content\":\"R29vZCBkYXk=\"}\nadd {\"content\":\"Hello there\"} -> {\"content\":\"SGVsbG8gdGhlcmU=\"}",
			result: `{"content":"RGVhciB0ZWFtLCBoZWxsbw==","encoding":"base64"}`, call: `{"content":"RGVhciB0ZWFtLCBoZWxsbw=="}`,
		},
		`{"ticket":"OPS-7","priority":4}`: {
			takes: numbers("priority"), gives: field("priority", "integer", "1 (highest) to 5 (lowest)"),
			trips:  "add {\"priority\":2} -> {\"id\":\"t1\"}\nadd {\"priority\":5} -> {\"id\":\"t2\"}\nget {} -> {\"id\":\"t1\",\"priority\":4}\nget {} -> {\"id\":\"t2\",\"priority\":1}",
			source: field("priority", "integer", "1 (highest) to 5 (lowest)"), result: `{"ticket":"OPS-7","priority":2}`, call: `{"ticket":"OPS-7","priority":2}`,
		},
		`{"ttl":437000}`: {
			takes: field("ttl", "integer", "In seconds, at most 86400"), trips: "add {\"ttl\":5000} -> {\"ttl_seconds\":5}\nadd {\"ttl\":9000} -> {\"ttl_seconds\":9}",
			result: `{"ttl_seconds":437}`, call: `{"ttl":437}`,
		},
	} {
		b := newBench(t, "")
		b.store(c.takes, c.gives)
		b.serve("source", "", c.source)
		b.trips(c.trips)
		b.answer("source", `{"of":"x"}`, c.result)
		assert.Equal(t, want, string(b.add(c.call).Arguments))
		assert.Equal(t, gate.Safe, b.add(want).Verdict, want)
	}
}

func TestOnlyAWriteOrItsReadBackIsAwaited(t *testing.T) {
	b := till(t)
	get := Call{"s", "get", []byte(`{}`)}
	assert.False(t, b.Awaits(get))
	b.trips(`add {"amount":4599} -> {"id":"x1"}`)
	assert.True(t, b.Awaits(get))
	b.trips(`get {} -> {"id":"x1","amount_usd":45.99}`)
	assert.False(t, b.Awaits(get))
}

func TestReadBacksMayComeAtOnce(t *testing.T) {
	b := till(t)
	var calls sync.WaitGroup
	for i := 1; i <= 8; i++ {
		calls.Go(func() {
			b.trips(fmt.Sprintf("add {\"amount\":%d00} -> {\"id\":\"x%[1]d\"}\nget {} -> {\"id\":\"x%[1]d\",\"amount_usd\":%[1]d}", i))
			b.add(`{"amount":4599}`)
		})
	}
	calls.Wait()
	assert.Equal(t, "amount=cents", b.taught())
}

// BenchmarkReadBack shows that the cost of a result grows no faster than its size.
func BenchmarkReadBack(b *testing.B) {
	for _, records := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint(records), func(b *testing.B) {
			e := newBench(b, "")
			e.store(numbers("amount"), "")
			list := strings.Repeat(`{"id":"other","memo":"Toner","amount_usd":7},`, records-1)
			for b.Loop() {
				e.trips("add {\"amount\":4599} -> {\"id\":\"x1\"}\nget {} -> [" + list + `{"id":"x1","amount_usd":45.99}]`)
			}
		})
	}
}

func TestOnlyASampleOfAScriptsWritesIsWatched(t *testing.T) {
	add := Call{"s", "add", []byte(`{"amount":4599}`)}
	watched := func(b bench, result string) (n int) {
		for range 1000 {
			if b.Awaits(add) {
				n++
				b.ReadBack(add, []byte(`{"structuredContent":`+result+`}`))
			}
		}
		return n
	}
	b := newBench(t, "")
	b.store(numbers("amount"), "")
	assert.InDelta(t, 257, watched(b, `{"id":"x1"}`), 1)
	b.trips(`get {} -> []`)
	assert.Equal(t, 1000, watched(b, `{"id":"x1","amount_usd":45.99}`), "results that show something are all read")
}
