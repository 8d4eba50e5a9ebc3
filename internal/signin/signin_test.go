package signin

import (
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zalando/go-keyring"

	"bulla/internal/secret"
	"bulla/internal/testenv"
	"bulla/internal/testenv/hosted"
)

// setUp gives a test a home, an empty mock of the keychain, and a server.
func setUp(t *testing.T) *hosted.Server {
	testenv.Home(t)
	t.Setenv(storeVariable, "")
	keyring.MockInit()
	return hosted.New(t, hosted.Stateless)
}

// open returns an account that shares nothing with others but the disk and the keychain, as in another process.
func open(t *testing.T, address string) *Account {
	a, err := Open(address, new(secret.Mask))
	require.NoError(t, err)
	a.waits = waits{time.Hour, time.Hour, time.Hour}
	return a
}

func begin(t *testing.T, s *hosted.Server, settings Settings) *Attempt {
	plan, err := open(t, s.URL).Plan(t.Context(), settings, Challenge{Scopes: []string{"read"}})
	require.NoError(t, err)
	attempt, err := plan.Begin(t.Context())
	require.NoError(t, err)
	return attempt
}

func signIn(t *testing.T, s *hosted.Server) (place string) {
	attempt := begin(t, s, Settings{})
	page, err := hosted.Visit(attempt.Page)
	require.NoError(t, err)
	require.Contains(t, page, "bulla is signed in")
	place, err = attempt.Result()
	require.NoError(t, err)
	return place
}

func token(t *testing.T, a *Account, refused string) string {
	token, err := a.Token(t.Context(), refused)
	require.NoError(t, err)
	return token.Access
}

func file(t *testing.T, s *hosted.Server) (path, text string) {
	a := open(t, s.URL)
	path, _ = a.path()
	bytes, err := a.text()
	require.NoError(t, err)
	return path, string(bytes)
}

// age makes the saved token due for its early refresh.
func age(t *testing.T, s *hosted.Server) {
	a := open(t, s.URL)
	require.NoError(t, a.change(func(r *record) error {
		g, err := a.grantIn(*r)
		g.RefreshAt = time.Now().Add(-time.Second)
		return errors.Join(err, a.putGrant(r, g))
	}))
}

func keys(t *testing.T) []string {
	names, err := keyring.ListUsers(service)
	require.NoError(t, err)
	return names
}

func TestWithAKeychainNoFileShowsAToken(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	assert.Contains(t, signIn(t, s), "keychain")
	assert.Len(t, keys(t), 1, "the first key is removed")
	a := open(t, s.URL)
	first := token(t, a, "")

	keyring.MockInitWithError(errors.New("locked"))
	assert.NotEqual(t, first, token(t, a, first), "a refresh needs no keychain")
	_, text := file(t, s)
	for _, secret := range s.State().Secrets {
		assert.NotContains(t, text, secret)
	}
	_, err := open(t, s.URL).Token(t.Context(), "")
	assert.ErrorContains(t, err, "keychain: locked")
	assert.True(t, SignedIn(s.URL))
	assert.Empty(t, token(t, open(t, s.URL+"/other"), ""), "a server without a sign-in needs no keychain")
}

func TestWithoutAKeychainTheFileIsPrivate(t *testing.T) {
	for name, arrange := range map[string]func(*testing.T){
		"none":      func(*testing.T) { keyring.MockInitWithError(keyring.ErrUnsupportedPlatform) },
		"ruled out": func(t *testing.T) { t.Setenv(storeVariable, "file") },
	} {
		t.Run(name, func(t *testing.T) {
			s := setUp(t)
			arrange(t)
			place := signIn(t, s)
			path, text := file(t, s)
			assert.Equal(t, path, place)
			first := token(t, open(t, s.URL), "")
			assert.Contains(t, text, `"accessToken": "`+first)

			require.NoError(t, os.Chmod(path, 0o644))
			token(t, open(t, s.URL), first)
			if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
				assert.EqualValues(t, 0o600, info.Mode().Perm())
			}
		})
	}
}

