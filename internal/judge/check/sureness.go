package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// The odds against two numbers being equal by chance.
const (
	commonplace  = 9    // 3, 20 or 500
	notable      = 50   // 47
	unmistakable = 500  // 459
	unique       = 5000 // 4599
)

// The factors by which other evidence raises those odds.
const (
	tiedFactor       = 40   // another argument points to the same record
	soleFactor       = 10   // it was the only number in the last result
	impossibleFactor = 1000 // the field could not take the value as it stands
	hiddenFactor     = 10   // only read-backs show the field's convention, so the agent hardly chose a number in it
)

// likenessFactors go by how far the two fields' names agree.
var likenessFactors = map[extract.Likeness]float64{extract.Unlike: 0.1, extract.Compatible: 1, extract.Alike: 2}

// sureness says how surely the argument was taken from o. Conflict says that the call is about another record.
func (p *Pass) sureness(a *argument, o *Origin, conflict, possible bool) Sureness {
	switch {
	case o.Part != 0:
		return chance
	case !a.number && (o.basis != extract.Foreign || a.want.On.Is(pack.Dates)): // a date is one whatever its key
		return Sure
	case o.basis == extract.Foreign, o.Reading.Sentinel(a.text), o.basis == extract.Blank && o.held.Grade == claim.None:
		return chance
	}
	switch odds := p.odds(a, o, conflict, possible); {
	case odds >= unmistakable:
		return Sure
	case odds >= notable/2:
		return Likely
	}
	return chance
}

// odds weighs how rare the number is against the chances that it had to be equal, and against what else is known.
func (p *Pass) odds(a *argument, o *Origin, conflict, possible bool) float64 {
	odds, likeness := rarity(a.text), a.want.Likeness(o.Reading)
	if slices.Contains(a.want.On.Spec.Customary, decimal.Canonical(a.text)) {
		odds = min(odds, notable/4)
	}
	if likeness == extract.Different {
		// Litres for kilograms is a mistake, but a line for a page is a coincidence.
		if o.held.Grade == claim.None || o.held.Conventions[0].Measure() == "" {
			return 0
		}
		likeness = extract.Unlike
	}
	if o.basis == extract.Blank {
		likeness = extract.Unlike
	}
	odds *= likenessFactors[likeness]
	switch {
	case !possible:
		return odds * impossibleFactor
	case conflict:
		odds /= 10
	case o.ties > 0:
		return odds * tiedFactor * hidden(a)
	case o.Call == p.Memory.Calls() && soleNumber(o):
		return odds * soleFactor * hidden(a)
	}
	// Every other value in the list, and every later result, was another chance to be equal.
	return odds / float64(peers(o.Node)) / max(1, float64(p.Memory.Calls()-o.Call)/4)
}

func soleNumber(o *Origin) bool {
	for n := range o.Values.All() {
		if n.Kind() == jsontree.Number && n != o.Node {
			return false
		}
	}
	return true
}

// rarity is about how many numbers are as plain as this one. Any other text is unique.
func rarity(number string) float64 {
	if !decimal.Is(number) {
		return unique
	}
	number = strings.TrimPrefix(decimal.Canonical(number), "-")
	digits := strings.Trim(strings.Replace(number, ".", "", 1), "0")
	if len(digits) < 2 || len(number) == 2 && number <= "20" {
		return commonplace
	}
	odds := commonplace * math.Pow10(min(len(digits), 12)-1)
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
			if !record.Get(key).Valid() {
				alike--
			}
		}
		count, key = count*max(alike, 1), n.Key()
	}
	return count
}
