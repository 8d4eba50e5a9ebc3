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
	"pr": "pull",
}

// sameNames are whole names that stand for each other.
var sameNames = [][]string{
	{"path", "file", "file path", "file name"},
	{"path", "directory", "directory path"},
	{"query", "search", "search query", "search term", "search text", "query text"},
	{"query", "sql", "sql query"},
}

// formWords say only in what form a thing is given, so that a name means the same without them.
var formWords = []string{"id", "name", "number", "path"}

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
	given, subject := meaning(stray.Key()), meaning(p.Tool.Name+" "+k.object.Name())
	nearness := standsFor(given, meaning(key), subject)
	for other := range k.shape.Properties {
		if other != key && !k.object.Get(other).Valid() && standsFor(given, meaning(other), subject) >= nearness {
			return // it is as near to an optional key
		}
	}
	if nearness > unlike && !p.namesAnother(k, given, key) {
		p.add("key-synonym", k.rename(stray, key))
		k.strays = nil
	}
}

// namesAnother reports whether a key that is like a declared one may yet be of another thing, or of another form of it.
func (p *Pass) namesAnother(k *keys, given []string, key string) bool {
	declared, field := meaning(key), k.shape.Properties[key]
	form, kind := given[len(given)-1], p.ownKind(k.object, field)
	bare := len(given) == 1
	switch {
	case slices.Contains(given, "directory"):
		return !slices.Contains(declared, "directory") && slices.Contains(nounsOf(p.Tool.Name), "file")
	case !slices.Contains(formWords, form), slices.Equal(given, declared):
		return false
	case bare && len(declared) > 1:
		// The name in create_project is the project's, and not its team's.
		ofTool := hasWord(p.Tool.Name, declared[:len(declared)-1]...) || hasWord(k.object.Name(), declared[:len(declared)-1]...)
		return form != "path" && !ofTool && !p.reads() && kind != ""
	case len(declared) == 1 && declared[0] == form:
		// The id of delete_issue_comment is no issue_id.
		return form != "path" && headOf(given[:len(given)-1]) != kind
	}
	// A customer_name is no customer, if that is described as an id.
	described := slices.DeleteFunc(meaning(field.Description), func(word string) bool { return !slices.Contains(formWords, word) })
	return !slices.Contains(declared, "path") && len(described) > 0 && !slices.Contains(described, form) && !bare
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

// How plainly one name stands for another.
const (
	unlike  = iota
	shorter // it leaves out a word that the tool's name does not supply
	implied // they differ in words that say nothing new
	equal
)

// standsFor says how plainly a given name means a declared one, in a tool or an object that is about
// a subject: order_id is the id of get_order, and user_id is not.
func standsFor(given, declared, subject []string) int {
	same := func(names []string) bool {
		return slices.Contains(names, strings.Join(given, " ")) && slices.Contains(names, strings.Join(declared, " "))
	}
	short, long := given, declared
	if len(short) > len(long) {
		short, long = long, short
	}
	more := len(long) - len(short)
	endsAlike := slices.Equal(long[more:], short)
	switch {
	case len(short) == 0:
		return unlike
	case slices.Equal(given, declared):
		return equal
	case slices.ContainsFunc(sameNames, same):
		return implied
	case endsAlike && !slices.ContainsFunc(long[:more], func(word string) bool { return !slices.Contains(subject, word) }):
		return implied
	case more == 1 && slices.Equal(long[:len(short)], short) && slices.Contains(formWords, long[len(short)]):
		return implied
	case endsAlike && len(given) == 1 && slices.Contains(formWords, given[0]):
		return shorter
	}
	return unlike
}
