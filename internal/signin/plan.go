package signin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// Settings is the "oauth" key of a server's entry. It has the fields of proxy.OAuth, which describes them.
type Settings struct {
	ClientID          string   `json:"clientId,omitempty"`
	ClientSecret      string   `json:"clientSecret,omitempty"`
	ClientMetadataURL string   `json:"clientMetadataUrl,omitempty"`
	Scopes            []string `json:"scopes,omitempty"`
	CallbackPort      int      `json:"callbackPort,omitempty"`
}

// SettingsFor returns a server's settings. One that comes from no config, and so has none,
// has those of its last sign-in.
func (a *Account) SettingsFor(given Settings, source string) Settings {
	if source != "" || !reflect.ValueOf(given).IsZero() {
		return given
	}
	r, _ := a.read()
	g, _ := a.grantIn(r) // What cannot be read is about to be replaced.
	return g.Settings
}

// Plan says where a sign-in will take place, and what it will ask for.
type Plan struct {
	Issuer string
	Scopes []string
	// Advertised says that there is metadata. Without any, the endpoints are the defaults of 2025-03-26.
	Advertised bool

	account    *Account
	settings   Settings
	demands    demands
	resource   string
	revocation string
	authMethod string // to ask for when registering; empty for the default
}

// Plan finds the authorization server, and the scopes that answer c and all earlier challenges.
func (a *Account) Plan(ctx context.Context, settings Settings, c Challenge) (*Plan, error) {
	a.mask.Learn(clientSecrets(settings.ClientID, settings.ClientSecret)...)
	p := &Plan{account: a, settings: settings}
	if err := p.fill(ctx, c); err != nil {
		return nil, errors.New(a.describe(err))
	}
	return p, nil
}

func (p *Plan) fill(ctx context.Context, c Challenge) error {
	a := p.account
	if err := errors.Join(CheckStore(), a.checkAddress(a.server)); err != nil {
		return err
	}
	r, err := a.readToReplace()
	if err != nil {
		return err
	}
	resource, place, err := a.findResource(ctx, cmp.Or(c.Metadata, r.Metadata))
	if err != nil {
		return err
	}
	p.resource, p.Issuer = resource.Resource, resource.AuthorizationServers[0]
	authority, err := auth.GetAuthServerMetadata(ctx, p.Issuer, a.web())
	if err != nil {
		return fmt.Errorf("the metadata of its authorization server: %w", err)
	}
	if p.Advertised = place != "" || authority != nil; authority != nil {
		p.revocation, p.authMethod = authority.RevocationEndpoint, chooseAuthMethod(authority.TokenEndpointAuthMethodsSupported)
		if !p.canRegister(authority) {
			return errors.New(`its authorization server registers no clients by itself: register one there, and give its "clientId" under "oauth"`)
		}
	}
	switch {
	case r.Issuer == "", sameIssuer(r.Issuer, p.Issuer):
		p.demands = r.demands // Another issuer's scopes would mean nothing to this one.
	case r.ClientID == p.settings.ClientID:
		return fmt.Errorf(`its authorization server is now %s, but the "clientId" belongs to %s; if that is right, run bulla logout first`, p.Issuer, r.Issuer)
	}
	p.demands.add(c)
	if p.demands.Metadata = place; len(p.demands.Scopes) == 0 {
		p.demands.Scopes = resource.ScopesSupported
	}
	if p.Scopes = p.demands.Scopes; len(p.settings.Scopes) > 0 {
		p.Scopes = p.settings.Scopes
	}
	p.Scopes = union(p.Scopes, p.demands.Wider)
	return nil
}

func (p *Plan) canRegister(authority *oauthex.AuthServerMeta) bool {
	byDocument := p.settings.ClientMetadataURL != "" && authority.ClientIDMetadataDocumentSupported
	return byDocument || p.settings.ClientID != "" || authority.RegistrationEndpoint != ""
}

// chooseAuthMethod prefers to have no secret, as befits a program on the user's own machine.
func chooseAuthMethod(supported []string) string {
	for _, method := range []string{"none", "client_secret_basic", "client_secret_post"} {
		if slices.Contains(supported, method) {
			return method
		}
	}
	return ""
}

func sameIssuer(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }

// Repeats reports whether p asks for nothing that the earlier plan did not.
func (p *Plan) Repeats(earlier *Plan) bool {
	return sameIssuer(p.Issuer, earlier.Issuer) && slices.Equal(union(earlier.Scopes, p.Scopes), earlier.Scopes)
}

// findResource returns the server's protected resource metadata, and where that is. The SDK would
// look too, but it takes only a resource that is spelled exactly as the configured URL.
func (a *Account) findResource(ctx context.Context, named string) (resource oauthex.ProtectedResourceMetadata, place string, err error) {
	root := a.server.Scheme + "://" + a.server.Host
	wellKnown := root + "/.well-known/oauth-protected-resource"
	for _, place := range slices.Compact([]string{named, wellKnown + strings.TrimRight(a.server.EscapedPath(), "/"), wellKnown}) {
		resource, found := a.fetchResource(ctx, place)
		switch {
		case !found:
			continue
		case !covers(resource.Resource, a.server):
			return resource, "", fmt.Errorf("its metadata is that of another server, %q", resource.Resource)
		case len(resource.AuthorizationServers) == 0:
			return resource, "", errors.New("its metadata names no authorization server")
		}
		return resource, place, nil
	}
	// Under 2025-03-26 a server has no such metadata, and is its own authorization server.
	return oauthex.ProtectedResourceMetadata{Resource: root + a.server.EscapedPath(), AuthorizationServers: []string{root}}, "", ctx.Err()
}

func (a *Account) fetchResource(ctx context.Context, place string) (resource oauthex.ProtectedResourceMetadata, found bool) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, place, nil)
	if err != nil {
		return resource, false
	}
	response, err := a.web().Do(request)
	if err != nil {
		return resource, false
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxRecord)).Decode(&resource)
	return resource, err == nil && response.StatusCode == http.StatusOK && resource.Resource != ""
}

// covers reports whether a resource is the server, or lies above it at the same origin.
func covers(resource string, server *url.URL) bool {
	u, err := url.Parse(resource)
	return err == nil && Origin(u) == Origin(server) && strings.HasPrefix(server.Path+"/", strings.TrimRight(u.Path, "/")+"/")
}
