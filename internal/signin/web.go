package signin

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"bulla/internal/output/terminal"
)

const (
	requestTimeout = 30 * time.Second
	formType       = "application/x-www-form-urlencoded"
)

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
	r = r.Clone(r.Context())
	if r.Header.Get("Content-Type") == formType && r.Body != nil {
		if err := g.passForm(r); err != nil {
			return nil, err
		}
	}
	// Many issuers end in a slash. RFC 8414 has it removed from the metadata's path, and the SDK keeps it.
	if strings.Contains(r.URL.Path, "/.well-known/") && r.Response == nil {
		r.URL.Path = strings.ReplaceAll(strings.TrimSuffix(r.URL.Path, "/"), "//", "/")
	}
	return g.base.RoundTrip(r)
}

// passForm has the secrets of a request masked, in case its answer echoes them. It also moves the id
// of a client without a secret into the form, where RFC 6749 wants it. The SDK may put it in a header.
func (g guard) passForm(r *http.Request) error {
	defer r.Body.Close()
	if err := r.ParseForm(); err != nil {
		return err
	}
	form := r.PostForm
	id, password, basic := r.BasicAuth()
	if basic && password == "" {
		id, _ = url.QueryUnescape(id) // x/oauth2 has escaped it.
		form.Set("client_id", id)
		r.Header.Del("Authorization")
	}
	g.account.mask.Learn(form.Get("code"), form.Get("code_verifier"), form.Get("client_secret"), password,
		strings.TrimPrefix(r.Header.Get("Authorization"), "Basic "))
	body := form.Encode()
	r.Body, r.GetBody, r.ContentLength = io.NopCloser(strings.NewReader(body)), nil, int64(len(body))
	return nil
}

// checkAddress keeps credentials off the wire, and a server elsewhere away from this machine's own services.
func (a *Account) checkAddress(u *url.URL) error {
	switch {
	case mayBeLocal(u) && !mayBeLocal(a.server):
		return fmt.Errorf("a server elsewhere may not name %s, which is on this machine", u.Host)
	case u.Scheme == "https", u.Scheme == "http" && isLoopback(u):
		return nil
	}
	return fmt.Errorf("a sign-in needs https, and %s://%s is not", u.Scheme, u.Host)
}

func isLoopback(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && address.Unmap().IsLoopback()
}

// mayBeLocal also takes the spellings that lead to this machine on most systems, but not on all.
func mayBeLocal(u *url.URL) bool {
	address, _ := netip.ParseAddr(u.Hostname()) // A name is no address, and so not the unspecified one.
	name := "." + strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	return isLoopback(u) || address.Unmap().IsUnspecified() || strings.HasSuffix(name, ".localhost")
}

// describe makes an error safe to show. It may quote what a server sent.
func (a *Account) describe(err error) string {
	return terminal.Line(terminal.Clip(a.mask.Text(err.Error()), 500))
}
