package telemetry

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"bulla/internal/output/spool"
	"bulla/session"
)

// DefaultMaxMB bounds a log and its older half together, unless the user says otherwise.
const DefaultMaxMB = 16

// maxFindings bounds the line of a call that has a finding in each of many array items.
const maxFindings = 100

// DefaultPath is where wrapped clients log, and what `bulla report` reads.
func DefaultPath() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "bulla", "telemetry.jsonl"), err
}

// Log writes events in the background, so that no call waits for the disk or fails with it.
// It is safe for concurrent use. A nil Log discards everything.
type Log struct {
	events zerolog.Logger
	queue  *spool.Writer
	calls  atomic.Uint64
}

// Open starts a log at path. With its older half, path.1, it stays within maxBytes.
// Other processes may log to the same path. The first of a run of failures goes to warn.
func Open(path string, maxBytes int64, warn func(error)) *Log {
	f := file{path: path, limit: maxBytes / 2}
	q := spool.New(f, int(min(f.limit, 1<<20)), warn)
	return &Log{
		events: zerolog.New(q).With().Int("v", formatVersion).Str("run", rand.Text()[:8]).Logger(),
		queue:  q,
	}
}

// Close writes what is still queued.
func (l *Log) Close() {
	if l != nil {
		l.queue.Close()
	}
}

// Start logs how the proxy was started.
func (l *Log) Start(version, mode string, strict bool) {
	if l != nil {
		l.event(eventStart).Str("version", version).Str("mode", mode).Bool("strict", strict).Send()
	}
}

// Ask logs a call to a meta-tool.
func (l *Log) Ask(tool string) {
	if l != nil {
		l.event(eventAsk).Str("tool", tool).Send()
	}
}

// Call logs a call and what was done with it, then its findings and conversions, if any.
// The verdict is empty for a call that could not be judged. One that was Asked about has only a verdict.
func (l *Log) Call(server, tool string, j session.Judgement, action Action) {
	if l == nil {
		return
	}
	n := l.calls.Add(1)
	about := func(event string) *zerolog.Event {
		return l.event(event).Uint64("call", n).Str("server", server).Str("tool", tool)
	}
	if action != Asked {
		about(EventCall).Str("verdict", string(j.Verdict)).Str("action", string(action)).Send()
		if len(j.Findings) == 0 {
			return
		}
	}
	findings := make([]Finding, min(len(j.Findings), maxFindings))
	for i := range findings {
		findings[i] = Redact(j.Findings[i])
	}
	about(EventVerdict).Str("verdict", string(j.Verdict)).Str("action", string(action)).
		Int("n_findings", len(j.Findings)).Interface("findings", findings).Send()
	for _, f := range findings {
		if action == Mended && f.Kind == session.Mismatch {
			about(eventConversion).Str("field", f.Field).Str("dimension", f.Dimension).
				Str("from", f.From).Str("to", f.To).Send()
		}
	}
}

func (l *Log) event(name string) *zerolog.Event {
	return l.events.Log().Time("time", time.Now().UTC()).Str("event", name)
}
