package wrap

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
)

const (
	listStart = `"mcpServers": {`
	added     = listStart + "\n    \"new\": { \"command\": \"c\" },"
	oneRule   = `"rules": [{"argument": "path", "ignore": true}]`
)

func TestUnwrapKeepsEditsToEitherFile(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", sample)
	wrap(t, path)
	edit(t, firstList(t, path).kept.path, `"command": "a"`, `"command": "a2"`)
	edit(t, path, `"dark"`, `"light"`)
	edit(t, path, listStart, added)
	assert.Contains(t, unwrap(t, path), "edits made since are kept")
	assert.Equal(t, strings.NewReplacer(`"a"`, `"a2"`, "dark", "light", listStart, added).Replace(sample), read(t, path))
}

func TestAnEditToAKeptServerAloneIsNotUndone(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", sample)
	wrap(t, path)
	edit(t, firstList(t, path).kept.path, `"command": "a"`, `"command": "a", "exclude": ["rm"]`)
	assert.Contains(t, unwrap(t, path), `The client does not apply the "include" or "exclude" of "files"`)
	assert.Contains(t, read(t, path), `"exclude": ["rm"]`)
}

func TestRulesOutliveWrapAndUnwrap(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", sample)
	wrap(t, path)
	kept := firstList(t, path).kept.path
	rules := func() int {
		c, err := config.Read(path)
		require.NoError(t, err)
		return len(c.Rules)
	}
	edit(t, kept, `"rules": []`, oneRule)
	edit(t, path, listStart, added)
	edit(t, path, `"proxy",`, `"proxy", "--strict",`)
	wrap(t, path)
	assert.Equal(t, []string{"files", "github", "new"}, firstList(t, path).behind())
	assert.Contains(t, read(t, path), "--strict")
	assert.Equal(t, 1, rules())

	assert.Contains(t, unwrap(t, path), "Your rules stay in "+kept)
	assert.NotContains(t, read(t, kept), "literal-secret")
	assert.Equal(t, 0, rules())
	assert.Contains(t, wrap(t, path), "apply again")
	assert.Equal(t, 1, rules())
}

func TestNothingIsLostToAClashOrAHandEdit(t *testing.T) {
	home, _ := scratch(t)
	t.Setenv("TOKEN", "t")
	path := write(t, ".mcp.json", sample)
	everything := func() string { return fmt.Sprint(files(t, home)) }
	wrap(t, path)
	edit(t, path, listStart, listStart+`"files": {"command": "other"},`)
	edit(t, path, `"BULLA_VAR_TOKEN"`, `"MINE": "only-here", "BULLA_VAR_TOKEN"`)
	assert.Contains(t, wrap(t, path), "files: another server is behind bulla")
	unwrap(t, path)
	assert.Equal(t, map[string]string{"files": "other", "files-unwrapped": "a", "github": "b"}, commands(t, path))
	assert.Contains(t, everything(), "only-here")

	wrap(t, path)
	write(t, path, `{"mcpServers": {"fresh": {"command": "f"}}}`)
	assert.Contains(t, wrap(t, path), "They are not started, and are saved in")
	assert.Equal(t, map[string]string{"fresh": "f"}, commands(t, path))
	assert.Contains(t, everything(), "literal-secret")
}

func TestUnwrapSurvivesTheLossOfEitherRecord(t *testing.T) {
	for lost := range 2 {
		scratch(t)
		path := write(t, ".mcp.json", sample)
		c := planWrap(t, path)
		apply(t, c)
		require.NoError(t, os.Remove(c.Steps[lost].Path))
		unwrap(t, path)
		assert.Equal(t, sample, read(t, path))
	}
}

