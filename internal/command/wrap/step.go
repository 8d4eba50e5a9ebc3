package wrap

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bulla/internal/client/config"
)

// step changes a file from one content to another. Nil stands for no file.
type step struct {
	path     string
	from, to []byte
	clients  bool // the file is the client's, and keeps its mode and owner
}

// draftSuffix is fixed, so that the next command can clear away what a killed one left.
const draftSuffix = ".bulla-new"

func (s step) run() error {
	if s.to == nil {
		if err := s.checkUnchanged(); err != nil {
			return err
		}
		return os.Remove(s.path)
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	draft := s.path + draftSuffix
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		defer os.Remove(draft)
		err = errors.Join(s.fill(f), f.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", s.path, err)
	}
	if err := s.checkUnchanged(); err != nil {
		return err
	}
	if err := os.Rename(draft, s.path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(s.path))
	return nil
}

func (s step) fill(f *os.File) error {
	if s.clients {
		info, err := os.Stat(s.path)
		if err != nil {
			return err
		}
		if err := errors.Join(copyOwner(f, info), f.Chmod(info.Mode().Perm())); err != nil {
			return err
		}
	}
	if _, err := f.Write(s.to); err != nil {
		return err
	}
	return f.Sync()
}

// checkUnchanged guards against a client that saves its file meanwhile, as Claude Code often does.
func (s step) checkUnchanged() error {
	now, err := readIfThere(s.path)
	if err == nil && !bytes.Equal(now, s.from) {
		return fmt.Errorf("another program has just changed %s, so try again", s.path)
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

func readIfThere(path string) ([]byte, error) {
	text, err := config.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
