package telemetry

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
	"bulla/proxy"
	"bulla/session"
)

const (
	// patience is how long after a hold a call may still be the agent's response to it.
	patience = 10 * time.Minute
	// maxFollowed bounds the holds, and the calls in flight, of which the log waits to hear more.
	maxFollowed = 256
)

// AnswerOf tells how a call ended.
func AnswerOf(outcome proxy.Outcome) Answer {
	switch {
	case outcome.Lost, outcome.Result == nil && outcome.Error == nil:
		return Unanswered
	case outcome.Error != nil, results.Failed(outcome.Result):
		return Failed
	}
	return Worked
}

// digest stands for a JSON value, whatever its key order and spacing, and does not hold it.
type digest [sha256.Size]byte

func digestOf(value []byte) digest {
	text, _ := jsontext.AppendFormat(nil, value, jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true)) // on an error, as it is
	return sha256.Sum256(text)
}

// followed is a logged call.
type followed struct {
	n            uint64
	server, tool string
	arguments    digest
}

func follow(n uint64, call proxy.Call) followed {
	return followed{n, call.Server, call.Tool, digestOf(call.Arguments)}
}

func (f followed) sameTool(call proxy.Call) bool {
	return f.server == call.Server && f.tool == call.Tool
}

// awaited is the forwarded calls whose answers are to be logged.
type awaited struct {
	mu    sync.Mutex
	calls []followed
}

func (a *awaited) add(n uint64, call proxy.Call) {
	f := follow(n, call)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.calls = append(last(a.calls, maxFollowed-1), f)
}

// take returns the number of an awaited call, which is then no longer awaited.
func (a *awaited) take(call proxy.Call) (uint64, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.ContainsFunc(a.calls, func(f followed) bool { return f.sameTool(call) }) {
		return 0, false
	}
	arguments := digestOf(call.Arguments)
	i := slices.IndexFunc(a.calls, func(f followed) bool { return f.sameTool(call) && f.arguments == arguments })
	if i < 0 {
		return 0, false
	}
	n := a.calls[i].n
	a.calls = slices.Delete(a.calls, i, i+1)
	return n, true
}

// hold is a held call that the agent may yet respond to.
type hold struct {
	followed
	at      time.Time
	advice  digest            // the whole arguments that it was told to send
	advised map[string]digest // the value that each field at fault should have, where one is known
	faulty  []string          // the paths of all fields at fault
	rest    digest            // the other arguments
	changed bool              // a Changed response has been logged
}

type holds struct {
	mu   sync.Mutex
	open []*hold
}

func (hs *holds) add(n uint64, call proxy.Call, j session.Judgement) {
	h := &hold{followed: follow(n, call), at: time.Now(), advice: digestOf(j.Arguments), advised: map[string]digest{}}
	for _, f := range last(j.Findings, maxFindings) {
		if h.faulty = append(h.faulty, f.Field); f.Mended != nil {
			h.advised[f.Field] = digestOf(f.Mended)
		}
	}
	h.rest = h.restOf(parse(call.Arguments))
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.open = append(last(hs.open, maxFollowed-1), h)
}

// answeredBy returns the hold to which a call is a response, and which response, or else "".
func (hs *holds) answeredBy(call proxy.Call) (uint64, Response) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.open = slices.DeleteFunc(hs.open, func(h *hold) bool { return time.Since(h.at) > patience })
	if !slices.ContainsFunc(hs.open, func(h *hold) bool { return h.sameTool(call) }) {
		return 0, ""
	}
	sent, values := digestOf(call.Arguments), parse(call.Arguments)
	for _, test := range []struct {
		response Response
		fits     func(*hold) bool
	}{
		{SentAgain, func(h *hold) bool { return h.arguments == sent }},
		{TookAdvice, func(h *hold) bool { return h.advice == sent }},
		{TookAdvice, func(h *hold) bool { return h.adviceIsIn(values) }},
		{Changed, func(h *hold) bool { return !h.changed && h.rest == h.restOf(values) }},
	} {
		i := slices.IndexFunc(hs.open, func(h *hold) bool { return h.sameTool(call) && test.fits(h) })
		if i < 0 {
			continue
		}
		h := hs.open[i]
		// A changed call may be another one, made in parallel, so the true response may yet come.
		if h.changed = true; test.response != Changed {
			hs.open = slices.Delete(hs.open, i, i+1)
		}
		return h.n, test.response
	}
	return 0, ""
}

func (h *hold) adviceIsIn(values *jsontree.Tree) bool {
	found := 0
	for n := range values.All() {
		if want, ok := h.advised[n.Path()]; ok && want == digestOf([]byte(n.Raw())) {
			found++
		}
	}
	return found > 0 && found == len(h.advised)
}

// restOf digests the arguments that hold no field at fault.
func (h *hold) restOf(values *jsontree.Tree) digest {
	rest := map[string]jsontext.Value{}
	for root := range values.All() {
		for n := range root.Children() {
			if !slices.ContainsFunc(h.faulty, func(path string) bool { return within(path, n.Key()) }) {
				rest[n.Key()] = jsontext.Value(n.Raw())
			}
		}
		break
	}
	text, _ := json.Marshal(rest, jsontext.AllowInvalidUTF8(true)) // its values were parsed as JSON
	return digestOf(text)
}

// within reports whether a path starts with a key.
func within(path, key string) bool {
	rest, ok := strings.CutPrefix(path+".", key)
	return ok && strings.IndexAny(rest, ".[") == 0
}

// parse returns no values for arguments that are too many to follow.
func parse(arguments []byte) *jsontree.Tree {
	values := &jsontree.Tree{Limit: 10_000}
	if _, err := values.Parse(arguments); err != nil {
		values.Reset()
	}
	return values
}

func last[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
