package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditingAConfigStartsAndStopsOnlyThoseServers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	pay, books := "  pay: {command: bulla demo --backend payments}\n", fmt.Sprintf("  books: {command: node, args: [%q]}\n", testdata("books.cjs"))
	config := w.write(t, "shop/servers.yaml", "servers:\n"+pay)
	w.write(t, "shop/bulla.yaml", "rules: [{server: books, argument: amount, dimension: amount_unit, convention: dollars}]")
	c := w.connect(t, "", "bulla", "proxy", "--mode", "auto", "--config", config)
	c.call("pay__get_charge", object{"id": "ch_1"})
	await := func(tool string, listed bool) {
		for deadline := time.Now().Add(time.Minute); slices.Contains(c.tools(), tool) != listed; time.Sleep(50 * time.Millisecond) {
			require.True(t, time.Now().Before(deadline), tool)
		}
	}

	w.write(t, "shop/servers.yaml", "servers:\n"+pay+books)
	await("books__accrue", true)
	assert.Contains(t, c.call("books__accrue", object{"amount": 4599}).text(), "got 45.99\n")

	w.write(t, "shop/servers.yaml", "servers: [")
	assert.False(t, c.call("pay__get_charge", object{"id": "ch_1"}).IsError)
	w.write(t, "shop/servers.yaml", "servers:\n"+books)
	await("pay__get_charge", false)
	assert.Contains(t, c.close(), "the last good version stays in force")
}

func TestARuleAppliesToTheNextCall(t *testing.T) {
	t.Parallel()
	for name, connect := range map[string]func(*world) (pay, books *client){
		"proxy": func(w *world) (*client, *client) {
			c := w.connect(t, "", "bulla", "proxy", "--mode", "auto", "--config", w.write(t, "shop/servers.yaml", fmt.Sprintf(
				"servers:\n  pay: {command: bulla demo --backend payments}\n  books: {command: node, args: [%q]}", testdata("books.cjs"))))
			return c, c
		},
		"run": func(w *world) (*client, *client) {
			w.env = append(w.env, "BULLA_GROUP="+w.home)
			return w.connect(t, "", "bulla", "run", "--name", "pay", "--mode", "auto", "--", "bulla", "demo", "--backend", "payments"),
				w.connect(t, "", "bulla", "run", "--name", "books", "--mode", "auto", "--", "node", testdata("books.cjs"))
		},
	} {
		w := newWorld(t)
		pay, books := connect(w)
		prefixes := map[string][2]string{"proxy": {"pay__", "books__"}}[name]
		pay.tools()
		books.tools()
		pay.call(prefixes[0]+"get_charge", object{"id": "ch_1"})
		accrue := func(amount int) string { return books.call(prefixes[1]+"accrue", object{"amount": amount}).text() }
		assert.Equal(t, "got 7", accrue(7), name)

		w.write(t, "shop/bulla.yaml", "rules: [{server: books, argument: amount, dimension: amount_unit, convention: millis}]")
		assert.Contains(t, accrue(4599), "got 45990\n", name)
		w.write(t, "shop/bulla.yaml", "rules: [{server: books, argument: amount, dimension: amount_unit, convention: cent}]")
		assert.Contains(t, accrue(4599), "got 45990\n", name)
		require.NoError(t, os.Remove(filepath.Join(w.shop, "bulla.yaml")))
		require.NoError(t, w.bulla(t, "rules", "add", "--server", "books", "--argument", "amount", "--convention", "dollars").Run())
		assert.Contains(t, accrue(4599), "got 45.99\n", name)
		assert.Regexp(t, `bulla.yaml:1:9: .*cent.*last good version`, books.close(), name)
	}
}
