package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// A start shows as the failure to find the program of the project's entry.
func TestOnlyServersThatTheClientWouldStartAreStarted(t *testing.T) {
	const (
		started    = "projects-program"
		unapproved = "not started, as you have not approved it"
		untrusted  = "not started, as you have not trusted its project"
		override   = `"mcpServers": {"pay": {"command": "bulla", "args": ["run", "--name", "pay", "--from", "SHOP/.mcp.json"]}}`
		approval   = `"enabledMcpjsonServers": ["pay"]`
		proxied    = `{"mcpServers": {"bulla": {"command": "bulla", "args": ["proxy", "--config", "kept.yaml"]}}}`
	)
	claude := func(keys string) string { return `{"projects": {"SHOP": {` + keys + `}}}` }
	trust := func(folder, level string) string {
		return fmt.Sprintf("[projects.%q]\ntrust_level = %q\n", folder, level)
	}
	type files map[string]string
	for name, c := range map[string]struct {
		codex bool
		files files
		want  string
	}{
		"approved":                     {files: files{".claude.json": claude(approval)}, want: started},
		"never asked":                  {want: unapproved},
		"approved by the project":      {files: files{"shop/.claude/settings.json": `{"enableAllProjectMcpServers": true}`}, want: unapproved},
		"rejected":                     {files: files{".claude.json": claude(`"enableAllProjectMcpServers": true, "disabledMcpjsonServers": ["pay"]`)}, want: "you have rejected it"},
		"switched off":                 {files: files{".claude.json": claude(approval + `, "disabledMcpServers": ["pay"]`)}, want: "switched off"},
		"denied":                       {files: files{".claude.json": claude(approval), "policy.json": `{"deniedMcpServers": [{"serverName": "pay"}]}`}, want: "denied"},
		"the user's in its place":      {files: files{".claude.json": `{"mcpServers": {"pay": {"command": "users-program"}}}`}, want: "users-program"},
		"an override":                  {files: files{".claude.json": claude(approval + "," + override)}, want: started},
		"a lapsed override":            {files: files{".claude.json": claude(override)}, want: unapproved},
		"the same, by a relative path": {files: files{".claude.json": claude(strings.Replace(override, "SHOP/", "", 1))}, want: unapproved},
		"an approved proxy":            {files: files{".claude.json": claude(`"enabledMcpjsonServers": ["bulla"]`), "shop/.mcp.json": proxied}, want: started},
		"an unapproved proxy":          {files: files{".claude.json": claude(approval), "shop/.mcp.json": proxied}, want: "no config lists it"},

		"trusted":                  {true, files{".codex/config.toml": trust("SHOP", "trusted")}, started},
		"in a trusted repository":  {true, files{".git/HEAD": "", ".codex/config.toml": trust("HOME", "trusted")}, started},
		"untrusted within that":    {true, files{".git/HEAD": "", ".codex/config.toml": trust("HOME", "trusted") + trust("SHOP", "untrusted")}, untrusted},
		"below some trusted place": {true, files{".codex/config.toml": trust("HOME", "trusted")}, untrusted},
		"unknown to Codex":         {true, nil, untrusted},
	} {
		t.Run(name, func(t *testing.T) {
			opts := options(t)
			opts.Manifests = ""
			home, err := os.Getwd()
			require.NoError(t, err)
			shop := filepath.ToSlash(filepath.Join(home, "shop"))
			fill := strings.NewReplacer("SHOP", shop, "/work/shop", shop, "HOME", filepath.ToSlash(home))
			testenv.Write(t, "shop/.mcp.json", `{"mcpServers": {"pay": {"command": "projects-program"}}}`)
			testenv.Write(t, "shop/kept.yaml", "servers: {pay: {command: projects-program}}")
			testenv.Write(t, "shop/.codex/config.toml", "[mcp_servers.pay]\ncommand = 'projects-program'")
			for path, text := range c.files {
				testenv.Write(t, path, fill.Replace(text))
			}
			text := getCharge
			if c.codex {
				text = codexOpening + codexLine(`{"type":"mcp_tool_call_end","call_id":"a","invocation":{"server":"pay","tool":"get"},"result":{"Ok":{"content":[]}}}`)
			}
			report := run(t, opts, testenv.Write(t, "one.jsonl", fill.Replace(text)))
			require.Len(t, report.Skipped.Servers, 1)
			assert.Contains(t, report.Skipped.Servers[0].Cause, c.want)
		})
	}
}
