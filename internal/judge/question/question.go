// Package question words an undisclosed seam as one question that a person can answer, and has the
// rules that follow from each answer. It does no I/O.
package question

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"bulla/convention"
	"bulla/internal/judge/gate"
	"bulla/internal/judge/pack"
	"bulla/internal/output/plain"
	"bulla/internal/output/terminal"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

const (
	maxChoices = 16
	maxQuoted  = 60
)

// Question is about one value that is about to be sent.
type Question struct {
	Text    string
	Choices []string
	Rules   [][]pack.Rule // for each choice
}

// common are the conventions that are offered on the dimensions that have too many.
var common = map[string][]string{
	pack.Amounts:   {"cents", "dollars"},
	pack.Durations: {"milliseconds", "seconds", "minutes", "hours"},
	pack.Rates:     {"decimal", "percent", "basis_points"},
	pack.Offsets:   {"zero_based", "one_based"},
	pack.Dates:     {"epoch_seconds", "epoch_millis", "rfc3339", "iso_date", "us_date", "eu_date"},
	"size_unit":    {"bytes", "kibibytes", "megabytes", "mebibytes", "gigabytes", "gibibytes"},
}

// end is the source of a value, or its field.
type end struct {
	candidates []*pack.Term
	rule       *pack.Rule // nil if its convention is known
}

// seam is a value between its two ends.
type seam struct {
	gate.Finding
	on       *pack.Dimension
	text     string
	from, to end
}

// About returns the question that would settle a finding on a call. There is none unless the value
// would be sent differently after different answers.
func About(p *pack.Pack, server, tool string, f gate.Finding) (Question, bool) {
	value, err := new(jsontree.Tree).Parse(f.Value)
	s := seam{Finding: f, on: p.Dimension(f.Dimension)}
	if err != nil || s.on == nil || f.Source == nil || f.Rules == nil || slices.ContainsFunc(f.Rules, tooWide) {
		return Question{}, false
	}
	s.text = value.Text()
	s.from, s.to = s.end(true, f.From, f.To), s.end(false, f.To, f.From)
	var q Question
	var outcomes []string
	for _, from := range s.from.candidates {
		for _, to := range s.to.candidates {
			if sent, err := convention.Convert(s.text, s.in(from), s.in(to)); err == nil && !slices.Contains(outcomes, sent) {
				outcomes = append(outcomes, sent)
			}
			q.Choices, q.Rules = append(q.Choices, s.choice(from, to)), append(q.Rules, append(s.from.stating(from), s.to.stating(to)...))
		}
	}
	if len(outcomes) < 2 || len(q.Choices) > maxChoices {
		return Question{}, false
	}
	q.Text = s.ask(quoted(server + "__" + tool))
	return q, true
}

// tooWide reports whether a name in a rule would stand for others too. A bare answer has no name but *.
func tooWide(r pack.Rule) bool {
	return strings.ContainsAny(r.Server+r.Tool+r.Argument+strings.TrimPrefix(r.Result, "*"), "*|")
}

// end finds the conventions that one end may be in. Those of the other are among them.
func (s seam) end(source bool, own, other string) (e end) {
	names := strings.Split(own, "|")
	if i := slices.IndexFunc(s.Rules, func(r pack.Rule) bool { return (r.Result != "") == source }); i >= 0 {
		e.rule = &s.Rules[i]
	}
	if own == "" {
		names = append(s.likely(s.on.Term(other)), other)
	}
	for _, name := range names {
		t := s.on.Term(name)
		if t == nil || t.Numeric() != decimal.Is(s.text) || slices.Contains(e.candidates, t) {
			continue
		}
		if impossible := !t.Fits(s.text) || t.Spec.Whole && !decimal.Whole(s.text); !source || !impossible {
			e.candidates = append(e.candidates, t)
		}
	}
	if e.rule == nil && len(e.candidates) > 1 {
		return end{} // no rule would say which
	}
	return e
}

