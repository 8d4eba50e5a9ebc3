package wrap

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
	"bulla/proxy"
)

const oauthReason = "it signs in with OAuth, which only the client can do"

// clientFeatures are the keys of a server that ask for something that bulla would not do.
var clientFeatures = map[string]string{
	"oauth":          oauthReason,
	"auth":           oauthReason,
	"headersHelper":  "the client runs a program for its headers",
	"sandboxEnabled": "the client runs it in a sandbox",
	"dev":            "the client watches or debugs it",
	"disabledTools":  `the client hides some of its tools; for bulla, list them under "exclude"`,
	"excludeTools":   `the client hides some of its tools; for bulla, list them under "exclude"`,
	"includeTools":   `the client hides some of its tools; for bulla, list the rest under "include"`,
	"tools":          `the client hides some of its tools; for bulla, list the rest under "include"`,
}

// whyStay returns the reason why bulla cannot carry m beside those already moving, or "".
func (w *wrapper) whyStay(ctx context.Context, l *list, m *jsonc.Member, moving []*jsonc.Member, s settings) string {
	if l.kept != nil && same(m, l.kept.servers().Get(m.Name)) {
		return "" // a wrap was killed before it took this one out
	}
	for _, other := range append(l.behind(), names(moving)...) {
		if config.Legal(other) == config.Legal(m.Name) {
			return fmt.Sprintf("another server is behind bulla as %q; rename one, or edit that one in the kept file", other)
		}
	}
	if reason := s.blocks(m.Name, define(m)); reason != "" {
		return reason
	}
	if reason := w.needsClient(l, m); reason != "" {
		return reason
	}
	alone := newKept("", jsonc.Style{})
	alone.setHeader(w.header(l))
	alone.servers().Append(m)
	c, err := config.Parse("", alone.bytes())
	switch {
	case err != nil:
		return cause(err)
	case len(c.Proxies) > 0:
		return "it launches bulla already"
	case len(c.Disabled) > 0:
		return "it is disabled"
	case len(c.Faults) > 0 && !c.Faults[0].Unset:
		return cause(c.Faults[0].Err)
	case define(m).URL == "" || hasCredentials(define(m)):
		return ""
	case len(c.Faults) > 0:
		return "bulla cannot ask whether it needs OAuth, as " + cause(c.Faults[0].Err)
	}
	return probe(ctx, c.Servers[0])
}

func (w *wrapper) needsClient(l *list, m *jsonc.Member) string {
	if keys := l.Child(m.Name); keys != nil {
		for _, key := range keys.Members {
			unused := slices.Contains([]string{"null", "false", "[]", `["*"]`}, key.Plain())
			if reason, ok := clientFeatures[key.Name]; ok && !unused {
				return reason
			}
		}
	}
	for _, v := range variables(w.file.Client, m) {
		if v.ClientOnly() {
			return "only the client can fill in " + v.Written
		}
	}
	return ""
}

// cause leaves out the place, which is in a file that was never written.
func cause(err error) string {
	if placed, ok := errors.AsType[*config.Error](err); ok {
		return placed.Cause.Error()
	}
	return err.Error()
}

var credential = regexp.MustCompile(`(?i)auth|key|token|secret`)

func hasCredentials(d definition) bool {
	for name := range d.Headers {
		if credential.MatchString(name) {
			return true
		}
	}
	return false
}

// probe asks a remote server for its tools. Most that use OAuth say nothing of it in the config.
func probe(ctx context.Context, server proxy.Server) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	switch _, err := proxy.Inspect(ctx, server); {
	case errors.Is(err, proxy.ErrOAuth):
		return oauthReason
	case err != nil:
		return fmt.Sprintf("bulla could not ask whether it needs OAuth (%v); wrap again when it answers", err)
	}
	return ""
}
