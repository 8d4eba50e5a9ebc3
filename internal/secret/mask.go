// Package secret keeps credentials out of the text that bulla shows: a server's stderr, and errors.
package secret

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hidden stands in place of a secret.
const Hidden = "[hidden]"

// maxTokens is how many learned tokens a Mask keeps. Older ones have long expired.
const maxTokens = 32

// Mask hides the secrets of one server. The zero value knows none, and hides only what has the
// shape of a token. It is safe for concurrent use.
type Mask struct {
	mu         sync.Mutex
	configured []string
	tokens     []string
	replacer   *strings.Replacer // nil until it is needed
}

// Learn adds credentials that were not in the configuration.
func (m *Mask) Learn(tokens ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, token := range tokens {
		if token != "" {
			m.tokens = append(slices.DeleteFunc(m.tokens, func(known string) bool { return known == token }), token)
		}
	}
	m.tokens, m.replacer = m.tokens[max(0, len(m.tokens)-maxTokens):], nil
}

// Text returns s without the known secrets, and without anything that has the shape of a token.
// Call it before s is cut or escaped.
func (m *Mask) Text(s string) string {
	s = m.known().Replace(s)
	for _, shape := range shapes() {
		s = shape.ReplaceAllString(s, "${before}"+Hidden+"${after}")
	}
	return s
}

// HasTokens reports whether the mask has learned any credential.
func (m *Mask) HasTokens() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.tokens) > 0
}

// Tokens returns s without the learned credentials. It is for text that must otherwise stay as it is.
func (m *Mask) Tokens(s string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return newReplacer(m.tokens).Replace(s)
}

func (m *Mask) known() *strings.Replacer {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replacer == nil {
		m.replacer = newReplacer(slices.Concat(m.configured, m.tokens))
	}
	return m.replacer
}

// newReplacer hides each secret as it is, and as it would stand in a URL or in JSON.
func newReplacer(secrets []string) *strings.Replacer {
	var spellings, pairs []string
	for _, s := range secrets {
		quoted, _ := json.Marshal(s) // Any string can be encoded.
		inJSON := string(quoted[1 : len(quoted)-1])
		spellings = append(spellings, s, url.QueryEscape(s), url.PathEscape(s), inJSON, plainJSON.Replace(inJSON))
	}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for _, s := range spellings {
		pairs = append(pairs, s, Hidden)
	}
	return strings.NewReplacer(pairs...)
}

// plainJSON undoes the escapes that Go writes and other languages do not.
var plainJSON = strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// shapes match credentials that bulla was never told, such as those that a server got by itself.
var shapes = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?P<before>://[^\s/:@]*:)[^\s/@]+(?P<after>@)`),
		regexp.MustCompile(`(?P<before>\b(?:Bearer|Basic) )[\w.~+/-]{20,}=*`),
		regexp.MustCompile(`(?P<before>\b(?:access_token|refresh_token|id_token|client_secret)["']?\s*[=:]\s*["']?)[\w.~+/%-]{16,}=*`),
		regexp.MustCompile(`\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`), // a JSON Web Token
		regexp.MustCompile(`\b(?:gh[opsru]_|github_pat_|glpat-|xox[abeprs]-|sk-|[rs]k_live_|[rs]k_test_|ntn_|AKIA|AIza|ya29\.)[\w-]{16,}`),
	}
})
