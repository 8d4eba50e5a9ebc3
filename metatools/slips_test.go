package metatools

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy"
	"bulla/session"
)

var ledger = map[string][]string{"books": {`{"name":"post","inputSchema":{"type":"object","required":["memo"],"properties":{
	"memo":{"type":"string"},"dryRun":{"type":"boolean"},"due":{"type":"string","default":null},"kind":{"enum":["a","b"],"default":"any"},
	"count":{"type":"integer","exclusiveMinimum":0},"tags":{"type":"array","uniqueItems":true},
	"payee":{"type":"object","properties":{"name":{"type":"string"}},"additionalProperties":false}}}}`}}

// answered makes a call, and reviews its result as the proxy would.
func answered(p *Policy, c proxy.Call, result string) proxy.Review {
	d := decided(p.BeforeCall(c))
	if d.Arguments != nil {
		c.Arguments = d.Arguments
	}
	if !d.Review {
		return proxy.Review{Note: d.Note}
	}
	return p.Review(c, proxy.Outcome{Result: jsontext.Value(result), Memo: d.Memo})
}

func TestNothingThatBreaksItsSchemaIsSafe(t *testing.T) {
	p, strict := start(t, Options{Mode: Auto}, ledger), start(t, Options{Mode: Auto, Strict: true}, ledger)
	for arguments, safe := range map[string]bool{
		`{}`: false, `{"memo":null}`: false, `{"memo":"a","count":null}`: false, `{"memo":"a","count":0}`: false,
		`{"memo":"a","tags":[1,1]}`: false, `{"memo":"a","payee":{"age":3}}`: false, `{"memo":"a","payee":{"_age":3}}`: false,
		`{"memo":"a","due":null,"kind":"any"}`: true, `{"memo":"a","other":1}`: true,
	} {
		c := call("post", arguments)
		assert.Equal(t, safe, ask[shouldProceedReply](t, p, "should_proceed", about(c)).Verdict == session.Safe, arguments)
		assert.Equal(t, safe, fate(strict.BeforeCall(c)) == "forwarded", arguments)
		assert.Equal(t, "forwarded", fate(p.BeforeCall(c)), arguments)
	}
}

func TestAnUndeclaredKeyIsNotedOnce(t *testing.T) {
	const ok = `{"content":[{"type":"text","text":"{\"lines\":[]}"}]}`
	p := start(t, Options{Mode: Auto}, ledger)
	c := call("post", `{"memo":"a","preview":true,"dry_run":true}`)
	first, second := answered(p, c, ok).Note.Text, answered(p, c, ok).Note.Text
	assert.Contains(t, first, "may have ignored")
	assert.Contains(t, first, "preview = true")
	assert.Contains(t, first, "dry_run → dryRun")
	assert.NotContains(t, second, "preview")
	assert.Empty(t, answered(p, call("post", `{"memo":"a","lines":[]}`), ok).Note.Text, "the server returned it")
}

func TestQuotedArgumentsBecomeAnObject(t *testing.T) {
	c := call("post", `{"memo": "a"}`)
	c.Quoted = true
	assert.JSONEq(t, `{"memo":"a"}`, string(decided(start(t, Options{Mode: Auto}, ledger).BeforeCall(c)).Arguments))
	assert.Equal(t, "held", fate(start(t, Options{Mode: Advise}, ledger).BeforeCall(c)))
}

func TestARetryIsDisclosed(t *testing.T) {
	p, c := start(t, Options{Mode: Auto}, ledger), call("post", `{"memo":"a","count":null}`)
	outcome := proxy.Outcome{Error: jsontext.Value(`{"code":-32602,"message":"Refused","data":{"count":"not an integer"}}`), Memo: p.BeforeCall(c).Memo}
	review := p.Review(c, outcome)
	require.Equal(t, `{"memo":"a"}`, string(review.Retry))
	assert.Contains(t, review.Note.Text, "count: null → left out")
	assert.EqualValues(t, "retried", decode[note](t, review.Note.JSON).Action)

	outcome.Memo = review.Memo
	assert.Zero(t, p.Review(c, outcome))
}