func TestATokenIsBoundToItsServer(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	for address, want := range map[string]bool{
		s.URL: true, s.URL + "/": true, s.URL + "#top": true,
		s.URL + "/x": false, s.URL + "?tenant=b": false, s.Issuer + "/mcp": false, strings.Replace(s.URL, "http", "https", 1): false, "": false,
	} {
		assert.Equal(t, want, SignedIn(address), address)
	}
	assert.True(t, SameServer("https://EXAMPLE.com:443/mcp/", "https://example.com/mcp"))

	_, text := file(t, s)
	other := open(t, s.URL+"/x")
	path, _ := other.path()
	testenv.Write(t, path, text)
	_, err := other.Token(t.Context(), "")
	assert.ErrorContains(t, err, "does not open it")
}

func TestManyHoldersRefreshEarlyAndOnce(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	first := token(t, open(t, s.URL), "")
	assert.Zero(t, s.State().Refreshes)
	age(t, s)
	tokens := make([]Token, 8)
	var all sync.WaitGroup
	for i := range tokens {
		all.Go(func() { tokens[i], _ = open(t, s.URL).Token(t.Context(), "") })
	}
	all.Wait()
	assert.Equal(t, 1, s.State().Refreshes)
	for _, got := range tokens {
		assert.Equal(t, token(t, open(t, s.URL), first), got.Access)
		assert.NotEqual(t, first, got.Access)
	}
}

func TestAClientWithoutASecret(t *testing.T) {
	s := setUp(t)
	s.Change(func(state *hosted.State) { state.Public = true })
	signIn(t, s)
	a := open(t, s.URL)
	first := token(t, a, "")
	assert.NotEqual(t, first, token(t, a, first))
}

func TestWhenATokenIsDue(t *testing.T) {
	for lifetime, want := range map[int64]time.Duration{3600: 55 * time.Minute, 240: 2 * time.Minute} {
		s := setUp(t)
		s.Change(func(state *hosted.State) { state.Lifetime = lifetime })
		before := time.Now()
		signIn(t, s)
		a := open(t, s.URL)
		token(t, a, "")
		assert.WithinRange(t, a.held.grant.RefreshAt, before.Add(want), time.Now().Add(want))
	}
}

func TestAnOutageLosesNothing(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	a := open(t, s.URL)
	first := token(t, a, "")
	age(t, s)
	s.Change(func(state *hosted.State) { state.Down = true })
	got, err := a.Token(t.Context(), "")
	assert.Equal(t, first, got.Access)
	require.ErrorIs(t, err, ErrRefresh)
	assert.Regexp(t, `503 .*Response: \[hidden\] Basic \[hidden\]`, err.Error())

	s.Change(func(state *hosted.State) { state.Down = false })
	assert.NotEqual(t, first, token(t, a, first))
}

func TestAHolderThatHangsStopsNoOther(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	first := token(t, open(t, s.URL), "")
	age(t, s)
	unlock, err := open(t, s.URL).lock()
	require.NoError(t, err)

	a := open(t, s.URL)
	a.waits.spare = 0
	assert.Equal(t, first, token(t, a, ""), "it has some life left")
	a.waits.needed = 0
	_, err = a.Token(t.Context(), first)
	require.ErrorIs(t, err, errSlow)
	a.Settle() // It has sent nothing, so it has nothing to wait for.

	early, urgent := a.renew(""), a.renew(first)
	unlock()
	<-early.done
	<-urgent.done
	assert.NotEqual(t, first, token(t, a, ""))
	assert.Equal(t, 1, s.State().Refreshes)
}

