package babel

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/babel/internal/llm/score"
	"bulla/babel/internal/llm/trial"
	"bulla/internal/testenv"
)

// study is an exported experiment, and a stand-in for a model on a loopback port.
type study struct {
	trials, answers, url string
	all                  []trial.Trial
	asked                atomic.Int64
}

// newStudy has reply answer each trial. It gets the number of the request, and returns a text or a status.
func newStudy(t *testing.T, reply func(n int64, tr trial.Trial) (string, int), export ...string) *study {
	t.Setenv(keyVariable, "dummy-key")
	dir := t.TempDir()
	s := &study{trials: filepath.Join(dir, "trials.jsonl"), answers: filepath.Join(dir, "answers.jsonl")}
	succeed(t, append([]string{"llm", "export", export[0], s.trials}, export[1:]...)...)
	var err error
	s.all, err = load(s.trials, trial.Read)
	require.NoError(t, err)
	byPrompt := map[string]trial.Trial{}
	for _, tr := range s.all {
		byPrompt[tr.System+tr.Prompt] = tr
	}
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model       string
			Temperature *float64
			Messages    [2]struct{ Role, Content string }
		}
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		assert.NoError(t, decoder.Decode(&request))
		assert.Equal(t, []any{"/v1/chat/completions", "Bearer dummy-key", "mock", new(0.0)}, []any{r.URL.Path, r.Header.Get("Authorization"), request.Model, request.Temperature})
		text, status := reply(s.asked.Add(1), byPrompt[request.Messages[0].Content+request.Messages[1].Content])
		quoted, _ := json.Marshal(text)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"choices": [{"index": 0, "message": {"role": "assistant", "content": %s}}]}`, quoted)
	}))
	t.Cleanup(mock.Close)
	s.url = mock.URL + "/v1/"
	return s
}

func (s *study) ask(t *testing.T, more ...string) (status int, said string) {
	var out strings.Builder
	status = Main(t.Context(), append([]string{"llm", "ask", s.trials, s.answers, "--url", s.url, "--model", "mock"}, more...), &out, &out)
	return status, out.String()
}

func (s *study) finish(t *testing.T) score.Results {
	status, said := s.ask(t)
	require.Zero(t, status, said)
	require.Contains(t, succeed(t, "llm", "score", s.trials, s.answers), ": mock")
	return results[score.Results](t, "llm", "score", s.trials, s.answers)
}

func listing(names ...string) (string, int) {
	list, _ := json.Marshal(append([]string{}, names...))
	return "Let me see.\n```json\n{\"fields\": " + string(list) + "}\n```", http.StatusOK
}

func TestSeverityIsScoredWithNoLineFitted(t *testing.T) {
	r := newStudy(t, func(_ int64, tr trial.Trial) (string, int) {
		return map[string]string{
			"plain":  fmt.Sprint(0.7 + tr.Key.Holonomy/10),
			"guided": "It depends.",
			"oracle": fmt.Sprint("H is near I.\n**SEVERITY:** ", tr.Key.Holonomy),
		}[tr.Condition], http.StatusOK
	}, "severity", "--limit", "2").finish(t)
	plain, guided, oracle := r.Severity[0], r.Severity[1], r.Severity[2]
	require.Equal(t, score.Count{Condition: "guided", Trials: 10, Answered: 10, Unreadable: 10}, guided.Count)
	require.Nil(t, guided.R2)
	require.Less(t, *plain.R2, -10.0, "the right order on the wrong scale")
	require.InDeltaSlice(t, []float64{1, 1, 1}, []float64{plain.Spearman, oracle.Spearman, *oracle.R2}, 1e-9)
	require.Len(t, oracle.Families, 5)
}

func TestEcologyTellsReasoningFromGuessingByName(t *testing.T) {
	r := newStudy(t, func(_ int64, tr trial.Trial) (string, int) {
		if tr.Condition == "flat" {
			return listing("Timestamp")
		}
		return listing(tr.Key.Fields...)
	}, "ecology").finish(t)
	structured, flat := r.Fields[0], r.Fields[2]
	require.Equal(t, []score.Rate{{Hits: 24, Of: 24}, {Hits: 6, Of: 6}}, []score.Rate{structured.Exact, structured.Recall})
	require.Equal(t, []score.Rate{{Hits: 3, Of: 24}, {Hits: 3, Of: 24}, {Hits: 3, Of: 6}}, []score.Rate{flat.Exact, flat.Precision, flat.Recall})
	require.Equal(t, map[string]int{"timestamp": 21}, flat.FalsePositives)
}

