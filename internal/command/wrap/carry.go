package wrap

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/internal/parse/jsonc"
)

// perServer are the keys of a server that the client can honour only for an entry of its own.
var perServer = map[string]string{
	"disabledTools": `the client hides some of its tools; for bulla, list them under "exclude"`,
	"excludeTools":  `the client hides some of its tools; for bulla, list them under "exclude"`,
	"includeTools":  `the client hides some of its tools; for bulla, list the rest under "include"`,
	"tools":         `the client hides some of its tools; for bulla, list the rest under "include"`,
	"trust":         "the client trusts its calls, and cannot tell them from the others behind one entry",
}

// whyStay returns the reason why bulla cannot carry m beside those already moving, or "".
func (w *wrapper) whyStay(ctx context.Context, l *list, m *jsonc.Member, moving []*jsonc.Member, s settings.Set) string {
	if l.kept != nil && same(m, l.kept.servers().Get(m.Name)) {
		return "" // a wrap was killed before it took this one out
	}
	for _, other := range append(l.behind(), names(moving)...) {
		if config.Legal(other) == config.Legal(m.Name) {
			return fmt.Sprintf("another server is behind bulla as %q; rename one, or edit that one in the kept file", other)
		}
	}
	e := w.file.written(l, m.Name)
	if reason := cmp.Or(s.SwitchedOff(m.Name), s.Denies(e), s.Restricts(), admit.Features(e), w.needsOwnEntry(e, m)); reason != "" {
		return reason
	}
	alone := newKept("", jsonc.Style{})
	alone.setHeader(w.header(l))
	alone.servers().Append(m)
	c, err := config.Parse("", alone.bytes())
	switch {
	case err != nil:
		return (&config.Fault{Err: err}).Cause()
	case len(c.Proxies)+len(c.Runs) > 0:
		return "it launches bulla already"
	case len(c.Disabled) > 0:
		return "it is disabled"
	case slices.ContainsFunc(c.Faults, func(f config.Fault) bool { return !f.Unset }):
		return c.Faults[0].Cause()
	}
	server, unset := e.Server()
	reason := admit.SignIn(e, server)
	if reason == "" && admit.NeedsProbe(e, server) {
		reason = admit.Probe(ctx, server, unset)
	}
	return reason
}

func (w *wrapper) needsOwnEntry(e *config.Entry, m *jsonc.Member) string {
	for _, key := range e.KeyNames() {
		if reason, ok := perServer[key]; ok && e.Uses(key) {
			return reason
		}
	}
	for _, v := range variables(w.file.Client, m) {
		if v.ClientOnly() {
			return "only the client can fill in " + v.Written
		}
	}
	return ""
}