func TestARefreshThatWasSentIsSavedBeforeTheEnd(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	first := token(t, open(t, s.URL), "")
	age(t, s)
	a := open(t, s.URL)
	a.waits.spare = 0
	s.Change(func(*hosted.State) { // The authorization server answers nothing meanwhile.
		assert.Equal(t, first, token(t, a, ""))
		assert.Eventually(t, func() bool { return len(a.spending) == 1 }, time.Minute, time.Millisecond)
	})
	a.Settle()
	assert.NotEqual(t, first, open(t, s.URL).load().grant.Access)
}

func TestARevokedSignInIsNotTriedAgain(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	first := token(t, open(t, s.URL), "")
	s.Revoke()
	for range 2 {
		assert.Equal(t, first, token(t, open(t, s.URL), first))
	}
	assert.Equal(t, 1, s.State().Refreshes)
	assert.False(t, SignedIn(s.URL))
}

func TestLogout(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	running := open(t, s.URL)
	token(t, running, "")
	for _, want := range []Farewell{{SignedIn: true}, {}} {
		got, err := open(t, s.URL).Logout(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.Zero(t, s.SignIns())
	assert.Empty(t, keys(t))
	assert.Empty(t, token(t, running, ""))
}

func TestForgedReplies(t *testing.T) {
	s := setUp(t)
	edited := func(attempt *Attempt, edit func(url.Values)) string {
		reply, err := hosted.ReplyTo(attempt.Page)
		require.NoError(t, err)
		u, err := url.Parse(reply)
		require.NoError(t, err)
		query := u.Query()
		edit(query)
		u.RawQuery = query.Encode()
		page, err := hosted.Visit(u.String())
		require.NoError(t, err)
		return page
	}
	for want, edit := range map[string]func(url.Values){
		"does not match expected issuer": func(q url.Values) { q.Set("iss", s.URL) },
		"none was received":              func(q url.Values) { q.Del("iss") },
		`refused: access_denied \x1b[2J`: func(q url.Values) { q.Set("error", "access_denied"); q.Set("error_description", "\x1b[2J") },
		"another authorization server":   func(q url.Values) { q.Set("error", "access_denied"); q.Set("iss", s.URL) },
	} {
		attempt := begin(t, s, Settings{})
		assert.Contains(t, edited(attempt, edit), want)
		_, err := attempt.Result()
		assert.ErrorContains(t, err, want)
	}

	attempt := begin(t, s, Settings{})
	assert.Contains(t, edited(attempt, func(q url.Values) { q.Set("state", "forged") }), "wrong state")
	assert.Contains(t, edited(attempt, func(q url.Values) { q.Del("state") }), "wrong state")
	assert.Zero(t, s.SignIns())
	assert.False(t, SignedIn(s.URL))
	assert.Contains(t, edited(attempt, func(url.Values) {}), "bulla is signed in")
	assert.True(t, SignedIn(s.URL))
}

func TestAFailedExchangeShowsNoSecret(t *testing.T) {
	s := setUp(t)
	s.Change(func(state *hosted.State) { state.Down = true })
	attempt := begin(t, s, Settings{})
	page, err := hosted.Visit(attempt.Page)
	require.NoError(t, err)
	_, err = attempt.Result()
	require.ErrorContains(t, err, "503")
	for _, secret := range s.State().Secrets {
		assert.NotContains(t, page+err.Error(), secret)
	}
}

func TestAnAbandonedAttemptFreesItsPort(t *testing.T) {
	s := setUp(t)
	plan, err := open(t, s.URL).Plan(t.Context(), Settings{}, Challenge{})
	require.NoError(t, err)
	ctx, cancel := context.WithCancelCause(t.Context())
	attempt, err := plan.Begin(ctx)
	require.NoError(t, err)
	cancel(io.ErrClosedPipe)
	_, err = attempt.Result()
	assert.EqualError(t, err, io.ErrClosedPipe.Error())
	_, err = hosted.Visit(attempt.callback.address)
	assert.Error(t, err)
}

func TestScopesAccumulate(t *testing.T) {
	s := setUp(t)
	signIn(t, s)
	a := open(t, s.URL)
	require.NoError(t, a.Note(Challenge{Scopes: []string{"write"}, Wider: true}))
	for want, settings := range map[string]Settings{"read write": {}, "own write": {Scopes: []string{"own"}}} {
		plan, err := a.Plan(t.Context(), settings, Challenge{})
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(want), plan.Scopes)
	}
}

func TestAServerWithoutAConfigKeepsItsSettings(t *testing.T) {
	s := setUp(t)
	settings := Settings{Scopes: []string{"own"}}
	_, err := hosted.Visit(begin(t, s, settings).Page)
	require.NoError(t, err)
	assert.Equal(t, settings, open(t, s.URL).SettingsFor(Settings{}, ""))
	assert.Zero(t, open(t, s.URL).SettingsFor(Settings{}, "servers.yaml"))
}

func TestAConfiguredClientStaysWithItsIssuer(t *testing.T) {
	s := setUp(t)
	a := open(t, s.URL)
	require.NoError(t, a.change(func(r *record) error {
		r.Issuer, r.ClientID = "https://former.example.com", "ours"
		return nil
	}))
	_, err := a.Plan(t.Context(), Settings{ClientID: "ours"}, Challenge{})
	assert.ErrorContains(t, err, `the "clientId" belongs to https://former.example.com`)
	_, err = a.Plan(t.Context(), Settings{}, Challenge{})
	assert.NoError(t, err)
}

func TestFilesOfEachKind(t *testing.T) {
	s := setUp(t)
	path, _ := file(t, s)
	const sample = `{"version": 1, "signedIn": "2026-12-01T10:00:00Z",
	  "grant": {"accessToken": "dummy-access", "resource": "r", "tokenEndpoint": "t", "clientId": "c"}}`
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		testenv.Write(t, path, text)
		assert.Equal(t, "dummy-access", token(t, open(t, s.URL), ""))
	}

	testenv.Write(t, path, `{"version": 2, "grant": 7}`)
	_, err := open(t, s.URL).Plan(t.Context(), Settings{}, Challenge{})
	assert.ErrorContains(t, err, "upgrade bulla")

	for _, text := range []string{"", "{}", sample[:100]} {
		testenv.Write(t, path, text)
		_, err := open(t, s.URL).Token(t.Context(), "")
		assert.ErrorContains(t, err, path+": it is damaged")
	}
	signIn(t, s)
	assert.NotEmpty(t, token(t, open(t, s.URL), ""))
}

