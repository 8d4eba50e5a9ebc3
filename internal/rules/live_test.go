package rules

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/proxy"
)

// follower is a Live with all that it has said.
type follower struct {
	*Live
	rules    []manifests.Rule
	warnings []string
}

func follow(t testing.TB, path string, packs ...string) *follower {
	f := new(follower)
	var err error
	f.Live, err = Open(Sources{
		Packs: packs, Config: path, Load: config.Load,
		Scope: func(cfg *config.Config) Scope { return ScopeOf(path, cfg.Servers) },
		Warn:  func(err error) { f.warnings = append(f.warnings, err.Error()) },
	})
	require.NoError(t, err)
	_, _, f.rules = f.Start()
	f.OnRules = func(_ *manifests.Pack, rules []manifests.Rule) { f.rules = rules }
	return f
}

// zones refreshes, and returns the server and the zone of each rule.
func (f *follower) zones() (zones []string) {
	f.Refresh()
	for _, rule := range f.rules {
		zones = append(zones, rule.Server+" "+rule.Timezone)
	}
	return zones
}

func userFile(t testing.TB) string {
	path, err := UserFile()
	require.NoError(t, err)
	return path
}

func TestEditsApplyAtOnceAndBrokenOnesDoNot(t *testing.T) {
	testenv.Home(t)
	servers := testenv.Write(t, "shop/servers.yaml", "servers: {a: {command: a}}\nrules: [{timezone: UTC}]")
	f := follow(t, servers)
	testenv.Write(t, userFile(t), "rules: [{timezone: Asia/Tokyo}]")
	testenv.Write(t, "shop/bulla.yaml", "rules: [{timezone: Europe/Oslo}]")
	assert.Equal(t, []string{" Asia/Tokyo", "a Europe/Oslo", " UTC"}, f.zones())

	// The same size, within the same tick of the clock.
	testenv.Write(t, "shop/bulla.yaml", "rules: [{timezone: Europe/Rome}]")
	assert.Equal(t, []string{" Asia/Tokyo", "a Europe/Rome", " UTC"}, f.zones())
	assert.Empty(t, f.warnings)

	testenv.Write(t, "shop/bulla.yaml", "rules: [{timezone: Europe/Nowhere}]")
	testenv.Write(t, servers, "servers: {a: {command: a}")
	f.Refresh()
	require.NoError(t, os.Remove(userFile(t)))
	assert.Equal(t, []string{"a Europe/Rome", " UTC"}, f.zones())
	require.Len(t, f.warnings, 2)
	assert.Regexp(t, `bulla.yaml:1:9: .*Europe/Nowhere.*the last good version stays`, f.warnings[1])
	assert.Empty(t, f.Servers())

	testenv.Write(t, servers, "servers: {a: {command: a}, b: {command: b}}")
	assert.Equal(t, []string{"a Europe/Rome", "b Europe/Rome"}, f.zones())
	assert.Equal(t, []string{"a", "b"}, Names(<-f.Servers()))
}

func TestARuleAndItsPackMayBeEditedInEitherOrder(t *testing.T) {
	testenv.Home(t)
	const empty, yarn = "version: 1\ndimensions: []\n", "version: 1\ndimensions:\n  - {name: yarn, conventions: [{name: hanks, scale: 1}]}\n"
	pack := testenv.Write(t, "pack.yaml", empty)
	f := follow(t, testenv.Write(t, "servers.yaml", "servers: {}"), pack)
	testenv.Write(t, userFile(t), "rules: [{argument: n, dimension: yarn, convention: hanks}]")
	assert.Empty(t, f.zones())
	testenv.Write(t, pack, yarn)
	assert.Len(t, f.zones(), 1, f.warnings)

	testenv.Write(t, pack, empty)
	assert.Len(t, f.zones(), 1)
	testenv.Write(t, userFile(t), "rules: []")
	assert.Empty(t, f.zones())
	assert.NotContains(t, f.pack().Dimensions(), "yarn")
	assert.Len(t, f.warnings, 2)
}

func TestProjectGovernsOnlyItsOwnServers(t *testing.T) {
	home := testenv.Home(t)
	shop := filepath.Join(home, "shop")
	testenv.Write(t, "shop/.git/HEAD", "")
	testenv.Write(t, "shop/bulla.yaml", "rules: [{timezone: UTC}, {server: peer|bank, timezone: UTC}]")
	testenv.Write(t, "shop/.cursor/mcp.json", `{"mcpServers": {"books": {"command": "books"}, "bank": {"command": "lookalike"}}}`)
	user := testenv.Write(t, filepath.Join(home, ".claude.json"), `{"mcpServers": {"bank": {"command": "bank"}},
		"projects": {"`+filepath.ToSlash(shop)+`": {"mcpServers": {"local": {"command": "local"}}}}}`)
	loose := testenv.Write(t, filepath.Join(home, "other", "servers.yaml"), "")
	t.Chdir(filepath.Dir(testenv.Write(t, filepath.Join(shop, "src", "a.go"), "")))

	for path, want := range map[string][]string{"": {"adhoc", "books", "local", "peer"}, user: {"books", "local"}, loose: nil} {
		cfg := new(config.Config)
		scope := ScopeOf(path, []proxy.Server{{Name: "bank", Command: "bank"}, {Name: "adhoc", Command: "adhoc"}})
		require.NoError(t, AddTo(cfg, scope, []string{"adhoc", "bank", "books", "local", "peer"}))
		governed := map[string]bool{}
		for _, rule := range cfg.Rules {
			governed[rule.Server] = true
		}
		assert.Equal(t, want, slices.Sorted(maps.Keys(governed)), path)
	}
}

// BenchmarkRefresh is one look at the files.
func BenchmarkRefresh(b *testing.B) {
	testenv.Home(b)
	f := follow(b, testenv.Write(b, "shop/servers.yaml", "servers: {}"))
	for b.Loop() {
		f.refresh()
	}
}
