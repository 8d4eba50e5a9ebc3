package metatools

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBlindSpotsLeadWithWhatCanBeActedOn(t *testing.T) {
	p := startShop(t, Options{})
	reply := ask[blindSpotsReply](t, p, "blind_spots", `{}`)
	assert.Equal(t, []disagreement{{"amount_unit", []side{{"cents", "pay", 1}, {"dollars", "books", 2}}}}, reply.Disagreements)
	assert.Equal(t, []place{{Tool: "books__accrue", Field: "amount", Dimension: "amount_unit"}}, reply.Unstated)

	fee := ask[feeReply](t, p, "fee", `{}`)
	assert.Equal(t, []int{1, 1, 0}, []int{fee.NDisagreements, fee.NUnstated, fee.Residual})
	assert.Equal(t, toActOn{NDisagreements: 1}, ask[blindSpotsReply](t, p, "blind_spots", `{"filter_by_tool":"pay__get_charge"}`).toActOn)
}
