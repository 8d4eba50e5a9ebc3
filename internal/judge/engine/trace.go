package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// origin is an earlier value that equals an argument, read on the argument's dimension.
type origin struct {
	value
	reading *manifests.Reading
	basis   manifests.Basis
	held    []*convention.Convention // those that it states and fits, or else that its form shows
	stated  bool
	ties    int
}

func (o *origin) name() string { return o.server + "__" + o.tool.Name }

func (o *origin) field() *manifests.Field { return o.reading.Field(o.node, true) }

// origins returns the earlier values equal to text, newest first. Crowded says that there were more than are kept.
func (c *call) origins(text string, want *manifests.Reading) (found []*origin, crowded bool) {
	places := c.memory.find(text, c.now)
	if len(places) == 0 && want.Dimension.Name() == amountUnit && decimal.Is(text) {
		// A charge is booked as a credit, and a debit as an expense.
		opposite, negative := strings.CutPrefix(text, "-")
		if !negative {
			opposite = "-" + text
		}
		places = c.memory.find(opposite, c.now)
	}
	if len(places) == 0 {
		return nil, false
	}
	shownOnce := sync.OnceValue(func() []*convention.Convention { return shownBy(want.Dimension, text) })
	for _, v := range slices.Backward(places) {
		o := &origin{value: v}
		if o.reading, o.basis = v.tool.ReadResult(v.node, want); o.reading == nil {
			continue
		}
		if v.embedded && slices.ContainsFunc(o.reading.Evidence, func(e manifests.Evidence) bool {
			return !slices.Contains([]string{"name", "sibling", "rule"}, e.Signal)
		}) {
			continue // it was read from words about the tool's own fields
		}
		if v.unit != "" {
			if o.reading = v.tool.WithUnit(o.reading, v.unit); o.reading == nil {
				continue
			}
			o.basis = manifests.Natural
		}
		o.held = fitting(o.reading.Conventions, text)
		o.stated = len(o.held) > 0
		if !o.stated || o.reading.Certainty != manifests.Stated && decimal.Is(text) {
			if shown := shownOnce(); len(shown) > 0 && (!o.stated || shown[0].Numeric()) {
				o.held = shown
			}
			if !o.stated && len(o.held) > 1 && want.Dimension.Name() == dateFormat && !decimal.Is(text) {
				o.held = likeNeighbours(v.node, o.held)
			}
		}
		if o.stated && o.basis == manifests.Blank && v.node.Name() == "" {
			o.basis = manifests.Natural // a bare answer, which the tool's description explains
		}
		found = append(found, o)
	}
	return found, len(places) == maxPlaces
}

// likeNeighbours narrows the readings of a date such as 04/05/2026 by one beside it such as 29/05/2026.
func likeNeighbours(n jsontree.Node, held []*convention.Convention) []*convention.Convention {
	narrowed := held
	for other := range n.Parent().Children() {
		if other.Index() > maxMarks {
			break
		}
		if len(other.Raw()) == len(n.Raw()) && fitting(held, other.Text()) != nil {
			narrowed = fitting(narrowed, other.Text())
		}
	}
	if narrowed == nil {
		return held // they disagree among themselves
	}
	return narrowed
}

func fitting(conventions []*convention.Convention, text string) []*convention.Convention {
	var fit []*convention.Convention
	for _, c := range conventions {
		if c.Fits(text) {
			fit = append(fit, c)
		}
	}
	return fit
}

// shownBy returns the conventions of which text is, by its form alone, a real value.
func shownBy(d *convention.Dimension, text string) []*convention.Convention {
	return slices.DeleteFunc(d.Recognise(text), func(c *convention.Convention) bool { return !c.Reads(text) })
}

func names(conventions []*convention.Convention) string {
	return (&manifests.Reading{Conventions: conventions}).Convention()
}

