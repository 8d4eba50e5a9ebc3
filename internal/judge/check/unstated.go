package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

func isSilent(a *argument) bool {
	return a.node.Scalar() && a.want.Grade == claim.None && a.shape.Enum == nil && !a.want.On.Is(pack.Coordinates)
}

func checkUnstated(p *Pass, a *argument) *Proposal {
	if !p.Memory.Elsewhere(a.text, p.server()) || !a.want.Silent() || a.want.Sentinel(a.text) {
		return nil
	}
	o := p.trace(a).source
	if o == nil || slices.ContainsFunc(o.held.Conventions, a.want.On.Usual) {
		return nil
	}
	// A vague name may not be on the dimension at all, unless the value shows it.
	if a.want.Tier == extract.Unknown && a.want.On.RecogniseSize(a.text) == nil && !isEncoded(o) {
		return nil
	}
	held, _, _ := strings.Cut(o.held.Name(), "|")
	if held == "" && !numbersAlike(a, o) || held == repoRelative || held == "url" {
		return nil
	}
	return p.unstated(a, o, held, "")
}

// numbersAlike reports whether two silent fields both plainly hold a quantity. An offset that is
// no line, column or page is often opaque.
func numbersAlike(a *argument, o *Origin) bool {
	opaque := a.want.On.Is(pack.Offsets) && o.Reading.Measure() == ""
	return a.number && o.Reading.Tier > extract.Unknown && !opaque && a.want.Bare()
}

// unstated proposes only that a value crosses from another server while an end is not known, or is
// one of several. It gives a rule for each such end.
func (p *Pass) unstated(a *argument, o *Origin, from, to string) *Proposal {
	if o == nil || o.server() == p.server() {
		return nil
	}
	pr := propose(a, End{Name: from, Evidence: o.Reading.Evidence}, o)
	pr.Wanted.Name, pr.Sureness = to, o.sureness
	silent := "that tool does not say what it gives"
	if from == "" || strings.Contains(from, "|") {
		pr.Rules = append(pr.Rules, pack.Suggest(o.server(), o.Tool.Name, o.Field(), true, a.want.On))
	}
	if to == "" || pr.Rules == nil {
		silent = "this tool does not say what it takes"
		pr.Rules = slices.Insert(pr.Rules, 0, pack.Suggest(p.server(), p.Tool.Name, a.node.Member().Field(), false, a.want.On))
	}
	return pr.because("was copied from " + o.name() + ", and " + silent)
}

// Field says where the origin stands in its result, such as items[].price. It is * for a bare answer.
func (o *Origin) Field() string {
	if field := o.Node.Member().Field(); field != "" {
		return field
	}
	return "*"
}
