package session

import (
	"bufio"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/testenv"
	"bulla/manifests"
)

var casesFlag = flag.String("cases", "", "a further file of seam cases for TestSeams")

// seam is some earlier calls, a pending one, and what should become of it.
type seam struct {
	ID      string                `json:"id"`
	Servers map[string]seamServer `json:"servers"`
	Files   map[string]string     `json:"files"`
	History []seamCall            `json:"history"`
	Call    seamCall              `json:"call"`
	Truth   string                `json:"truth"`
	Correct jsontext.Value        `json:"correct"`
	Also    []jsontext.Value      `json:"also_correct"`
	// Missed says why bulla does not reach the truth. It must still do no harm.
	Missed string `json:"missed"`
}

type seamServer struct {
	Manifest string `json:"manifest"`
	Info     struct {
		Name string `json:"name"`
	} `json:"serverInfo"`
	Instructions string           `json:"instructions"`
	Tools        []jsontext.Value `json:"tools"`
}

type seamCall struct {
	Server    string         `json:"server"`
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Result    jsontext.Value `json:"result"`
}

func TestSeams(t *testing.T) {
	files, err := filepath.Glob("testdata/*.jsonl")
	require.NoError(t, err)
	if *casesFlag != "" {
		files = []string{*casesFlag}
	}
	for _, file := range files {
		playFile(t, file)
	}
}

func TestSharedSeams(t *testing.T) {
	for _, name := range []string{"cases", "reports", "outside"} {
		playFile(t, testenv.Shared(t, "seams", name+".jsonl"))
	}
}

func playFile(t *testing.T, path string) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		var s seam
		require.NoError(t, json.Unmarshal(lines.Bytes(), &s))
		t.Run(s.ID, func(t *testing.T) {
			root, err := filepath.EvalSymlinks(t.TempDir())
			require.NoError(t, err)
			s = seam{}
			require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(lines.Text(), "${ROOT}", root)), &s))
			layOut(t, root, s.Files)
			t.Chdir(filepath.Dir(root))
			s.play(t)
		})
	}
	require.NoError(t, lines.Err())
}

func layOut(t *testing.T, root string, files map[string]string) {
	for name, content := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// captured holds the real servers, which are large, once they are classified.
var captured = map[[2]string]*manifests.Manifest{}

func (s seamServer) classify(t *testing.T, name string) *manifests.Manifest {
	key := [2]string{name, s.Manifest}
	if s.Manifest != "" {
		if m := captured[key]; m != nil {
			return m
		}
		data, err := os.ReadFile(testenv.Shared(t, "manifests", "live", s.Manifest+".json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &s))
	}
	captured[key] = defaultPack(t).Classify(manifests.Listing{Server: name, Name: s.Info.Name, Instructions: s.Instructions, Tools: s.Tools}, nil)
	return captured[key]
}

func (s seam) play(t *testing.T) {
	live := New(defaultPack(t), nil)
	for name, server := range s.Servers {
		live.Set(server.classify(t, name))
	}
	judge := func(call seamCall, arguments []byte) Judgement {
		j, err := live.Judge(call.Server, call.Tool, arguments)
		require.NoError(t, err)
		return j
	}
	for _, step := range s.History {
		earlier := judge(step, step.Arguments)
		assert.NotContains(t, kinds(earlier), Unfixable, "an earlier call: %s", reasons(earlier))
		assert.NotContains(t, kinds(earlier), Mismatch, "an earlier call: %s", reasons(earlier))
		live.Record(step.Server, step.Tool, step.Arguments, step.Result)
	}
	j := judge(s.Call, s.Call.Arguments)
	got := outcome(j)
	if got == "mismatch" {
		right := false
		for _, correct := range append(s.Also, s.Correct) {
			right = right || sameJSON(j.Arguments, correct)
		}
		require.True(t, right, "CORRUPTED (is %s): %s\n%s", s.Truth, j.Arguments, reasons(j))
		again := judge(s.Call, j.Arguments)
		assert.NotContains(t, kinds(again), Mismatch, "mended twice: %s", reasons(again))
		assert.NotContains(t, kinds(again), Unfixable, "mended, then held: %s", reasons(again))
	}
	require.False(t, got == "unfixable" && (s.Truth == "agree" || s.Truth == "undisclosed"), "BLOCKED (is %s): %s", s.Truth, reasons(j))
	if s.Missed != "" {
		require.NotEqual(t, s.Truth, got, "it is listed as missed, but passes")
		return
	}
	require.True(t, s.Truth == got, "is %s, got %s: %s", s.Truth, got, reasons(j))
}

func outcome(j Judgement) string {
	for _, kind := range []Kind{Unfixable, Mismatch, Undisclosed} {
		for _, f := range j.Findings {
			if f.Kind == kind {
				return string(kind)
			}
		}
	}
	return "agree"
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
	case jsontree.Array, jsontree.Object:
		for child := range a.Children() {
			for other := range b.Children() {
				if child.Path() == other.Path() && !sameNode(child, other) || a.Kind() == jsontree.Object && !b.Get(child.Key()).Valid() {
					return false
				}
			}
		}
		return true
	}
	x, errX := time.Parse(time.RFC3339, a.Text())
	y, errY := time.Parse(time.RFC3339, b.Text())
	return a.Text() == b.Text() || errX == nil && errY == nil && x.Format(time.RFC3339Nano) == y.Format(time.RFC3339Nano)
}
