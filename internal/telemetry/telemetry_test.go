package telemetry

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"bulla/manifests"
	"bulla/proxy"
	"bulla/session"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var safe = session.Judgement{Verdict: session.Safe}

func callTo(server, tool, arguments string) proxy.Call {
	return proxy.Call{Server: server, Tool: tool, Arguments: []byte(arguments)}
}

func open(t *testing.T, path string) *Log {
	return Open(path, DefaultMaxMB<<20, func(err error) { t.Error(err) })
}

func read(t *testing.T, path string) (events []Event, skipped int) {
	t.Helper()
	skipped, err := Read(path, func(e Event) { events = append(events, e) })
	require.NoError(t, err)
	return events, skipped
}

func TestMendedCallIsLoggedWithoutValues(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "log.jsonl")
	evidence := []manifests.Evidence{{Signal: "value", Detail: "SECRET"}}
	log := open(t, path)
	log.Start("1.0", "auto", false)
	log.Call(callTo("github", "push_files", `{"path":"/SECRET"}`), session.Judgement{
		Verdict:   session.Advise,
		Arguments: []byte(`{"path":"SECRET"}`),
		Findings: []session.Finding{{
			Kind: session.Mismatch, Field: "files[12].path", Dimension: "path_convention",
			From: "absolute", To: "repo_relative", Value: []byte(`"/SECRET"`), Mended: []byte(`"SECRET"`),
			Reason: "SECRET", Held: evidence, Wanted: evidence,
			Source: &session.Source{Server: "fs", Tool: "search", Field: "hits[3]", Call: 1},
		}},
	}, Mended)
	log.Close()

	events, _ := read(t, path)
	require.Len(t, events, 4)
	for i, name := range []string{eventStart, eventCall, eventVerdict, eventConversion} {
		assert.Equal(t, name, events[i].Event)
	}
	assert.Equal(t, []Finding{{
		Kind: session.Mismatch, Field: "files[].path", Dimension: "path_convention",
		From: "absolute", To: "repo_relative", Source: Source{Server: "fs", Tool: "search", Field: "hits[]"},
	}}, events[2].Findings)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.NotContains(t, string(text), "SECRET")
}

func TestTornLineCostsOnlyItselfAndTheLogBecomesPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(`{"v":1,"event":"start"}`+"\n"+`{"v":1,"eve`), 0o644))
	log := open(t, path)
	log.Call(callTo("a", "b", `{}`), safe, Forwarded)
	log.Close()

	events, skipped := read(t, path)
	assert.Len(t, events, 2)
	assert.Equal(t, 1, skipped)
	if runtime.GOOS != "windows" {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	}
}

func TestSharedLogLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.jsonl")
	var proxies sync.WaitGroup
	for range 4 {
		proxies.Go(func() {
			log := open(t, path)
			defer log.Close()
			for range 500 {
				log.Call(callTo("a", "b", `{}`), safe, Forwarded)
			}
		})
	}
	proxies.Wait()
	events, skipped := read(t, path)
	assert.Len(t, events, 2000)
	assert.Zero(t, skipped)
}

func TestRotationKeepsEachWritersNewestLinesWithinTheBound(t *testing.T) {
	f := file{path: filepath.Join(t.TempDir(), "log.jsonl"), limit: 2000}
	var writers sync.WaitGroup
	for _, server := range []string{"a", "b"} {
		writers.Go(func() {
			for i := range 300 {
				line := `{"v":1,"event":"call","server":"` + server + `","tool":"` + strconv.Itoa(i) + "\"}\n"
				_, err := f.Write([]byte(line))
				assert.NoError(t, err)
			}
		})
	}
	writers.Wait()

	for _, path := range []string{f.path, f.path + olderSuffix} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.LessOrEqual(t, info.Size(), f.limit)
	}
	events, skipped := read(t, f.path)
	assert.Zero(t, skipped)
	assert.Greater(t, len(events), 35)
	last := map[string]int{}
	for _, e := range events {
		i, _ := strconv.Atoi(e.Tool)
		if before, ok := last[e.Server]; ok {
			assert.Equal(t, before+1, i)
		}
		last[e.Server] = i
	}
	for _, i := range last {
		assert.Equal(t, 299, i)
	}
}

func TestFullDiskIsOneWarning(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	warnings := make(chan error, 10)
	log := Open("/dev/full", 1<<20, func(err error) { warnings <- err })
	log.Call(callTo("a", "b", `{}`), safe, Forwarded)
	assert.ErrorContains(t, <-warnings, "no space")
	log.Call(callTo("a", "b", `{}`), safe, Forwarded)
	log.Close()
	assert.Empty(t, warnings)
}

func TestRead(t *testing.T) {
	const event = `{"v":1,"event":"call","a_later_key":[]}`
	for name, c := range map[string]struct {
		text    string
		events  int
		failure string
	}{
		"saved on Windows": {text: "\ufeff" + event + "\r\n\r\n" + event, events: 2},
		"newer format":     {text: event + "\n" + `{"v":2,"time":7}`, failure: ":2: format version 2 needs a newer bulla"},
		"one endless line": {text: strings.Repeat("x", 2*maxLine), failure: "is not a bulla log"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "log.jsonl")
			require.NoError(t, os.WriteFile(path, []byte(c.text), 0o600))
			if c.failure != "" {
				_, err := Read(path, func(Event) {})
				assert.ErrorContains(t, err, c.failure)
				return
			}
			events, skipped := read(t, path)
			assert.Len(t, events, c.events)
			assert.Zero(t, skipped)
		})
	}
}
