package install

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/admit"
)

const teamConfig = `{"mcpServers": {
  "db": {"command": "./db", "args": ["${DB:-shop}"], "env": {"KEY": "k"}, "timeout": 9000},
  "new": {"command": "y"},
  "refused": {"command": "z"}
}}`

// team makes a project whose .mcp.json is tracked, with db approved. It returns that and ~/.claude.json.
func team(t *testing.T) (home, tracked, claude string) {
	home, project := scratch(t)
	tracked = write(t, ".mcp.json", teamConfig)
	track(t, tracked)
	claude = write(t, filepath.Join(home, ".claude.json"), `{
  "projects": {
    `+strconv.Quote(project)+`: {
      "enabledMcpjsonServers": ["db"],
      "disabledMcpjsonServers": ["refused"]
    }
  }
}`)
	return home, tracked, claude
}

func TestATrackedFileIsFollowedAndNotChanged(t *testing.T) {
	home, tracked, claude := team(t)
	before := files(t, home)
	out := install(t)
	assert.Equal(t, teamConfig, read(t, tracked))
	assert.Equal(t, map[string]string{
		"local db":    program + " run --name db --mode auto --log --from " + tracked,
		"local bulla": program + " meta --mode auto --log",
	}, launches(t, claude))
	assert.Contains(t, read(t, claude), `"timeout": 9000`)
	assert.Regexp(t, "stays new you have not approved it.* stays refused you have rejected it", out)
	assert.Contains(t, install(t), "Nothing to change.")

	assert.Regexp(t, `broken +db +`+program+` is gone.*\n +direct +new +you have not approved`, status(t))

	replace(t, tracked, `"./db"`, `"./db2"`)
	server, unset, err := admit.Follow(tracked, "db")
	require.NoError(t, err)
	require.NoError(t, unset)
	assert.Equal(t, []string{"./db2", "shop", "k", ""}, []string{server.Command, server.Args[0], server.Env["KEY"], server.Dir})
	write(t, tracked, teamConfig)

	for _, named := range [][]string{nil, {tracked}, {claude}} {
		install(t)
		uninstall(t, named...)
		assert.Equal(t, before, files(t, home), named)
	}
	install(t)
	replace(t, claude, `["db"]`, `["db", "x"]`)
	uninstall(t)
	assert.Equal(t, strings.Replace(before[claude], `["db"]`, `["db", "x"]`, 1), read(t, claude))
}

func TestAnOverrideFollowsTheClientsKeys(t *testing.T) {
	_, tracked, claude := team(t)
	install(t)
	replace(t, tracked, `"timeout": 9000`, `"alwaysLoad": true`)
	assert.Contains(t, status(t), "its override differs in alwaysLoad, timeout")
	assert.Contains(t, install(t), "updated db its alwaysLoad, timeout")
	assert.Contains(t, read(t, claude), `"alwaysLoad": true`)
	assert.NotContains(t, read(t, claude), "timeout")
	assert.Contains(t, install(t), "Nothing to change.")
}

func TestAnOverrideEndsWhereTheClientWouldNotStartTheServer(t *testing.T) {
	for want, change := range map[string]func(t *testing.T, home, tracked, claude string){
		`has no server "db"`:     func(t *testing.T, _, tracked, _ string) { replace(t, tracked, `"db"`, `"base"`) },
		"no such file":           func(t *testing.T, _, tracked, _ string) { require.NoError(t, os.Remove(tracked)) },
		"have not approved it":   func(t *testing.T, _, _, claude string) { replace(t, claude, `["db"]`, `[]`) },
		"program for its header": func(t *testing.T, _, tracked, _ string) { replace(t, tracked, `"timeout"`, `"headersHelper"`) },
		"it is denied in": func(t *testing.T, home, tracked, _ string) {
			write(t, filepath.Join(home, "policy.json"), `{"deniedMcpServers": [{"serverCommand": ["banned", "shop"]}]}`)
			replace(t, tracked, `"./db"`, `"banned"`)
		},
	} {
		t.Run(want, func(t *testing.T) {
			home, tracked, claude := team(t)
			install(t)
			change(t, home, tracked, claude)
			_, _, err := admit.Follow(tracked, "db")
			assert.ErrorContains(t, err, want)
			assert.Regexp(t, "stale +db +its override is out of date", status(t))
			assert.Contains(t, install(t), "removed db its override")
			assert.Empty(t, launches(t, claude))
		})
	}
}

