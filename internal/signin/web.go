package signin

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"bulla/internal/output/terminal"
)

const requestTimeout = 30 * time.Second

// web returns the client for all requests but those of MCP itself.
func (a *Account) web() *http.Client {
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.DisableKeepAlives = true // Requests are rare, and nothing is left to close.
	return &http.Client{Transport: guard{a, base}, Timeout: requestTimeout, CheckRedirect: limitRedirects}
}

// limitRedirects replaces the SDK's own check, which would refuse a server on this machine or in
// a company's network. The guard sees each step.
func limitRedirects(_ *http.Request, via []*http.Request) error {
	if len(via) >= 10 {
		return errors.New("too many redirects")
	}
	return nil
}

// guard is the RoundTripper for addresses that a server has named.
type guard struct {
	account *Account
	base    http.RoundTripper
}

func (g guard) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := g.account.checkAddress(r.URL); err != nil {
		return nil, err
	}
	// Many issuers end in a slash. RFC 8414 has it removed from the metadata's path, and the SDK keeps it.
	if strings.Contains(r.URL.Path, "/.well-known/") && r.Response == nil {
		r = r.Clone(r.Context())
		r.URL.Path = strings.ReplaceAll(strings.TrimSuffix(r.URL.Path, "/"), "//", "/")
	}
	return g.base.RoundTrip(r)
}

// checkAddress keeps credentials off the wire, and a server elsewhere away from this machine's own services.
func (a *Account) checkAddress(u *url.URL) error {
	switch local := isLoopback(u); {
	case local && !isLoopback(a.server):
		return fmt.Errorf("a server elsewhere may not name %s, which is on this machine", u.Host)
	case u.Scheme == "https", u.Scheme == "http" && local:
		return nil
	}
	return fmt.Errorf("a sign-in needs https, and %s://%s is not", u.Scheme, u.Host)
}

func isLoopback(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && address.Unmap().IsLoopback()
}

// describe makes an error safe to show. It may quote what a server sent.
func (a *Account) describe(err error) string {
	return terminal.Line(terminal.Clip(a.mask.Text(err.Error()), 500))
}
