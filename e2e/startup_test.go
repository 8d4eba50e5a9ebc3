package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRememberedToolsAreListedWhileTheirServerStarts(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	config := w.write(t, "servers.yaml", `
servers:
  pay: {command: sh, args: [-c, "until [ -e go ]; do sleep 0.1; done; exec bulla demo --backend payments"]}
`)
	gate := w.write(t, "shop/go", "")
	launch := func() *client { return w.connect(t, "", "bulla", "proxy", "--config", config, "--no-meta-tools") }
	first := launch()
	first.call("pay__get_charge", object{"id": "ch_1"})
	tools := first.tools()
	first.close()
	assert.Contains(t, tools, "pay__get_charge")
	assert.NotContains(t, tools, "bulla__fee")

	require.NoError(t, os.Remove(gate))
	second := launch()
	assert.Equal(t, tools, second.tools())
	var instructions string
	second.ask("getInstructions", nil, &instructions)
	assert.NotContains(t, instructions, "bulla__")
	w.write(t, "shop/go", "")
	assert.Contains(t, second.call("pay__get_charge", object{"id": "ch_1"}).text(), "4599")
}