// These only compare addresses, and connect to none.
func TestAddressesThatAServerMayName(t *testing.T) {
	parse := func(address string) *url.URL {
		u, err := url.Parse(address)
		require.NoError(t, err)
		return u
	}
	far, near := open(t, "https://mcp.example.com/a/mcp"), open(t, "http://localhost:1/mcp")
	for address, want := range map[string][2]bool{
		"https://auth.example.com/x": {true, true},
		"http://auth.example.com/x":  {false, false},
		"http://127.0.0.1:2/x":       {false, true},
		"https://[::1]:2/x":          {false, true},
		"https://0.0.0.0:2/x":        {false, true},
		"https://[::]:2/x":           {false, true},
		"https://Auth.Localhost./x":  {false, true},
		"http://auth.localhost/x":    {false, false},
		"https://notlocalhost/x":     {true, true},
		"file://localhost/x":         {false, false},
	} {
		assert.Equal(t, want, [2]bool{far.checkAddress(parse(address)) == nil, near.checkAddress(parse(address)) == nil}, address)
	}
	for resource, want := range map[string]bool{
		"https://mcp.example.com/a/mcp": true, "https://mcp.example.com/a/mcp/": true, "https://mcp.example.com/a": true, "https://MCP.example.com:443": true,
		"https://mcp.example.com/a/m": false, "https://mcp.example.com/b": false, "https://example.com/a/mcp": false, "http://mcp.example.com": false,
	} {
		assert.Equal(t, want, covers(resource, far.server), resource)
	}
}
