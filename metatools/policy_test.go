package metatools

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/world"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/proxy"
)

func TestModes(t *testing.T) {
	calls := []proxy.Call{
		right, mismatch, unfixable, undisclosed,
		call("record", `{"amount":4599,"receipt_path":"/nowhere/in/a/clone.pdf"}`),
		call("accrue", `{"amount":4599,"due":"Wed, 04 Mar 2026 10:00:00 GMT"}`),
	}
	for _, c := range []struct {
		opts         Options
		first, again string
	}{
		{Options{Mode: Observe, Strict: true}, "forwarded forwarded forwarded forwarded forwarded forwarded", "forwarded forwarded forwarded forwarded forwarded forwarded"},
		{Options{Mode: Advise}, "forwarded held held noted held held", "forwarded forwarded forwarded forwarded forwarded forwarded"},
		{Options{Mode: Auto}, "forwarded mended held noted held mended", "forwarded mended forwarded forwarded forwarded mended"},
		{Options{Mode: Advise, Strict: true}, "forwarded held held held held held", "forwarded held held held held held"},
		{Options{Mode: Auto, Strict: true}, "forwarded mended held held held held", "forwarded mended held held held held"},
	} {
		var first, again []string
		for _, call := range calls {
			p := startShop(t, c.opts)
			// Asking must change nothing.
			ask[shouldProceedReply](t, p, "should_proceed", about(call))
			ask[bridgeReply](t, p, "bridge", about(call))
			first, again = append(first, fate(p.BeforeCall(call))), append(again, fate(p.BeforeCall(call)))
		}
		assert.Equal(t, c.first, strings.Join(first, " "), "%s, strict %t", c.opts.Mode, c.opts.Strict)
		assert.Equal(t, c.again, strings.Join(again, " "), "%s, strict %t, again", c.opts.Mode, c.opts.Strict)
	}
}

func TestMendingIsDisclosedBothWays(t *testing.T) {
	d := startShop(t, Options{Mode: Auto}).BeforeCall(mismatch)
	assert.Equal(t, `{"amount":45.99,"memo":"é"}`, string(d.Arguments))
	assert.Contains(t, d.Note.Text, "amount: 4599 → 45.99")
	told := decode[note](t, d.Note.JSON)
	require.Len(t, told.Findings, 1)
	assert.Equal(t, "45.99", string(told.Findings[0].Mended))
	assert.Equal(t, "get_charge", told.Findings[0].Source.Tool)
}

func TestHoldGivesTheRightArguments(t *testing.T) {
	result := decode[toolResult](t, startShop(t, Options{Mode: Advise}).BeforeCall(mismatch).Result)
	assert.True(t, result.IsError)
	assert.Nil(t, result.Structured)
	assert.Contains(t, result.Content[0].Text, `{"amount":45.99,"memo":"é"}`)
	assert.Contains(t, result.Content[0].Text, "send it again")
}

func TestOnlyTheSameCallIsAResend(t *testing.T) {
	p := startShop(t, Options{Mode: Advise})
	for _, c := range [][2]string{
		{`{"amount":4599,"memo":"é","serial":9007199254740993}`, "held"},
		{`{ "serial": 9007199254740993, "memo": "\u00e9", "amount": 4599 }`, "forwarded"},
		{`{"amount":4599,"memo":"é","serial":9007199254740992}`, "held"},
	} {
		assert.Equal(t, c[1], fate(p.BeforeCall(call("record", c[0]))), c[0])
	}
}

func TestALaterConversationStartsAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startShop(t, Options{Mode: Advise})
		for range 2 {
			assert.Equal(t, "noted", fate(p.BeforeCall(undisclosed)))
			assert.Equal(t, "held", fate(p.BeforeCall(mismatch)))
			time.Sleep(verdictLifetime)
			assert.Equal(t, "fee", ask[whyFeeReply](t, p, "why", `{}`).About)
			charge(p)
		}
	})
}

func TestNoteOnACancelledCallIsGivenAgain(t *testing.T) {
	p := startShop(t, Options{Mode: Auto})
	p.AfterCall(undisclosed, proxy.Outcome{Memo: p.BeforeCall(undisclosed).Memo})
	assert.Equal(t, "noted", fate(p.BeforeCall(undisclosed)))
}

func TestParallelCallsGetOneNote(t *testing.T) {
	p := startShop(t, Options{Mode: Auto})
	var notes atomic.Int32
	var calls sync.WaitGroup
	for range 16 {
		calls.Go(func() {
			if fate(p.BeforeCall(undisclosed)) == "noted" {
				notes.Add(1)
			}
			p.CallLocal("bulla__why", nil)
			p.RootsListed("pay", nil)
		})
	}
	calls.Wait()
	assert.EqualValues(t, 1, notes.Load())
}

func TestPanicIsLoggedAndSurvived(t *testing.T) {
	for strict, want := range map[bool]string{false: "noted", true: "held"} {
		var log strings.Builder
		p := startShop(t, Options{Mode: Auto, Strict: strict, Log: zerolog.New(&log)})
		p.composition = nil // so that every use of it panics
		assert.Equal(t, want, fate(p.BeforeCall(mismatch)))
		assert.Contains(t, log.String(), "a fault while judging a call")
		assert.Contains(t, ask[errorReply](t, p, "fee", `{}`).Error, "a fault in bulla")
		assert.NotPanics(t, func() {
			charge(p)
			p.BackendChanged(ready(t, "pay", shop["pay"]))
			p.RootsListed("pay", nil)
			p.PromptText()
		})
	}
}

