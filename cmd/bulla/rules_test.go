package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRulesAreAddedListedAndRemoved(t *testing.T) {
	inFolder(t, map[string]string{
		"shop/.git/HEAD": "", "shop/bulla.yaml": "# ours\n", "shop/src/a.go": "",
		"shop/.mcp.json": `{"mcpServers": {}, "rules": [{"timezone": "UTC"}]}`,
	})
	t.Chdir("shop/src")
	examine(t, 0, strings.Fields("rules add --server books --argument amount --convention cents")...)
	examine(t, 0, strings.Fields("rules add --server books --argument amount --convention dollars")...)
	examine(t, 0, "rules", "add", "--project", `{"server": "till", "result": "ref\u001b", "ignore": true},`)
	text, _ := examine(t, 0, "rules")
	assert.Regexp(t, `(?s)^Your rules.*\n +1  books, argument amount, takes dollars \(at 3:5\)\nThis project's.*`+
		`2  till, result ref\\x1b, is not checked.*3  every server has its times in UTC`, text)

	for args, want := range map[string]string{
		"rules remove 1 3":                            "number 3 is in a config",
		"rules remove 4":                              "there is no number 4",
		"rules remove":                                "give either numbers",
		"rules remove --server none":                  "nothing matches",
		"rules add --argument a --convention numeric": "choose one with --dimension",
		"rules add --argument a --convention cent":    `no dimension has the convention "cent"`,
		"rules add {tol:x}":                           "a rule has no key",
		"rules review":                                "there is no log",
		"rules lst":                                   `unknown command "lst"`,
	} {
		_, stderr := examine(t, 2, strings.Fields(args)...)
		assert.Contains(t, stderr, want)
	}

	examine(t, 0, "rules", "remove", "--server", "till")
	examine(t, 0, "rules", "remove", "1")
	text, _ = examine(t, 0, "rules", "list", "--format", "json")
	assert.Equal(t, 1, strings.Count(text, `"number"`))
	kept, err := os.ReadFile("../bulla.yaml")
	require.NoError(t, err)
	assert.Equal(t, "# ours\nversion: 1\nrules:\n", string(kept))
}
