package signin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

// Attempt is a sign-in that waits for its user.
type Attempt struct {
	// Page is where the user signs in.
	Page string

	plan     *Plan
	callback *callback
	shown    chan struct{} // closed once Page is set
	done     chan struct{} // closed once the rest is
	place    string
	err      error
}

// Begin registers bulla if need be, and returns once there is a page to show. The attempt goes on
// until the browser comes back or ctx is done.
func (p *Plan) Begin(ctx context.Context) (*Attempt, error) {
	c, err := listen(p.settings.CallbackPort)
	if err != nil {
		return nil, err
	}
	t := &Attempt{plan: p, callback: c, shown: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(t.done)
		if err := t.run(ctx); err != nil {
			t.err = errors.New(p.account.describe(err))
		}
		c.close(t.err)
	}()
	select {
	case <-t.shown:
		return t, nil
	case <-t.done:
		return t, t.err
	}
}

// Reply takes the address at which the browser ended, for a browser that cannot reach this machine.
func (t *Attempt) Reply(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return errNoReply
	}
	return t.callback.take(u.Query())
}

// Done is closed when the attempt has ended.
func (t *Attempt) Done() <-chan struct{} { return t.done }

// Result waits for the attempt to end, and says where the tokens are kept.
func (t *Attempt) Result() (place string, err error) {
	<-t.done
	return t.place, t.err
}

func (t *Attempt) run(ctx context.Context) error {
	p := t.plan
	config := t.clientConfig()
	var g grant
	config.NewTokenSource = func(_ context.Context, c *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
		g = grant{Settings: p.settings, Resource: p.resource, TokenURL: c.Endpoint.TokenURL, ClientID: c.ClientID, ClientSecret: c.ClientSecret,
			AuthStyle: c.Endpoint.AuthStyle}.with(token)
		return oauth2.StaticTokenSource(token), nil
	}
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	// The handler starts from a refused request. This one leads it to what the plan has found.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.resource, nil)
	if err != nil {
		return err
	}
	refusal := &http.Response{StatusCode: http.StatusUnauthorized, Body: http.NoBody, Header: http.Header{}}
	if p.demands.Metadata != "" {
		refusal.Header.Set("WWW-Authenticate", fmt.Sprintf("Bearer resource_metadata=%q", p.demands.Metadata))
	}
	if err := handler.Authorize(ctx, request, refusal); err != nil {
		return err
	}
	if sameOrigin(p.authority.RevocationEndpoint, g.TokenURL) { // Tokens go back only to where they came from.
		g.RevocationURL = p.authority.RevocationEndpoint
	}
	return t.save(g)
}

func (t *Attempt) clientConfig() *auth.AuthorizationCodeHandlerConfig {
	p, settings := t.plan, t.plan.settings
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: t.callback.address, Client: p.account.web(), AuthorizationCodeFetcher: t.fetchCode,
		ScopeFilter:           func([]string) []string { return p.Scopes },
		AcceptUnadvertisedIss: true,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "bulla", RedirectURIs: []string{t.callback.address}, Scope: strings.Join(p.Scopes, " "),
			TokenEndpointAuthMethod: chooseAuthMethod(p.authority.TokenEndpointAuthMethodsSupported),
			GrantTypes:              []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}},
	}
	if settings.ClientMetadataURL != "" {
		config.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: settings.ClientMetadataURL}
	}
	if settings.ClientID != "" {
		config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: settings.ClientID}
		if settings.ClientSecret != "" {
			config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: settings.ClientSecret}
		}
	}
	return config
}

func (t *Attempt) fetchCode(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	page, err := url.Parse(args.URL)
	if err == nil {
		err = t.plan.account.checkAddress(page) // It is about to be handed to a program.
	}
	if err != nil {
		return nil, err
	}
	t.callback.expect(page.Query().Get("state"))
	t.Page = page.String()
	close(t.shown)
	select {
	case reply := <-t.callback.replies:
		if reply.Has("error") {
			return nil, t.refusal(reply)
		}
		return &auth.AuthorizationResult{Code: reply.Get("code"), State: reply.Get("state"), Iss: reply.Get("iss")}, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// refusal does not repeat the words of another issuer, as RFC 9207 demands.
func (t *Attempt) refusal(reply url.Values) error {
	if reply.Has("iss") && !sameIssuer(reply.Get("iss"), t.plan.Issuer) {
		return errors.New("the reply came from another authorization server")
	}
	err := fmt.Errorf("the authorization server refused: %.300s", strings.TrimSpace(reply.Get("error")+" "+reply.Get("error_description")))
	if reply.Get("error") == "invalid_scope" {
		return fmt.Errorf(`%w. Choose "scopes" under "oauth"; bulla logout forgets those that the server has asked for`, err)
	}
	return err
}

func (t *Attempt) save(g grant) error {
	p, a := t.plan, t.plan.account
	key, oldKey := a.newKey(), ""
	err := a.change(func(r *record) error {
		oldKey = r.Key
		*r = record{SignedIn: time.Now(), Issuer: p.Issuer, ClientID: g.ClientID, demands: p.demands, Key: key}
		return a.putGrant(r, g)
	})
	if err != nil {
		deleteKey(key)
		return fmt.Errorf("the tokens could not be saved: %w", err)
	}
	deleteKey(oldKey)
	if t.place, _ = a.path(); key != "" {
		t.place += ", sealed with a key in the system's keychain"
	}
	return nil
}

func sameOrigin(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && Origin(first) == Origin(second)
}
