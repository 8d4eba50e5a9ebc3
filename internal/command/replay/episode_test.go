package replay

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/proxy"
)

const shopEpisode = `{"id":"shop/1","source":"shop","servers":{"pay":{"manifest":"pay"},"books":{"manifest":"my books"}},"files":["a/b.txt"],"calls":[` +
	`{"server":"pay","tool":"get.charge","arguments":{},"result":{"content":` + charge + `},"label":"right"},` +
	`{"server":"books","tool":"record","arguments":{"amount":4599},"label":"right"},` +
	`{"server":"books","tool":"record","arguments":{"amount":4599},"result":{"content":[],"isError":true},"label":"failed",` +
	`"then":{"arguments":{"amount":45.990},"result":{"content":[]}}},` +
	`{"server":"books","tool":"absent","arguments":{"file":"${ROOT}/a/b.txt"},"label":"failed"}]}`

const (
	sheetTools = `[{"name":"read","inputSchema":{"type":"object","properties":{"filepath":{"type":"string"}},"required":["filepath"]}}]`
	rejection  = `[{"type":"text","text":"Invalid filepath: must be an absolute path"}]`
	// retryEpisode has a call that fails twice, where only the first was followed by one that worked.
	retryEpisode = `{"id":"sheets/1","source":"sheets","files":["a.xlsx","b.xlsx"],"servers":{"sheets":{"args":["${ROOT}"],"tools":` + sheetTools + `}},"calls":[` +
		`{"server":"sheets","tool":"read","arguments":{"filepath":"a.xlsx"},"label":"failed","result":{"isError":true,"content":` + rejection + `},` +
		`"then":{"arguments":{"filepath":"${ROOT}/a.xlsx"},"result":{"content":[]}}},` +
		`{"server":"sheets","tool":"read","arguments":{"filepath":"b.xlsx"},"label":"failed","result":{"isError":true,"content":` + rejection + `}}]}`
)

func TestARetryThatTheAgentMadeTooIsARecovery(t *testing.T) {
	opts := options(t)
	report := run(t, opts, testenv.Write(t, "episodes.jsonl", retryEpisode))
	assert.Equal(t, []int{1, 2}, []int{report.Total.Recovered, report.Total.Changed})

	testenv.Write(t, "manifests/sheets.json", sheetTools)
	file, err := filepath.Abs(testenv.Write(t, "shop/a.xlsx", ""))
	require.NoError(t, err)
	failure := strings.ReplaceAll(use(0, "a", "mcp__sheets__read", `{"filepath":"a.xlsx"}`)+answer(0, "a", rejection+`,"is_error":true`),
		`"/work/shop"`, fmt.Sprintf("%q", filepath.Dir(file)))
	assert.Equal(t, Counts{Calls: 1, Retried: 1, Changed: 1}, run(t, opts, testenv.Write(t, "one.jsonl", failure)).Total)
	success := use(1, "b", "mcp__sheets__read", fmt.Sprintf(`{"filepath":%q}`, file)) + answer(1, "b", booked)
	assert.Equal(t, Counts{Calls: 2, Recovered: 1, Changed: 1}, run(t, opts, testenv.Write(t, "one.jsonl", failure+success)).Total)
}

func TestEpisodesAreCountedByLabel(t *testing.T) {
	opts := options(t)
	opts.Manifests = ""
	report := run(t, opts, testenv.Write(t, "episodes.jsonl", shopEpisode+"\n{}\n"))
	want := map[Label]*Counts{Right: {Calls: 2, Mended: 1, Changed: 1}, Failed: {Calls: 2, Recovered: 1, Rejected: 1, Changed: 1}}
	assert.Equal(t, map[string]map[Label]*Counts{"shop": want, allSources: want}, report.Counts)
	assert.Equal(t, 1, report.Skipped.Lines)
	assert.JSONEq(t, `{"file":"${ROOT}/a/b.txt"}`, string(report.Examples[2].Sent))

	_, err := Run(t.Context(), []string{testenv.Write(t, "episodes.jsonl", strings.Replace(shopEpisode, `["a/b.txt"]`, `["../b"]`, 1))}, opts)
	assert.ErrorContains(t, err, "episode shop/1: its file ../b is outside ${ROOT}")
}

