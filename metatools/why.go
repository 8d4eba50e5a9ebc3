package metatools

import (
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/gate"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/session"
)

// verdictLifetime is how long findings are kept. They quote the values of some conversation.
const verdictLifetime = 30 * time.Minute

// verdict is a judgement, as far as bulla__why tells it.
type verdict struct {
	Server    string           `json:"server"`
	Tool      string           `json:"tool"`
	Verdict   session.Verdict  `json:"verdict,omitempty"`
	Unchecked string           `json:"unchecked,omitempty"` // why there is no verdict
	Action    telemetry.Action `json:"action"`
	Findings  []finding        `json:"findings"`
	NFindings int              `json:"n_findings"`
}

func (v verdict) cut(n int) verdict {
	v.Server, v.Tool, v.Findings = name(v.Server), name(v.Tool), first(v.Findings, n)
	return v
}

// verdicts keeps the last verdict, and the last that was not safe: agents make calls in parallel,
// so a safe one often follows the one that they ask about.
type verdicts struct {
	mu                sync.Mutex
	last, flagged     verdict
	lastAt, flaggedAt time.Time
}

// add allocates nothing for a safe call.
func (vs *verdicts) add(server, tool string, j session.Judgement, action telemetry.Action) {
	v := verdict{Server: server, Tool: tool, Verdict: j.Verdict, Action: action, NFindings: len(j.Findings)}
	if len(j.Findings) > 0 {
		v.Findings = withEvidence(gate.GravestFirst(j.Findings))
	}
	vs.keep(v)
}

func (vs *verdicts) keep(v verdict) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.last, vs.lastAt = v, time.Now()
	if v.Verdict != session.Safe {
		vs.flagged, vs.flaggedAt = v, vs.lastAt
	}
}

func (vs *verdicts) get() (last, flagged verdict) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if time.Since(vs.flaggedAt) >= verdictLifetime {
		vs.flagged = verdict{}
		if vs.last.Verdict != session.Safe {
			vs.last = verdict{}
		}
	}
	return vs.last, vs.flagged
}

func withEvidence(findings []session.Finding) []finding {
	shown := newFindings(findings)
	for i := range shown {
		shown[i].Check, shown[i].Grade = findings[i].Check, findings[i].Grade
		shown[i].Held, shown[i].Wanted = briefEvidence(findings[i].Held), briefEvidence(findings[i].Wanted)
	}
	return shown
}

func (p *Policy) why(r request) (jsontext.Value, error) {
	last, flagged := p.verdicts.get()
	switch {
	case strings.Contains(strings.ToLower(r.About), "fee"):
		return p.whyFee(""), nil
	case last.Tool == "":
		return p.whyFee("There is no recent verdict, so this is about the fee. "), nil
	case last.Verdict == session.Safe:
		return p.whySafe(last, flagged), nil
	}
	return fit(nil, func(n int) any { return whyVerdictReply{About: "verdict", verdict: last.cut(n)} }), nil
}

type whyVerdictReply struct {
	About string `json:"about"`
	verdict
	// These are for a safe call.
	Explanation string    `json:"explanation,omitempty"`
	Readings    []reading `json:"readings,omitempty"`
	Flagged     verdict   `json:"last_not_safe,omitzero"`
}

// reading is what an argument is taken to want.
type reading struct {
	Field      string               `json:"field"`
	Dimension  string               `json:"dimension"`
	Convention string               `json:"convention,omitempty"`
	Evidence   []manifests.Evidence `json:"evidence"`
}

func (p *Policy) whySafe(last, flagged verdict) jsontext.Value {
	var readings []reading
	for _, f := range p.fields(target{last.Server, last.Tool}) {
		if !f.Result && f.Classified() {
			readings = append(readings, reading{name(f.Path), name(f.Dimension), name(f.Convention), briefEvidence(f.Evidence)})
		}
	}
	const explanation = "Neither the form of a value nor an earlier result showed it to be in another convention than its field takes."
	return fit(nil, func(n int) any {
		return whyVerdictReply{"verdict", last.cut(n), explanation, first(readings, n), flagged.cut(n)}
	})
}

type whyFeeReply struct {
	About string `json:"about"`
	session.Fee
	Explanation    string  `json:"explanation"`
	DisclosureSet  []place `json:"disclosure_set"`
	DisclosureSize int     `json:"disclosure_set_size"`
}

func (p *Policy) whyFee(preface string) jsontext.Value {
	explanation := preface + "fee = rank_full - rank_obs: the exact rank of the coboundary over all classified fields, less its " +
		"rank over the observable ones. No smaller set of fields than disclosure_set would take it to 0. " + feeMeaning
	fee, set, exposed := p.briefFee(), p.composition.DisclosureSet(), p.backends.exposedNames()
	var shown []place
	for _, at := range first(set, maxEntries) {
		shown = append(shown, newPlace(at, exposed))
	}
	return fit(nil, func(n int) any { return whyFeeReply{"fee", fee, explanation, first(shown, n), len(set)} })
}
