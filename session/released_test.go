package session_test

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/manifests"
	"bulla/session"
)

// These types are aliases now, into which apidiff does not look. Each member that was released is
// named here with its type, so that a change to one stops this from compiling.
func TestAliasesKeepTheirReleasedMembers(t *testing.T) {
	text := "a"
	rule := manifests.Rule{
		Server: text, Tool: text, Argument: text, Result: text, Dimension: text, Convention: text,
		Ignore: true, Timezone: text, HostFolder: text, ContainerFolder: text,
	}
	evidence := manifests.Evidence{Signal: text, Detail: text}
	source := session.Source{Server: text, Tool: text, Field: text, Call: uint64(1)}
	finding := session.Finding{
		Kind: session.Mismatch, Field: text, Dimension: text, From: text, To: text, Value: jsontext.Value("1"), Mended: jsontext.Value("2"),
		Reason: text, Source: &source, Held: []manifests.Evidence{evidence}, Wanted: []manifests.Evidence{evidence}, Rules: []manifests.Rule{rule},
	}
	_ = session.Judgement{Verdict: session.Advise, Findings: []session.Finding{finding}, Arguments: jsontext.Value("{}")}
	_, _, _ = map[manifests.Rule]bool{}, map[manifests.Evidence]bool{}, map[session.Source]bool{} // They are comparable.

	assert.True(t, rule.Covers(text))
	assert.Equal(t, []session.Verdict{"safe", "advise", "refuse"}, []session.Verdict{session.Safe, session.Advise, session.Refuse})
	assert.Equal(t, []session.Kind{"mismatch", "unfixable", "undisclosed"}, []session.Kind{session.Mismatch, session.Unfixable, session.Undisclosed})
	encoded, err := json.Marshal([]any{rule, evidence, source})
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"server":"a","tool":"a","argument":"a","result":"a","dimension":"a","convention":"a","ignore":true,"timezone":"a","host_folder":"a","container_folder":"a"},
		{"signal":"a","detail":"a"},
		{"server":"a","tool":"a","field":"a","call":1}]`, string(encoded))
}
