package replay

import (
	"context"
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/world"
	"bulla/internal/parse/results"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/proxy"
)

// relay treats a policy as the proxy does, with no client and no servers. The policy is given no log
// and no place for lessons, so nothing of the user's is read or written.
type relay struct{ hooks proxy.Hooks }

func (r *replayer) newRelay(servers []proxy.Server, rules []manifests.Rule, w world.World) relay {
	hooks := metatools.New(metatools.Options{
		Servers: servers, Pack: func() *manifests.Pack { return r.Pack }, Rules: rules, World: &w,
		Mode: r.Mode, Strict: r.Strict, MendProbable: r.MendProbable,
	})
	hooks.Local()
	return relay{hooks}
}

// flight is one call on its way.
type flight struct {
	relay
	asked    proxy.Call // as the agent made it
	sent     proxy.Call // as the server last got it
	decision proxy.Decision

	held      bool // at first
	forwarded bool
	retried   bool
	changed   jsontext.Value // the last arguments that differ from those asked
	said      string
}

// newCall returns false for arguments that the proxy refuses before it judges anything.
func newCall(server, tool string, arguments jsontext.Value) (proxy.Call, bool) {
	call := proxy.Call{Server: server, Tool: tool, Arguments: arguments}
	switch arguments.Kind() {
	case 0, 'n':
		call.Arguments = jsontext.Value(`{}`)
		return call, len(strings.TrimSpace(string(arguments))) == 0 || arguments.IsValid()
	case '"':
		var text string
		_ = json.Unmarshal(arguments, &text, lenient) // if it fails, the text is no object
		call.Arguments, call.Quoted = jsontext.Value(text), true
	}
	return call, call.Arguments.Kind() == '{' && call.Arguments.IsValid(jsontext.AllowInvalidUTF8(true))
}

// send puts a call to the policy. One that is held is sent again, since it was in the recording, and
// later calls need the history that they had there.
func (r relay) send(ctx context.Context, call proxy.Call) *flight {
	f := &flight{relay: r, asked: call, sent: call, decision: r.decide(ctx, call)}
	if f.held = f.decision.Result != nil; f.held {
		f.said, f.decision = textOf(f.decision.Result), r.decide(ctx, call)
	}
	f.forwarded = f.decision.Result == nil
	f.rewrite(f.decision.Arguments)
	f.tell(f.decision.Note)
	return f
}

func (r relay) decide(ctx context.Context, call proxy.Call) proxy.Decision {
	decision := r.hooks.BeforeCall(call)
	for decision.Later != nil {
		decision = decision.Later(ctx, nobody{})
	}
	return decision
}

type nobody struct{}

func (nobody) Choose(context.Context, string, []string) (int, error) {
	return 0, errors.New("a replay has no user to ask")
}

func (f *flight) rewrite(arguments jsontext.Value) {
	if arguments == nil {
		return
	}
	f.sent.Arguments, f.sent.Quoted = arguments.Clone(), false
	if f.asked.Quoted || !sameJSON(arguments, f.asked.Arguments) {
		f.changed = f.sent.Arguments
	}
}

func (f *flight) tell(note proxy.Note) {
	if note.Text != "" && !f.held {
		f.said = note.Text
	}
}

// finish gives the policy the result that answer has for the call, and for a retry of it. A nil
// result is that of a call that was cancelled.
func (f *flight) finish(answer func(proxy.Call) jsontext.Value) {
	if !f.forwarded {
		return
	}
	outcome := proxy.Outcome{Result: answer(f.sent), Memo: f.decision.Memo, Note: f.decision.Note}
	reviewer, reviews := f.hooks.(proxy.Reviewer)
	for reviews && outcome.Result != nil && (f.decision.Review || f.retried || results.Failed(outcome.Result)) {
		review := reviewer.Review(f.sent, outcome)
		if f.tell(review.Note); review.Memo != nil {
			outcome.Memo = review.Memo
		}
		if review.Retry == nil || f.retried {
			break
		}
		f.retried = true
		f.rewrite(review.Retry)
		outcome.Result = answer(f.sent)
	}
	f.hooks.AfterCall(f.sent, outcome)
}

// action says what became of the call. Recovered says that its last answer was the success that the
// agent only got later.
func (f *flight) action(recovered bool) Action {
	switch {
	case f.held:
		return Held
	case recovered:
		return Recovered
	case f.retried:
		return Retried
	case f.changed != nil:
		return Mended
	case f.said != "":
		return Noted
	}
	return ""
}

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// textOf returns the text in a CallToolResult.
func textOf(result jsontext.Value) string {
	var read struct {
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	_ = json.Unmarshal(result, &read, lenient) // what could be read is enough to show
	var texts []string
	for _, block := range read.Content {
		texts = append(texts, block.Text)
	}
	return strings.Join(texts, "\n")
}

// sameJSON passes over key order, spacing, escapes and the spelling of fractions. Integers keep all their digits.
func sameJSON(a, b jsontext.Value) bool {
	a, b = a.Clone(), b.Clone()
	exact := json.JoinOptions(lenient, jsontext.CanonicalizeRawInts(false))
	return errors.Join(a.Canonicalize(exact), b.Canonicalize(exact)) == nil && string(a) == string(b)
}
