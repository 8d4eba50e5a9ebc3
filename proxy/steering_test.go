package proxy

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// steerer is a policy whose decisions and reviews come from the test.
type steerer struct {
	recorder
	decide func(Call) Decision
	review func(Call, Outcome) Review
}

func (s *steerer) BeforeCall(c Call) Decision {
	if s.recorder.BeforeCall(c); s.decide == nil || string(c.Arguments) == `{"works":true}` {
		return Decision{}
	}
	return s.decide(c)
}

func (s *steerer) Review(c Call, o Outcome) Review {
	if s.add("review %s %v lost=%v", c.Arguments, o.Memo, o.Lost); s.review == nil {
		return Review{}
	}
	return s.review(c, o)
}

const failedResult = `{"content":[{"type":"text","text":"no"}],"isError":true}`

func TestAFailureIsRetriedOnce(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha, hooks := newPuppet(t, "alpha", backendEra), &steerer{review: func(c Call, _ Outcome) Review {
			return Review{Retry: []byte("{\n\"n\":2}"), Note: Note{Text: "saw " + string(c.Arguments)}, Memo: "again"}
		}}
		c := launch(t, clientEra, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
		c.works(alpha)
		id := c.call("alpha__echo", `{"n":1}`)
		alpha.answer(alpha.expect("tools/call"), failedResult)
		retry := alpha.expect("tools/call")
		assert.JSONEq(t, `{"n":2}`, retry.at("params", "arguments"))
		alpha.answer(retry, okResult)
		assert.Equal(t, []string{"ok", `saw { "n":2}`}, c.response(id).each("text", "result", "content"))
		assert.Equal(t, "2", c.results())
		assert.Equal(t, []string{`review {"n":1} <nil> lost=false`, `review { "n":2} again lost=false`, `after { "n":2} again false [ok]`},
			hooks.events("review", `after { `))

		id = c.call("alpha__echo", `{"n":3}`)
		alpha.expect("tools/call")
		alpha.crash()
		assert.Regexp(t, `(?s)not sent again.*saw \{"n":3\}$`, c.response(id).text("error", "message"))
		assert.Contains(t, hooks.events("review"), `review {"n":3} <nil> lost=true`)
		c.works(alpha)
		assert.Len(t, alpha.seen("tools/call"), 5)
	})
}

