package signin

import (
	"context"
	"errors"
	"os"
)

// Farewell says what Logout did.
type Farewell struct {
	SignedIn   bool  // there were tokens
	NotRevoked error // why they may still be valid
}

// Logout removes all that is kept for the server, and then has its tokens revoked.
func (a *Account) Logout(ctx context.Context) (Farewell, error) {
	r, err := a.remove()
	if err != nil || r.Grant == nil && r.Sealed == nil {
		return Farewell{}, err
	}
	defer deleteKey(r.Key)
	g, err := a.grantIn(r)
	if err == nil && g.RevocationURL == "" {
		err = errors.New("the authorization server offers no revocation")
	} else if err == nil {
		err = g.revoke(ctx, a.web())
	}
	if err != nil {
		return Farewell{true, errors.New(a.describe(err))}, nil
	}
	return Farewell{SignedIn: true}, nil
}

// remove deletes the record, and returns what it held. The lock's file stays, as others may be waiting on it.
func (a *Account) remove() (record, error) {
	if text, err := a.text(); text == nil || err != nil {
		return record{}, err
	}
	unlock, err := a.lock()
	if err != nil {
		return record{}, err
	}
	defer unlock()
	r, err := a.readToReplace()
	if err != nil {
		return r, err
	}
	path, _ := a.path() // lock has found it.
	return r, os.RemoveAll(path)
}
