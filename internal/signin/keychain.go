package signin

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/zalando/go-keyring"
)

// The keychain holds a key, and the record holds the grant sealed with it. A keychain's item is
// too small for many tokens (2,560 bytes on Windows), and a refresh must not depend on a keychain
// that may have been locked meanwhile: by then the old refresh token is spent.

const (
	service       = "bulla"
	storeVariable = "BULLA_TOKEN_STORE"
	// keychainWait leaves a person time to answer the keychain's prompt.
	keychainWait = time.Minute
)

// CheckStore refuses a misspelt choice of store, which would put tokens where they are not wanted.
func CheckStore() error {
	if store := os.Getenv(storeVariable); store != "" && store != "file" {
		return fmt.Errorf(`%s must be "file" or unset, not %q`, storeVariable, store)
	}
	return nil
}

// askKeychain is the only way to the keychain.
func askKeychain(ask func() error) error {
	if os.Getenv(storeVariable) == "file" {
		return errors.New(storeVariable + "=file rules it out")
	}
	done := make(chan error, 1)
	go func() { done <- ask() }()
	select {
	case err := <-done:
		return err
	case <-time.After(keychainWait):
		return fmt.Errorf("it gave no answer within %v", keychainWait)
	}
}

// newKey puts a key in the keychain and returns its name, or "" where there is no keychain.
func (a *Account) newKey() string {
	name, key := a.server.Host+" "+rand.Text(), rand.Text()
	if askKeychain(func() error { return keyring.Set(service, name, key) }) != nil {
		return ""
	}
	a.keys.Store(name, key)
	return name
}

func deleteKey(name string) {
	if name != "" {
		_ = askKeychain(func() error { return keyring.Delete(service, name) }) // Without its record, it opens nothing.
	}
}

// cipher asks the keychain for a key once in the life of the account.
func (a *Account) cipher(name string) (cipher.AEAD, error) {
	key, known := a.keys.Load(name)
	if !known {
		var found string
		if err := askKeychain(func() (err error) {
			found, err = keyring.Get(service, name)
			return err
		}); err != nil {
			return nil, fmt.Errorf("its key cannot be had from the keychain: %w", err)
		}
		key = found
		a.keys.Store(name, key)
	}
	sum := sha256.Sum256([]byte(key.(string)))
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// putGrant stores g in r, sealed if r has a key.
func (a *Account) putGrant(r *record, g grant) error {
	a.mask.Learn(g.secrets()...)
	if r.Key == "" {
		r.Grant, r.Sealed = &g, nil
		return nil
	}
	aead, err := a.cipher(r.Key)
	if err != nil {
		return err
	}
	text, err := json.Marshal(g)
	r.Grant, r.Sealed = nil, aead.Seal(nil, nil, text, []byte(a.id))
	return err
}

// grantIn returns the grant of r, which is zero if it has none.
func (a *Account) grantIn(r record) (g grant, err error) {
	if r.Grant != nil {
		g = *r.Grant
	} else if r.Sealed != nil {
		aead, err := a.cipher(r.Key)
		if err != nil {
			return g, err
		}
		if text, err := aead.Open(nil, nil, r.Sealed, []byte(a.id)); err != nil || json.Unmarshal(text, &g) != nil {
			return grant{}, errors.New("its key in the keychain does not open it")
		}
	}
	a.mask.Learn(g.secrets()...)
	return g, nil
}
