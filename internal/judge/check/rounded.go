package check

import (
	"slices"
	"strconv"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

const (
	// exactDigits is how many digits a client's float64 always keeps.
	exactDigits = 15
	// maxSearched is how many results are searched for the id behind a value.
	maxSearched = 256
)

// requote settles what becomes of a number in a field that takes text, unless plain quotes will do.
// As a number it may have lost digits or zeros, so it becomes the string that it came from, or stays.
func (p *Pass) requote(a *argument, pr *Proposal) (settled bool) {
	fragile := isRounded(a.text) || mayHaveLostZeros(a)
	switch spellings := p.spellingsOf(a, fragile); {
	case len(spellings) == 1 && a.shape.Allows(jsontree.String, spellings[0]):
		pr.Fix, _ = jsontree.Quote(spellings[0])
		pr.Reason += ", and an earlier result spells it " + spellings[0]
	case len(spellings) > 1:
		pr.but("it could stand for " + spellings[0] + " or " + spellings[1])
	case fragile:
		pr.but("as a number it may have lost digits")
	default:
		return false
	}
	return true
}

// isRounded reports whether a number is long, and is just what a float64 prints.
func isRounded(text string) bool {
	f, err := strconv.ParseFloat(text, 64)
	text = decimal.Canonical(text)
	printed := []string{strconv.FormatFloat(f, 'f', -1, 64), strconv.FormatFloat(f, 'f', 0, 64)}
	return err == nil && (f >= 1<<53 || f <= -1<<53 || len(text) > exactDigits+2 && !decimal.Whole(text)) && slices.Contains(printed, text)
}

// mayHaveLostZeros reports whether a number with a fraction is a label, in which 1.10 is not 1.1.
func mayHaveLostZeros(a *argument) bool {
	label := namesID(a.node.Name()) || hasWord(a.node.Name(), "version") || len(a.text) > exactDigits
	pinned := a.shape.Patterns != nil && a.shape.Matches(a.text) && !a.shape.Matches(a.text+"0")
	return label && strings.Contains(a.text, ".") && !pinned
}

// spellingsOf returns the texts in results that a client would turn into this number. A short number
// is equal to many by chance, so only those under a key like its own count.
func (p *Pass) spellingsOf(a *argument, distinctive bool) (spellings []string) {
	if p.numerals == nil {
		p.numerals = p.findNumerals()
	}
	f, _ := strconv.ParseFloat(a.text, 64)
	own := unstyled(a.node.Name())
	rounded := isRounded(a.text)
	for _, n := range p.numerals[f] {
		key := unstyled(n.Name())
		alike := key != "" && (strings.HasSuffix(own, key) || strings.HasSuffix(key, own))
		exact := rounded || decimal.Canonical(strings.TrimLeft(n.Text(), "0")) == decimal.Canonical(strings.TrimLeft(a.text, "0"))
		if exact && (alike || distinctive && len(a.text) > exactDigits/2) {
			spellings = append(spellings, n.Text())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(spellings)))
}

// findNumerals indexes the strings of digits in results, and the long numbers, by their float64.
func (p *Pass) findNumerals() map[float64][]jsontree.Node {
	numerals, seen := map[float64][]jsontree.Node{}, map[[2]string]bool{}
	for _, r := range p.Memory.Recent(maxSearched) {
		for n := range r.Values.All() {
			long := n.Kind() == jsontree.Number && len(n.Raw()) > exactDigits
			if !long && n.Kind() != jsontree.String || strings.Trim(n.Raw(), `".0123456789`) != "" {
				continue
			}
			if f, err := strconv.ParseFloat(n.Text(), 64); err == nil && !seen[[2]string{n.Name(), n.Text()}] {
				numerals[f], seen[[2]string{n.Name(), n.Text()}] = append(numerals[f], n), true
			}
		}
	}
	return numerals
}

// checkRounded finds an id that the client rounded, in a field that takes the number as it is.
func (p *Pass) checkRounded(a *argument) *Proposal {
	if len(a.text) <= exactDigits || !a.shape.Takes(jsontree.Number, a.text) || !namesID(a.node.Name()) || !isRounded(a.text) {
		return nil
	}
	spellings := p.spellingsOf(a, true)
	if len(spellings) != 1 || spellings[0] == decimal.Canonical(a.text) {
		return nil
	}
	pr := slip(a.node, identifiers, "a rounded id", "the id itself", "is what a client makes of the id "+spellings[0]+" by rounding it")
	pr.Fix, pr.Noise = soleID(a, spellings, false), Silent
	return pr
}
