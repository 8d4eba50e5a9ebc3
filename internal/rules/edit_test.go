package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/manifests"
)

var inCents = manifests.Rule{Server: "books", Argument: "lines[].total", Dimension: "amount_unit", Convention: "cents"}

const (
	centsLine = `{server: books, argument: 'lines[].total', dimension: amount_unit, convention: cents}`
	zoneLine  = `{timezone: Europe/Paris}`
)

func textOf(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestAddLeavesTheOtherLinesAlone(t *testing.T) {
	for before, after := range map[string]string{
		"":                "version: 1\nrules:\n  - NEW\n",
		"# mine":          "# mine\nversion: 1\nrules:\n  - NEW\n",
		"version: 1":      "version: 1\nrules:\n  - NEW\n",
		"rules: # none\n": "rules: # none\n  - NEW\n",
		"\ufeff# top\r\n\r\nrules:\r\n- ZONE  # why\r\n\r\n# end\r\n":                       "\ufeff# top\r\n\r\nrules:\r\n- ZONE  # why\r\n- NEW\r\n\r\n# end\r\n",
		"rules:\n    - server: x\n      timezone: UTC\n\nversion: 1\n":                      "rules:\n    - server: x\n      timezone: UTC\n    - NEW\n\nversion: 1\n",
		"rules:\n  - " + strings.Replace(centsLine, "cents", "dollars", 1) + "\n  - ZONE\n": "rules:\n  - ZONE\n  - NEW\n",
	} {
		fill := strings.NewReplacer("NEW", centsLine, "ZONE", zoneLine).Replace
		path := testenv.Write(t, filepath.Join(t.TempDir(), FileName), fill(before))
		require.NoError(t, Add(path, inCents))
		assert.Equal(t, fill(after), textOf(t, path))
	}
}

func TestOtherLayoutsKeepTheirRulesAndComments(t *testing.T) {
	for _, text := range []string{
		"# mine\nrules: []\n",
		"# mine\n\"rules\": [\n  {\"timezone\": \"UTC\"}\n]\n",
		"# mine\nversion: 1\nrules: [{timezone: UTC}, {server: a, timezone: UTC}]\n",
		"# mine\nrules:\n  - {\n      timezone: UTC\n    }\n",
	} {
		path := testenv.Write(t, filepath.Join(t.TempDir(), FileName), text)
		before, err := Read(path)
		require.NoError(t, err)
		require.NoError(t, Add(path, inCents), text)
		removed, err := Remove(path, func(manifests.Rule) bool { return true })
		require.NoError(t, err)
		assert.Equal(t, append(Bare(before), inCents), removed)
		assert.Contains(t, textOf(t, path), "# mine\n")
	}
}

func TestBrokenFileIsNotEdited(t *testing.T) {
	for text, cause := range map[string]string{
		"rules:\n  - {tol: x}\n":       `:2:6: a rule has no key "tol"`,
		"rule: []\n":                   `the key "rule" is unknown`,
		"version: 2\n":                 "needs an upgrade",
		strings.Repeat("#", maxFile+1): "larger than the limit",
	} {
		path := testenv.Write(t, filepath.Join(t.TempDir(), FileName), text)
		assert.ErrorContains(t, Add(path, inCents), cause)
		assert.Equal(t, text, textOf(t, path))
	}
}

func TestEditsAtTheSameTimeLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", FileName)
	var editors sync.WaitGroup
	for i := range 20 {
		editors.Go(func() {
			assert.NoError(t, Add(path, manifests.Rule{Server: fmt.Sprint("s: #", i, "\n"), Argument: "*", Ignore: true}))
		})
	}
	editors.Wait()
	rules, err := Read(path)
	require.NoError(t, err)
	assert.Len(t, rules, 20)
}
