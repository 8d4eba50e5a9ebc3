package proxy

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/proxy/internal/wire"
)

// A call is not always over with its first answer. The server may make it a task, whose result the
// client fetches later. In the stateless era the server, or the hooks, may want input, and the client
// then sends the call again. Either way it stays one call to the hooks.

// questionKey is the name of the hooks' question among inputRequests.
const questionKey = "bulla"

// taskLifetime is how long the result of a task is looked out for.
const taskLifetime = 24 * time.Hour

func taskKey(id []byte) string { return "task " + wire.Text(id) }

// retryKey is the same for a call and for the retry that brings this state back. The state is the
// server's to choose, and may be missing or the same for many calls.
func retryKey(e *exchange, state []byte) string {
	text := fmt.Appendf(nil, "%q%q", wire.Text(e.params.Get("name")), wire.Text(state))
	// On an error this appends the arguments as they are, which is still a key.
	text, _ = jsontext.AppendFormat(text, e.arguments.object, jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true))
	return fmt.Sprintf("retry %x", sha256.Sum256(text))
}

// continues reports whether an answer leaves the call unfinished, and if so keeps the call.
func (c *toolCall) continues(e *exchange, r reply) bool {
	var key string
	var rootsKeys []string
	patience := taskLifetime
	switch kind := wire.Text(r.body.Get("resultType")); {
	case kind == "input_required":
		key, patience = retryKey(e, r.body.Get("requestState")), c.timing.parked
		for _, m := range wire.ParseObject(r.body.Get("inputRequests")) {
			if wire.Text(wire.Get(m.Value, "method")) == "roots/list" {
				rootsKeys = append(rootsKeys, string(m.Name))
			}
		}
	case kind == "task":
		key = taskKey(r.body.Get("taskId"))
	case e.params.Get("task") != nil && r.body.Get("task") != nil:
		key = taskKey(wire.Get(r.body.Get("task"), "taskId"))
	default:
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rootsKeys = rootsKeys
	c.keep(key, patience)
	return true
}

// keep has the call wait a while for the client to come back, in place of any that waits under the
// same key. The caller holds mu.
func (c *toolCall) keep(key string, patience time.Duration) {
	if earlier := c.kept[key]; earlier != nil {
		earlier.expiry.Stop()
		c.spawn(earlier.abandon)
	} else if len(c.kept) >= maxInFlight {
		return // Should the client come back, it is taken for a new call.
	}
	c.kept[key] = c
	c.expiry = time.AfterFunc(patience, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.kept[key] == c {
			delete(c.kept, key)
			c.spawn(c.abandon)
		}
	})
}

// resume reports whether a request is the retry of a call that was kept, and if so goes on with that.
func (s *standIn) resume(e *exchange, batch *wire.Batch) bool {
	responses, state := e.params.Get("inputResponses"), e.params.Get("requestState")
	if responses == nil && state == nil {
		return false
	}
	key := retryKey(e, state)
	s.mu.Lock()
	c := s.kept[key]
	if c == nil {
		s.mu.Unlock()
		if s.isOwn(state) { // The question has expired, and the server must not see its answer.
			e.params = e.params.Without("inputResponses", "requestState")
			e.line = wire.ParseObject(e.line).With("params", e.params.JSON()).JSON()
		}
		return false
	}
	delete(s.kept, key)
	c.expiry.Stop()
	e.call, e.take = c, c.takeAnswer
	forwarded, rootsKeys := c.forwarded, c.rootsKeys
	if !forwarded {
		c.current, c.response = e, wire.Get(responses, questionKey)
		close(c.back)
	}
	s.mu.Unlock()
	if !forwarded {
		return true
	}
	for _, key := range rootsKeys {
		if roots := wire.Get(responses, key); roots != nil {
			s.Hooks.RootsListed(s.Server.Name, rootURIs(roots))
		}
	}
	var params wire.Object
	if c.rewritten {
		params = e.params.With("arguments", c.Arguments)
	}
	s.forward(e, params, batch)
	return true
}

// takeTask takes an answer about the task that the call became. If the call's own answer is in it,
// that is reviewed and disclosed as any other, except that it is too late for a retry.
func (c *toolCall) takeTask(e *exchange, r reply, d *delivery) {
	own := r
	if e.method == "tasks/get" {
		own = reply{answer: answer{result: r.body.Get("result"), failure: r.body.Get("error")}}
		own.body = wire.ParseObject(own.result)
	}
	if r.lost || own.result == nil && own.failure == nil {
		c.pass(e, r, d)
		return
	}
	if c.reviewer != nil && !c.ended.Load() && c.wantsReview(own.answer) {
		if tried := c.steering; tried.reviewed(c.reviewer, own.answer, nil) == nil {
			c.steering = tried
		}
	}
	c.mu.Lock()
	c.expiry.Reset(c.timing.parked) // The client may fetch it again.
	c.mu.Unlock()
	noted := c.disclose(own)
	if e.method == "tasks/get" {
		noted = r.with(r.body.With("result", noted.result).With("error", noted.failure).JSON(), nil)
	}
	c.finish(own.answer, d, func() { c.pass(e, noted, d) })
}

// present returns the client's request for a call that waits for a decision, once it has one, or
// nil if ctx ends first.
func (c *toolCall) present(ctx context.Context) *exchange {
	for ctx.Err() == nil {
		c.mu.Lock()
		e, back := c.current, c.back
		c.mu.Unlock()
		if e != nil {
			return e
		}
		awaitClosed(ctx, back)
	}
	return nil
}

// Choose implements User.
func (c *toolCall) Choose(ctx context.Context, text string, choices []string) (int, error) {
	if !c.first.canAsk || len(choices) == 0 {
		return 0, errCannotAsk
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.deciding, cancel)()
	asked := question{text, choices}
	if !c.first.modern {
		a, err := c.ask(ctx, c.out, questionMethod, asked.params())
		if err != nil {
			return 0, err
		}
		return asked.chosen(a)
	}
	c.asking.Lock()
	defer c.asking.Unlock()
	if e := c.present(ctx); e != nil {
		c.sendAway(e, asked)
	}
	if c.present(ctx) == nil {
		return 0, ctx.Err()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return asked.chosen(answer{result: c.response})
}

// sendAway answers a stateless client's request with a question.
func (c *toolCall) sendAway(e *exchange, asked question) {
	state := c.newID()
	c.mu.Lock()
	c.current, c.back = nil, make(chan struct{})
	c.keep(retryKey(e, state), c.timing.parked)
	c.mu.Unlock()
	request := wire.Object{}.WithText("method", questionMethod).With("params", asked.params().JSON())
	result := wire.Object{}.WithText("resultType", "input_required").
		With("inputRequests", wire.Object{}.With(questionKey, request.JSON()).JSON()).With("requestState", state)
	c.answerInstead(e, result.JSON(), nil)
}
