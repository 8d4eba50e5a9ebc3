// Package signin gets, keeps and refreshes the OAuth tokens of remote servers. All of a user's
// bulla processes share them, through a file for each server.
package signin

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"bulla/internal/secret"
)

// Account is the user's standing with one server. It is safe for concurrent use.
type Account struct {
	server *url.URL // without user and fragment
	id     string   // names its file
	mask   *secret.Mask

	loading singleflight.Group
	keys    sync.Map // those read from the keychain, by name

	waits    waits
	renewals sync.Map      // by the token that was refused, which is empty for an early one
	spending chan struct{} // full while this account is refreshing under the lock

	mu   sync.Mutex
	held held
}

// Open returns the account for a server's URL, and reads nothing yet. Each credential that the
// account comes to hold is taught to mask.
func Open(address string, mask *secret.Mask) (*Account, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || defaultPorts[u.Scheme] == "" {
		return nil, errors.New("its url is not a valid http or https address")
	}
	u.User, u.Fragment = nil, ""
	id := fmt.Sprintf("%.16x", sha256.Sum256([]byte(canonical(u))))
	return &Account{server: u, id: id, mask: mask, waits: defaultWaits, spending: make(chan struct{}, 1)}, nil
}

// SignedIn reports whether bulla holds tokens for the server at this URL. It asks neither the
// server nor the keychain.
func SignedIn(address string) bool {
	a, err := Open(address, nil)
	return err == nil && !a.Since().IsZero()
}

// Overridden reports whether a server's config has credentials of its own, which take the place of a token.
func Overridden(address string, headers map[string]string) bool {
	for name := range headers {
		if strings.EqualFold(name, "Authorization") {
			return true
		}
	}
	u, err := url.Parse(address)
	return err == nil && u.User != nil
}

// SameServer reports whether two URLs share an account.
func SameServer(a, b string) bool {
	first, errA := Open(a, nil)
	second, errB := Open(b, nil)
	return errA == nil && errB == nil && first.id == second.id
}

// Since returns when the user signed in, or zero. A refresh does not change it.
func (a *Account) Since() time.Time {
	r, _ := a.read() // A record that cannot be read is no sign-in.
	return r.SignedIn
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Origin returns the scheme, host and port of u in one spelling.
func Origin(u *url.URL) string {
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + cmp.Or(u.Port(), defaultPorts[u.Scheme])
}

// canonical keeps the query, since that may choose a tenant.
func canonical(u *url.URL) string {
	return Origin(u) + strings.TrimRight(u.EscapedPath(), "/") + "?" + u.RawQuery
}
