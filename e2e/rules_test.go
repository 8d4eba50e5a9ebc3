package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var placeholder = regexp.MustCompile(`"convention": ?"[^"]*"`)

func TestSuggestedRuleWorksWhenPasted(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	configWith := func(rules string) string {
		return w.write(t, "servers.yaml", fmt.Sprintf(
			"servers:\n  pay: {command: bulla demo --backend payments}\n  books: {command: node, args: [%q]}\n%s\n", testdata("books.cjs"), rules))
	}
	log := w.write(t, "calls.jsonl", "")
	// accrue returns the advice on a copied amount, what became of the call, and the residual fee.
	accrue := func(rules string) (advice, outcome result, residual int) {
		c := w.connect(t, "", "bulla", "proxy", "--mode", "auto", "--config", configWith(rules), "--telemetry-out", log)
		defer c.close()
		c.toolsOf("pay", "books")
		c.call("pay__get_charge", object{"id": "ch_1"})
		advice = c.call("bulla__bridge", object{"server": "books", "tool": "accrue", "arguments": object{"amount": 4599}})
		return advice, c.call("books__accrue", object{"amount": 4599}), c.call("bulla__fee", nil).Structured.Residual
	}

	advice, outcome, before := accrue("")
	assert.Equal(t, "refuse", advice.Structured.Verdict)
	assert.Contains(t, outcome.text(), "got 4599\nbulla forwarded this call unchanged")
	var bridge struct {
		Advices []struct {
			Advice string `json:"advice"`
		} `json:"advices"`
	}
	require.NoError(t, json.Unmarshal([]byte(advice.text()), &bridge))
	require.Len(t, bridge.Advices, 1)
	text := bridge.Advices[0].Advice
	fromBridge := "rules:\n  - " + text[strings.LastIndex(text, "{"):]
	report, err := w.bulla(t, "report", log).Output()
	require.NoError(t, err)
	require.Contains(t, string(report), `"rules"`)
	fromReport := string(report[strings.Index(string(report), `"rules"`):])

	for _, rules := range []string{fromBridge, fromReport} {
		unfilled := w.bulla(t, "proxy", "--config", configWith(rules))
		message, _ := unfilled.CombinedOutput()
		assert.Equal(t, 2, unfilled.ProcessState.ExitCode())
		assert.Regexp(t, `servers.yaml:5:\d+: .*dollars`, string(message))

		advice, outcome, after := accrue(placeholder.ReplaceAllString(rules, `"convention": "dollars"`))
		assert.Equal(t, "advise", advice.Structured.Verdict)
		assert.Contains(t, outcome.text(), "got 45.99\n")
		assert.Less(t, after, before)
	}
}