func TestACallPastTheLimitsIsNeverTakenForSafe(t *testing.T) {
	huge := call("record", `{"lines":[`+strings.Repeat("{},", 50_000)+`{}]}`)
	for want, opts := range map[string]Options{"forwarded": {Mode: Observe}, "noted": {Mode: Auto}, "held": {Mode: Auto, Strict: true}} {
		p := startShop(t, opts)
		p.BeforeCall(right)
		d := decided(p.BeforeCall(huge))
		assert.Equal(t, want, fate(d))
		assert.Equal(t, want != "forwarded", strings.Contains(string(d.Note.JSON)+string(d.Result), "50000 values"), want)
		why := ask[whyVerdictReply](t, p, "why", `{}`)
		assert.Empty(t, why.Verdict)
		assert.Contains(t, why.Unchecked, "50000 values")
		assert.Contains(t, ask[errorReply](t, p, "should_proceed", about(huge)).Error, "50000 values")
	}
}

func TestTelemetryTellsAskingFromCalling(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.jsonl")
	log := telemetry.Open(path, 1<<20, func(err error) { t.Error(err) })
	p := startShop(t, Options{Mode: Auto, Telemetry: log})
	ask[shouldProceedReply](t, p, "should_proceed", about(mismatch))
	p.BeforeCall(mismatch)
	p.BeforeCall(right)
	log.Close()

	var events []string
	_, err := telemetry.Read(path, func(e telemetry.Event) { events = append(events, e.Event+":"+string(e.Action)) })
	require.NoError(t, err)
	assert.Equal(t, []string{"ask:", "verdict:asked", "call:mended", "verdict:mended", "conversion:", "call:forwarded"}, events)
}

func TestSafeCallAllocatesNoMoreThanItsJudgement(t *testing.T) {
	p := startShop(t, Options{Mode: Auto})
	c := call("record", `{}`)
	judging := testing.AllocsPerRun(1000, func() { _, _ = p.engine.Glance(asJudged(c)) })
	assert.LessOrEqual(t, testing.AllocsPerRun(1000, func() { p.BeforeCall(c) }), judging)
}

func BenchmarkSafeCall(b *testing.B) {
	p := startShop(b, Options{Mode: Auto})
	outcome := proxy.Outcome{Result: jsontext.Value(`{"content":[{"type":"text","text":"ok"}]}`)}
	b.Run("engine", func(b *testing.B) {
		for b.Loop() {
			_, _ = p.engine.Glance(asJudged(right))
			p.engine.Record(asJudged(right), outcome.Result)
		}
	})
	b.Run("policy", func(b *testing.B) {
		for b.Loop() {
			p.BeforeCall(right)
			p.AfterCall(right, outcome)
		}
	})
}

func TestUnmatchedRulesAreToldOnceAllHaveListed(t *testing.T) {
	var unmatched []int
	p := start(t, Options{Unmatched: func(i int) { unmatched = append(unmatched, i) }, Rules: []manifests.Rule{
		{Server: "books", Argument: "memo", Ignore: true},
		{Server: "late", Argument: "memo", Ignore: true},
		{Server: "boks", Argument: "memo", Ignore: true},
	}}, map[string][]string{"books": shop["books"], "late": nil})
	assert.Empty(t, unmatched)
	p.BackendChanged(proxy.Backend{Server: proxy.Server{Name: "late"}, State: proxy.Failed, Err: errors.New("gone")})
	p.BackendChanged(ready(t, "books", shop["books"]))
	assert.Equal(t, []int{2}, unmatched)
}

func TestFolders(t *testing.T) {
	home := t.TempDir()
	in := func(name string) string { return filepath.Join(home, name) }
	assert.Equal(t, []string{in("a/server.js"), in("a"), in("a/b c"), home, in("a")},
		argumentPaths(proxy.Server{Dir: "a", Args: []string{"-y", "", "server.js", ".", "--root=b c", home, "~/a"}}, &world.World{Home: home, Dir: home}))
	assert.Equal(t, []string{in("a/b c")},
		rootPaths([]string{"https://example.invalid" + home, "file://elsewhere" + home, "file:", "%", fmt.Sprintf("file://%s/a/b%%20c", home)}))
}

func TestServersComeAndGo(t *testing.T) {
	p := New(Options{Pack: func() *manifests.Pack {
		pack, _ := manifests.Load()
		return pack
	}})
	added := proxy.Backend{Server: proxy.Server{Name: "added"}, State: proxy.Starting}
	p.BackendChanged(added)
	assert.Equal(t, []missing{{Server: "added", State: proxy.Starting}}, p.backends.missing())
	added.State = proxy.Ready
	p.BackendChanged(added)
	assert.Contains(t, p.PromptText(), "added")
	added.State = proxy.Removed
	p.BackendChanged(added)
	assert.NotContains(t, p.PromptText(), "added")
	assert.Empty(t, p.backends.all())
}
