package change

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bulla/internal/client/config"
)

// Step changes a file from one content to another. Nil stands for no file.
type Step struct {
	Path     string
	From, To []byte
	Clients  bool // the file is the client's, and keeps its mode and owner
}

// DraftSuffix is fixed, so that the next command can clear away what a killed one left.
const DraftSuffix = ".bulla-new"

// Run takes the step, unless the file no longer holds From.
func (s Step) Run() error {
	if s.To == nil {
		if err := s.checkUnchanged(); err != nil {
			return err
		}
		return os.Remove(s.Path)
	}
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o700); err != nil {
		return err
	}
	draft := s.Path + DraftSuffix
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		defer os.Remove(draft)
		err = errors.Join(s.fill(f), f.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", s.Path, err)
	}
	if err := s.checkUnchanged(); err != nil {
		return err
	}
	if err := os.Rename(draft, s.Path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(s.Path))
	return nil
}

func (s Step) fill(f *os.File) error {
	if s.Clients && s.From != nil {
		info, err := os.Stat(s.Path)
		if err != nil {
			return err
		}
		if err := errors.Join(copyOwner(f, info), f.Chmod(info.Mode().Perm())); err != nil {
			return err
		}
	}
	if _, err := f.Write(s.To); err != nil {
		return err
	}
	return f.Sync()
}

// checkUnchanged guards against a client that saves its file meanwhile, as Claude Code often does.
func (s Step) checkUnchanged() error {
	now, err := ReadIfThere(s.Path)
	if err == nil && !bytes.Equal(now, s.From) {
		return fmt.Errorf("another program has just changed %s, so try again", s.Path)
	}
	return err
}

// syncFolder keeps the order of steps across a power cut, on systems that allow it.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		f.Close()
	}
}

// ReadIfThere returns nil for a file that does not exist.
func ReadIfThere(path string) ([]byte, error) {
	text, err := config.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
