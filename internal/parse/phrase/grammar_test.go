package phrase

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGrammarReadsWholeClauses(t *testing.T) {
	var g Grammar
	g.Add("unit", "cent~|<number>")
	for form, texts := range map[string]map[string]int{
		"[amount] in <unit>": {"amount in cents": 3, "in cent": 2, "amount, in cents": 3, "in cents, please": 2, "in cents only": 0, "in 5": 2},
		"<unit>+":            {"cents cents, cents": 2},
		"<unit>++":           {"cents cents, cents": 3},
		"amount , <unit>":    {"amount (cents)": 2, "amount cents": 0},
	} {
		g.Add(form, form)
		for text, want := range texts {
			tokens := Prose(text)
			s := NewSentence(tokens)
			for at, token := range tokens {
				if token.Kind == Number {
					s.Mark("number", at, at+1)
				}
			}
			assert.Equal(t, want, g.Reads(form, s, 0), "%s on %q", form, text)
		}
	}
}