func TestASuccessIsReviewedOnRequest(t *testing.T) {
	t.Parallel()
	alpha, hooks := newPuppet(t, "alpha", legacy), &steerer{
		decide: func(Call) Decision { return Decision{Review: true, Note: Note{Text: "first"}} },
		review: func(Call, Outcome) Review { return Review{Note: Note{Text: "second"}} },
	}
	c := launch(t, legacy, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
	id := c.call("alpha__echo", `{}`)
	alpha.answer(alpha.expect("tools/call"), okResult)
	assert.Equal(t, []string{"ok", "second"}, c.response(id).each("text", "result", "content"))
}

func TestQuotedArguments(t *testing.T) {
	t.Parallel()
	alpha, hooks := newPuppet(t, "alpha", legacy), &steerer{decide: func(c Call) Decision {
		if c.Quoted && string(c.Arguments) == `{"mend":1.0}` {
			return Decision{Arguments: c.Arguments}
		}
		return Decision{}
	}}
	c := launch(t, legacy, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
	for sent, forwarded := range map[string]string{`"{\"mend\":1.0}\n"`: `{"mend":1.0}`, `"{\"a\":1}"`: `"{\"a\":1}"`} {
		c.call("alpha__echo", sent)
		assert.Equal(t, forwarded, alpha.expect("tools/call").at("params", "arguments"))
	}
	assert.Contains(t, c.response(c.call("alpha__echo", `"[1]"`)).text("error", "message"), "must be an object")
}

// asking is a policy that sends on whatever came of a question, which it gives up when giveUp ends.
func asking(giveUp context.Context) *steerer {
	return &steerer{decide: func(call Call) Decision {
		return Decision{Later: func(_ context.Context, user User) Decision {
			i, err := user.Choose(giveUp, "Which?", []string{"$45.99", "$4,599.00"})
			return Decision{Arguments: fmt.Appendf(nil, `{"can":%v,"chose":%d,"failed":%v}`, call.CanAsk, i, err != nil)}
		}}
	}}
}

// question returns the params of the question about a call, and a way to answer it that returns
// the id under which the call goes on.
func (c *client) question(id string) (params msg, answer func(result string) string) {
	c.t.Helper()
	if c.era == legacy {
		m := c.expect("elicitation/create")
		return msg(m.at("params")), func(result string) string {
			c.answer(m, result)
			return id
		}
	}
	m := c.response(id)
	return msg(m.at("result", "inputRequests", "bulla", "params")), func(result string) string {
		return c.begin("tools/call", `{"name":"alpha__echo","arguments":{},"requestState":`+m.at("result", "requestState")+`,"inputResponses":{"bulla":`+result+`}}`)
	}
}

func TestTheUserChooses(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		giveUp, timeOut := context.WithCancel(t.Context())
		defer timeOut()
		alpha, hooks := newPuppet(t, "alpha", backendEra), asking(giveUp)
		c := launch(t, clientEra, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
		forwarded := func(id, arguments string) {
			call := alpha.expect("tools/call")
			assert.Equal(t, arguments, call.at("params", "arguments"))
			assert.Empty(t, call.at("params", "requestState"))
			alpha.answer(call, okResult)
			assert.Equal(t, []string{"ok"}, c.response(id).each("text", "result", "content"))
		}
		const failed = `{"can":true,"chose":0,"failed":true}`
		for result, arguments := range map[string]string{
			`{"action":"accept","content":{"answer":"$4,599.00"}}`: `{"can":true,"chose":1,"failed":false}`,
			`{"action":"accept","content":{"answer":"other"}}`:     failed,
			`{"action":"decline"}`:                                 failed,
		} {
			params, answer := c.question(c.call("alpha__echo", `{}`))
			assert.Equal(t, `["$45.99","$4,599.00"]`, params.at("requestedSchema", "properties", "answer", "enum"))
			c.works(alpha)
			forwarded(answer(result), arguments)
		}
		assert.Len(t, hooks.events("before alpha echo {}"), 3)
		c.conform(alpha)

		id := c.call("alpha__echo", `{}`)
		_, answer := c.question(id)
		if timeOut(); clientEra == legacy {
			c.expect("notifications/cancelled")
		} else {
			id = answer(`{"action":"cancel"}`)
		}
		forwarded(id, failed)
	})
}

func TestAClientWithoutFormsIsNotAsked(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha := newPuppet(t, "alpha", backendEra)
		c := launch(t, clientEra, Options{Servers: servers(alpha), Hooks: asking(t.Context())}, testTiming)
		c.capabilities = `{"elicitation":{"url":{}}}`
		c.ready().call("alpha__echo", `{}`)
		assert.Equal(t, `{"can":false,"chose":0,"failed":true}`, alpha.expect("tools/call").at("params", "arguments"))
	})
}

func TestNothingWaitsForALaterThatHangs(t *testing.T) {
	t.Parallel()
	contexts, release := make(chan context.Context, 2), make(chan struct{})
	defer close(release)
	alpha, hooks := newPuppet(t, "alpha", legacy), &steerer{decide: func(Call) Decision {
		return Decision{Later: func(ctx context.Context, _ User) Decision {
			contexts <- ctx
			<-release
			return Decision{}
		}}
	}}
	c := launch(t, legacy, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
	id := c.call("alpha__echo", `{}`)
	cancelled := <-contexts
	c.notify("notifications/cancelled", `{"requestId":`+id+`}`)
	<-cancelled.Done()
	c.call("alpha__echo", `{}`)
	stopped := <-contexts
	c.works(alpha)
	c.out.Close()
	<-c.done
	assert.Error(t, stopped.Err())
	assert.Len(t, alpha.seen("tools/call"), 1)
}

func TestAQuestionThatIsNeverAnsweredEndsItsCall(t *testing.T) {
	t.Parallel()
	ended, waits := make(chan error), testTiming
	waits.parked = time.Millisecond
	alpha, hooks := newPuppet(t, "alpha", legacy), &steerer{decide: func(Call) Decision {
		return Decision{Later: func(ctx context.Context, user User) Decision {
			_, err := user.Choose(ctx, "Which?", []string{"a", "b"})
			ended <- err
			return Decision{}
		}}
	}}
	c := launch(t, modern, Options{Servers: servers(alpha), Hooks: hooks}, waits).ready()
	c.call("alpha__echo", `{}`)
	assert.ErrorIs(t, <-ended, context.Canceled)
	c.works(alpha)
	assert.Len(t, alpha.seen("tools/call"), 1)
}