// retrying puts off each decision, and answers every failure with a retry.
type retrying struct {
	proxy.Hooks
	after []string
}

func (*retrying) BeforeCall(proxy.Call) proxy.Decision {
	return proxy.Decision{Later: func(context.Context, proxy.User) proxy.Decision { return proxy.Decision{Memo: "first"} }}
}

func (*retrying) Review(call proxy.Call, _ proxy.Outcome) proxy.Review {
	return proxy.Review{Retry: jsontext.Value(`{"of":` + string(call.Arguments) + `}`), Note: proxy.Note{Text: "saw " + string(call.Arguments)}}
}

func (r *retrying) AfterCall(call proxy.Call, outcome proxy.Outcome) {
	r.after = append(r.after, fmt.Sprint(string(call.Arguments), outcome.Memo))
}

func TestAFailureIsRetriedOnlyOnce(t *testing.T) {
	hooks := new(retrying)
	call := episodeCall{Tool: "t", exchange: exchange{jsontext.Value(`"{}"`), jsontext.Value(`{"isError":true}`)}}
	example := call.play(t.Context(), relay{hooks}, proxy.Backend{Tools: []proxy.Tool{{Name: "t"}}})
	assert.Equal(t, Retried, example.Action)
	assert.Equal(t, `saw {"of":{}}`, example.Said)
	assert.Equal(t, []string{`{"of":{}}first`}, hooks.after)
}

// The shared tool plays episodes through the real proxy over stdio, with a process for each server.
// That is slow, so it gets a sample: the first few of each file, and some that bulla acts on.
func TestAgreesWithTheRealProxy(t *testing.T) {
	tool, traces, bulla := testenv.Shared(t, "tools", "replay"), testenv.Shared(t, "traces"), testenv.Bulla(t)
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	opts := options(t)
	opts.Manifests = filepath.Join(traces, "manifests")
	sample := bytes.NewBufferString(retryEpisode + "\n")
	for _, name := range []string{"livemcpbench-sonnet", "tau-airline-gpt-4o"} {
		path := filepath.Join(traces, name+".jsonl.gz")
		acted, byAction := map[string]bool{}, map[Action]int{}
		for _, e := range run(t, opts, path).Examples {
			if byAction[e.Action]++; byAction[e.Action] <= 3 {
				acted[e.Episode] = true
			}
		}
		n := 0
		for line, err := range lines(path, io.Discard) {
			var e episode
			require.NoError(t, cmp.Or(err, json.Unmarshal(line, &e)))
			if n++; n <= 3 || acted[e.ID] {
				fmt.Fprintf(sample, "%s\n", line)
			}
		}
	}
	path := testenv.Write(t, "sample.jsonl", sample.String())
	printed, err := exec.Command(tool, path, "--manifests", opts.Manifests, "--json", "-v", "--", bulla, "proxy", "--mode", "auto", "--config", "{config}").Output()
	require.NoError(t, err, string(printed))

	var theirs, ours []string
	for line := range strings.Lines(strings.ReplaceAll(string(printed), `"rewritten"`, `"mended"`)) {
		var call struct {
			Episode string `json:"episode"`
			Index   int    `json:"index"`
			Action  Action `json:"action"`
			Changed bool   `json:"changed"`
		}
		if require.NoError(t, json.Unmarshal([]byte(line), &call)); call.Episode != "" {
			theirs = append(theirs, fmt.Sprint(call.Episode, "#", call.Index, call.Action, call.Changed))
		}
	}
	for _, e := range run(t, opts, path).Examples {
		ours = append(ours, fmt.Sprint(e.Episode, "#", *e.Index, e.Action, e.Forwarded != nil))
	}
	assert.NotEmpty(t, ours)
	assert.Equal(t, theirs, ours)
}
