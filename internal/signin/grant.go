package signin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// grant is the tokens of a sign-in, and all that it takes to refresh and revoke them.
type grant struct {
	Access    string    `json:"accessToken"`
	Refresh   string    `json:"refreshToken,omitempty"`
	RefreshAt time.Time `json:"refreshAt,omitzero"` // zero if the token gives no lifetime

	Resource      string `json:"resource"`
	TokenURL      string `json:"tokenEndpoint"`
	RevocationURL string `json:"revocationEndpoint,omitempty"`
	ClientID      string `json:"clientId"`
	ClientSecret  string `json:"clientSecret,omitempty"`
	// AuthStyle says how the client's secret is sent: 1 in the body, 2 in a header, or 0 whichever works.
	AuthStyle oauth2.AuthStyle `json:"authStyle"`

	Settings Settings `json:"settings,omitzero"`
}

// early is how long before its end a token is refreshed, unless that is over half its life.
const early = 5 * time.Minute

// with returns g with new tokens.
func (g grant) with(token *oauth2.Token) grant {
	g.Access, g.Refresh, g.RefreshAt = token.AccessToken, token.RefreshToken, time.Time{}
	if !token.Expiry.IsZero() {
		g.RefreshAt = token.Expiry.Add(-min(early, time.Until(token.Expiry)/2)).Round(0) // By the wall clock, which runs on in sleep.
	}
	return g
}

// due reports whether g should be refreshed, given the access token that the server has refused, if any.
func (g grant) due(refused string) bool {
	ending := !g.RefreshAt.IsZero() && time.Now().After(g.RefreshAt)
	return g.Refresh != "" && (ending || g.Access == refused)
}

func (g grant) secrets() []string { return []string{g.ClientSecret, g.Access, g.Refresh} }

// errEnded says that the authorization server will never refresh a grant again.
var errEnded = errors.New("the sign-in has ended")

// refreshed trades the refresh token for new tokens.
func (g grant) refreshed(web *http.Client) (grant, error) {
	// Only this Config of x/oauth2 can send the resource, which MCP demands, with a refresh.
	config := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: g.ClientSecret, TokenURL: g.TokenURL, AuthStyle: g.AuthStyle,
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {g.Refresh}, "resource": {g.Resource}},
	}
	// Nothing cancels the request, since the answer may hold the only valid refresh token.
	token, err := config.Token(context.WithValue(context.Background(), oauth2.HTTPClient, web))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && finalErrors[refusal.ErrorCode] {
		return g, errEnded
	} else if err != nil {
		return g, err
	}
	return g.with(token), nil
}

// finalErrors are those of RFC 6749, 5.2, that no later attempt can mend.
var finalErrors = map[string]bool{"invalid_grant": true, "invalid_client": true, "unauthorized_client": true}

// revoke asks the authorization server to end the grant, as in RFC 7009.
func (g grant) revoke(ctx context.Context, web *http.Client) error {
	return errors.Join(g.revokeToken(ctx, web, "refresh_token", g.Refresh), g.revokeToken(ctx, web, "access_token", g.Access))
}

func (g grant) revokeToken(ctx context.Context, web *http.Client, kind, token string) error {
	if token == "" {
		return nil
	}
	form := url.Values{"token": {token}, "token_type_hint": {kind}, "client_id": {g.ClientID}}
	inBody := g.AuthStyle == oauth2.AuthStyleInParams
	if inBody && g.ClientSecret != "" {
		form.Set("client_secret", g.ClientSecret)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, g.RevocationURL, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", formType)
	if !inBody {
		request.SetBasicAuth(url.QueryEscape(g.ClientID), url.QueryEscape(g.ClientSecret))
	}
	response, err := web.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("status %d for the %s", response.StatusCode, kind)
	}
	return nil
}
