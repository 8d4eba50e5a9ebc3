// Package testenv gives tests what lies outside their package: the built binary,
// the npm servers and clients, and the shared data beside the checkout.
package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path under ../shared, and skips the test if it is not there.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the shared data beside the checkout: %v", err)
	}
	return path
}

// Bulla builds the command and returns its path. Unless a test gives it an environment of its own,
// it remembers no tools, and so leaves the user's cache folder alone.
func Bulla(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// NodeModules installs the pinned npm packages and returns their node_modules folder.
// It skips the test where Node is missing.
func NodeModules(t testing.TB) string {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("needs Node.js and npm")
	}
	path, err := install()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// cache is found before any test can point HOME elsewhere, and so is the environment.
var (
	cache, errCache = os.UserCacheDir()
	environ         = os.Environ()
)

var build = sync.OnceValues(func() (string, error) {
	if err := os.Setenv("BULLA_TOOL_CACHE", "off"); err != nil {
		return "", err
	}
	name := "bulla"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	// Test packages run at once, so each builds its own copy and renames it into place.
	return publish(digest([]byte(Root())), name, func(dir string) error {
		return run(Root(), "go", "build", "-o", filepath.Join(dir, name), "./cmd/bulla")
	})
})

var install = sync.OnceValues(func() (string, error) {
	source := filepath.Join(Root(), "internal", "testenv", "npm")
	lock, err := os.ReadFile(filepath.Join(source, "package-lock.json"))
	if err != nil {
		return "", err
	}
	if path := filepath.Join(cache, "bulla-test", digest(lock), "node_modules"); exists(path) {
		return path, nil
	}
	return publish(digest(lock), "node_modules", func(dir string) error {
		if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
			return err
		}
		return run(dir, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	})
})

// publish has produce make name in a scratch folder, then moves it into the cache under key.
func publish(key, name string, produce func(dir string) error) (string, error) {
	if errCache != nil {
		return "", errCache
	}
	home := filepath.Join(cache, "bulla-test", key)
	if err := os.MkdirAll(home, 0o700); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(home, "new")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	if err := produce(scratch); err != nil {
		return "", err
	}
	path := filepath.Join(home, name)
	if err := os.Rename(filepath.Join(scratch, name), path); err != nil && !exists(path) {
		return "", err
	}
	return path, nil
}

func run(dir, name string, args ...string) error {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, environ
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
