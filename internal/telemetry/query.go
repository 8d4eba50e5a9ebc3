package telemetry

import (
	"slices"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
)

var (
	// A tool or an argument with one of these words in its name takes a program of some kind.
	programWords = []string{"sql", "soql", "kql", "promql", "cypher", "sparql", "graphql", "statement", "script", "command", "expression", "pipeline", "eval"}
	// So does a "query" that is described with one of these. Others are words to search for.
	queryLanguage = lazy.Regexp(`(?i)sql|\b(soql|kql|promql|cypher|sparql|graphql|postgres\w*|database)\b|\bselect\b.*\bfrom\b`)
	queryVerbs    = []string{"run", "execute", "exec", "read", "raw"}
)

// runsQueries reports whether a definition is that of a tool whose result has whatever fields its
// caller asks for.
func runsQueries(tool jsontree.Node) bool {
	for argument := range tool.Get("inputSchema").Get("properties").Children() {
		words := wordsOf(argument.Key())
		if len(words) > 0 && slices.Contains(programWords, words[len(words)-1]) {
			return true
		}
		if slices.Contains(words, "query") && queryLanguage().MatchString(tool.String("description")+" "+argument.String("description")) {
			return true
		}
	}
	return namesQueryTool(tool.String("name"))
}

// namesQueryTool is what the name alone shows: query, run_query, execute_sql.
func namesQueryTool(name string) bool {
	words := wordsOf(name)
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(some, w) })
	}
	return has("sql") || has("query") && (len(words) == 1 || has(queryVerbs...))
}
