package signin

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// maxScopes bounds what a server can have remembered.
const maxScopes = 200

// Challenge is what a server demands when it refuses a request.
type Challenge struct {
	Metadata string // the URL of its protected resource metadata, if it names one
	Scopes   []string
	Wider    bool // the token is good, but lacks these scopes
}

// ChallengeIn returns the challenge of a response, and whether a sign-in could answer it.
func ChallengeIn(response *http.Response) (c Challenge, ok bool) {
	if response.StatusCode != http.StatusUnauthorized && response.StatusCode != http.StatusForbidden {
		return c, false
	}
	parsed, _ := oauthex.ParseWWWAuthenticate(response.Header.Values("WWW-Authenticate")) // Without it, the well-known places are tried.
	for _, p := range parsed {
		if p.Scheme == "bearer" {
			c = Challenge{p.Params["resource_metadata"], strings.Fields(p.Params["scope"]), p.Params["error"] == "insufficient_scope"}
			break
		}
	}
	return c, c.Wider || response.StatusCode == http.StatusUnauthorized
}

// demands is the sum of a server's challenges.
type demands struct {
	Metadata string   `json:"resourceMetadata,omitempty"`
	Scopes   []string `json:"scopes,omitempty"`      // those to ask for, unless the config names others
	Wider    []string `json:"widerScopes,omitempty"` // those that calls have lacked
}

func (d *demands) add(c Challenge) {
	if d.Metadata = cmp.Or(c.Metadata, d.Metadata); c.Wider {
		d.Wider = union(d.Wider, c.Scopes)
	} else {
		d.Scopes = union(d.Scopes, c.Scopes)
	}
}

// Note keeps a challenge for the next sign-in, which would not meet it, as it calls no tool.
func (a *Account) Note(c Challenge) error {
	return a.change(func(r *record) error {
		r.add(c)
		return nil
	})
}

func union(a, b []string) []string {
	all := slices.Clone(a)
	for _, scope := range b {
		if len(all) < maxScopes && !slices.Contains(all, scope) {
			all = append(all, scope)
		}
	}
	return all
}
