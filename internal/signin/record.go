package signin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	recordVersion = 1
	maxRecord     = 1 << 20
)

// record is the file of one server. The zero value stands for no file.
type record struct {
	Version  int       `json:"version"`
	Host     string    `json:"host"` // for people; the file's name binds it to its server
	SignedIn time.Time `json:"signedIn,omitzero"`

	Issuer   string `json:"issuer,omitempty"`
	ClientID string `json:"clientId,omitempty"`
	demands

	// The grant is either here as it is, or sealed with a key that is in the keychain.
	Grant  *grant `json:"grant,omitempty"`
	Key    string `json:"key,omitempty"`
	Sealed []byte `json:"sealed,omitempty"`
}

// errDamaged marks a record that a new sign-in may replace.
var errDamaged = errors.New("it is damaged")

func (a *Account) path() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bulla", "sign-in", a.id+".json"), err
}

// text returns the bytes of the record, or nil if there is none.
func (a *Account) text() ([]byte, error) {
	path, err := a.path()
	if err != nil {
		return nil, nil //nolint:nilerr // A user without a home has signed in nowhere.
	}
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxRecord))
}

func (a *Account) read() (record, error) {
	text, err := a.text()
	if text == nil || err != nil {
		return record{}, err
	}
	path, _ := a.path()
	var r record
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // Bad text is bad JSON.
	// The decoder's error is left out, as it may quote a token.
	switch err := json.Unmarshal(text, &r); {
	case r.Version > recordVersion:
		return record{}, fmt.Errorf("%s: a later bulla wrote it, in format %d; upgrade bulla", path, r.Version)
	case err != nil, r.Version < 1:
		return record{}, fmt.Errorf("%s: %w", path, errDamaged)
	}
	return r, nil
}

// readToReplace is like read, but takes a damaged record for none.
func (a *Account) readToReplace() (record, error) {
	r, err := a.read()
	if errors.Is(err, errDamaged) {
		return record{}, nil
	}
	return r, err
}

// write replaces the record. The caller holds the lock.
func (a *Account) write(r record) error {
	path, err := a.path()
	if err != nil {
		return err
	}
	r.Version, r.Host = recordVersion, a.server.Host
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	_ = os.Chmod(path, 0o600) // The new file takes the mode of the old, if there is one.
	return maybe.WriteFile(path, append(text, '\n'), 0o600)
}

// lock shuts out other processes. They hold it for one request to the token endpoint at most.
func (a *Account) lock() (unlock func(), err error) {
	path, err := a.path()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(filepath.Join(filepath.Dir(path), a.id+".lock")).Lock()
}

// change edits the record under the lock.
func (a *Account) change(edit func(*record) error) error {
	unlock, err := a.lock()
	if err != nil {
		return err
	}
	defer unlock()
	r, err := a.readToReplace()
	if err != nil {
		return err
	}
	if err := edit(&r); err != nil {
		return err
	}
	return a.write(r)
}