// likely names what a silent end is likely to be in, given the other end if that is known.
func (s seam) likely(other *pack.Term) []string {
	names := slices.Clone(common[s.on.Name()])
	for _, t := range s.on.Terms {
		everyday := t.Spec.Usual || t.Numeric() && (t.Spec.Refines != nil || s.on.Scaled() && t.Spec.Form == "")
		if common[s.on.Name()] == nil && everyday && (other == nil || other.Measure() == t.Measure()) {
			names = append(names, t.Name())
		}
	}
	return names
}

func (s seam) in(t *pack.Term) convention.End {
	return convention.End{Convention: t.Convention, Currency: s.Currency}
}

func (e end) stating(t *pack.Term) []pack.Rule {
	if e.rule == nil {
		return nil
	}
	rule := *e.rule
	rule.Convention = t.Name()
	return []pack.Rule{rule}
}

func (s seam) source() string { return quoted(s.Source.Server + "__" + s.Source.Tool) }

func (s seam) ask(tool string) string {
	value, field := quoted(s.text), quoted(s.Field)
	text := fmt.Sprintf("%s is about to get %s = %s, from %s. ", tool, field, value, s.source())
	unknown := s.to
	switch {
	case s.from.rule == nil:
		text += fmt.Sprintf("There it is %s, but %s does not say how it reads %s. ", s.meaning(s.from.candidates[0]), tool, field)
	case s.to.rule == nil:
		unknown = s.from
		text += fmt.Sprintf("It will read that as %s, but %s does not say what it meant. ", s.meaning(s.to.candidates[0]), s.source())
	default:
		return text + "Neither says what it means. What is " + value + " to each? Your answer is kept as a rule."
	}
	var meanings []string
	for _, t := range unknown.candidates {
		meanings = append(meanings, s.meaning(t))
	}
	last := len(meanings) - 1
	return text + fmt.Sprintf("Is %s here %s or %s? Your answer is kept as a rule.", value, strings.Join(meanings[:last], ", "), meanings[last])
}

func (s seam) choice(from, to *pack.Term) string {
	named := func(t *pack.Term) string {
		meaning, name := s.meaning(t), plain.Convention(s.on.Name(), t.Name())
		if strings.Contains(meaning, name) {
			return meaning
		}
		return meaning + " (" + name + ")"
	}
	switch {
	case s.from.rule == nil:
		return named(to)
	case s.to.rule == nil:
		return named(from)
	}
	return fmt.Sprintf("%s gives %s, and it is read as %s", s.source(), named(from), named(to))
}

// meaning says what the value is in a convention, as a person would write it.
func (s seam) meaning(t *pack.Term) string {
	name := plain.Convention(s.on.Name(), t.Name())
	switch {
	case !t.Numeric():
		return name
	case s.on.Is(pack.Amounts):
		if money, ok := s.money(t); ok {
			return money
		}
	case s.on.Is(pack.Dates):
		if when, err := s.as("rfc3339", t); err == nil {
			return when
		}
	}
	if strings.HasPrefix(name, "a ") {
		name = "as " + name
	}
	return quoted(s.text) + " " + name
}

func (s seam) as(name string, t *pack.Term) (string, error) {
	to := s.on.Term(name)
	if to == nil {
		return "", fmt.Errorf("the pack has no %s", name)
	}
	from := s.in(t)
	from.Currency = cmp.Or(from.Currency, "USD")
	return convention.Convert(s.text, from, s.in(to))
}

// money is in dollars where the currency is not known, as the conventions are named for them.
func (s seam) money(t *pack.Term) (string, bool) {
	whole, _ := s.as("dollars", t) // which is no amount if it fails
	amount, err := currency.NewAmount(whole, cmp.Or(s.Currency, "USD"))
	if err != nil {
		return "", false
	}
	return currency.NewFormatter(currency.NewLocale("en")).Format(amount), true
}

func quoted(text string) string { return terminal.Clip(terminal.Line(text), maxQuoted) }
