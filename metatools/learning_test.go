package metatools

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/manifests"
	"bulla/proxy"
)

// roundTrip makes a call that is answered with structured content, and returns the note on that.
func roundTrip(t *testing.T, p *Policy, c proxy.Call, structured string) proxy.Note {
	d := decided(p.BeforeCall(c))
	require.True(t, d.Review)
	if d.Arguments != nil {
		c.Arguments = d.Arguments
	}
	outcome := proxy.Outcome{Result: jsontext.Value(`{"content":[],"structuredContent":` + structured + `}`), Memo: d.Memo, Note: d.Note}
	defer p.AfterCall(c, outcome)
	return p.Review(c, outcome).Note
}

func TestAValueThatWasStoredWrongIsToldOnItsOwnResult(t *testing.T) {
	told := roundTrip(t, startShop(t, Options{Mode: Auto}), undisclosed, `{"id":"x1","amount":"$4,599.00"}`)
	assert.Contains(t, told.Text, "cannot tell whether", "the note so far is kept")
	assert.Contains(t, told.Text, `id "x1": amount = 4599 came back as $4,599.00`)
	n := decode[storedNote](t, told.JSON)
	require.Len(t, n.Stored, 1)
	assert.Equal(t, "45.99", string(n.Stored[0].Meant))
	assert.Len(t, n.Findings, 1)

	assert.NotContains(t, roundTrip(t, startShop(t, Options{Mode: Auto}), undisclosed, `{"amount":"$45.99"}`).Text, "stored wrong")
	assert.Zero(t, roundTrip(t, startShop(t, Options{Mode: Observe}), undisclosed, `{"amount":"$4,599.00"}`))
}

func TestAMendThatAReadBackContradictsIsOwnedUpTo(t *testing.T) {
	p := startShop(t, Options{Mode: Auto})
	roundTrip(t, p, call("accrue", `{"amount":12}`), `{"amount_cents":1200}`)
	roundTrip(t, p, call("accrue", `{"amount":31}`), `{"amount_cents":3100}`)
	told := roundTrip(t, p, undisclosed, `{"id":"x3","amount_cents":46}`)
	assert.Contains(t, told.Text, "4599 → 45.99")
	assert.Contains(t, told.Text, "contradicts")
	assert.Equal(t, "noted", fate(p.BeforeCall(undisclosed)))
}

type user func(ctx context.Context, question string, choices []string) (int, error)

func (u user) Choose(ctx context.Context, question string, choices []string) (int, error) {
	return u(ctx, question, choices)
}

func askable(c proxy.Call) proxy.Call {
	c.CanAsk = true
	return c
}

func TestAnAnswerMendsThisCallAndTheNext(t *testing.T) {
	var kept []manifests.Rule
	p := startShop(t, Options{Mode: Auto, Ask: &Ask{Keep: func(r manifests.Rule) error {
		kept = append(kept, r)
		return errors.New("the disk is full")
	}}})
	assert.Nil(t, p.BeforeCall(undisclosed).Later, "this client cannot ask")
	d := p.BeforeCall(askable(undisclosed)).Later(t.Context(), user(func(_ context.Context, question string, choices []string) (int, error) {
		assert.Contains(t, question, "Is 4599 here $45.99 or $4,599.00?")
		assert.Equal(t, []string{"$45.99 (cents)", "$4,599.00 (dollars)"}, choices)
		assert.Nil(t, p.BeforeCall(askable(undisclosed)).Later, "no other call waits")
		return 1, nil
	}))
	assert.JSONEq(t, `{"amount":45.99}`, string(d.Arguments))
	assert.Equal(t, []manifests.Rule{{Server: "books", Tool: "accrue", Argument: "amount", Dimension: "amount_unit", Convention: "dollars"}}, kept)
	assert.JSONEq(t, `{"amount":45.99}`, string(p.BeforeCall(askable(undisclosed)).Arguments))
}

func TestWithNoAnswerTheCallIsForwardedAndNotAskedAboutAgain(t *testing.T) {
	p := startShop(t, Options{Mode: Auto, Ask: &Ask{Timeout: time.Millisecond}})
	d := p.BeforeCall(askable(undisclosed)).Later(t.Context(), user(func(ctx context.Context, _ string, _ []string) (int, error) {
		<-ctx.Done()
		return 0, ctx.Err()
	}))
	assert.Equal(t, "noted", fate(d))
	assert.Nil(t, p.BeforeCall(askable(undisclosed)).Later)
}

func TestQuestionsAboutEachEnd(t *testing.T) {
	for _, c := range []struct {
		gives, takes, value string
		want                []string
	}{
		{`"elapsed_ms"`, `"elapsed"`, "4317", []string{"4317 milliseconds", "4317 seconds", "4317 minutes", "4317 hours"}},
		{`"rate"`, `"rate_percent"`, "0.437", []string{"0.437 as a fraction of 1", "0.437 as a percentage", "0.437 basis points"}},
		{`"weight_kg"`, `"weight"`, "437", []string{"437 kilograms", "437 grams", "437 pounds", "437 ounces"}},
		{`"amount"`, `"amount"`, "45.99", []string{"$0.4599 (cents)", "$45.99 (dollars)"}},
		{`"amount"`, `"amount"`, "4599", []string{
			"pay__get_charge gives $45.99 (cents), and it is read as $45.99 (cents)", "pay__get_charge gives $45.99 (cents), and it is read as $4,599.00 (dollars)",
			"pay__get_charge gives $4,599.00 (dollars), and it is read as $45.99 (cents)", "pay__get_charge gives $4,599.00 (dollars), and it is read as $4,599.00 (dollars)",
		}},
	} {
		p := start(t, Options{Mode: Auto, Ask: &Ask{}}, map[string][]string{
			"pay":   {`{"name":"get_charge"}`},
			"books": {`{"name":"record","inputSchema":{"properties":{` + c.takes + `:{"type":"number"}}}}`},
		})
		p.AfterCall(proxy.Call{Server: "pay", Tool: "get_charge"}, proxy.Outcome{Result: jsontext.Value(`{"structuredContent":{` + c.gives + `:` + c.value + `}}`)})
		d := p.BeforeCall(askable(call("record", `{`+c.takes+`:`+c.value+`}`)))
		require.NotNil(t, d.Later, c.gives)
		d.Later(t.Context(), user(func(_ context.Context, _ string, choices []string) (int, error) {
			assert.Equal(t, c.want, choices)
			return 0, nil
		}))
	}
}
