package engine

import (
	"cmp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// The odds against two numbers being equal by chance that make one notable, and that make it unmistakable.
const (
	notable      = 50
	unmistakable = 500
)

// isCopy reports whether the argument was taken from o, and counts o's ties to the call.
func (c *call) isCopy(a argument, o *origin, sure bool) bool {
	// A date is one whatever its key.
	if o.basis == manifests.Foreign && (a.want.Dimension.Name() != dateFormat || decimal.Is(a.text)) || o.part != 0 {
		return false
	}
	var conflict bool
	o.ties, conflict = c.ties(a, o.value)
	if !decimal.Is(a.text) {
		return true
	}
	if o.reading.Sentinel(a.text) {
		return false
	}
	odds := rarity(a.text)
	if a.want.Customary(decimal.Canonical(a.text)) {
		odds = min(odds, notable-1)
	}
	mine, theirs := a.want.Measure(), o.reading.Measure()
	switch {
	case o.basis == manifests.Blank:
		return (o.stated || len(o.held) > 0) && (odds >= unmistakable && o.ties > 0 || sure && (odds >= notable || a.want.Alike(o.reading) || o.call == c.memory.calls))
	case mine != "" && theirs != "" && mine != theirs:
		// Litres for kilograms is a mistake; a line for a page is a coincidence.
		return o.stated && o.held[0].Measure() != "" && o.ties > 0 && odds >= notable && len(decimal.Canonical(a.text)) > 2
	case sure:
		return true
	case mine == "page" && o.server == c.server:
		return false // the next page, counted from 0, has the number of this one counted from 1
	case a.want.Certainty == manifests.Guessed && o.ties == 0 && odds < unmistakable:
		return false
	case sameValue(a.text, a.shape.Default) && odds < unmistakable || conflict && odds < 10*unmistakable:
		return false
	}
	// Every other value in the list, and every later result, was another chance to be equal.
	chances := float64(peers(o.node)) * max(1, float64(c.memory.calls-o.call)/4)
	akin := a.want.Akin(o.reading) && (odds >= notable || !a.want.Narrower(o.reading))
	return odds/chances >= unmistakable || akin && odds/chances >= notable ||
		o.ties > 0 && (akin || odds >= notable) || akin && c.handedOn(a, o) || c.justGiven(a, o, akin)
}

// rarity is about how many numbers as plain as this one there are.
func rarity(number string) float64 {
	number = strings.TrimPrefix(decimal.Canonical(number), "-")
	digits := strings.Trim(strings.Replace(number, ".", "", 1), "0")
	if len(digits) < 2 || len(number) == 2 && number <= "20" {
		return 9
	}
	odds := 9.0
	for range min(len(digits), 12) - 1 {
		odds *= 10
	}
	if strings.HasSuffix(digits, "5") {
		odds /= 5
	}
	if whole, _, fraction := strings.Cut(number, "."); fraction && whole != "1" && whole != "2" {
		odds *= 3 // 6.5 and 0.65 are chosen less often than 65, or than 1.5
	}
	return odds
}

// peers counts the records among which n's is one. In a short list, those that lack its key are of another sort.
func peers(n jsontree.Node) int {
	count, key := 1, ""
	for ; n.Valid(); n = n.Parent() {
		if n.Kind() != jsontree.Array {
			key = cmp.Or(n.Key(), key)
			continue
		}
		alike := n.Len()
		for record := range n.Children() {
			if key == "" || n.Len() > maxMarks {
				break
			}
			alike -= rank01(!record.Get(key).Valid())
		}
		count, key = count*max(alike, 1), n.Key()
	}
	return count
}

// handedOn reports whether the last result was this one number, and the call passes on nothing else, under the same name.
func (c *call) handedOn(a argument, o *origin) bool {
	return o.call == c.memory.calls && len(o.keys) == 1 && c.root.Len() == 1 && o.node.Key() == a.node.Key() && len(decimal.Canonical(a.text)) > 1
}

// justGiven reports whether a number that is not quite round came in the last result, either under the
// same long name or as its only number.
func (c *call) justGiven(a argument, o *origin, akin bool) bool {
	if o.call != c.memory.calls || peers(o.node) > 1 || rarity(a.text) <= 9 || a.want.Customary(decimal.Canonical(a.text)) {
		return false
	}
	return a.want.Namesake(o.reading) || akin && soleNumber(o)
}

func soleNumber(o *origin) bool {
	for n := range o.values.All() {
		if n != o.node && n.Kind() == jsontree.Number {
			return false
		}
	}
	return true
}

// mayBeConverted reports whether the argument, though it seems to be in held, is also what some other earlier
// value rightly becomes. One in the same list, or in another record, does not count
// if it is tied to the call less closely than o, the seeming source.
func (c *call) mayBeConverted(a argument, held []*convention.Convention, context *manifests.Reading, o *origin) bool {
	sources := slices.Clone(held)
	if decimal.Is(a.text) {
		for _, name := range a.want.Dimension.Conventions() {
			if each, _ := a.want.Dimension.Convention(name); (each.Numeric() || a.want.Usual(each)) && !slices.Contains(sources, each) && each.Measure() == held[0].Measure() {
				sources = append(sources, each)
			}
		}
	}
	for _, wanted := range fitting(a.want.Conventions, a.text) {
		for _, source := range sources {
			before, err := convention.Convert(a.text, end(wanted, a.want), end(source, context))
			if err != nil || sameValue(before, a.text) {
				continue
			}
			others, _ := c.origins(before, a.want)
			if slices.ContainsFunc(others, func(other *origin) bool { return c.explains(a, other, o, source) }) {
				return true
			}
		}
	}
	return false
}

func (c *call) explains(a argument, other, copied *origin, in *convention.Convention) bool {
	mine, theirs := a.want.Measure(), other.reading.Measure()
	if other.basis == manifests.Foreign || mine != "" && theirs != "" && mine != theirs ||
		!slices.ContainsFunc(other.held, func(held *convention.Convention) bool { return held.Name() == in.Name() }) {
		return false
	}
	if copied == nil {
		return true
	}
	ties, conflict := c.ties(a, other.value)
	return ties >= copied.ties || other.result != copied.result && (!conflict || rarity(a.text) >= notable)
}

// endsConvertedRange reports whether an index stands beside a smaller one that the agent has converted.
// It is then the end of a half-open range: rows 12 to 12 are indexes 11 to 12.
func (c *call) endsConvertedRange(a argument, held []*convention.Convention, source *manifests.Reading) bool {
	parent := a.node.Parent()
	if a.want.Dimension.Name() != idOffset || parent.Kind() != jsontree.Object {
		return false
	}
	for n := range parent.Children() {
		if n == a.node || n.Kind() != jsontree.Number {
			continue
		}
		start := argument{node: n, shape: c.tool.Input().At(n), text: n.Text()}
		if start.want = c.tool.ReadArgument(n, start.shape); start.want == nil || start.want.Dimension != a.want.Dimension || start.want.Measure() != a.want.Measure() {
			continue
		}
		if o, _ := c.trace(start, false); o == nil && c.mayBeConverted(start, held, source, nil) {
			return true
		}
	}
	return false
}