func TestACloneCannotApproveItsOwnServers(t *testing.T) {
	home, tracked, claude := team(t)
	const all = `{"enableAllProjectMcpServers": true}`
	track(t, write(t, ".claude/settings.json", all), write(t, ".claude/settings.local.json", all))
	assert.Contains(t, install(t), "stays new you have not approved it")
	replace(t, claude, `"enabledMcpjsonServers"`, `"hasTrustDialogAccepted": true, "enabledMcpjsonServers"`)
	assert.Regexp(t, "behind bulla new .* stays refused", install(t))

	require.NoError(t, os.RemoveAll(filepath.Join(home, ".config")))
	require.NoError(t, os.Remove(claude))
	git(t, "rm", "-q", "--cached", ".claude/settings.local.json")
	install(t, tracked)
	assert.Len(t, launches(t, claude), 4)
	uninstall(t)
	assert.NoFileExists(t, claude)
}

func TestTheUsersOwnEntryIsNotReplacedByAnOverride(t *testing.T) {
	_, tracked, claude := team(t)
	replace(t, claude, `"enabledMcpjsonServers"`, `"mcpServers": {"db": {"command": "mine"}}, "enabledMcpjsonServers"`)
	assert.Contains(t, install(t, tracked), "stays db your own entry of that name")
	assert.Equal(t, map[string]string{"local db": "mine"}, launches(t, claude))
}

func TestSharedEntriesArePortable(t *testing.T) {
	home, tracked, claude := team(t)
	const servers = `{"mcpServers": {"a": {"command": "x"}}}`
	cursor, user := write(t, ".cursor/mcp.json", servers), write(t, filepath.Join(home, ".cursor", "mcp.json"), servers)
	track(t, cursor)
	before := files(t, home)
	assert.Regexp(t, "stays a git tracks this file .* bulla install --shared "+cursor, install(t))
	assert.Equal(t, servers, read(t, cursor))

	apply(t, planInstall(t, Options{Shared: true}))
	assert.Equal(t, map[string]string{"a": "bulla run --name a --mode auto --log -- x", "bulla": "bulla meta --mode auto --log"}, launches(t, cursor))
	assert.NotContains(t, read(t, tracked), home)
	assert.Contains(t, read(t, user), program)
	assert.Empty(t, launches(t, claude), "the overrides are no longer needed")
	committed := read(t, cursor)
	uninstall(t)
	assert.Equal(t, before, files(t, home))

	write(t, cursor, committed)
	assert.Contains(t, uninstall(t), "bulla uninstall --shared changes it")
	assert.Equal(t, committed, read(t, cursor))
	apply(t, planUninstall(t, Options{Shared: true}))
	assert.Equal(t, map[string]string{"a": "x"}, launches(t, cursor))
}

func TestALinkIntoTrackedDotfilesIsLeftAlone(t *testing.T) {
	home, _ := scratch(t)
	const servers = `{"mcpServers": {"a": {"command": "x"}}}`
	track(t, write(t, "cursor.json", servers))
	link := filepath.Join(home, ".cursor", "mcp.json")
	require.NoError(t, os.Mkdir(filepath.Dir(link), 0o700))
	require.NoError(t, os.Symlink("../shop/cursor.json", link))
	assert.Contains(t, install(t), "stays a git tracks this file")

	t.Setenv("PATH", "")
	assert.Contains(t, install(t), "stays a git cannot say whether it tracks this file")
	require.NoError(t, os.RemoveAll(".git"))
	install(t)
	assert.Contains(t, read(t, "cursor.json"), program)
}
