package session

import (
	"flag"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"bulla/internal/parse/decimal"
)

// dialect is one way to describe a field, in which a quantity q is written scale*q + offset.
type dialect struct {
	words         string
	scale, offset int64
}

var dialects = map[string][]dialect{
	"amount":   {{"In dollars", 1, 0}, {"In cents", 100, 0}, {"In micros", 1000000, 0}},
	"timeout":  {{"In minutes", 1, 0}, {"In seconds", 60, 0}, {"In milliseconds", 60000, 0}},
	"rate":     {{"As a fraction", 1, 0}, {"In percent", 100, 0}, {"In basis points", 10000, 0}},
	"line":     {{"0-based", 1, 0}, {"1-based", 1, 1}},
	"priority": {{"From 1 (lowest) to 5 (highest)", 1, 0}, {"From 1 (highest) to 5 (lowest)", -1, 6}},
	"at":       {{"Unix time in seconds", 1, 0}, {"Unix time in milliseconds", 1000, 0}},
}

func (d dialect) write(q int64) string {
	text, _ := decimal.Format(big.NewRat(d.scale*q+d.offset, 1))
	return text
}

type seen struct {
	id       string
	quantity int64
	written  string
}

// conversation draws servers that speak different dialects of one field, and a history whose numbers often collide.
func conversation(t *rapid.T, d desk) (field string, receiver dialect, history []seen) {
	field = rapid.SampledFrom([]string{"amount", "timeout", "rate", "line", "priority", "at"}).Draw(t, "field")
	quantities := rapid.SampledFrom([]int64{1, 2, 3, 4, 5, 41, 42, 60, 100, 137, 8220, 13700, 1370000})
	switch field {
	case "priority":
		quantities = rapid.Int64Range(1, 5)
	case "at":
		quantities = rapid.SampledFrom([]int64{1776155, 1776155000, 1776155415, 86400})
	}
	schema := func(d dialect) string {
		return fmt.Sprintf(`"order":{"type":"string"},%q:{"type":"number","description":%q}`, field, d.words)
	}
	for i, each := range dialects[field] {
		d.serve(fmt.Sprint("from", i), "", "", schema(each))
	}
	receiver = rapid.SampledFrom(dialects[field]).Draw(t, "receiver")
	d.serve("to", "", schema(receiver), "")
	for call := range rapid.IntRange(1, 6).Draw(t, "calls") {
		server := rapid.IntRange(0, len(dialects[field])-1).Draw(t, "server")
		q := quantities.Draw(t, "quantity")
		s := seen{fmt.Sprint("order-", call), q, dialects[field][server].write(q)}
		d.answer(fmt.Sprint("from", server), `{}`, fmt.Sprintf(`{"order":%q,%q:%s}`, s.id, field, s.written))
		history = append(history, s)
	}
	return field, receiver, history
}

func callWith(t *rapid.T, s seen, field, number string) string {
	if rapid.Bool().Draw(t, "names its record") {
		return fmt.Sprintf(`{"order":%q,%q:%s}`, s.id, field, number)
	}
	return fmt.Sprintf(`{%q:%s}`, field, number)
}

func seeded(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "600"))
	t.Cleanup(func() { require.NoError(t, flag.Set("rapid.checks", "100")) })
}

func TestARightValueIsNeverChangedWhateverCameBefore(t *testing.T) {
	seeded(t)
	rapid.Check(t, func(rt *rapid.T) {
		d := desk{New(defaultPack(t), nil), rt}
		field, receiver, history := conversation(rt, d)
		s := rapid.SampledFrom(history).Draw(rt, "source")
		require.Equal(rt, "agree", d.judge("to", callWith(rt, s, field, receiver.write(s.quantity))))
	})
}

func TestAMendedCallIsSafe(t *testing.T) {
	seeded(t)
	mended := 0
	rapid.Check(t, func(rt *rapid.T) {
		d := desk{New(defaultPack(t), nil), rt}
		field, _, history := conversation(rt, d)
		s := rapid.SampledFrom(history).Draw(rt, "source")
		if got := d.judge("to", callWith(rt, s, field, s.written)); strings.HasPrefix(got, "{") {
			mended++
			require.Equal(rt, "agree", d.judge("to", got))
		}
	})
	assert.Greater(t, mended, 100)
}

// Whatever a result and a call hold, a mended call is valid JSON and needs no second mending.
func FuzzJudge(f *testing.F) {
	for _, seed := range []string{
		`4599`, `"1,200.50"`, `"$5"`, `"2026-03-08T02:30:00"`, `"04/03/2026"`, `"PT"`, `"1e999"`, `-0`, `"~"`, `"file:/"`, `"C:\\"`, `"/"`,
		`[10.7, 59.9]`, `"aGVsbG8gd29ybGQ="`, `"[\"1\"]"`, `"a\r\r\n"`, `{"value":1,"unit":"kg"}`, `"1776155415.250000"`, `"de"`, `" "`, `1e400`,
	} {
		f.Add(seed)
	}
	fields := map[string]string{
		"amount": `"integer","description":"In cents"`, "price": `"string","description":"Euros, two decimal places"`,
		"at": `"string","format":"date-time"`, "date": `"string","description":"MM/DD/YYYY"`, "since": `"integer","description":"Unix ms"`,
		"start": `"string","description":"Local time in Asia/Tokyo"`, "ttl": `"string","format":"duration"`, "weight": `"number","description":"kg"`,
		"path": `"string","description":"Absolute path"`, "file": `"string","description":"Relative to the repository root"`, "dir": `"string"`,
		"content": `"string","description":"Plain text with LF"`, "data": `"string","format":"byte"`, "point": `"array","description":"[lat, lon]"`,
		"country": `"string","description":"alpha-3"`, "tags": `"array","items":{"type":"integer"}`, "timezone": `"string","description":"IANA"`,
	}
	d := newDesk(f)
	for name, schema := range fields {
		d.serve(name, "", fmt.Sprintf(`%q:{"type":%s}`, name, schema), "")
	}
	d.serve("from", "Amounts are in dollars. Dates are DD/MM/YYYY. Times are in Europe/Paris. Content is base64. Points are GeoJSON.", "", "")
	f.Fuzz(func(t *testing.T, value string) {
		fresh := newDesk(t)
		for _, m := range d.Manifests() {
			fresh.Set(m)
		}
		d := fresh
		for name := range fields {
			call := fmt.Sprintf(`{%q:%s}`, name, value)
			if !jsontext.Value(call).IsValid() {
				return
			}
			d.answer("from", `{}`, call)
			if got := d.judge(name, call); strings.HasPrefix(got, "{") {
				require.True(t, jsontext.Value(got).IsValid(), got)
				require.False(t, strings.HasPrefix(d.judge(name, got), "{"), "%s became %s, and was mended again", call, got)
			}
		}
	})
}
