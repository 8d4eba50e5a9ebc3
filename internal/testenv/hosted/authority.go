// Package hosted is a remote MCP server and its authorization server, on loopback, for tests.
package hosted

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"
)

// family is one sign-in, across its refreshes.
type family struct {
	client, challenge string
	scopes            []string
	access, refresh   string // the only ones that are valid
}

// serveAuthority rotates refresh tokens, and ends a sign-in whose old one is used again.
func (s *Server) serveAuthority(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch r.URL.Path {
	case "/.well-known/oauth-authorization-server":
		reply(w, http.StatusOK, metadata{s.Issuer + "/", s.Issuer + "/authorize", s.Issuer + "/token", s.Issuer + "/register", s.Issuer + "/revoke",
			[]string{"S256"}, true})
	case "/register":
		s.register(w)
	case "/authorize":
		s.authorize(w, r)
	case "/token":
		s.token(w, r)
	case "/revoke":
		s.families = slices.DeleteFunc(s.families, func(f *family) bool { return f.refresh == r.FormValue("token") })
	default:
		http.NotFound(w, r)
	}
}

type metadata struct {
	Issuer        string   `json:"issuer"`
	Authorization string   `json:"authorization_endpoint"`
	Token         string   `json:"token_endpoint"`
	Registration  string   `json:"registration_endpoint"`
	Revocation    string   `json:"revocation_endpoint"`
	Methods       []string `json:"code_challenge_methods_supported"`
	SendsIssuer   bool     `json:"authorization_response_iss_parameter_supported"`
}

// register names no method of authentication, which leaves it at Basic for a client with a secret.
func (s *Server) register(w http.ResponseWriter) {
	client := map[string]string{"client_id": rand.Text()}
	if !s.state.Public {
		client["client_secret"] = s.issue()
	}
	reply(w, http.StatusCreated, client)
}

func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	code := s.issue()
	s.codes[code] = &family{client: r.FormValue("client_id"), challenge: r.FormValue("code_challenge"), scopes: strings.Fields(r.FormValue("scope"))}
	s.state.Scopes = slices.Sorted(slices.Values(s.codes[code].scopes))
	query := url.Values{"code": {code}, "state": {r.FormValue("state")}, "iss": {s.Issuer + "/"}}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+query.Encode(), http.StatusFound)
}

func (s *Server) token(w http.ResponseWriter, r *http.Request) {
	if s.state.Down { // It echoes the request, as a careless gateway would.
		http.Error(w, r.FormValue("refresh_token")+r.FormValue("code")+" "+r.Header.Get("Authorization"), http.StatusServiceUnavailable)
		return
	}
	f := s.redeem(r)
	client, _, _ := r.BasicAuth()
	if s.state.Public {
		client = r.FormValue("client_id")
	}
	if f == nil || client != f.client || r.FormValue("resource") != s.origin {
		reply(w, http.StatusBadRequest, map[string]string{"error": "invalid_grant"})
		return
	}
	f.access, f.refresh = s.issue(), s.issue()
	reply(w, http.StatusOK, oauth2.Token{AccessToken: f.access, RefreshToken: f.refresh, TokenType: "Bearer", ExpiresIn: s.state.Lifetime})
}

func (s *Server) redeem(r *http.Request) *family {
	if r.FormValue("grant_type") == "authorization_code" {
		f := s.codes[r.FormValue("code")]
		if delete(s.codes, r.FormValue("code")); f == nil || f.challenge != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
			return nil
		}
		s.families = append(s.families, f)
		return f
	}
	s.state.Refreshes++
	for _, f := range s.families {
		if f.refresh == r.FormValue("refresh_token") {
			return f
		}
	}
	s.families = nil
	return nil
}

// issue returns a secret that has no shape by which it could be known.
func (s *Server) issue() string {
	secret := rand.Text()
	s.state.Secrets = append(s.state.Secrets, secret)
	return secret
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client will miss it.
}
