package change

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"bulla/internal/client/config"
)

// Tracked reports whether git tracks the file that path leads to. If git cannot tell, as where it
// is not installed, the file counts as tracked and the error says why.
func Tracked(path string) (bool, error) {
	dir, name := filepath.Split(config.RealPath(path))
	top := config.Repository(filepath.Clean(dir))
	if top == "" || hasNoIndex(top) {
		return false, nil
	}
	// A repository's own config may name a program to run as its file monitor.
	git := exec.Command("git", "-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "-z", "--", name)
	git.Dir = dir
	listed, err := git.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %.200q", err, exit.Stderr)
	}
	return err != nil || len(listed) > 0, err
}

// hasNoIndex reports whether nothing was ever added to a repository. In a linked worktree .git is
// a file, and the index is elsewhere.
func hasNoIndex(top string) bool {
	_, err := os.Stat(filepath.Join(top, ".git", "index"))
	info, _ := os.Stat(filepath.Join(top, ".git"))
	return errors.Is(err, fs.ErrNotExist) && info != nil && info.IsDir()
}
