package phrase

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func texts(tokens []Token) string {
	var all []string
	for _, t := range tokens {
		all = append(all, t.Text)
	}
	return strings.Join(all, "|")
}

func TestTokens(t *testing.T) {
	for name, want := range map[string]string{"timeoutMs": "timeout|ms", "URLPath": "url|path", "pageIDs": "page|ids", "md5_hex": "md|5|hex", "Amount (€)": "amount|€"} {
		assert.Equal(t, want, texts(Name(name)))
	}
	for prose, want := range map[string]string{
		"Zero-based; don't use 1,000.5":       "0|based|do|not|use|1000.5",
		"e.g. /srv/seconds or [-1, 1]":        "eg|/srv/seconds|or|-1|1",
		"Zero to one hundred, or twenty-five": "0|to|100|or|25",
		"File(s), as YYYY-MM-DD HH:MM.":       "file|as|yyyy-mm-dd hh:mm",
		"A file:// URI of 0-100% in UTF8":     "a|file|uri|uri|of|0|100|%|in|utf|8",
	} {
		assert.Equal(t, want, texts(Prose(prose)))
	}
}

func TestPhrases(t *testing.T) {
	var book Book[int]
	require.NoError(t, book.Add("[whole] second~ ... since 1970*", 1))
	require.NoError(t, book.Add("^# places", 2))
	for text, want := range map[string]int{
		"Whole seconds since 1970-01-01": 2, "second (UTC), counted since 1970": 1, "seconds. Since 1970": 0,
		"seconds a b c d e since 1970": 0, "two places": 1, "in 2 places": 0,
	} {
		assert.Len(t, book.Find(Prose(text)), want, text)
	}
	assert.Error(t, book.Add("... epoch", 3))
	assert.Error(t, book.Add("[maybe]", 3))
	assert.Error(t, book.Add("epoch* time", 3))
}
