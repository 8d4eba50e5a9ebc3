package readback

import (
	"slices"
	"strings"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

// These lists say which words leave a value the one that was written. Any other makes it another
// thing, such as a fee or an end, so a word that is missing costs a lesson and never a wrong one.
var (
	idWords = strings.Fields("id uuid guid key ref reference number no code sku")
	// Ids that begin so are those of the exchange, and not of its record.
	exchangeWords = strings.Fields("request trace correlation idempotency")
	// Objects with these keys only wrap a record.
	wrapperWords = strings.Fields("data result record item object attribute propertie field detail payload response message text summary confirmation")

	fillerWords    = strings.Fields("a an the in as at of for is be")
	storingWords   = strings.Fields("create add set record store save log place book schedule apply applied update put post submit enter new")
	computingWords = strings.Fields("calculate calc compute convert estimate preview simulate")
	readingWords   = strings.Fields("get list read fetch find search show view by all info")
	shownWords     = strings.Fields("formatted format display displayed human readable pretty label text string iso local normalized parsed " +
		"effective actual current resolved value number level total off")

	// These name a duration only together with another word, as in expires_in.
	lastingWords = strings.Fields("expire valid after")

	// synonyms are, for the dimensions on which a record often holds several things, the names for its main one.
	synonyms = map[string][]string{
		pack.Amounts: strings.Fields("price cost charge charged paid payment net gross billed unit"),
		pack.Dates:   strings.Fields("start begin when due"),
		pack.Offsets: strings.Fields("rank ordinal slot"),
	}
)

// akin returns a test for the forms of a word, such as settle, settled and settlement.
func akin(word string) func(string) bool {
	const shortest = 3
	return func(other string) bool {
		short, long := word, other
		if len(short) > len(long) {
			short, long = long, short
		}
		ending, ok := strings.CutPrefix(long, strings.TrimSuffix(short, "e"))
		return short == long || ok && len(short) >= shortest && slices.Contains(endings, ending)
	}
}

var endings = strings.Fields("s es ed ged ted ing ging ting ment ement")

func among(lists ...[]string) func(string) bool {
	return func(word string) bool {
		return slices.ContainsFunc(lists, func(list []string) bool { return slices.ContainsFunc(list, akin(word)) })
	}
}

func without(words []string, drop func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(words), drop)
}

func toolWords(t *extract.Tool) []string { return wordsOf(t.Server.Pack.Name(t.Name), nil) }

// unrelated reports whether two tools are each named for something, and not for the same.
func unrelated(writer, reader *extract.Tool) bool {
	nouns := func(t *extract.Tool) []string {
		return without(toolWords(t), among(storingWords, readingWords, wrapperWords, idWords, wordsOf(t.Server.Pack.Name(t.Server.Name), nil)))
	}
	written, read := nouns(writer), nouns(reader)
	return len(written) > 0 && len(read) > 0 && !slices.ContainsFunc(read, among(written))
}

// wordsOf returns those of a text, less its numbers and whatever names a currency, a zone or a convention of d.
func wordsOf(text *pack.Text, d *pack.Dimension) (words []string) {
	for at, t := range text.Tokens {
		unit := slices.ContainsFunc(text.Mentions, func(m pack.Mention) bool {
			ofUnit := m.Meaning.Dimension == d || m.Meaning.Dimension.Is(pack.Zones) || m.Meaning.Role == pack.IsCurrency
			return ofUnit && m.Start <= at && at < m.End
		})
		if !unit && !text.IsNumber(at) && !slices.Contains(fillerWords, t.Text) {
			words = append(words, strings.TrimSuffix(t.Text, "s"))
		}
	}
	return words
}

// likeness is how far its name shows a value in a result to be one that was written.
type likeness uint8

const (
	other    likeness = iota
	nameless          // it could be any value on its dimension, as amount_usd could
	related           // it shares a word, as time_spent does with spent
	namesake
)

// naming compares names with that of a written value, on one dimension.
type naming struct {
	*value
	on    *pack.Dimension
	words []string
	verbs []string // those of its tool, if that is named for storing
}

func (v *value) naming(d *pack.Dimension) naming {
	n := naming{value: v, on: d, words: wordsOf(v.pack().Name(v.node.Key()), d)}
	if !slices.ContainsFunc(n.words, n.specific) {
		n.words = append(n.words, wordsOf(v.pack().Name(v.node.Parent().Key()), d)...)
	}
	if words := toolWords(v.tool); slices.ContainsFunc(words, among(storingWords)) {
		n.verbs = words
	}
	return n
}

func (n naming) plays(word string, role pack.Role) bool {
	for range n.pack().Name(word).Of(n.on, role) {
		return true
	}
	return false
}

// specific reports whether a word says which of a record's values on the dimension is meant.
func (n naming) specific(word string) bool {
	return !among(storingWords, shownWords)(word) && !n.plays(word, pack.IsGeneral)
}

// foreign reports whether a word is of something else than the written value.
func (n naming) foreign(word string) bool {
	if among(n.words, n.verbs)(word) || !n.specific(word) {
		return false
	}
	names, crowded := synonyms[n.on.Name()]
	if !crowded {
		return !n.plays(word, pack.IsName) && !n.plays(word, pack.IsWeakName) && !among(lastingWords)(word)
	}
	return !among(names)(word) || slices.ContainsFunc(without(n.words, among(names)), n.specific)
}

// ofName compares the words of a key.
func (n naming) ofName(words []string) likeness {
	bare := func(all []string) []string { return without(all, among(storingWords, shownWords)) }
	mine, theirs := bare(n.words), bare(words)
	switch {
	case slices.ContainsFunc(words, n.foreign):
		return other
	case !slices.ContainsFunc(words, among(n.words)):
		return nameless
	case len(without(mine, among(theirs)))+len(without(theirs, among(mine))) == 0:
		return namesake
	}
	return related
}

// ofClause compares the clause in which a quantity stands. Sentences have words of all sorts, so only
// names on the dimension count against one, and it must speak of the value, of storing, or only of the record.
func (n naming) ofClause(clause *pack.Text) likeness {
	marks := newRecord(append([]mark{n.id}, n.marks...), "", false)
	words := without(wordsOf(clause, n.on), func(word string) bool { return strings.Contains(marks.text, " "+word) && !among(n.words)(word) })
	rival := func(word string) bool { return n.plays(word, pack.IsName) && n.foreign(word) }
	switch {
	case slices.ContainsFunc(words, rival):
		return other
	case slices.ContainsFunc(words, among(n.words)):
		return related
	case slices.ContainsFunc(words, among(toolWords(n.tool), storingWords)), !slices.ContainsFunc(words, n.foreign):
		return nameless
	}
	return other
}
