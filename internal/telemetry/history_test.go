package telemetry

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy"
	"bulla/session"
)

var (
	worked = proxy.Outcome{Result: []byte(`{"content":[]}`)}
	failed = proxy.Outcome{Result: []byte(`{"content":[],"isError":true}`)}

	inCents   = callTo("books", "record", `{"amount":4599,"memo":"a"}`)
	inDollars = callTo("books", "record", `{"memo": "a", "amount": 45.99}`)
	mismatch  = session.Judgement{Verdict: session.Advise, Arguments: []byte(`{"amount":45.99,"memo":"a"}`), Findings: []session.Finding{
		{Kind: session.Mismatch, Field: "amount", Dimension: "amount_unit", From: "cents", To: "dollars", Mended: []byte("45.99")},
	}}
)

func TestWhatCameOfEachCall(t *testing.T) {
	const why = " a call to books__record: amount had cents, but the tool takes dollars. "
	holdThen := func(j session.Judgement, action Action, outcome proxy.Outcome, arguments ...string) func(*Log) {
		return func(l *Log) {
			l.Call(inCents, mismatch, Held)
			for _, text := range arguments {
				l.Call(callTo("books", "record", text), j, action)
				l.Ended(callTo("books", "record", text), outcome)
			}
		}
	}
	for want, play := range map[string]func(*Log){
		"held" + why + "The agent took the advice, and that call worked.":         holdThen(safe, Forwarded, worked, string(inDollars.Arguments)),
		"held" + why + "The agent took the advice, and that call failed.":         holdThen(safe, Forwarded, failed, `{"amount":1,"memo":"a"}`, `{"amount":45.99,"memo":"b"}`),
		"held" + why + "The agent sent another value, and that call worked.":      holdThen(safe, Forwarded, worked, `{"amount":46,"memo":"a"}`),
		"held" + strings.TrimRight(why, " "):                                      holdThen(safe, Forwarded, worked, `{"amount":7,"memo":"b"}`),
		"held" + why + "The agent sent it again unchanged, and that call failed.": holdThen(mismatch, Resent, failed, string(inCents.Arguments)),
		"mended" + why + "The call got no answer.": func(l *Log) {
			l.Call(inCents, mismatch, Mended)
			l.Ended(inDollars, proxy.Outcome{Error: []byte(`{}`), Lost: true})
		},
		"mended and retried a failed call to books__record: amount had cents, but the tool takes dollars. The call worked.": func(l *Log) {
			l.Call(inCents, safe, Forwarded)
			l.Reviewed(inCents, mismatch, Retried)
			l.Ended(inDollars, worked)
		},
		"explained an error from books__record.": func(l *Log) { l.Reviewed(inCents, session.Judgement{}, Explained) },
		"learned about books__record: amount takes dollars, so 1 record had been stored wrong.": func(l *Log) {
			l.Learned("books", "record", Lesson{"amount", "amount_unit", "dollars", 1})
		},
	} {
		path := filepath.Join(t.TempDir(), "log.jsonl")
		t.Setenv("CLAUDE_PROJECT_DIR", filepath.Dir(path))
		log := open(t, path)
		play(log)
		log.Close()
		entries, err := Recent(path, 5)
		require.NoError(t, err)
		require.Len(t, entries, 1, want)
		assert.Equal(t, want, entries[0].String())
		assert.Equal(t, filepath.Dir(path), entries[0].Project)
	}
}
