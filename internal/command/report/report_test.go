package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}

func render(t *testing.T, path string) (text, html string) {
	t.Helper()
	s, err := Read(path, time.Time{}, 10)
	require.NoError(t, err)
	var a, b strings.Builder
	require.NoError(t, s.WriteText(&a))
	require.NoError(t, s.WriteHTML(&b))
	return a.String(), b.String()
}

func logOf(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// testdata/v1.jsonl must stay as it is: logs of the first format open in every later release.
func TestVersion1Log(t *testing.T) {
	text, html := render(t, "testdata/v1.jsonl")
	want, err := os.ReadFile("testdata/v1.txt")
	require.NoError(t, err)
	first, rest, _ := strings.Cut(text, "\n")
	assert.True(t, strings.HasPrefix(first, "8 calls in testdata/v1.jsonl, from 2026-03-0"), first)
	assert.Equal(t, string(want), rest)
	assert.Contains(t, html, `<dt>Mended</dt><dd>2</dd>`)
	assert.Contains(t, html, `<code>github__push_files</code><code>files[].path</code>`)
}

func TestNamesStayText(t *testing.T) {
	const name = `"<script>\u001b[2J\n\u202e"`
	text, html := render(t, logOf(t, strings.ReplaceAll(`{"v":1,"event":"verdict","server":N,"tool":N,"action":"resent",`+
		`"findings":[{"kind":"mismatch","field":N,"dimension":N,"from":N,"to":N,"source":{"server":N,"tool":N,"field":N}}]}`, "N", name)))
	assert.Contains(t, text, `<script>\x1b[2J\n\u202e`)
	assert.False(t, strings.ContainsAny(text+html, "\x1b\u202e"))
	assert.NotContains(t, html, "<script>")
}

func TestLogsWithoutFindings(t *testing.T) {
	text, _ := render(t, logOf(t, `{"v":1,"ev`))
	assert.Contains(t, text, "0 calls")
	text, _ = render(t, logOf(t, `{"v":1,"event":"call"}
		{"v":1,"event":"verdict","action":"asked","findings":[{"kind":"mismatch"}]}`))
	assert.Contains(t, text, "No value was found to be in the wrong convention.")
	_, err := Read(logOf(t, "{\n\"mcpServers\": {}\n}"), time.Time{}, 10)
	assert.ErrorContains(t, err, "is not a bulla log")
}

// heldAndResent is a hold on one field, and the same call sent again with an answer.
func heldAndResent(run, day, field, answer string) string {
	return strings.NewReplacer("HEAD", `"v":1,"run":"`+run+`","time":"2026-03-`+day+`T10:00:00Z","server":"s","tool":"t","project":"/work/shop"`,
		"FOUND", `"findings":[{"kind":"unfixable","field":"`+field+`"}]`, "ANSWER", answer).Replace(`
		{HEAD,"event":"call","call":1,"action":"held"}
		{HEAD,"event":"verdict","call":1,"action":"held",FOUND}
		{HEAD,"event":"call","call":2,"action":"resent","follows":1,"response":"sent_again"}
		{HEAD,"event":"verdict","call":2,"action":"resent",FOUND}
		{HEAD,"event":"answer","call":2,"answer":"ANSWER"}`)
}

func TestOnlyAResendThatWorkedSuggestsIgnoring(t *testing.T) {
	path := logOf(t, heldAndResent("A", "01", "from", "worked")+heldAndResent("B", "02", "to", "worked")+heldAndResent("C", "03", "to", "failed"))
	text, html := render(t, path)
	assert.Contains(t, text, "Held: 3 calls (3 came back unchanged; then 2 worked, 1 failed)")
	assert.Contains(t, text, "2026-03-03 10:00  held a call to s__t, in /work/shop")
	assert.Contains(t, html, "The agent sent it again unchanged, and that call failed.")
	assert.Contains(t, text, `"argument": "from", "ignore": true`)
	assert.NotContains(t, text, `"argument": "to"`)

	s, err := Read(path, time.Date(2026, 3, 3, 0, 0, 0, 0, time.UTC), 10)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, s.WriteJSON(&out))
	assert.Equal(t, 2, s.Calls)
	assert.Contains(t, out.String(), `"response": "sent_again"`)
	assert.Contains(t, out.String(), `"rules_to_ignore": []`)
}

func TestNoRuleIsSuggestedForAQuerysColumn(t *testing.T) {
	text, _ := render(t, logOf(t, `{"v":1,"event":"verdict","server":"books","tool":"record","action":"noted","findings":[{"kind":"undisclosed",`+
		`"field":"total","source":{"server":"db","tool":"query","field":"[].sum"},"rules":[{"server":"db","tool":"query","result":"[].sum"},`+
		`{"server":"books","tool":"record","argument":"total"}]}]}`))
	assert.Contains(t, text, `"argument": "total"`)
	assert.NotContains(t, text, `"result"`)
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"90m": "2026-03-20T10:30:00+01:00", "7d": "2026-03-13T12:00:00+01:00", "2w": "2026-03-06T12:00:00+01:00",
		"2026-03-04": "2026-03-04T00:00:00+01:00", "2026-03-04T05:06:07Z": "2026-03-04T05:06:07Z",
	} {
		got, err := ParseSince(text, now)
		require.NoError(t, err)
		assert.Equal(t, want, got.Format(time.RFC3339))
	}
	for _, text := range []string{"", "-1h", "7", "2026-13-01"} {
		_, err := ParseSince(text, now)
		assert.ErrorContains(t, err, "such as 12h", text)
	}
}
