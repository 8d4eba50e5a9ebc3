package wrap

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"bulla/internal/parse/wildcard"
	"bulla/proxy"
)

const twoServers = `{"mcpServers": {"github": {"command": "a"}, "my.db": {"command": "b"}, "off": {"command": "c", "disabled": true}}}`

func pairs(renames []Rename) (list []string) {
	for _, r := range renames {
		list = append(list, r.Kind+" "+r.Old+" "+r.New)
	}
	return list
}

func TestClaudeCodeRulesAreShownWithTheirNewNames(t *testing.T) {
	home, _ := scratch(t)
	long := strings.Repeat("very_", 12) + "long"
	write(t, filepath.Join(home, ".claude", "settings.json"), `{"permissions": {"deny": ["mcp__github__`+long+`"]}}`)
	write(t, ".claude/settings.json", "\ufeff"+`{"permissions": {
	  "deny": ["mcp__github__delete_repo", "mcp__git*", "mcp__*", "mcp__*__drop", "mcp__github2__x", "mcp__off", "Bash(rm:*)", "*"],
	  "ask": ["mcp__my_db"]},
	  "hooks": {"PreToolUse": [{"matcher": "Edit|mcp__github__.*"}, {"matcher": "mcp__(github|x)__push"}, {"matcher": "mcp__.*"}]}}`)
	local := write(t, ".claude/settings.local.json", `{"permissions": {"allow": ["mcp__github__get_*"], "deny": []}}`)
	path := write(t, ".mcp.json", twoServers)
	c := planWrap(t, path)
	assert.Equal(t, []string{
		"deny mcp__github__" + long + " mcp__bulla__" + proxy.ToolName("github", long),
		"deny mcp__github__delete_repo mcp__bulla__github__delete_repo",
		"deny mcp__git* mcp__bulla__github__*",
		"ask mcp__my_db mcp__bulla__my_db__*",
		"hook mcp__github__.* mcp__bulla__github__.*",
		"hook mcp__(github|x)__push mcp__(bulla__)?(github|x)__push",
		"allow mcp__github__get_* mcp__bulla__github__get_*",
	}, pairs(c.renames))
	out := apply(t, c)
	assert.Contains(t, out, "mcp__bulla__github__delete_repo")
	assert.Contains(t, out, "WARNING")

	assert.Len(t, Lapsed(path), 4)
	edit(t, local, `[]`, `["mcp__bulla__github__delete_repo", "mcp__bulla__github__fork", "mcp__bulla__bulla__fee"]`)
	assert.Len(t, Lapsed(path), 3)
	assert.Equal(t, []string{"deny mcp__bulla__github__fork mcp__github__fork"}, pairs(planUnwrap(t, path).renames))
}

func TestHooksThatPickAServerByPatternDoNotLapseSilently(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", `{"mcpServers": {"github": {"command": "a"}}}`)
	for _, matcher := range []string{
		"mcp__github.*", "^mcp__git.*$", "mcp__github_.*", "Bash|mcp__[^_]+__push", "mcp__(git.*|x)__push", "mcp__(x__a|github__push)",
		"mcp__.*", "mcp__.*__push", "mcp__.*hub__(push|pull)", "mcp__gitlab.*", "Bash",
	} {
		write(t, ".claude/settings.json", `{"hooks": {"PreToolUse": [{"matcher": "`+matcher+`"}]}}`)
		pattern, renames := regexp.MustCompile(matcher), planWrap(t, path).renames
		if !pattern.MatchString("mcp__github__push") || pattern.MatchString("mcp__bulla__github__push") {
			assert.Empty(t, renames, matcher)
		} else if assert.Len(t, renames, 1, matcher) {
			assert.Regexp(t, renames[0].New, "mcp__bulla__github__push")
		}
	}
}

