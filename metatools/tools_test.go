package metatools

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/manifests"
	"bulla/proxy"
	"bulla/session"
)

func TestRepliesHaveTheirKeys(t *testing.T) {
	p := startShop(t, Options{})
	for tool, keys := range map[string]string{
		"fee":            "fee n_blind_spots residual_fee boundary_fee fee_by_dimension missing_backends",
		"blind_spots":    "fee n_blind_spots by_server_pair blind_spots next_cursor dimension from_tool to_tool from_field to_field from_hidden to_hidden",
		"should_proceed": "verdict composition_fee composition_blind_spots call_touches_n_obstructions advices_summary bridged_arguments",
		"bridge":         "advices kind applicable dimension advice n_value_level n_schema_level composition_fee bridged_arguments",
	} {
		reply := string(p.CallLocal("bulla__"+tool, []byte(about(mismatch))))
		for key := range strings.FieldsSeq(keys) {
			assert.Contains(t, reply, `"`+key+`":`, tool)
		}
	}
}

func TestShouldProceed(t *testing.T) {
	p := startShop(t, Options{})
	for _, c := range []struct {
		call    proxy.Call
		verdict session.Verdict
		bridged string
	}{
		{right, session.Safe, ""},
		{mismatch, session.Advise, `{"amount":45.99,"memo":"é"}`},
		{undisclosed, session.Refuse, ""},
		{call("record", `{"amount":4599,"receipt_path":"/nowhere/in/a/clone.pdf"}`), session.Refuse, ""},
	} {
		reply := ask[shouldProceedReply](t, p, "should_proceed", about(c.call))
		assert.Equal(t, c.verdict, reply.Verdict)
		assert.Equal(t, c.bridged, string(reply.Bridged))
		assert.Positive(t, reply.Touching)
	}
}

func TestToolsAreFoundByAnyName(t *testing.T) {
	p := startShop(t, Options{})
	for _, names := range []string{`"tool":"record"`, `"server":"books","tool":"books__record"`, `"tool":"mcp__bulla__books__record"`} {
		assert.Equal(t, session.Advise, ask[shouldProceedReply](t, p, "should_proceed", `{`+names+`,"arguments":{"amount":4599}}`).Verdict)
	}
}

func TestBadQuestionsAreErrors(t *testing.T) {
	p := start(t, Options{}, map[string][]string{"pay": shop["pay"], "books": shop["books"], "twin": shop["pay"], "slow": nil})
	for _, c := range [][3]string{
		{"should_proceed", `{"server":"book","tool":"record"}`, `unknown server "book": the nearest is "books"`},
		{"bridge", `{"server":"books","tool":"rekord"}`, `unknown tool "rekord": the nearest is "record"`},
		{"should_proceed", `{"server":"slow","tool":"x"}`, `server "slow" is not serving (starting)`},
		{"should_proceed", `{"tool":"get_charge"}`, `both pay and twin`},
		{"should_proceed", `{}`, `no tool was named`},
		{"should_proceed", `{"server":7}`, `server must be a string`},
		{"bridge", `{"tool":"record","arguments":"{}"}`, `arguments must be a JSON object`},
		{"blind_spots", `{"filter_by_tool":"books_accrue"}`, `the nearest is "books__accrue"`},
		{"blind_spots", `{"cursor":"next"}`, `not a cursor`},
	} {
		assert.Contains(t, ask[errorReply](t, p, c[0], c[1]).Error, c[2])
	}
}

func TestFeeFollowsTheBackends(t *testing.T) {
	p := startShop(t, Options{})
	whole := ask[feeReply](t, p, "fee", ``)
	assert.Equal(t, 3, whole.ByDimension["amount_unit"])
	assert.Empty(t, whole.Missing)

	p.BackendChanged(proxy.Backend{Server: proxy.Server{Name: "pay"}, State: proxy.Crashed, Err: errors.New("exit status 1")})
	part := ask[feeReply](t, p, "fee", ``)
	assert.Equal(t, 2, part.ByDimension["amount_unit"])
	assert.Equal(t, []missing{{"pay", proxy.Crashed, "exit status 1"}}, part.Missing)

	p.BackendChanged(ready(t, "pay", shop["pay"]))
	assert.Equal(t, whole, ask[feeReply](t, p, "fee", ``))
}

