package signin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"
)

// retryPause is how long a failure to read or refresh tokens stands, so that not every call waits for one.
const retryPause = 10 * time.Second

// waits says how long a refresh is waited for.
type waits struct {
	spare  time.Duration // by a request that has a token to try
	needed time.Duration // by one that has none
	settle time.Duration // by a connection that ends
}

// A refresh may take two requests, if it is not known how the client's secret is to be sent.
var defaultWaits = waits{spare: 2 * time.Second, needed: 2*requestTimeout + 5*time.Second, settle: 10 * time.Second}

// held is what an account has last read or refreshed.
type held struct {
	text    []byte // of the record
	since   time.Time
	grant   grant
	trouble error // why the grant is missing or stale
	garbled bool  // the record was not read, as on Windows while it is being written
	retryAt time.Time
}

// ErrRefresh marks trouble that a new sign-in would not mend.
var ErrRefresh = errors.New("the token could not be refreshed")

// Token is an access token.
type Token struct {
	Access string    // empty if there is none
	Since  time.Time // when the user signed in
}

// Token returns the access token to send. It refreshes one that is about to
// expire, or that equals refused. An error says why there is no better one, and may come with a
// token that is still worth trying.
func (a *Account) Token(ctx context.Context, refused string) (Token, error) {
	text, err := a.text()
	if text == nil || err != nil {
		return Token{}, err
	}
	a.mu.Lock()
	h := a.held
	a.mu.Unlock()
	if h.text != nil && bytes.Equal(text, h.text) && h.stands(refused) {
		return h.token()
	}
	select {
	case loaded := <-a.loading.DoChan(string(text), func() (any, error) { return a.load(), nil }):
		h = loaded.Val.(held)
	case <-ctx.Done():
		return Token{}, ctx.Err()
	}
	if !h.garbled && !h.grant.due(refused) {
		return a.hold(h).token()
	}
	return a.awaitRenewal(ctx, h, refused)
}

func (h held) token() (Token, error) { return Token{h.grant.Access, h.since}, h.trouble }

// stands reports whether there is nothing to gain from loading the same record again.
func (h held) stands(refused string) bool {
	if h.trouble == nil {
		return !h.grant.due(refused)
	}
	urgent := refused != "" && errors.Is(h.trouble, ErrRefresh)
	return !urgent && time.Now().Before(h.retryAt)
}

// load reads the grant without the lock, since the keychain may wait for a person, which no holder
// of the lock should.
func (a *Account) load() (h held) {
	h.text, _ = a.text() // read reports the same error.
	r, err := a.read()
	if h.since, h.garbled = r.SignedIn, err != nil; err == nil {
		h.grant, err = a.grantIn(r)
	}
	h.trouble = unreadable(err)
	return h
}

// hold keeps h for later requests.
func (a *Account) hold(h held) held {
	h.retryAt = time.Now().Add(retryPause)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.held = h
	return h
}

// renewal is a refresh that is under way. It goes on when nobody waits for it.
type renewal struct {
	began  time.Time
	done   chan struct{}
	result held // set before done is closed
}

var errSlow = fmt.Errorf("%w: the authorization server, or another bulla that is refreshing it, does not answer", ErrRefresh)

// awaitRenewal falls back on the old token if the new one is slow to come.
func (a *Account) awaitRenewal(ctx context.Context, old held, refused string) (Token, error) {
	limit := a.waits.spare
	if old.grant.Access == refused || old.garbled {
		limit, old.trouble = a.waits.needed, errSlow
	}
	r := a.renew(refused)
	select {
	case <-r.done:
		return r.result.token()
	case <-time.After(time.Until(r.began.Add(limit))):
		return old.token()
	case <-ctx.Done():
		return Token{}, ctx.Err()
	}
}

// renew starts a renewal, unless there is one for the same cause.
func (a *Account) renew(refused string) *renewal {
	r := &renewal{began: time.Now(), done: make(chan struct{})}
	if running, ok := a.renewals.LoadOrStore(refused, r); ok {
		return running.(*renewal)
	}
	go func() {
		r.result = a.hold(a.lockAndRefresh(refused))
		a.renewals.Delete(refused)
		close(r.done)
	}()
	return r
}

func (a *Account) lockAndRefresh(refused string) held {
	unlock, err := a.lock()
	if err != nil {
		h := a.load()
		h.trouble = unreadable(err)
		return h
	}
	defer unlock()
	a.spending <- struct{}{}
	defer func() { <-a.spending }()
	var h held
	h.grant, h.trouble = a.refresh(refused)
	h.text, _ = a.text()
	h.since = a.Since()
	return h
}

// Settle gives a refresh that has been sent some time to be answered and saved. A process that
// exits before that loses the only valid refresh token.
func (a *Account) Settle() {
	select {
	case a.spending <- struct{}{}:
		<-a.spending
	case <-time.After(a.waits.settle):
	}
}

// refresh reads the grant again, since another process may have refreshed it, and spends its
// refresh token only if none has. The caller holds the lock.
func (a *Account) refresh(refused string) (grant, error) {
	r, err := a.read()
	if err != nil {
		return grant{}, unreadable(err)
	}
	g, err := a.grantIn(r)
	if err != nil || !g.due(refused) {
		return g, unreadable(err)
	}
	if err := a.write(r); err != nil { // On a full disk the old token would be spent, and the new one lost.
		return g, fmt.Errorf("%w, as it could not be saved: %w", ErrRefresh, err)
	}
	g, err = g.refreshed(a.web())
	if errors.Is(err, errEnded) {
		g.Refresh, r.SignedIn = "", time.Time{} // The access token may have some life left.
	} else if err != nil {
		return g, fmt.Errorf("%w: %s", ErrRefresh, a.describe(err))
	}
	if err = a.putGrant(&r, g); err == nil {
		err = a.write(r)
	}
	if err != nil {
		return g, fmt.Errorf("the refreshed token could not be saved: %w", err)
	}
	return g, nil
}

func unreadable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the saved sign-in cannot be read: %w", err)
}
