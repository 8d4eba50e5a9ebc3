package babel

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/method"
	"bulla/babel/internal/validate"
	"bulla/internal/testenv"
)

// TestMain lets the test binary stand in for the program when a pipeline starts its servers.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		os.Exit(Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	require.Zero(t, Main(t.Context(), args, &stdout, &stderr), &stderr)
	return stdout.String()
}

func results[T any](t *testing.T, args ...string) (results T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(succeed(t, append(args, "--format", "json")...)), &results))
	return results
}

func TestEachStructuralMethodWinsOnItsOwnTruth(t *testing.T) {
	r := results[*bench.Results](t, "run", "--split", "dev", "--limit", "6")
	require.Equal(t, 42, r.Instances)
	ours, theirs := r.Of("bulla"), r.Of("structural_sheaf")
	require.Greater(t, ours.Executed.Pooled.Spearman, max(0.8, theirs.Executed.Pooled.Spearman))
	require.Greater(t, theirs.Holonomy.Pooled.Spearman, max(0.8, ours.Holonomy.Pooled.Spearman))
	require.Greater(t, ours.Executed.Overall.B.P1, theirs.Executed.Overall.B.P1)
	require.Greater(t, ours.Executed.Overall.C.Reduction[4], max(0, theirs.Executed.Overall.C.Reduction[4]))
}

func TestExportedPredictionsScoreAsTheirMethodDoes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	succeed(t, "export", dir, "--limit", "3")
	got := results[*bench.Results](t, "score", filepath.Join(dir, "example.jsonl"), "--limit", "3").Methods[0]
	got.Method = "bulla"
	require.Equal(t, results[*bench.Results](t, "run", "--limit", "3").Of("bulla"), got)

	for name, holds := range map[string]string{"instances.jsonl": `"cycles":[{"tools":[`, "prompts.jsonl": "Independent cycles"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, 21, strings.Count(string(data), holds), name)
	}
}

func TestDefaultPlansHelpAtEveryBudget(t *testing.T) {
	for _, set := range []string{paperSet, uncancelledSet} {
		r := results[*bench.Results](t, "run", "--split", "dev", "--set", set, "--limit", "5")
		reduction := r.Of("bulla_untuned").Executed.Overall.C.Reduction
		require.GreaterOrEqual(t, slices.Min(reduction[:]), 0.0, set)
		require.Positive(t, reduction[1], set)
	}
}

func TestAnswersOfTheFirstReleaseStillScore(t *testing.T) {
	got := results[*bench.Results](t, "score", "testdata/answers-v1.jsonl", "--limit", "1").Methods[0]
	require.InDelta(t, 0.9910312089651149, got.Executed.Pooled.Spearman, 1e-9)
	require.InDelta(t, 0.22611191414146278, got.Holonomy.Overall.C.Reduction[4], 1e-9)
}

func TestTheManualsOwnInstanceRunsExportsAndScores(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "babel.md"))
	require.NoError(t, err)
	dir := t.TempDir()
	own := testenv.Write(t, filepath.Join(dir, "mine.json"), regexp.MustCompile("(?s)```json\n(\\{\"id\": \"shop\".*?)```").FindStringSubmatch(string(manual))[1])
	r := results[*bench.Results](t, "run", "--instances", own)
	require.Equal(t, judge.Low, r.Subtlety[0].Band)
	require.InDelta(t, 1, r.Of("bulla").Executed.Overall.C.Reduction[0], 1e-6)

	succeed(t, "export", dir, "--instances", own)
	require.Contains(t, succeed(t, "score", filepath.Join(dir, "example.jsonl"), "--instances", filepath.Join(dir, "instances.jsonl")), "100.0%")
}

func TestValidationHasThePapersSamples(t *testing.T) {
	sizes := map[string]int{}
	for _, s := range results[[]validate.Scope](t, "validate") {
		sizes[s.Name] = s.Fits[0].N
	}
	require.Subset(t, sizes, map[string]int{"phase 1, all": 112, "phase 1, random": 100, "phase 2, all": 120, "phase 2, 20 tools": 30})
}

func TestTuningFindsThatADatesFactorOverstatesItsHarm(t *testing.T) {
	path := filepath.Join(t.TempDir(), "weights.json")
	succeed(t, "tune", path, "--limit", "5")
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var tuning method.Tuning
	require.NoError(t, json.Unmarshal(data, &tuning))
	w := tuning.Methods[method.Tuned].Severity
	require.Less(t, 100*w[instance.Date], w[instance.Rate])
}

func TestCostTimesEveryMethod(t *testing.T) {
	costs := results[[]bench.Cost](t, "cost", "--count", "1")
	require.Equal(t, method.Tuned, costs[len(costs)-1].Method)
	require.Positive(t, costs[len(costs)-1].Milliseconds[2])
}

func TestBadUsageNamesItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"run --split train":            "the splits are dev, test and hidden",
		"run --format xml":             "the formats are text and json",
		"run --set twisted":            "the sets are paper and uncancelled",
		"run --instances x --limit 1":  "none of the others can be",
		"all x --only plots":           "--only is live or benchmark",
		"live invoice --variants curt": `no wording "curt"`,
		"llm export ablation x":        `"manifests" not set`,
		"llm ask x y --model m":        "--url must begin with",
		"score missing.jsonl":          "missing.jsonl",
		"live payroll":                 `unknown command "payroll"`,
		"live invoice --bulla ./none":  "--bulla",
		"live calendar --clusters AXB": "some of the letters ABCD",
		"serve parser A":               "parser and settlement take V to Z",
	} {
		var stdout, stderr strings.Builder
		require.Equal(t, 2, Main(t.Context(), strings.Fields(line), &stdout, &stderr), line)
		require.Contains(t, stderr.String(), want, line)
	}
}

// The compiler keeps methods from the truths, which lie under judge/internal. This covers the rest.
func TestWhatMayNotBeImported(t *testing.T) {
	for pkg, banned := range map[string][]string{
		"./cmd/bulla":                           {"bulla/babel", "gonum.org/"},
		"./babel/internal/method":               {"bulla/babel/internal/judge", "bulla/babel/internal/generate"},
		"./babel/internal/judge/internal/truth": {"bulla/convention", "bulla/rank"},
		"./babel/internal/live":                 {"bulla/convention", "bulla/rank"},
	} {
		list := exec.Command("go", "list", "-deps", pkg)
		list.Dir = testenv.Root()
		out, err := list.Output()
		require.NoError(t, err)
		for _, path := range banned {
			require.NotContains(t, string(out), path, pkg)
		}
	}
}
