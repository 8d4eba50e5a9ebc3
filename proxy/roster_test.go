package proxy

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUpdates(t *testing.T) {
	t.Parallel()
	kept, removed, added := newPuppet(t, "kept", legacy), newPuppet(t, "removed", legacy), newPuppet(t, "added", modern)
	changed := newPuppet(t, "changed", legacy).can("tools/list", toolList("echo", "risky"))
	updates, hooks, waits := make(chan []Server), new(recorder), testTiming
	waits.drain = patience
	c := launch(t, legacy, Options{Servers: servers(kept, removed, changed), Hooks: hooks, Updates: updates}, waits).ready()
	spared, finishing := c.call("kept__echo", `{}`), c.call("removed__echo", `{}`)
	last := removed.expect("tools/call")

	updates <- []Server{{Name: "a.b"}, {Name: "a b"}}
	c.logs("keeping the earlier servers")
	changed.Exclude = []string{"risky"}
	updates <- servers(added, kept, changed)
	c.expect("notifications/tools/list_changed")
	assert.Contains(t, c.response(c.call("changed__risky", `{}`)).text("error", "message"), "Unknown tool")
	assert.Contains(t, c.response(c.call("removed__echo", `{}`)).text("error", "message"), "Unknown tool")
	assert.Equal(t, []string{"added__echo", "kept__echo", "changed__echo", "bulla__count"}, c.tools())
	removed.answer(last, okResult)
	kept.answer(kept.expect("tools/call"), okResult)
	for _, id := range []string{spared, finishing} {
		assert.NotEmpty(t, c.response(id).at("result"))
	}
	c.works(added)
	c.works(changed)

	assert.Len(t, kept.seen("initialize"), 1)
	assert.Equal(t, []string{"kept starting []", "kept ready [kept__echo]"}, hooks.events("kept"))
	assert.Equal(t, []string{"added starting []", "added ready [added__echo]"}, hooks.events("added"))
	assert.Equal(t, []string{"removed removed []"}, hooks.events("removed")[2:])
	assert.Equal(t, []string{"changed starting []", "changed ready [changed__echo]"}, hooks.events("changed")[2:])
}

func TestARemovedServerIsStoppedThoughACallHangs(t *testing.T) {
	t.Parallel()
	alpha, updates := newPuppet(t, "alpha", legacy), make(chan []Server)
	c := launch(t, legacy, Options{Servers: servers(alpha), Updates: updates}, testTiming).ready()
	id := c.call("alpha__echo", `{}`)
	alpha.expect("tools/call")
	updates <- nil
	assert.Contains(t, c.response(id).text("error", "message"), errRetired.Error())
	updates <- servers(alpha)
	eventually(t, "its return", func() bool { return len(c.tools()) == 1 })
	c.works(alpha)
}

func TestANewServerTakesTheNamesThatAreItsOwn(t *testing.T) {
	t.Parallel()
	a, ab, updates := newPuppet(t, "a", legacy).can("tools/list", toolList("b__echo")), newPuppet(t, "a__b", legacy), make(chan []Server)
	c := launch(t, legacy, Options{Servers: servers(a), Updates: updates}, testTiming).ready()
	updates <- servers(a, ab)
	c.expect("notifications/tools/list_changed")
	assert.Equal(t, []string{hashedName("a", "b__echo"), "a__b__echo"}, c.tools())
	c.works(ab)
}
