package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// score counts what became of a set of cases.
type score struct {
	Silent    int `json:"silent"` // wrong calls that a server would have taken
	Stopped   int `json:"stopped"`
	Fixable   int `json:"fixable"`
	Fixed     int `json:"fixed"`
	Blocked   int `json:"blocked"`
	Corrupted int `json:"corrupted"`
	Errors    int `json:"errors"`
}

// scored has the shared scorer drive the built binary from outside, through the named sets of cases together.
func scored(t *testing.T, sets ...string) (s score) {
	scorer := testenv.Shared(t, "tools", "seams")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs Python")
	}
	var cases string
	for _, set := range sets {
		cases += readText(t, testenv.Shared(t, "seams", set+".jsonl")) + "\n"
	}
	out, _ := exec.Command("python3", scorer, testenv.Write(t, filepath.Join(t.TempDir(), "cases.jsonl"), cases), "--json", "--",
		testenv.Bulla(t), "proxy", "--mode", "auto", "--config", "{config}").Output() // it exits with 1 for any miss
	require.NoError(t, json.Unmarshal(out, &s), string(out))
	t.Logf("%+v", s)
	require.Positive(t, s.Fixable)
	assert.Zero(t, s.Errors, "errors")
	assert.Zero(t, s.Corrupted, "corrupted")
	return s
}

func TestSharedScorer(t *testing.T) {
	t.Run("conventions", func(t *testing.T) {
		s := scored(t, "cases", "reports", "outside", "harm")
		assert.Zero(t, s.Blocked, "blocked")
		assert.GreaterOrEqual(t, s.Stopped*100, s.Silent*95, "silent errors stopped")
		assert.GreaterOrEqual(t, s.Fixed*100, s.Fixable*80, "fixed")
	})
	t.Run("slips", func(t *testing.T) {
		s := scored(t, "slips")
		assert.Zero(t, s.Blocked, "blocked")
		assert.GreaterOrEqual(t, s.Fixed*100, s.Fixable*85, "fixed")
	})
	t.Run("readback", func(t *testing.T) {
		s := scored(t, "readback")
		assert.GreaterOrEqual(t, s.Fixed*12, s.Fixable*10, "fixed")
	})
}
