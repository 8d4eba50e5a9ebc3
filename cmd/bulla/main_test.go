package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// examine runs a command, and checks its exit status.
func examine(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&errs)
	require.Equal(t, status, execute(root), "%v: %s", args, errs.String())
	return out.String(), errs.String()
}

// inFolder makes a folder of files the working directory, and the home too.
func inFolder(t *testing.T, files map[string]string) {
	testenv.Home(t)
	for name, text := range files {
		testenv.Write(t, name, text)
	}
}

func TestBadUsageNamesItsCause(t *testing.T) {
	inFolder(t, map[string]string{"m/a.json": `{"tools": []}`})
	for args, want := range map[string]string{
		"help nope":                           `unknown command "nope"`,
		"completion bsh":                      `unknown command "bsh"`,
		"diagnose":                            "FILE is missing",
		"wrap My Configs/mcp.json":            "give one FILE, not 2",
		"audit m":                             "give --manifests m",
		"audit --manifests=":                  "it needs a folder",
		"audit --manifests m --save=":         "it needs a folder",
		"audit --manifests m --max-fee 4.5":   `--max-fee takes a whole number, not "4.5"`,
		"translate --dimension amount_unit 5": `"from", "to" not set`,
		"translate --from F --to C -40":       "as in -- -40",
	} {
		stdout, stderr := examine(t, 2, strings.Fields(args)...)
		assert.Empty(t, stdout, args)
		assert.Contains(t, stderr, want)
	}
}

func TestHelpAndCompletion(t *testing.T) {
	for args, want := range map[string]string{
		"help audit":      "--max-fee N",
		"completion":      "powershell",
		"completion fish": "complete -c bulla",
		"__complete translate --dimension amount_unit --to=": "dollars\ncents\n",
		"__complete translate --dimension=":                  "amount_unit\n",
	} {
		stdout, _ := examine(t, 0, strings.Fields(args)...)
		assert.Contains(t, stdout, want)
	}
}

func TestAuditNamesTheConfigsThatItPassesOver(t *testing.T) {
	const config = `{"mcpServers": {"a": {"command": "./gone"}}}`
	inFolder(t, map[string]string{".mcp.json": config, ".vscode/mcp.json": config})
	_, stderr := examine(t, 1, "audit")
	assert.Regexp(t, `there is also .*\.vscode`, stderr)
}

func TestDoctorSaysThatAllIsWellOnlyOfAllConfigs(t *testing.T) {
	const config = `{"mcpServers": {"bulla": {"command": "./bulla", "args": ["meta"]}}}`
	inFolder(t, map[string]string{"bulla": "", ".mcp.json": config, ".claude.json": config})
	require.NoError(t, os.Chmod("bulla", 0o700))
	stdout, _ := examine(t, 0, "doctor")
	assert.Equal(t, 1, strings.Count(stdout, "All is well."))

	testenv.Replace(t, ".mcp.json", "./bulla", "./gone/bulla")
	stdout, _ = examine(t, 1, "doctor")
	assert.NotContains(t, stdout, "All is well.")
}
