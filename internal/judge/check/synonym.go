package check

import (
	"slices"
	"strings"
)

// sameWords gives one word for each of several that name the same thing.
var sameWords = map[string]string{
	"q": "query", "cmd": "command", "dir": "directory", "folder": "directory", "uri": "url", "link": "url",
	"msg": "message", "repository": "repo", "num": "number", "identifier": "id", "desc": "description",
	"body": "text", "content": "text", "string": "text", "str": "text", "src": "source", "dest": "destination", "dst": "destination",
	"filepath": "file path", "filename": "file name", "pathname": "path", "dirpath": "directory path", "db": "database",
}

// sameNames are whole names that stand for each other.
var sameNames = [][]string{
	{"path", "file", "file path", "file name"},
	{"path", "directory", "directory path"},
	{"query", "search", "search query", "search term", "search text"},
	{"query", "sql"},
}

// formWords say only in what form a thing is given, so that a name means the same without them.
var formWords = []string{"id", "name", "number", "path", "text", "url"}

// checkSynonym renames the one stray key, if one required key is missing and it plainly stands for that.
func (p *Pass) checkSynonym(k *keys) {
	if len(k.strays) != 1 || len(k.missing) != 1 {
		return
	}
	stray, key := k.strays[0], k.missing[0]
	field := k.shape.Properties[key]
	if field == nil || !fits(stray, field) && retypeAs(stray, field) == "" {
		return
	}
	for other := range k.shape.Properties {
		if other != key && !k.object.Get(other).Valid() && slices.Equal(meaning(other), meaning(stray.Key())) {
			return // it is nearer to an optional key
		}
	}
	if standsFor(meaning(stray.Key()), meaning(key), meaning(p.Tool.Name+" "+k.object.Name())) {
		p.add("key-synonym", k.rename(stray, key))
		k.strays = nil
	}
}

func meaning(name string) (words []string) {
	for _, word := range wordsOf(name) {
		if same, ok := sameWords[word]; ok {
			word = same
		}
		words = append(words, strings.Fields(word)...)
	}
	return words
}

// standsFor reports whether a given name means a declared one. A word that only the given one has
// must say nothing new: order_id is the id of get_order, and user_id is not.
func standsFor(given, declared, subject []string) bool {
	same := func(names []string) bool {
		return slices.Contains(names, strings.Join(given, " ")) && slices.Contains(names, strings.Join(declared, " "))
	}
	isNew := func(word string) bool { return !slices.Contains(subject, word) }
	switch more := len(given) - len(declared); {
	case len(given) == 0, len(declared) == 0:
		return false
	case slices.Equal(given, declared), slices.ContainsFunc(sameNames, same):
		return true
	case more > 0 && slices.Equal(given[more:], declared):
		return !slices.ContainsFunc(given[:more], isNew)
	case more < 0 && slices.Equal(given, declared[-more:]):
		return slices.Contains(formWords, given[0]) || !slices.ContainsFunc(declared[:-more], isNew)
	case more == 1 && slices.Equal(given[:len(declared)], declared):
		return slices.Contains(formWords, given[len(declared)])
	case more == -1 && slices.Equal(given, declared[:len(given)]):
		return slices.Contains(formWords, declared[len(given)])
	}
	return false
}
