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

// held is what an account has last read or refreshed.
type held struct {
	text    []byte // of the record
	since   time.Time
	grant   grant
	trouble error // why the grant is missing or stale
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
		return Token{h.grant.Access, h.since}, h.trouble
	}
	select {
	case loaded := <-a.loading.DoChan(refused+"\n"+string(text), func() (any, error) { return a.load(refused), nil }):
		h = loaded.Val.(held)
		return Token{h.grant.Access, h.since}, h.trouble
	case <-ctx.Done():
		return Token{}, ctx.Err()
	}
}

// stands reports whether there is nothing to gain from loading the same record again.
func (h held) stands(refused string) bool {
	if h.trouble == nil {
		return !h.grant.due(refused)
	}
	urgent := refused != "" && errors.Is(h.trouble, ErrRefresh)
	return !urgent && time.Now().Before(h.retryAt)
}

// load reads the grant, and refreshes it if that is due. The keychain is asked first, since it may
// wait for a person, which no holder of the lock should.
func (a *Account) load(refused string) (h held) {
	defer func() {
		h.retryAt = time.Now().Add(retryPause)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.held = h
	}()
	h.text, _ = a.text() // read reports the same error.
	r, err := a.read()
	if h.since = r.SignedIn; err == nil {
		h.grant, err = a.grantIn(r)
		if err != nil || !h.grant.due(refused) {
			h.trouble = unreadable(err)
			return h
		}
	}
	// On Windows a record may also have been read while it was being written.
	unlock, err := a.lock()
	if err != nil {
		h.trouble = unreadable(err)
		return h
	}
	defer unlock()
	h.grant, h.trouble = a.refresh(refused)
	h.text, _ = a.text()
	h.since = a.Since()
	return h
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
