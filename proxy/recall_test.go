package proxy

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRememberedTools(t *testing.T) {
	t.Parallel()
	const (
		greeting = `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"instructions":"Be brief."}`
		leaky    = `{"name":"leaky","description":"Uses dummy\u0026secret."}`
	)
	alpha, waits := newPuppet(t, "alpha", legacy).can("initialize", greeting), testTiming
	alpha.can("tools/list", `{"tools":[{"name":"echo","description":"Cents."},{"name":"same","title":"T"},{"name":"dropped"},`+leaky+`]}`)
	alpha.Env, waits.quick = map[string]string{"PUPPET_TOKEN": "dummy&secret"}, 0
	opts := Options{Servers: servers(alpha), CacheDir: t.TempDir()}
	launch(t, legacy, opts, waits).ready().hangUp()
	stored, err := os.ReadFile(string(alpha.cacheFile(opts.CacheDir)))
	require.NoError(t, err)
	assert.NotContains(t, string(stored), "dummy")

	alpha.can("initialize", "").can("tools/list", `{"tools":[{"name":"echo","description":"Dollars."},{"title":"T", "name":"same"}]}`)
	c := launch(t, legacy, opts, waits)
	assert.Contains(t, c.greet().text("result", "instructions"), "Be brief.")
	assert.Equal(t, []string{"alpha__echo", "alpha__same", "alpha__dropped"}, c.tools())
	assert.Equal(t, "[]", c.ask("resources/list", `{}`).at("result", "resources"), "it had none, so it is not waited for")
	echo, dropped := c.call("alpha__echo", `{}`), c.call("alpha__dropped", `{}`)
	alpha.answer(alpha.expect("initialize"), greeting)
	alpha.answer(alpha.expect("tools/call"), okResult)
	assert.NotEmpty(t, c.response(echo).at("result"))
	assert.Contains(t, c.response(dropped).text("error", "message"), "Unknown tool")
	c.expect("notifications/tools/list_changed")
	assert.Equal(t, []string{"Dollars.", ""}, c.ask("tools/list", `{}`).each("description", "result", "tools"))
	c.logs(`"tools":\["echo"\].*have changed`)
	c.hangUp()

	c = launch(t, legacy, opts, waits).ready()
	assert.Len(t, c.tools(), 2)
	alpha.expect("initialize")
	alpha.crash()
	c.expect("notifications/tools/list_changed")
	assert.Empty(t, c.tools(), "they go if it fails")
}

func TestAServerThatWasQuickIsGivenAMoment(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	opts := Options{Servers: servers(alpha), CacheDir: t.TempDir()}
	launch(t, legacy, opts, testTiming).ready().hangUp()
	alpha.can("tools/list", toolList("new"))
	c := launch(t, legacy, opts, testTiming)
	c.greet()
	assert.Equal(t, []string{"alpha__new"}, c.tools())
}

func TestEachEntryHasItsOwnMemory(t *testing.T) {
	files := map[string]bool{}
	entries := []Server{{}, {Name: "a"}, {Command: "a"}, {Dir: "a"}, {URL: "a"}, {Args: []string{"a", "b"}}, {Args: []string{"ab"}},
		{Env: map[string]string{"a": "b"}}, {Env: map[string]string{"a": "c"}}, {Headers: map[string]string{"a": "b"}}, {Include: []string{"a"}}, {Exclude: []string{"a"}}}
	for _, s := range entries {
		files[string(s.cacheFile(""))] = true
	}
	assert.Len(t, files, len(entries))
}

func (c *client) hangUp() {
	c.out.Close()
	<-c.done
}
