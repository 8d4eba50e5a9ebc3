package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func render(t *testing.T, path string) (text, html string) {
	t.Helper()
	s, err := Read(path)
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
	_, err := Read(logOf(t, "{\n\"mcpServers\": {}\n}"))
	assert.ErrorContains(t, err, "is not a bulla log")
}
