// Package admit decides whether bulla can stand between a client and one of its servers. Each
// function returns the reason why not, or "".
package admit

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"bulla/internal/client/config"
	"bulla/internal/signin"
	"bulla/proxy"
)

const (
	helperReason    = "the client runs a program for its headers"
	elsewhereReason = "the client may start it on another machine"
)

// features are the keys of an entry that ask the client for something that it cannot do through bulla.
var features = map[string]string{
	"headersHelper":            helperReason,
	"http_headers_helper":      helperReason,
	"sandboxEnabled":           "the client runs it in a sandbox",
	"dev":                      "the client watches or debugs it",
	"remote":                   elsewhereReason,
	"experimental_environment": elsewhereReason,
	"environment_id":           elsewhereReason,
	"targetServiceAccount":     "the client signs in to it as a service account",
}

// Features looks for a key that only the client can honour.
func Features(e *config.Entry) string {
	for _, key := range e.KeyNames() {
		if reason, ok := features[key]; ok && e.Uses(key) {
			return reason
		}
	}
	return ""
}

// signInKeys say that the client signs in to a server.
var signInKeys = []string{"oauth", "auth", "oauth_resource", "authProviderType"}

// SignIn looks for a sign-in that the entry declares, and that bulla does not have.
func SignIn(e *config.Entry, server proxy.Server) string {
	if e.URL != "" && slices.ContainsFunc(signInKeys, e.Uses) && !signin.SignedIn(server.URL) {
		return signInReason(server)
	}
	return ""
}

func signInReason(server proxy.Server) string {
	return "it signs in with OAuth; to take it in, first run: " + shellquote.Join("bulla", "login", server.Name, "--config", server.Source)
}

var credential = regexp.MustCompile(`(?i)auth|key|token|secret`)

// NeedsProbe reports whether only the server itself can tell if it wants a sign-in. Most that do
// say nothing of it in the config.
func NeedsProbe(e *config.Entry, server proxy.Server) bool {
	for name := range server.Headers {
		if credential.MatchString(name) {
			return false
		}
	}
	return e.URL != "" && !signin.SignedIn(server.URL)
}

const probeTime = 10 * time.Second

// Probe asks a remote server for its tools. unset is its entry's fault, if it has one.
func Probe(ctx context.Context, server proxy.Server, unset *config.Fault) string {
	if unset != nil {
		return "bulla cannot ask whether it needs OAuth, as " + unset.Cause()
	}
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	switch _, err := proxy.Inspect(ctx, server); {
	case errors.Is(err, proxy.ErrOAuth):
		return signInReason(server)
	case err != nil:
		return fmt.Sprintf("bulla could not ask whether it needs OAuth (%v); try again when it answers", err)
	}
	return ""
}
