package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/judge/check"
	"bulla/internal/testenv"
	"bulla/manifests"
)

func readText(t *testing.T, elem ...string) string {
	text, err := os.ReadFile(filepath.Join(elem...))
	require.NoError(t, err)
	return string(text)
}

func readme(t *testing.T) string { return readText(t, testenv.Root(), "README.md") }

func pages(t *testing.T) []string {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	require.NoError(t, err)
	return append(paths, filepath.Join(testenv.Root(), "README.md"))
}

// blocks returns a page's code blocks in the languages that a pattern matches.
func blocks(page, languages string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```(?:"+languages+")\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// launchEntry connects to one entry of a client's config.
func (w *world) launchEntry(t *testing.T, config, name string) *client {
	var file struct {
		Servers map[string]struct {
			Command string   `json:"command"`
			Args    []string `json:"args"`
		} `json:"mcpServers"`
	}
	require.NoError(t, json.Unmarshal([]byte(config), &file))
	entry := file.Servers[name]
	return w.connect(t, "", append([]string{entry.Command}, entry.Args...)...)
}

// launch connects to the merged proxy of a client's config.
func (w *world) launch(t *testing.T, config string) *client {
	c := w.launchEntry(t, config, "bulla")
	require.Len(t, c.toolsOf("filesystem", "github"), 45)
	return c
}

func TestReadmeSnippetMendsAPath(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.launch(t, blocks(readme(t), "json")[0])
	c.commit(c.findTax())
	assert.Equal(t, []string{"put src/tax.py"}, w.github.take())
}

// Lines that start with "go" run in the checkout, and the others in a project with two servers.
func TestReadmeCommands(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const original = `{"mcpServers": {
  "filesystem": {"command": "../node_modules/.bin/mcp-server-filesystem", "args": ["."]},
  "github": {"command": "../node_modules/.bin/mcp-server-github"}
}}`
	project := w.write(t, "shop/.mcp.json", original)
	wrong := commitArguments(filepath.Join(w.shop, "src", "tax.py"))
	said, err := json.Marshal(object{"type": "assistant", "sessionId": "s", "cwd": w.shop, "timestamp": "2026-05-29T10:00:00Z", "message": object{
		"content": []object{{"type": "tool_use", "id": "a", "name": "mcp__github__create_or_update_file", "input": wrong}},
	}})
	require.NoError(t, err)
	w.write(t, ".claude/projects/shop/s.jsonl", string(said))
	w.write(t, ".claude.json", `{"projects": {`+strconv.Quote(w.shop)+`: {"enableAllProjectMcpServers": true}}}`)
	printed := map[string]string{}
	for line := range strings.Lines(strings.Join(blocks(readme(t), "sh"), "")) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "go test") {
			assert.Contains(t, readText(t, testenv.Root(), ".ci", "run"), line)
			continue
		}
		cmd := w.command("sh", "-c", line)
		if strings.HasPrefix(line, "go ") {
			cmd = exec.Command("sh", "-c", line)
			cmd.Dir, cmd.Env = testenv.Root(), append(os.Environ(), "GOBIN="+t.TempDir())
		}
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s\n%s", line, output)
		printed[line] = string(output)
		if line == "bulla install" {
			c := w.launchEntry(t, readText(t, project), "github")
			c.call("create_or_update_file", wrong)
			assert.Equal(t, []string{"put src/tax.py"}, w.github.take())
			c.close()
		}
	}
	assert.Contains(t, printed["bulla replay"], `→ "src/tax.py"`)
	assert.Regexp(t, `behind bulla +github +auto`, printed["bulla status"])
	assert.Contains(t, printed["bulla report"], "Mended: 1 call")
	assert.Equal(t, original, readText(t, project))
	for line := range strings.Lines(blocks(readme(t), "text")[0]) {
		assert.Contains(t, printed["go run ./cmd/bulla demo"], strings.TrimSpace(line), "the transcript is out of date")
	}
}

var (
	configKey = regexp.MustCompile(`(?m)^(servers|mcpServers|rules):|"(servers|mcpServers|rules)":\s*(\{|\[\s*\{)`)
	packKey   = regexp.MustCompile(`(?m)^dimensions:`)
	variable  = regexp.MustCompile(`\$\{(?:env:)?([A-Z_]+)`)
)

func TestConfigSnippetsLoad(t *testing.T) {
	dir, loaded := testenv.Home(t), 0
	for _, page := range pages(t) {
		var packs, configs []string
		for _, snippet := range blocks(readText(t, page), "jsonc?|yaml") {
			if configKey.MatchString(snippet) {
				configs = append(configs, snippet)
			} else if packKey.MatchString(snippet) {
				packs = append(packs, testenv.Write(t, filepath.Join(t.TempDir(), "pack.yaml"), snippet))
			}
		}
		pack, err := manifests.Load(packs...)
		require.NoError(t, err, page)
		for _, snippet := range configs {
			for _, match := range variable.FindAllStringSubmatch(snippet, -1) {
				t.Setenv(match[1], dir)
			}
			cfg, err := config.Parse(filepath.Join(dir, filepath.Base(page)), []byte(snippet))
			require.NoError(t, err, snippet)
			assert.Empty(t, cfg.Faults, snippet)
			assert.NoError(t, cfg.CheckRules(pack.Check), snippet)
			loaded++
		}
	}
	assert.Positive(t, loaded)
}

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchors returns the ids that GitHub gives to a page's headings.
func anchors(page string) (ids []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		ids = append(ids, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return ids
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(readText(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(target); assert.NoError(t, err, page) && match[2] != "" {
				assert.Contains(t, anchors(readText(t, target)), match[2], page)
			}
		}
	}
}

func TestTheManualListsEveryCheck(t *testing.T) {
	want := "| check | finds |\n| --- | --- |\n"
	for _, c := range slices.Concat(check.Conventions, check.Answers, check.Spellings) {
		want += "| `" + c.Name + "` | " + c.Doc + " |\n"
	}
	assert.Contains(t, readText(t, testenv.Root(), "docs", "verdicts.md"), want+"\n")
}
