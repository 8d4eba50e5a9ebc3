// Package change alters clients' files without ever losing a server.
//
// A command is planned in full, as steps that each replace or remove one file at a stroke. Where
// it orders them so that a server is in its new place before it leaves the old one, it may be
// killed between any two, and be run again.
package change

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Plan is steps to take in order. The zero value does nothing.
type Plan struct {
	Steps []Step
	paths []string // of all files that the command looks after, changed or not
}

// Add appends s, unless it changes nothing.
func (p *Plan) Add(s Step) {
	if s.Path != "" {
		p.paths = append(p.paths, s.Path)
	}
	if !bytes.Equal(s.From, s.To) {
		p.Steps = append(p.Steps, s)
	}
}

// Result returns what the plan leaves in the file at path, which now holds text.
func (p *Plan) Result(path string, text []byte) []byte {
	for _, s := range p.Steps {
		if s.Path == path {
			text = s.To
		}
	}
	return text
}

// Apply takes the steps. If one fails, it takes back those before it.
func (p *Plan) Apply() error {
	for _, path := range p.paths {
		os.Remove(path + DraftSuffix)
	}
	for i, s := range p.Steps {
		if err := s.Run(); err != nil {
			// In reverse order, the steps pass through the same safe states.
			for i--; i >= 0; i-- {
				back := p.Steps[i]
				back.From, back.To = back.To, back.From
				if failed := back.Run(); failed != nil {
					return fmt.Errorf("%w; no server is lost, and the command can be run again", errors.Join(err, failed))
				}
			}
			return fmt.Errorf("%w; nothing was changed", err)
		}
	}
	return nil
}

// Store returns the path of a name in bulla's own folder. That lies outside projects, where a new
// file with a server's secrets would be missed by .gitignore.
func Store(name string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bulla", name), err
}

// Lock waits until no other bulla is changing a client's file. It must be held from before a plan
// reads anything until it has been applied. The system releases it if the process is killed.
func Lock() (unlock func(), err error) {
	path, err := Store("lock")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(path).Lock()
}

// Digest returns the SHA-256 of text, in hexadecimal.
func Digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