func TestAKillAtAnyPointLosesNoServer(t *testing.T) {
	type planner func(*testing.T, string) *Change
	addServer := func(t *testing.T, path string) {
		wrap(t, path)
		edit(t, firstList(t, path).kept.path, `"rules": []`, oneRule)
		edit(t, path, listStart, added)
	}
	for name, c := range map[string]struct {
		prepare func(*testing.T, string)
		killed  planner
	}{
		"wrap":          {func(*testing.T, string) {}, planWrap},
		"second wrap":   {addServer, planWrap},
		"unwrap":        {func(t *testing.T, path string) { wrap(t, path) }, planUnwrap},
		"edited unwrap": {addServer, planUnwrap},
	} {
		for point := range 3 {
			for next, then := range []planner{planWrap, planUnwrap} {
				t.Run(fmt.Sprintf("%s before step %d then %d", name, point, next), func(t *testing.T) {
					home, _ := scratch(t)
					t.Setenv("TOKEN", "t")
					path := write(t, ".mcp.json", sample)
					c.prepare(t, path)
					want := commands(t, path)

					steps := c.killed(t, path).Steps
					require.Len(t, steps, 3)
					for _, s := range steps[:point] {
						require.NoError(t, s.Run())
					}
					if s := steps[point]; s.To != nil {
						write(t, s.Path+change.DraftSuffix, string(s.To[:len(s.To)/2]))
					}
					assert.Equal(t, want, commands(t, path))

					apply(t, then(t, path))
					assert.Equal(t, want, commands(t, path))
					unwrap(t, path)
					assert.Equal(t, want, commands(t, path))
					assert.NotContains(t, read(t, path), "bulla")
					for file, text := range files(t, home) {
						assert.True(t, file == path || !strings.Contains(text, "literal-secret") && !strings.HasSuffix(file, change.DraftSuffix), "%s is left", file)
					}
				})
			}
		}
	}
}

func TestAFileSavedMeanwhileIsNotOverwritten(t *testing.T) {
	home, _ := scratch(t)
	path := write(t, ".mcp.json", sample)
	c := planWrap(t, path)
	edit(t, path, listStart, added)
	before := files(t, home)
	assert.ErrorContains(t, c.Apply(), "another program has just changed")
	assert.Equal(t, before, files(t, home))
}

// The text of these files is what format 1 is: later releases must go on reading it.
func TestFormat1StillOpens(t *testing.T) {
	scratch(t)
	t.Setenv("BULLA_VAR_env_A", "a")
	t.Setenv("BULLA_VAR_B_2a2fcc49", "b")
	kept := write(t, "bulla/wrapped/shop.json", `{"wrapped": {"version": 1, "client": "Cursor", "from": "/gone/.cursor/mcp.json", "folder": "/gone"},
	  "mcpServers": {"s": {"command": "x", "args": ["${env:A}", "${B:-c}"]}}, "rules": []}`)
	c, err := config.Load(kept)
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b"}, c.Servers[0].Args)
	assert.Equal(t, "/gone", c.Servers[0].Dir)

	path := write(t, "c.json", fmt.Sprintf(`{"mcpServers": {"bulla": {"command": "bulla", "args": ["proxy", "--config", %q]}}}`, kept))
	unwrap(t, path)
	assert.JSONEq(t, `{"mcpServers": {"s": {"command": "x", "args": ["${env:A}", "${B:-c}"]}}}`, read(t, path))
}

func TestAWrappedFileThatBreaksIsNotPassedOver(t *testing.T) {
	home, _ := scratch(t)
	const servers = `{"mcpServers": {"a": {"command": "x"}}}`
	project, user := write(t, ".mcp.json", servers), write(t, filepath.Join(home, ".cursor", "mcp.json"), servers)
	wrap(t, project)
	wrap(t, user)
	kept := firstList(t, project).kept.path

	edit(t, project, "{", "<<<<<<< HEAD\n{")
	assert.Equal(t, []string{project, user}, Find())
	_, err := Unwrap(project)
	assert.ErrorContains(t, err, "its servers are safe in "+kept)

	require.NoError(t, os.Remove(project))
	assert.Equal(t, []string{user}, Find())
	_, err = Unwrap(project)
	assert.ErrorContains(t, err, "its servers are safe in "+kept)
}