func TestWhy(t *testing.T) {
	p := startShop(t, Options{Mode: Auto})
	fee := ask[whyFeeReply](t, p, "why", `{}`)
	assert.Equal(t, fee.RankFull-fee.RankObs, len(fee.DisclosureSet))

	p.BeforeCall(mismatch)
	last := ask[whyVerdictReply](t, p, "why", `{}`)
	require.Len(t, last.Findings, 1)
	assert.Equal(t, &session.Source{Server: "pay", Tool: "get_charge", Field: "amount", Call: 1}, last.Findings[0].Source)
	assert.Contains(t, fmt.Sprint(last.Findings[0].Held), "cents")
	assert.Contains(t, fmt.Sprint(last.Findings[0].Wanted), "dollars")

	p.BeforeCall(right)
	safe := ask[whyVerdictReply](t, p, "why", `{"about":"verdict"}`)
	assert.Equal(t, session.Safe, safe.Verdict)
	assert.Equal(t, "dollars", safe.Readings[0].Convention)
	assert.Equal(t, last.verdict, safe.Flagged)
	assert.Equal(t, fee.DisclosureSet, ask[whyFeeReply](t, p, "why", `{"about":"fee"}`).DisclosureSet)
}

// crowd has servers and fields with long names that grow when they are escaped.
func crowd(servers int) map[string][]string {
	all, tail := map[string][]string{}, strings.Repeat(`\"\u0001`, 100)
	for i := range servers {
		all[fmt.Sprint("up", i, strings.Repeat("x", 30))] = []string{
			`{"name":"a` + tail + `","inputSchema":{"type":"object","properties":{"f` + tail + `":{"type":"string","format":"date-time"}}}}`,
			`{"name":"b","inputSchema":{"type":"object","properties":{"since":{"type":"string","format":"date-time"}}}}`,
		}
		all[fmt.Sprint("down", i, tail)] = nil
	}
	return all
}

func TestPagesCoverEveryBlindSpotOnce(t *testing.T) {
	p := start(t, Options{}, crowd(6))
	for filter, want := range map[string]int{"": 12 * 11 / 2, "up3" + strings.Repeat("x", 30) + "__b": 11} {
		seen, listed := map[blindSpot]bool{}, 0
		for cursor := new(""); cursor != nil; {
			page := ask[blindSpotsReply](t, p, "blind_spots", string(encode(request{FilterByTool: filter, Cursor: *cursor})))
			require.NotEmpty(t, page.BlindSpots)
			assert.Equal(t, want, page.NBlindSpots)
			for _, spot := range page.BlindSpots {
				seen[spot] = true
			}
			cursor, listed = page.NextCursor, listed+len(page.BlindSpots)
		}
		assert.Len(t, seen, want)
		assert.Equal(t, want, listed)
	}
}

// ask checks the size of each reply.
func TestRepliesStaySmallWithManyServers(t *testing.T) {
	p := start(t, Options{}, crowd(150))
	assert.Equal(t, 150, ask[feeReply](t, p, "fee", `{}`).NMissing)
	assert.Equal(t, 150*151/2, ask[blindSpotsReply](t, p, "blind_spots", `{}`).NPairs)
	assert.Equal(t, 299, ask[whyFeeReply](t, p, "why", `{}`).DisclosureSize)
}

