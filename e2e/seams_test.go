package e2e

import (
	"os/exec"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// The shared scorer drives the built binary from outside. The engine's tests play all its cases
// in one process; this plays the two small files that are not generated from a template.
func TestSharedScorer(t *testing.T) {
	scorer := testenv.Shared(t, "tools", "seams")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs Python")
	}
	for _, file := range []string{"reports.jsonl", "harm.jsonl"} {
		out, _ := exec.Command("python3", scorer, testenv.Shared(t, "seams", file), "--json", "--",
			testenv.Bulla(t), "proxy", "--mode", "auto", "--config", "{config}").Output() // it exits with 1 for any miss
		var score map[string]int
		require.NoError(t, json.Unmarshal(out, &score), string(out))
		assert.Zero(t, score["corrupted"], file)
		assert.Zero(t, score["blocked"], file)
		assert.GreaterOrEqual(t, score["stopped"]*100, score["silent"]*95, file)
	}
}
