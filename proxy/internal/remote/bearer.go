package remote

import (
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"bulla/internal/output/terminal"
	"bulla/internal/secret"
	"bulla/internal/signin"
)

// authorized sends a request with the account's token. If the server refuses the token, it sends
// the request once more with a refreshed one: a refused request has had no effect.
func (s *site) authorized(r *http.Request) (*http.Response, error) {
	if s.ownCredentials {
		return s.withOwnCredentials(r)
	}
	token, trouble := s.account.Token(r.Context(), "")
	response, challenge, err := s.attempt(r, token.Access)
	if challenge != nil && s.mayRefresh(token.Access, challenge) {
		refused := token.Access
		if token, trouble = s.account.Token(r.Context(), refused); token.Access != refused && token.Access != "" {
			response, challenge, err = s.attempt(rewound(r), token.Access)
			s.hopeless.Store(&freshToken{token.Access, time.Now().Round(0)}) // By the wall clock, which runs on in sleep.
		}
	}
	switch {
	case challenge == nil:
		s.hopeless.Store(nil)
		return response, err
	case errors.Is(trouble, signin.ErrRefresh) && !challenge.Wider:
		return nil, fmt.Errorf("%w; if that lasts, run `%s`", trouble, s.login)
	}
	return nil, &signin.Refusal{Challenge: *challenge, Advice: s.advice(token.Access, challenge, trouble), Account: s.account, Since: token.Since}
}

// mayRefresh spares the authorization server once a token fresh from it was refused too.
func (s *site) mayRefresh(token string, challenge *signin.Challenge) bool {
	return token != "" && !challenge.Wider && !s.isHopeless(token)
}

// freshToken is one that has just come from a refresh.
type freshToken struct {
	access string
	since  time.Time
}

// freshFor is how long a refusal is put down to something else than the token's age.
const freshFor = time.Minute

func (s *site) isHopeless(token string) bool {
	hopeless := s.hopeless.Load()
	return hopeless != nil && hopeless.access == token && time.Since(hopeless.since) < freshFor
}

// attempt returns one of a response, a challenge and an error.
func (s *site) attempt(r *http.Request, token string) (*http.Response, *signin.Challenge, error) {
	if token != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := s.base.RoundTrip(r)
	if err != nil {
		return nil, nil, err
	}
	if challenge, ok := signin.ChallengeIn(response); ok {
		response.Body.Close()
		return nil, &challenge, nil
	}
	return response, nil, nil
}

// withOwnCredentials sends a request whose Authorization comes from the config.
func (s *site) withOwnCredentials(r *http.Request) (*http.Response, error) {
	response, err := s.base.RoundTrip(r)
	if err != nil || response.StatusCode != http.StatusUnauthorized {
		return response, err
	}
	response.Body.Close()
	advice := "it refuses the credentials in its config; correct them, or remove them and run `" + s.login + "`"
	return nil, &signin.Refusal{Advice: advice, Account: s.account, Since: s.account.Since()}
}

func rewound(r *http.Request) *http.Request {
	r = r.Clone(r.Context())
	if r.GetBody != nil {
		r.Body, _ = r.GetBody() // It reads from memory.
	}
	return r
}

func (s *site) advice(token string, challenge *signin.Challenge, trouble error) string {
	run := "run `" + s.login + "`"
	switch {
	case challenge.Wider:
		scopes := terminal.Clip(s.mask.Tokens(strings.Join(challenge.Scopes, " ")), 200)
		return fmt.Sprintf("this needs a wider scope (%s); %s", terminal.Line(scopes), run)
	case trouble != nil:
		return terminal.Line(s.mask.Tokens(trouble.Error())) + "; " + run
	case token != "" && s.isHopeless(token):
		return "it refuses this request even with a fresh token, so the account may lack the right to it; to sign in anew, " + run
	case token != "":
		return "the sign-in has expired or was revoked; " + run
	}
	return run + " to sign in with OAuth, or put a token in its headers"
}

// loginCommand returns a command that signs in to the server from any folder, unless that would show a secret.
func loginCommand(config Config) string {
	words := []string{"bulla", "login", config.Name}
	switch {
	case config.Source != "":
		words = append(words, "--config", config.Source)
	case secret.IsPlainURL(config.URL):
		words = append(words, "--url", config.URL)
	}
	if runtime.GOOS != "windows" {
		return terminal.Line(shellquote.Join(words...))
	}
	for i, word := range words {
		if strings.ContainsAny(word, " &()^;,") {
			words[i] = `"` + word + `"`
		}
	}
	return terminal.Line(strings.Join(words, " "))
}
