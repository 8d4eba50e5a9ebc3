// Package report tells from a telemetry log what bulla did, seam by seam.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/session"
)

// outcome is what became of one finding.
type outcome int

const (
	mended outcome = iota
	held
	resent
	letThrough
	undisclosed
	outcomes
)

// seam is an argument, and the way in which it was wrong or in doubt.
type seam struct {
	Server, Tool, Field string
	Source              telemetry.Source
	Dimension, From, To string
	Kind                session.Kind
}

// Summary is a log, added up.
type Summary struct {
	path        string
	skipped     int
	first, last time.Time
	calls       int
	callsWith   [outcomes]int
	seams       [outcomes]map[seam]int
	settling    map[manifests.Rule]bool // would disclose a convention
	silencing   map[manifests.Rule]bool // would stop a hold that the agent overruled
}

// Read adds up the log at path.
func Read(path string) (*Summary, error) {
	s := &Summary{path: path, settling: map[manifests.Rule]bool{}, silencing: map[manifests.Rule]bool{}}
	for o := range s.seams {
		s.seams[o] = map[seam]int{}
	}
	var err error
	if s.skipped, err = telemetry.Read(path, s.add); err != nil {
		return nil, err
	}
	// One bad line may be a torn one.
	if s.first.IsZero() && s.skipped > 1 {
		return nil, fmt.Errorf("%s is not a bulla log: none of its %d lines is an event", path, s.skipped)
	}
	return s, nil
}

func (s *Summary) add(e telemetry.Event) {
	if s.first.IsZero() || e.Time.Before(s.first) {
		s.first = e.Time
	}
	if e.Time.After(s.last) {
		s.last = e.Time
	}
	switch {
	case e.Event == telemetry.EventCall:
		s.calls++
	case e.Event == telemetry.EventVerdict && e.Action != telemetry.Asked:
		s.addVerdict(e)
	}
}

// addVerdict counts a call once on each seam, however many array items were on it.
func (s *Summary) addVerdict(e telemetry.Event) {
	seen := map[seam]bool{}
	var counted [outcomes]bool
	for _, f := range e.Findings {
		at, o := seam{e.Server, e.Tool, f.Field, f.Source, f.Dimension, f.From, f.To, f.Kind}, outcomeOf(f, e)
		if !seen[at] {
			s.seams[o][at]++
		}
		if !counted[o] {
			s.callsWith[o]++
		}
		seen[at], counted[o] = true, true
		for _, rule := range f.Rules {
			s.settling[rule] = true
		}
		if o == resent && telemetry.NamesField(f.Field) {
			s.silencing[manifests.Rule{Server: e.Server, Tool: e.Tool, Argument: f.Field, Ignore: true}] = true
		}
	}
}

func outcomeOf(f telemetry.Finding, e telemetry.Event) outcome {
	wrong := func(f telemetry.Finding) bool { return f.Kind != session.Undisclosed }
	switch {
	// An undisclosed value is the cause of a hold only under --strict, when nothing is wrong beside it.
	case e.Action == telemetry.Held && (wrong(f) || !slices.ContainsFunc(e.Findings, wrong)):
		return held
	case !wrong(f):
		return undisclosed
	case e.Action == telemetry.Mended:
		return mended
	case e.Action == telemetry.Resent:
		return resent
	}
	return letThrough
}

// busiestFirst orders seams by their calls, and equal ones by name.
func busiestFirst(calls map[seam]int) []seam {
	return slices.SortedFunc(maps.Keys(calls), func(a, b seam) int {
		if calls[a] != calls[b] {
			return calls[b] - calls[a]
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
}
