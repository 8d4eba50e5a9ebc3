package metatools

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAHoldNamesNoHiddenTool(t *testing.T) {
	for _, hidden := range []bool{false, true} {
		p := startShop(t, Options{Mode: Auto, Strict: true, NoMetaTools: hidden})
		held := decode[toolResult](t, decided(p.BeforeCall(undisclosed)).Result).Content[0].Text
		assert.Contains(t, held, "must state the unknown convention.")
		if hidden {
			assert.NotContains(t, held, "bulla__")
		} else {
			assert.Contains(t, held, "bulla__bridge gives the rule")
		}
	}
}

func TestANoteSpellsAPathOnce(t *testing.T) {
	told := decided(startShop(t, Options{Mode: Auto}).BeforeCall(call("record", `{"lines":[{"amount":4599}]}`))).Note
	assert.Contains(t, told.Text, "- lines[0].amount: 4599 → 45.99, because amount was copied")
	assert.Contains(t, decode[note](t, told.JSON).Findings[0].Reason, "lines[0].amount was copied")
}

func TestARenamedKeyIsNoConversion(t *testing.T) {
	told := decided(start(t, Options{Mode: Auto}, ledger).BeforeCall(call("post", `{"memo":"a","dry_run":true}`))).Note
	assert.Equal(t, "bulla corrected arguments of this call before forwarding it.\n"+
		"- dry_run → dryRun, which is the key that this tool takes.", told.Text)
}
