package signin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

	account   *Account
	settings  Settings
	demands   demands
	resource  string
	authority oauthex.AuthServerMeta // zero if it has none
}

// Plan finds the authorization server, and the scopes that answer c and all earlier challenges.
func (a *Account) Plan(ctx context.Context, settings Settings, c Challenge) (*Plan, error) {
	p := &Plan{account: a, settings: settings}
	if err := p.fill(ctx, c); err != nil {
		return nil, errors.New(a.describe(err))
	}
	return p, nil
}

func (p *Plan) fill(ctx context.Context, c Challenge) error {
	if err := errors.Join(CheckStore(), p.account.checkAddress(p.account.server)); err != nil {
		return err
	}
	r, err := p.account.readToReplace()
	if err != nil {
		return err
	}
	resource, place, err := p.account.findResource(ctx, cmp.Or(c.Metadata, r.Metadata))
	if err != nil {
		return err
	}
	p.resource, p.Issuer, p.Advertised = resource.Resource, resource.AuthorizationServers[0], place != ""
	if err := p.findAuthority(ctx); err != nil {
		return err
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
	p.chooseScopes()
	return nil
}

func (p *Plan) findAuthority(ctx context.Context) error {
	authority, err := auth.GetAuthServerMetadata(ctx, p.Issuer, p.account.web())
	if err != nil {
		return fmt.Errorf("the metadata of its authorization server: %w", err)
	} else if authority == nil {
		return nil
	}
	p.authority, p.Advertised = *authority, true
	byDocument := p.settings.ClientMetadataURL != "" && authority.ClientIDMetadataDocumentSupported
	if byDocument || p.settings.ClientID != "" || authority.RegistrationEndpoint != "" {
		return nil
	}
	return errors.New(`its authorization server registers no clients by itself: register one there, and give its "clientId" under "oauth"`)
}

func (p *Plan) chooseScopes() {
	const offline = "offline_access" // asks for a refresh token
	if p.Scopes = p.demands.Scopes; len(p.settings.Scopes) > 0 {
		p.Scopes = p.settings.Scopes
	}
	if p.Scopes = union(p.Scopes, p.demands.Wider); slices.Contains(p.authority.ScopesSupported, offline) {
		p.Scopes = union(p.Scopes, []string{offline})
	}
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
