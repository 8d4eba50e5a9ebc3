package telemetry

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"bulla/internal/output/spool"
	"bulla/proxy"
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
	events  zerolog.Logger
	queue   *spool.Writer
	project string
	calls   atomic.Uint64
	servers servers
	holds   holds
	awaited awaited
}

// Open starts a log at path. With its older half, path.1, it stays within maxBytes.
// Other processes may log to the same path. The first of a run of failures goes to warn.
func Open(path string, maxBytes int64, warn func(error)) *Log {
	f := file{path: path, limit: maxBytes / 2}
	q := spool.New(f, int(min(f.limit, 1<<20)), warn)
	return &Log{
		events:  zerolog.New(q).With().Int("v", formatVersion).Str("run", rand.Text()[:8]).Logger(),
		queue:   q,
		project: project(),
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

// Call logs a call and what was done with it, then its findings and conversions, if any. The call
// has the arguments as the agent sent them. The verdict is empty for a call that could not be
// judged. One that was Asked about has only a verdict.
func (l *Log) Call(call proxy.Call, j session.Judgement, action Action) {
	if l == nil {
		return
	}
	n := l.calls.Add(1)
	if action == Asked {
		l.verdict(n, call, j, action)
		return
	}
	line := l.about(eventCall, n, call).Str("verdict", string(j.Verdict)).Str("action", string(action))
	var response Response
	if action != Held {
		var held uint64
		if held, response = l.holds.answeredBy(call); response != "" {
			line.Uint64("follows", held).Str("response", string(response))
		}
	}
	line.Send()
	if len(j.Findings) > 0 {
		l.verdict(n, call, j, action)
	}
	switch {
	case action == Held:
		l.holds.add(n, call, j)
	case action == Mended:
		call.Arguments = j.Arguments
		l.awaited.add(n, call)
	case len(j.Findings) > 0 || response != "":
		l.awaited.add(n, call)
	}
}

// Reviewed logs that a call failed, and was Retried with j.Arguments or Explained. The call has the
// arguments as the server got them. The judgement may have no findings.
func (l *Log) Reviewed(call proxy.Call, j session.Judgement, action Action) {
	if l == nil {
		return
	}
	if n, ok := l.awaited.take(call); ok {
		l.answer(n, call, Failed)
	}
	n := l.calls.Add(1)
	l.verdict(n, call, j, action)
	if action == Retried {
		call.Arguments = j.Arguments
		l.awaited.add(n, call)
	}
}

// Ended takes what AfterCall is given, for every call. It logs the answer to one that was not safe,
// was retried or followed a hold.
func (l *Log) Ended(call proxy.Call, outcome proxy.Outcome) {
	if l == nil {
		return
	}
	if n, ok := l.awaited.take(call); ok {
		l.answer(n, call, AnswerOf(outcome))
	}
}

// Learned logs a lesson about an argument of a tool.
func (l *Log) Learned(server, tool string, lesson Lesson) {
	if l != nil {
		lesson.Field = l.servers.get(server).redact(lesson.Field)
		l.event(eventLesson).Str("project", l.project).Str("server", server).Str("tool", tool).Interface("lesson", lesson).Send()
	}
}

// Describe takes what BackendChanged is given. The log keeps only those keys of a path that the
// server's own definitions account for.
func (l *Log) Describe(b proxy.Backend) {
	if l != nil && b.State == proxy.Ready {
		l.servers.set(b)
	}
}

func (l *Log) verdict(n uint64, call proxy.Call, j session.Judgement, action Action) {
	findings := make([]Finding, min(len(j.Findings), maxFindings))
	for i := range findings {
		findings[i] = l.servers.redact(call.Server, j.Findings[i])
	}
	l.about(eventVerdict, n, call).Str("project", l.project).Str("verdict", string(j.Verdict)).Str("action", string(action)).
		Int("n_findings", len(j.Findings)).Interface("findings", findings).Send()
	for _, f := range findings {
		if action == Mended && f.Kind == session.Mismatch {
			l.about(eventConversion, n, call).Str("field", f.Field).Str("dimension", f.Dimension).
				Str("from", f.From).Str("to", f.To).Send()
		}
	}
}

func (l *Log) answer(n uint64, call proxy.Call, answer Answer) {
	l.about(eventAnswer, n, call).Str("answer", string(answer)).Send()
}

func (l *Log) about(name string, n uint64, call proxy.Call) *zerolog.Event {
	return l.event(name).Uint64("call", n).Str("server", call.Server).Str("tool", call.Tool)
}

func (l *Log) event(name string) *zerolog.Event {
	return l.events.Log().Time("time", time.Now().UTC()).Str("event", name)
}

// project returns the folder that the client works in. Clients that have none launch their
// servers in the root or the home folder.
func project() string {
	dir, _ := os.Getwd()
	dir = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir)
	if home, _ := os.UserHomeDir(); dir == home || dir == filepath.Dir(dir) {
		return ""
	}
	return dir
}