func TestRepliesStaySmallWithManyFindings(t *testing.T) {
	lines := strings.Repeat(`{"amount":4599},`, 499) + `{"amount":4599}`
	many := call("record", `{"lines":[`+lines+`]}`)
	p := startShop(t, Options{Mode: Auto})
	told := decided(p.BeforeCall(many)).Note
	assert.LessOrEqual(t, len(told.Text)+len(told.JSON), maxReply)
	assert.Equal(t, 500, decode[note](t, told.JSON).NFindings)
	assert.Equal(t, 500, ask[whyVerdictReply](t, p, "why", `{}`).NFindings)

	bridge := ask[bridgeReply](t, p, "bridge", about(many))
	assert.Equal(t, 500, strings.Count(string(bridge.Bridged), "45.99"))
	assert.LessOrEqual(t, len(encode(bridge.Advices)), maxReply/2)

	held := decided(p.BeforeCall(call("record", `{"lines":[`+lines+`],"receipt_path":"/`+strings.Repeat("long/", 700)+`x.pdf"}`))).Result
	assert.LessOrEqual(t, len(held), maxReply)
	assert.Contains(t, decode[toolResult](t, held).Content[0].Text, heldHeadline+"\n- receipt_path = ")
}

func TestBridgeSuggestsRulesForSafeCallsToo(t *testing.T) {
	reply := ask[bridgeReply](t, startShop(t, Options{}), "bridge", about(call("accrue", `{"amount":12}`)))
	assert.Equal(t, session.Safe, reply.Verdict)
	require.Len(t, reply.Advices, 1)
	rule := reply.Advices[0].Rule
	assert.Contains(t, reply.Advices[0].Advice, string(encode(rule)))
	rule.Convention = ""
	assert.Equal(t, manifests.Rule{Server: "books", Tool: "accrue", Argument: "amount", Dimension: "amount_unit"}, rule)
}

func TestRepliesStaySmallWhenOneEntryIsTooLarge(t *testing.T) {
	p := startShop(t, Options{})
	quotes := strings.Repeat(`"`, 1000)
	evidence := []manifests.Evidence{{Detail: quotes}, {Detail: quotes}}
	p.verdicts.add(quotes, quotes, session.Judgement{Verdict: session.Refuse, Findings: []session.Finding{{
		Field: quotes, Reason: quotes, Value: encode(quotes), Held: evidence, Wanted: evidence,
	}}}, "")
	assert.Equal(t, 1, ask[whyVerdictReply](t, p, "why", `{}`).NFindings)
}

func TestADoubtThatNoRuleSettles(t *testing.T) {
	const money = `{"type":"object","properties":{"amount":{"type":"integer","description":"Amount in cents"},"currency":{"type":"string"}}}`
	servers := map[string][]string{
		"pay":   {`{"name":"get_charge","inputSchema":{"type":"object"},"outputSchema":` + money + `}`},
		"books": {`{"name":"record","inputSchema":` + money + `}`},
	}
	exchanged := call("record", `{"amount":4599,"currency":"USD"}`)
	charged := func(rules ...manifests.Rule) *Policy {
		p := start(t, Options{Mode: Auto, Strict: true, Rules: rules}, servers)
		p.AfterCall(proxy.Call{Server: "pay", Tool: "get_charge", Arguments: []byte(`{}`)},
			proxy.Outcome{Result: []byte(`{"content":[],"structuredContent":{"amount":4599,"currency":"EUR"}}`)})
		return p
	}
	p := charged()
	bridge := ask[bridgeReply](t, p, "bridge", about(exchanged))
	require.Equal(t, 1, bridge.NValueLevel)
	assert.Contains(t, bridge.Advices[0].Advice, "in EUR and not in USD")
	assert.Equal(t, bridge.Advices[:1], ask[shouldProceedReply](t, p, "should_proceed", about(exchanged)).Advices)
	held := decode[toolResult](t, decided(p.BeforeCall(exchanged)).Result).Content[0].Text
	assert.NotContains(t, held, "bulla__bridge")
	assert.Contains(t, held, `"ignore" rule`)
	assert.Equal(t, "forwarded", fate(charged(manifests.Rule{Server: "books", Argument: "amount", Ignore: true}).BeforeCall(exchanged)))
}
