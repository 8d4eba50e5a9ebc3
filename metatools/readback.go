package metatools

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/engine"
	"bulla/internal/output/plain"
	"bulla/internal/telemetry"
	"bulla/proxy"
)

// maxStored bounds the records that one note names.
const maxStored = 20

// stored is a value that a read-back has shown to be stored wrong.
type stored struct {
	Tool   string         `json:"tool"`
	Record string         `json:"record"`
	Field  string         `json:"field"`
	Value  jsontext.Value `json:"value"`
	Shown  string         `json:"shown,omitempty"`
	Meant  jsontext.Value `json:"meant,omitzero"`
	Reason string         `json:"reason,omitempty"`
}

// storedNote is what goes under _bulla on such a result.
type storedNote struct {
	note
	Stored  []stored `json:"stored_wrong"`
	NStored int      `json:"n_stored_wrong"`
}

// reviewStored learns from a result, and adds to its note whatever that shows to have been stored wrong.
func (p *Policy) reviewStored(call proxy.Call, outcome proxy.Outcome) proxy.Note {
	var alarms []engine.Learned
	for _, l := range p.engine.ReadBack(asJudged(call), outcome.Result) {
		if l.News || l.Wrong != nil && !l.Lapsed {
			p.opts.Telemetry.Learned(l.Server, l.Tool, telemetry.Lesson{Field: l.Field, Dimension: l.Dimension, Convention: l.Convention, Wrong: len(l.Wrong)})
		}
		// A lesson that was not yet proven has changed no call.
		if l.Wrong != nil && (l.Proven || !l.Lapsed) {
			alarms = append(alarms, l)
		}
	}
	if alarms == nil || p.opts.Mode == Observe {
		return outcome.Note
	}
	return withStored(outcome.Note, first(alarms, maxStored))
}

func withStored(earlier proxy.Note, alarms []engine.Learned) proxy.Note {
	n := storedNote{note: note{Action: telemetry.Noted}}
	_ = json.Unmarshal(earlier.JSON, &n.note, jsontext.AllowInvalidUTF8(true)) // it fails if there was none
	lines := []string{earlier.Text}
	for _, l := range alarms {
		named := first(l.Wrong, maxStored-len(n.Stored))
		lines, n.Message = append(lines, storedHeadline(l)), strings.TrimSpace(n.Message+" "+storedHeadline(l))
		for _, w := range named {
			s := stored{name(l.Tool), name(w.Record), name(w.Path), brief(jsontext.Value(w.Value)), name(w.Shown), nil, sentence(w.Doubt)}
			if w.Meant != "" {
				s.Meant = brief(jsontext.Value(w.Meant))
			}
			lines, n.Stored = append(lines, "- "+s.String()), append(n.Stored, s)
		}
		if n.NStored += len(l.Wrong); len(named) < len(l.Wrong) {
			lines = append(lines, fmt.Sprintf("- and %d more", len(l.Wrong)-len(named)))
		}
	}
	lines = append(lines, "bulla has changed no record. Check these, and correct them on the server.")
	return proxy.Note{Text: strings.TrimSpace(strings.Join(lines, "\n")), JSON: encode(n)}
}

func storedHeadline(l engine.Learned) string {
	takes := fmt.Sprintf("%s reads %s as %s", name(l.Server+"__"+l.Tool), name(l.Field), name(plain.Convention(l.Dimension, l.Convention)))
	if l.Lapsed {
		return "bulla had learned that " + takes + ". This result contradicts that, so bulla has forgotten it, and values that it converted may have been stored wrong."
	}
	return "bulla sees from this result that " + takes + ", so what was written seems to have been stored wrong."
}

func (s stored) String() string {
	text := fmt.Sprintf("%s: %s = %s", s.Record, s.Field, s.Value)
	if s.Shown != "" {
		text += " came back as " + s.Shown
	}
	if s.Reason != "" {
		text += ": " + s.Reason
	}
	if s.Meant != nil {
		text += ". It should have been " + string(s.Meant)
	}
	return text + "."
}
