package metatools

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/engine"
	"bulla/internal/judge/gate"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/proxy"
	"bulla/session"
)

// advice is one thing to do about a call: change a value, or state a convention in the config.
type advice struct {
	Kind       string         `json:"kind"`       // valueLevel or schemaLevel
	Applicable bool           `json:"applicable"` // bridged arguments can follow it
	Dimension  string         `json:"dimension"`
	Field      string         `json:"field"`
	Advice     string         `json:"advice"`
	Rule       manifests.Rule `json:"rule,omitzero"`
}

const (
	valueLevel  = "value"
	schemaLevel = "schema"
)

type shouldProceedReply struct {
	Verdict    session.Verdict `json:"verdict"`
	Fee        int             `json:"composition_fee"`
	BlindSpots int             `json:"composition_blind_spots"`
	Touching   int             `json:"call_touches_n_obstructions"`
	Advices    []advice        `json:"advices_summary"`
	NFindings  int             `json:"n_findings"`
	Bridged    jsontext.Value  `json:"bridged_arguments,omitzero"`
}

func (p *Policy) shouldProceed(r request) (jsontext.Value, error) {
	at, j, err := p.consult(r)
	if err != nil {
		return nil, err
	}
	summary := advicesOn(j.Findings)
	fee, touching := p.composition.Fee(), p.composition.Touching(at.server, at.tool)
	return fit(j.Arguments, func(n int) any {
		return shouldProceedReply{j.Verdict, fee.Fee, fee.BlindSpots, touching, first(summary, n), len(j.Findings), j.Arguments}
	}), nil
}

type bridgeReply struct {
	Verdict      session.Verdict `json:"verdict"`
	Advices      []advice        `json:"advices"`
	NValueLevel  int             `json:"n_value_level"`
	NSchemaLevel int             `json:"n_schema_level"`
	Fee          int             `json:"composition_fee"`
	Bridged      jsontext.Value  `json:"bridged_arguments"`
}

func (p *Policy) bridge(r request) (jsontext.Value, error) {
	at, j, err := p.consult(r)
	if err != nil {
		return nil, err
	}
	onValues, schema := slices.DeleteFunc(slices.Clone(j.Findings), needsRule), p.schemaAdvices(at, j.Findings)
	advices := append(advicesOn(onValues), schema...)
	fee := p.composition.Fee().Fee
	return fit(j.Arguments, func(n int) any {
		return bridgeReply{j.Verdict, first(advices, n), len(onValues), len(schema), fee, j.Arguments}
	}), nil
}

// consult judges a call that is only asked about. Its findings come gravest first, and its
// arguments are set only if they are right as a whole.
func (p *Policy) consult(r request) (target, session.Judgement, error) {
	at, err := p.backends.findTool(r.Server, r.Tool)
	if err != nil {
		return at, session.Judgement{}, err
	}
	arguments := objectOrEmpty(r.Arguments)
	if arguments.Kind() != '{' {
		return at, session.Judgement{}, errors.New("arguments must be a JSON object")
	}
	j, err := p.engine.Predict(context.Background(), engine.Call{Server: at.server, Tool: at.tool, Arguments: arguments})
	if err != nil {
		return at, j, err
	}
	p.remember(proxy.Call{Server: at.server, Tool: at.tool}, j, telemetry.Asked)
	j.Findings = gate.GravestFirst(j.Findings)
	if j.Verdict != session.Advise {
		j.Arguments = nil
	}
	return at, j, nil
}

// advicesOn returns one advice for each finding, as many as a reply could hold.
func advicesOn(findings []session.Finding) []advice {
	var advices []advice
	for i, f := range newFindings(findings) {
		a := advice{Kind: valueLevel, Applicable: f.Kind == session.Mismatch, Dimension: f.Dimension, Field: f.Field, Advice: f.String()}
		if needsRule(findings[i]) {
			a.Kind = schemaLevel
		}
		advices = append(advices, a)
	}
	return advices
}

// schemaAdvices returns the rules that would settle the findings, then those for the tool's other
// fields that add to the residual fee.
func (p *Policy) schemaAdvices(at target, findings []session.Finding) []advice {
	var advices []advice
	suggested := map[manifests.Rule]bool{}
	suggest := func(rule manifests.Rule, field, why string) {
		text := encode(rule)
		// A rule cut short would not work, so one with very long names is left out.
		if !suggested[rule] && len(text) <= maxSentence {
			advices = append(advices, advice{
				Kind: schemaLevel, Dimension: name(rule.Dimension), Field: name(field), Rule: rule,
				Advice: fmt.Sprintf(`%s. Fill in the convention and add this to "rules" in bulla's config: %s`, why, text),
			})
		}
		suggested[rule] = true
	}
	for _, f := range findings {
		for _, rule := range f.Rules {
			suggest(rule, f.Field, sentence(f.Reason))
		}
	}
	counted := p.composition.Fee().ByDimension
	for _, f := range p.fields(at) {
		if f.Classified() && f.Convention == "" && counted[f.Dimension] > 0 {
			suggest(manifests.Suggest(at.server, at.tool, f), f.Label(), name(f.Label())+" states no convention")
		}
	}
	return advices
}

// fields returns a tool's fields, or none if its server has just gone.
func (p *Policy) fields(at target) []*manifests.Field {
	if tool := p.composition.Manifest(at.server).Tool(at.tool); tool != nil {
		return tool.Fields
	}
	return nil
}