// trace returns the earlier value that the argument is a copy of, if there is one.
// Agreed says that it came from a source that needs no conversion, which settles the matter.
// Sure says that the argument cannot be right as it is, so that an equal value is no coincidence.
func (c *call) trace(a argument, sure bool) (best *origin, agreed bool) {
	origins, crowded := c.origins(a.text, a.want)
	outTie := -1 // how closely a source must be tied to the call to outweigh those that agree
	for _, o := range origins {
		if sure || !c.agrees(a, o) {
			continue
		}
		// A small number in a record that the call is plainly not about is a coincidence.
		if !decimal.Is(a.text) || rarity(a.text) >= notable {
			return nil, true
		}
		ties, conflict := c.ties(a, o.value)
		if !conflict {
			return nil, true
		}
		outTie = max(outTie, ties)
	}
	if crowded && decimal.Is(a.text) {
		return nil, false
	}
	likeness := func(o *origin) int { return rank01(decimal.Is(a.text) && a.want.Alike(o.reading)) }
	qualified := func(o *origin) int { return rank01(o.reading.Zone != nil || o.reading.Currency != "") }
	var rivals []*origin
	for _, o := range origins {
		// An equal number beside it, on no such dimension, is as likely a source.
		twin := decimal.Is(a.text) && !sure && !a.want.Alike(o.reading) && slices.ContainsFunc(origins, func(other *origin) bool {
			return other.result == o.result && other.basis != manifests.Natural && other.node.Parent() == o.node.Parent()
		})
		if twin && o.basis == manifests.Natural || !c.isCopy(a, o, sure) || o.ties <= outTie {
			continue
		}
		rivals = append(rivals, o)
		if best == nil || cmp.Or(o.ties-best.ties, likeness(o)-likeness(best), rank01(o.stated)-rank01(best.stated), qualified(o)-qualified(best)) > 0 {
			best = o
		}
	}
	// Two sources, equally likely, that would be converted differently leave the value's meaning open.
	for _, o := range rivals {
		if o != best && o.ties == best.ties && len(o.held) > 0 && (o.result != best.result || o.node.Name() == best.node.Name()) && o.stated == best.stated {
			mine, errMine := convert(a, best.held, best.reading)
			theirs, errTheirs := convert(a, o.held, o.reading)
			if errMine == nil && errTheirs == nil && mine.text != theirs.text {
				return &origin{value: best.value, reading: best.reading}, false
			}
		}
	}
	return best, false
}

func rank01(b bool) int {
	if b {
		return 1
	}
	return 0
}

// agrees reports whether a value from o is right for the argument's field as it stands.
func (c *call) agrees(a argument, o *origin) bool {
	// A server that plainly asks for seconds may well give milliseconds.
	asks := a.want.Certainty == manifests.Stated && len(a.want.Conventions) > 0
	if !o.stated && o.server == c.server && (!asks || a.want.Dimension.RecogniseSize(a.text) == nil) {
		return o.basis != manifests.Foreign || len(a.want.Conventions) == 0 // it is going back where it came from
	}
	if len(o.held) == 0 || len(a.want.Conventions) == 0 {
		return o.server == c.server
	}
	if o.held[0].Floats(a.text) {
		return o.stated && zoneName(o.reading.Zone) == zoneName(a.want.Zone) && sameOrder(a, o, fitting(a.want.Conventions, a.text))
	}
	return slices.ContainsFunc(o.held, func(held *convention.Convention) bool {
		got, err := convert(a, []*convention.Convention{held}, o.reading)
		return (o.stated || len(o.held) == 1) && (err == nil && sameValue(got.text, a.text) || held.Numeric() && names(o.held) == a.want.Convention() && sameCurrency(a, o))
	})
}

func sameCurrency(a argument, o *origin) bool {
	return a.want.Currency == "" || o.reading.Currency == "" || a.want.Currency == o.reading.Currency
}

func sameValue(a, b string) bool { return decimal.Canonical(a) == decimal.Canonical(b) }