// someServers writes the manifests of a filesystem, a tracker whose lists have a direction, and two others.
func someServers(t *testing.T) string {
	dir := t.TempDir()
	for name, field := range map[string]string{"filesystem": "path", "tracker": "direction", "notes": "text", "chat": "message"} {
		schema := fmt.Sprintf(`"inputSchema": {"properties": {%q: {"type": "string"}}}`, field)
		testenv.Write(t, filepath.Join(dir, name+".json"), fmt.Sprintf(`{"tools": [{"name": "first", %s}, {"name": "second", %s}]}`, schema, schema))
	}
	return dir
}

func TestAModelThatKnowsOnlyTheWordPath(t *testing.T) {
	run := func(experiment string) score.Results {
		return newStudy(t, func(_ int64, tr trial.Trial) (string, int) {
			if strings.Contains(tr.Prompt, `"path"`) && strings.Contains(tr.Prompt, "Server ") {
				return listing("some_tool.path")
			}
			return listing()
		}, experiment, "--manifests", someServers(t)).finish(t)
	}
	v := run("vocabulary").Vocabulary
	require.Equal(t, []score.Rate{{Hits: 3, Of: 3}, {Of: 3}}, []score.Rate{v.Path, v.Other})
	require.InDelta(t, 0.1, v.P, 1e-9)

	found := map[string]int{}
	for _, f := range run("ablation").Fields {
		found[f.Condition] = f.Target.Hits
	}
	require.Equal(t, map[string]int{"full": 3, "anonymous": 3, "no_grouping": 0, "neutral_task": 3}, found)

	require.Equal(t, []score.Shift{
		{From: "baseline", To: "swap", Pairs: 3, Gained: 3, P: 0.25},
		{From: "baseline", To: "mask", Pairs: 3, P: 1},
		{From: "flat_baseline", To: "flat_swap", Pairs: 3, P: 1},
	}, roughly(run("lexical").Shifts))
}

func roughly(shifts []score.Shift) []score.Shift {
	for i := range shifts {
		shifts[i].P = float64(float32(shifts[i].P))
	}
	return shifts
}

func TestThePublishedManifestsGiveThePapersSamples(t *testing.T) {
	for experiment, c := range map[string][2]string{"ecology": {"ecology", "72"}, "ablation": {"paper", "48"}, "vocabulary": {"paper", "60"}, "lexical": {"paper", "60"}} {
		said := succeed(t, "llm", "export", experiment, filepath.Join(t.TempDir(), "t.jsonl"), "--manifests", testenv.Shared(t, "manifests", c[0]))
		require.Equal(t, c[1]+" trials\n", said, experiment)
	}
}

func TestAskingResumesAfterAStop(t *testing.T) {
	s := newStudy(t, func(n int64, _ trial.Trial) (string, int) {
		switch n {
		case 2:
			return "busy", http.StatusTooManyRequests
		case 4:
			return "too long", http.StatusBadRequest
		case 8:
			return "no credit for dummy-key", http.StatusPaymentRequired
		}
		return listing()
	}, "ecology")
	status, said := s.ask(t, "--parallel", "1")
	require.Equal(t, 1, status)
	require.Contains(t, said, "status 402")
	require.Contains(t, said, "5 of 72 trials are answered")
	require.NotContains(t, said, "dummy-key")
	require.Equal(t, 2, results[score.Results](t, "llm", "score", s.trials, s.answers).Fields[0].Answered)

	saved, err := os.ReadFile(s.answers)
	require.NoError(t, err)
	testenv.Write(t, s.answers, string(saved[:len(saved)-20])) // as if it were killed while it wrote
	require.Equal(t, 24, s.finish(t).Fields[0].Answered)
	require.EqualValues(t, 8+72-4, s.asked.Load())

	s.finish(t)
	require.EqualValues(t, 8+72-4, s.asked.Load(), "nothing is left to ask")
}

func TestAskingLeavesAFileThatIsNotItsOwnAlone(t *testing.T) {
	s := newStudy(t, func(int64, trial.Trial) (string, int) { return listing() }, "ecology")
	id := s.all[0].ID
	for want, text := range map[string]string{
		`the answers of "other"`:    fmt.Sprintf(`{"id": %q, "model": "other", "text": ""}`, id),
		`answers another prompt`:    fmt.Sprintf(`{"id": %q, "model": "mock", "text": "", "digest": "00"}`, id),
		`a second answer`:           strings.Repeat(fmt.Sprintf(`{"id": %q, "model": "mock", "text": ""}`, id), 2),
		`no trial has the id "x"`:   `{"id": "x", "model": "mock", "text": ""}`,
		`an answer needs`:           `{"id": "x", "prompt": "Why?"}`,
		`version 2 is newer`:        `{"version": 2}`,
		`line 1: each entry must b`: "my notes",
	} {
		testenv.Write(t, s.answers, text)
		status, said := s.ask(t)
		require.Equal(t, 2, status, want)
		require.Contains(t, said, want)
		kept, err := os.ReadFile(s.answers)
		require.NoError(t, err)
		require.Equal(t, text, string(kept))
	}
	require.Zero(t, s.asked.Load())
}
