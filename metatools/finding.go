package metatools

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/manifests"
	"bulla/session"
)

// maxEvidence bounds the reasons shown for one reading. The best come first.
const maxEvidence = 3

// finding is a session.Finding as the agent sees it, with every part of bounded length.
type finding struct {
	Kind      session.Kind    `json:"kind"`
	Field     string          `json:"field"`
	Dimension string          `json:"dimension"`
	From      string          `json:"from,omitempty"`
	To        string          `json:"to,omitempty"`
	Value     jsontext.Value  `json:"value,omitzero"`
	Mended    jsontext.Value  `json:"mended,omitzero"`
	Otherwise jsontext.Value  `json:"otherwise,omitzero"` // on the other reading
	Renamed   string          `json:"renamed,omitempty"`
	Dropped   bool            `json:"dropped,omitzero"`
	Reason    string          `json:"reason"`
	Source    *session.Source `json:"source,omitzero"`

	// Only bulla__why fills these.
	Check  string               `json:"check,omitempty"`
	Grade  string               `json:"grade,omitempty"` // of the weaker end
	Held   []manifests.Evidence `json:"held_evidence,omitempty"`
	Wanted []manifests.Evidence `json:"wanted_evidence,omitempty"`
}

func newFinding(f session.Finding) finding {
	shown := finding{
		Kind: f.Kind, Field: name(f.Field), Dimension: name(f.Dimension), From: name(f.From), To: name(f.To),
		Value: brief(f.Value), Mended: brief(f.Mended), Otherwise: brief(f.Otherwise), Reason: sentence(f.Reason),
		Renamed: name(f.Renamed), Dropped: f.Dropped,
	}
	if s := f.Source; s != nil {
		shown.Source = &session.Source{Server: name(s.Server), Tool: name(s.Tool), Field: name(s.Field), Call: s.Call}
	}
	return shown
}

// newFindings returns as many as a reply could hold.
func newFindings(findings []session.Finding) []finding {
	var shown []finding
	for _, f := range first(findings, maxEntries) {
		shown = append(shown, newFinding(f))
	}
	return shown
}

func (f finding) String() string {
	switch {
	case f.Value == nil:
		return f.Reason + "."
	case f.Renamed != "":
		return fmt.Sprintf("%s → %s, which is the key that this tool takes.", f.Field, f.Renamed)
	}
	// These lines open with the field's path, so the reason needs only its last key.
	f.Reason = strings.TrimPrefix(f.Reason, f.Field[:strings.LastIndexByte(f.Field, '.')+1])
	f.Field = cmp.Or(f.Field, "the arguments")
	switch {
	case f.Dropped:
		return fmt.Sprintf("%s: %s → left out, because %s.", f.Field, f.Value, f.Reason)
	case f.Kind == session.Mismatch:
		return fmt.Sprintf("%s: %s → %s, because %s.", f.Field, f.Value, f.Mended, f.Reason)
	case f.Kind == session.Probable && f.Otherwise != nil:
		return fmt.Sprintf("%s = %s: it seems that %s. If so, it should be %s. If not, it is right as it is.", f.Field, f.Value, f.Reason, f.Otherwise)
	}
	return fmt.Sprintf("%s = %s: %s.", f.Field, f.Value, f.Reason)
}

func briefEvidence(evidence []manifests.Evidence) []manifests.Evidence {
	var shown []manifests.Evidence
	for _, e := range first(evidence, maxEvidence) {
		shown = append(shown, manifests.Evidence{Signal: e.Signal, Detail: name(e.Detail)})
	}
	return shown
}

func changesKey(f session.Finding) bool { return f.Renamed != "" || f.Dropped }

// needsRule reports whether a finding is a doubt that a rule in the config would settle. Others,
// such as an amount that was copied into another currency, are about the value alone.
func needsRule(f session.Finding) bool { return f.Kind == session.Undisclosed && len(f.Rules) > 0 }
