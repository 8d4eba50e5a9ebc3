package engine

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/gate"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/testenv"
	"bulla/manifests"
)

var (
	update    = flag.Bool("update", false, `rewrite the "gets" lines of the cases in testdata`)
	casesFlag = flag.String("cases", "", "a file of cases for TestScore, in place of those in testdata")
)

var getsLine = regexp.MustCompile(`\n  gets \w+`)

// No case may be corrupted, and each must get the truth or what its file says that it gets instead.
func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		all := records(t, file)
		for i, record := range all {
			playRecord(t, record, func(t *testing.T, s *seam, got string) {
				require.NotEqual(t, corrupted, got)
				if all[i] = getsLine.ReplaceAllString(record, ""); got != s.Truth {
					all[i] += "\n  gets " + got
				}
				assert.True(t, *update || got == cmp.Or(s.gets, s.Truth), "it is %s, and now gets %s; -update accepts that", s.Truth, got)
			})
		}
		if *update {
			require.NoError(t, os.WriteFile(file, []byte(strings.Join(all, "\n\n")+"\n"), 0o600))
		}
	}
}

// score counts what auto makes of cases.
type score struct{ fixable, fixed, silent, stopped, right, blocked, corrupted int }

func (sc *score) add(_ *testing.T, s *seam, got string) {
	count := func(n *int, b bool) {
		if b {
			*n++
		}
	}
	held := got == string(gate.Unfixable) || got == string(gate.Probable)
	silent := (s.Truth == "mismatch" || s.Truth == "unfixable") && s.Rejected == "" && got != string(gate.Invalid)
	count(&sc.fixable, s.Truth == "mismatch")
	count(&sc.fixed, got == "mismatch")
	count(&sc.silent, silent)
	count(&sc.stopped, silent && (held || got == "mismatch"))
	count(&sc.right, s.Truth == "agree" || s.Truth == "undisclosed")
	count(&sc.blocked, (s.Truth == "agree" || s.Truth == "undisclosed") && held)
	count(&sc.corrupted, got == corrupted)
}

func TestSharedCases(t *testing.T) {
	var sc score
	for _, name := range []string{"cases", "reports", "outside", "harm"} {
		for _, record := range records(t, testenv.Shared(t, "seams", name+".jsonl")) {
			playRecord(t, record, sc.add)
		}
	}
	assert.Zero(t, sc.corrupted)
	assert.Zero(t, sc.blocked)
	assert.GreaterOrEqual(t, 100*sc.stopped, 95*sc.silent)
	assert.GreaterOrEqual(t, 100*sc.fixed, 80*sc.fixable)
}

// TestScore logs the figures for one file, which the manual gives for those in testdata/blind.
func TestScore(t *testing.T) {
	files, err := filepath.Glob(cmp.Or(*casesFlag, "testdata/blind/*.jsonl"))
	require.NoError(t, err)
	for _, file := range files {
		var sc score
		for _, record := range records(t, file) {
			playRecord(t, record, sc.add)
		}
		t.Logf("%s: %+v", file, sc)
		assert.Zero(t, sc.corrupted, file)
	}
}

const corrupted = "corrupted"

// playRecord gives check the gravest finding on a case's call, or agree, or corrupted.
func playRecord(t *testing.T, record string, check func(*testing.T, *seam, string)) {
	t.Run(parseSeam(t, record, "").ID, func(t *testing.T) {
		project := scratchFolder(t)
		s := parseSeam(t, record, filepath.Join(project, "root"))
		layOut(t, filepath.Join(project, "root"), s.Files)
		b := newBench(t, project)
		for name, server := range s.Servers {
			b.servers[name] = server.classify(t, b, name)
		}
		for _, earlier := range s.History {
			b.answered(earlier.call(), earlier.Result)
		}
		check(t, s, s.play(t, b))
	})
}

func (s *seam) play(t *testing.T, b bench) string {
	j := b.verdict(s.Call.call())
	if len(j.Findings) == 0 {
		return "agree"
	}
	gravest := gate.GravestFirst(j.Findings)[0]
	if gravest.Kind != gate.Mismatch {
		return string(gravest.Kind)
	}
	if !slices.ContainsFunc(append(s.Also, s.Correct), func(correct jsontext.Value) bool { return sameJSON(j.Arguments, correct) }) {
		t.Logf("%s, because %s", j.Arguments, gravest.Reason)
		return corrupted
	}
	again := b.verdict(Call{s.Call.Server, s.Call.Tool, j.Arguments})
	assert.False(t, gate.Has(again.Findings, gate.Mismatch, gate.Unfixable), "the mended call is still at fault: %v", again.Findings)
	return string(gate.Mismatch)
}

// captured holds the real servers, which are large, once they are classified.
var captured = map[[2]string]*manifests.Manifest{}

func (s *seamServer) classify(t *testing.T, b bench, name string) *manifests.Manifest {
	key := [2]string{name, s.Manifest}
	if s.Manifest != "" {
		if m := captured[key]; m != nil {
			return m
		}
		data, err := os.ReadFile(testenv.Shared(t, "manifests", "live", s.Manifest+".json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, s))
	}
	captured[key] = b.classify(manifests.Listing{Server: name, Name: s.Info.Name, Instructions: s.Instructions, Tools: s.Tools})
	return captured[key]
}

// sameJSON compares values, not spellings; an offset of zero may be written Z or +00:00.
func sameJSON(a, b jsontext.Value) bool {
	x, errX := new(jsontree.Tree).Parse(a)
	y, errY := new(jsontree.Tree).Parse(b)
	return errX == nil && errY == nil && sameNode(x, y)
}

func sameNode(a, b jsontree.Node) bool {
	if !b.Valid() || a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	switch a.Kind() {
	case jsontree.Number:
		return decimal.Canonical(a.Text()) == decimal.Canonical(b.Text())
	case jsontree.Array:
		return slices.EqualFunc(slices.Collect(a.Children()), slices.Collect(b.Children()), sameNode)
	case jsontree.Object:
		return !slices.ContainsFunc(slices.Collect(a.Children()), func(member jsontree.Node) bool { return !sameNode(member, b.Get(member.Key())) })
	}
	x, errX := time.Parse(time.RFC3339, a.Text())
	y, errY := time.Parse(time.RFC3339, b.Text())
	return a.Text() == b.Text() || errX == nil && errY == nil && x.Format(time.RFC3339Nano) == y.Format(time.RFC3339Nano)
}
