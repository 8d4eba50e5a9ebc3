package engine

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/decimal"
	"bulla/manifests"
)

// fault is a finding in the making.
type fault struct {
	argument
	kind      Kind
	dimension string // if it is not the argument's own
	from, to  string
	reason    string
	origin    *origin
	mended    string // JSON
	// doubted marks a copy that could also be the right conversion of another value.
	doubted bool
}

// loose reports whether either end's convention rests on words in passing.
func (f *fault) loose() bool {
	return f.want.Certainty == manifests.Loose || f.origin != nil && f.origin.stated && f.origin.reading.Certainty == manifests.Loose &&
		decimal.Is(f.text) && f.want.Dimension.RecogniseSize(f.text) == nil
}

func (c *call) finding(f *fault) Finding {
	found := Finding{
		Kind: f.kind, Field: strings.Clone(f.node.Path()), Dimension: f.dimension, From: f.from, To: f.to,
		Value: jsontext.Value(f.node.Raw()), Wanted: f.want.Evidence,
		Held: []manifests.Evidence{{Signal: "value", Detail: "its own form shows it"}},
	}
	found.Reason = found.Field + " " + f.reason
	if found.Dimension == "" {
		found.Dimension = f.want.Dimension.Name()
	}
	if f.dimension == valueType || f.dimension == enumSpelling {
		found.Wanted = []manifests.Evidence{{Signal: "schema", Detail: "the field allows only " + f.to}}
	}
	if f.kind == Mismatch {
		found.Mended = jsontext.Value(f.mended)
	}
	if o := f.origin; o != nil {
		found.Source = &Source{Server: o.server, Tool: o.tool.Name, Field: o.field().Path, Call: o.call}
		if len(o.reading.Conventions) > 0 || f.from == "" {
			found.Held = o.reading.Evidence
		}
	}
	if f.kind == Undisclosed && f.dimension != currencyCode {
		found.Rules = c.suggest(f)
	}
	return found
}

// suggest returns a rule for each end that leaves its convention unsaid.
func (c *call) suggest(f *fault) []manifests.Rule {
	var rules []manifests.Rule
	add := func(server, tool string, field *manifests.Field) {
		rule := manifests.Suggest(server, tool, field)
		if f.dimension == timezone {
			rule.Dimension, rule.Convention = timezone, "<UTC|Europe/Paris|...>"
		}
		rules = append(rules, rule)
	}
	if f.to == "" || strings.Contains(f.to, "|") && f.from != "" {
		add(c.server, c.tool.Name, f.want.Field(f.node, false))
	}
	if f.from == "" || strings.Contains(f.from, "|") || rules == nil {
		add(f.origin.server, f.origin.tool.Name, f.origin.field())
	}
	return rules
}

// mend returns the fault of an argument that should be text instead, or nil if no JSON spells it.
func mend(a argument, text, from, to string, o *origin) *fault {
	json, ok := spell(a, text)
	if !ok {
		return nil
	}
	return &fault{argument: a, kind: Mismatch, from: from, to: to, origin: o, mended: json, reason: differs(from, to, o)}
}

func refuse(a argument, from string, o *origin, why string) *fault {
	to := a.want.Convention()
	return &fault{argument: a, kind: Unfixable, from: from, to: to, origin: o, reason: differs(from, to, o) + ", and " + why}
}

func undisclosed(a argument, from, to string, o *origin) *fault {
	silent := "this tool does not say what it takes"
	if from == "" || to != "" && strings.Contains(from, "|") {
		silent = "that tool does not say what it gives"
	}
	return &fault{argument: a, kind: Undisclosed, from: from, to: to, origin: o, reason: "was copied from " + o.name() + ", and " + silent}
}

func differs(from, to string, o *origin) string {
	or := strings.NewReplacer("|", " or ")
	held := "is in " + or.Replace(from)
	if from == "" {
		held = "is in no known convention"
	}
	if o != nil {
		held = "was copied from " + o.name() + " and " + held
	}
	return held + ", but this tool takes " + or.Replace(to)
}
