package telemetry

import (
	"slices"
	"strings"
	"sync"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
	"bulla/internal/parse/phrase"
	"bulla/proxy"
	"bulla/session"
)

var (
	index = lazy.Regexp(`\[\d+\]`)
	word  = lazy.Regexp(`\pL[\pL\d]*`)
	// spelledAsName matches a key that could be a field's name. Addresses, dates and phrases do not match.
	spelledAsName = lazy.Regexp(`^[$@_]*\pL[\pL\d]*([_-]\pL[\pL\d]*)*$`)
)

// commonWords make up the names of fields everywhere, and say nothing of a user. They keep a
// path readable where a result has no schema.
var commonWords = strings.Fields(`
	amount at attributes balance body bytes cents code column content cost count created currency data
	date day deadline delay dir directory discount distance due duration end entry epoch expires fee field file filename
	folder gross height hit id in index info item length limit line list match max meta metadata min minor
	modified ms name net number of offset output page paid path percent position price quantity rate record response
	result row score second size source start subtotal sum tax text time timeout timestamp timezone total ts type
	unit updated uri url value weight`)

// servers is what the log knows of each server's definitions.
type servers struct {
	byName sync.Map // of func() vocabulary, which reads the definitions when a finding first needs them
}

func (s *servers) set(b proxy.Backend) {
	s.byName.Store(b.Server.Name, sync.OnceValue(func() vocabulary { return newVocabulary(b.Tools) }))
}

func (s *servers) get(server string) vocabulary {
	if read, ok := s.byName.Load(server); ok {
		return read.(func() vocabulary)()
	}
	return vocabulary{}
}

// redact keeps the seam of a finding on a call to a server, and drops all that could quote a value.
func (s *servers) redact(server string, f session.Finding) Finding {
	kept := Finding{Kind: f.Kind, Field: s.get(server).redact(f.Field), Dimension: f.Dimension, From: f.From, To: f.To}
	if from := f.Source; from != nil {
		v := s.get(from.Server)
		kept.Source = Source{from.Server, from.Tool, v.redact(from.Field), v.queryTools[from.Tool]}
	}
	for _, rule := range f.Rules {
		v, field := s.get(rule.Server), rule.Argument+rule.Result
		rule.Argument, rule.Result = v.redact(rule.Argument), v.redact(rule.Result)
		// A rule that lost the end of its field's path would hold for other fields too.
		if redacted := rule.Argument + rule.Result; redacted == index().ReplaceAllString(field, "[]") || NamesField(redacted) {
			kept.Rules = append(kept.Rules, rule)
		}
	}
	return kept
}

// NamesField reports whether a redacted path ends in a name, and not in a wildcard.
func NamesField(path string) bool {
	path = strings.TrimRight(path, "[]")
	return path != "" && !strings.HasSuffix(path, "*")
}

// vocabulary is what a server has published in its tools' definitions, and so is no user's data.
type vocabulary struct {
	declared   map[string]bool // the keys of its schemas
	words      map[string]bool // in lower case
	queryTools map[string]bool
}

func newVocabulary(tools []proxy.Tool) vocabulary {
	v := vocabulary{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, tool := range tools {
		var definition jsontree.Tree
		root, err := definition.Parse(tool.Definition)
		if err != nil {
			continue
		}
		v.queryTools[tool.Name] = runsQueries(root)
		for n := range definition.All() {
			if parent := n.Parent(); parent.Valid() && parent.Key() == "properties" {
				v.declared[n.Key()] = true
				for _, w := range wordsOf(n.Key()) {
					v.words[w] = true
				}
			}
		}
	}
	return v
}

func wordsOf(name string) []string {
	return word().FindAllString(phrase.Spaced(name), -1)
}

// redact drops a path's indexes, and puts a wildcard for the keys that may be data. Such a key may
// hold dots, so the wildcard stands for all from there on, but for a known name at the end.
func (v vocabulary) redact(path string) string {
	steps := strings.Split(index().ReplaceAllString(path, "[]"), ".")
	first, end := slices.IndexFunc(steps, func(step string) bool { return !v.knows(step) }), len(steps)-1
	if first < 0 {
		return strings.Join(steps, ".")
	}
	name := steps[end]
	if steps = append(steps[:first], "*"); v.knows(name) {
		steps = append(steps, name)
	}
	return strings.Join(steps, ".")
}

// knows reports whether a step of a path is a key that a schema declares, or a name made of the
// words of such keys and of common ones.
func (v vocabulary) knows(step string) bool {
	key := strings.TrimRight(step, "[]")
	if key == "" || v.declared[key] {
		return true
	}
	return spelledAsName().MatchString(key) && !slices.ContainsFunc(wordsOf(key), func(w string) bool {
		return !v.words[w] && !slices.Contains(commonWords, w) && !slices.Contains(commonWords, strings.TrimSuffix(w, "s"))
	})
}