func TestOtherClientsRulesAreShownToo(t *testing.T) {
	home, _ := scratch(t)
	write(t, filepath.Join(home, ".cursor", "permissions.json"), `{"mcpAllowlist": ["GitHub:*", "*:*", "other:x"]}`)
	write(t, ".cursor/cli.json", `{"permissions": {"deny": ["Mcp(*:drop)", "Shell(rm)"]}}`)
	assert.Equal(t, []string{
		"allow GitHub:* bulla:github__*",
		"deny Mcp(*:drop) Mcp(bulla:github__drop)",
		"deny Mcp(*:drop) Mcp(bulla:my_db__drop)",
	}, pairs(planWrap(t, write(t, ".cursor/mcp.json", twoServers)).renames))

	write(t, ".vscode/settings.json", `{"chat.tools.eligibleForAutoApproval": {"github/push": false, "github/get": true}, /* x */}`)
	assert.Equal(t, []string{"ask github/push bulla/github__push"}, pairs(planWrap(t, write(t, ".vscode/mcp.json", twoServers)).renames))
}

func TestUnreadableSettingsAreNamed(t *testing.T) {
	scratch(t)
	settings := write(t, ".claude/settings.json", `{"permissions": `)
	local := write(t, ".claude/settings.local.json", "// nothing yet\n")
	out := wrap(t, write(t, ".mcp.json", twoServers))
	assert.Contains(t, out, "Check "+settings+" by hand")
	assert.NotContains(t, out, local)
}

func TestADenyPatternCoversShortenedNames(t *testing.T) {
	scratch(t)
	const server = "production-database-admin"
	write(t, ".claude/settings.json", `{"permissions": {"deny": ["mcp__`+server+`"]}}`)
	rule := planWrap(t, write(t, ".mcp.json", `{"mcpServers": {"`+server+`": {"command": "x"}}}`)).renames[0].New
	for length := 1; length < 80; length++ {
		name := "mcp__bulla__" + proxy.ToolName(server, strings.Repeat("t", length))
		assert.True(t, wildcard.Match(rule, name), "%s misses %s", rule, name)
	}
}

func TestNewNamesAreShownThoughNoRuleNamesThem(t *testing.T) {
	scratch(t)
	const servers = `{"mcpServers": {"my.git": {"command": "x"}}}`
	assert.Contains(t, wrap(t, write(t, ".mcp.json", servers)), "my.git  its tools become mcp__bulla__my_git__*\n")
	assert.Contains(t, wrap(t, write(t, ".cursor/mcp.json", servers)), "my.git  its tools become my_git__*\n")
}

func TestARuleKeepsItsParameterAndAListItsNames(t *testing.T) {
	scratch(t)
	long := strings.Repeat("x", 60)
	write(t, ".claude/settings.json", `{"permissions": {"deny": ["mcp__github__push(branch:`+long+`)", "mcp__github(force:*)", "Bash(mcp__github__x)"]},
	  "hooks": {"PreToolUse": [{"matcher": "Edit, mcp__github__push,mcp__my_db__drop"}]}}`)
	assert.Equal(t, []string{
		"deny mcp__github__push(branch:" + long + ") mcp__bulla__github__push(branch:" + long + ")",
		"deny mcp__github(force:*) mcp__bulla__github__*(force:*)",
		"hook mcp__github__push mcp__bulla__github__push",
		"hook mcp__my_db__drop mcp__bulla__my_db__drop",
	}, pairs(planWrap(t, write(t, ".mcp.json", twoServers)).renames))
}

func TestSettingsAboveASubfolderAndInAPolicyFolderCount(t *testing.T) {
	home, _ := scratch(t)
	write(t, ".git/HEAD", "")
	write(t, ".claude/settings.local.json", `{"permissions": {"deny": ["mcp__a"]}}`)
	write(t, filepath.Join(home, "managed-settings.d", "1.json"),
		`{"deniedMcpServers": [{"serverCommand": ["${HOME}/b"]}, {"serverUrl": "http://LOCALHOST:*"}]}`)
	out := wrap(t, write(t, "sub/.mcp.json", `{"mcpServers": {"a": {"command": "a"}, "b": {"command": "`+home+`/b"},
	  "c": {"url": "http://localhost:9/mcp", "headers": {"Key": "k"}}}}`))
	for _, want := range []string{"mcp__bulla__a__*", "b: it is denied in", "c: it is denied in"} {
		assert.Contains(t, out, want)
	}
}
