package check

import (
	"cmp"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/output/plain"
	"bulla/internal/parse/jsontree"
)

// Proposal says that a value may be wrong, and on what evidence.
type Proposal struct {
	Check     string
	Node      jsontree.Node
	Dimension string
	Reason    string // it goes after the field's path

	Held, Wanted End
	Sureness     Sureness // that the value is what Held takes it for
	Source       *Origin  // nil if the value's own form shows that

	Fix    string // the JSON of the one exact conversion, if there is one
	Widens bool   // with Fix, the call would reach further than as it was written
	Noise  Noise
	Slip
	// Rules would settle a proposal that has an end of no grade.
	Rules []pack.Rule

	plausible bool // the value could be right as it stands
}

// End is what is believed of the value, or of its field.
type End struct {
	Name     string // the convention; alternatives are joined by "|"
	Grade    claim.Grade
	Evidence []claim.Evidence
}

// Sureness is how surely a value is a copy, and not equal to its seeming source by chance.
type Sureness uint8

// The degrees of sureness.
const (
	chance Sureness = iota
	Likely
	Sure // it is distinctive, or its form leaves no doubt
)

// Noise is how a server takes the value as it was written.
type Noise uint8

// The ways.
const (
	Silent  Noise = iota // it may act on a wrong value
	Loud                 // it either understands the value, or says that it does not
	Invalid              // the value breaks its schema
)

func endOf(b claim.Belief) End { return End{b.Name(), b.Grade, b.Evidence} }

// byForm is the end of a value whose own form shows its convention.
func byForm(name string) End {
	return End{name, claim.Proven, []claim.Evidence{{Signal: "value", Detail: "its own form shows it"}}}
}

// propose says that the argument is held in one convention, and wanted in another.
func propose(a *argument, held End, o *Origin) *Proposal {
	pr := &Proposal{Node: a.node, Dimension: a.want.On.Name(), Held: held, Wanted: endOf(a.want.Belief), Sureness: Sure, Source: o}
	if !allowed(a, a.text) {
		pr.Noise = Invalid
	}
	return pr.explained()
}

// to gives the proposal its fix: text in a convention, in the first spelling that the schema allows.
func (pr *Proposal) to(a *argument, text, convention string) *Proposal {
	pr.Wanted.Name = convention
	if pr.explained().Fix = spell(a, text); pr.Fix == "" {
		return pr.but("the field does not take " + text)
	}
	return pr
}

// but says why there is no fix.
func (pr *Proposal) but(why string) *Proposal {
	pr.Reason += ", and " + why
	return pr
}

// because replaces the reason.
func (pr *Proposal) because(reason string) *Proposal {
	pr.Reason = reason
	return pr
}

// on moves the proposal to a facet of the field.
func (pr *Proposal) on(dimension string, wanted End) *Proposal {
	pr.Dimension, pr.Wanted = dimension, wanted
	return pr
}

func (pr *Proposal) explained() *Proposal {
	held := "holds " + cmp.Or(plain.Convention(pr.Dimension, pr.Held.Name), "no known form")
	if pr.Source != nil {
		held = "was copied from " + pr.Source.name() + " and " + held
	}
	return pr.because(held + ", but this tool takes " + plain.Convention(pr.Dimension, pr.Wanted.Name))
}
