package wrap

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/testenv"
)

var options = Options{Program: "/opt/bin/bulla", Log: "/var/log/bulla.jsonl"}

// scratch makes an empty home folder with a project, enters that, and returns both.
func scratch(t *testing.T) (home, project string) {
	home = testenv.Home(t)
	project = filepath.Join(home, "shop")
	require.NoError(t, os.Mkdir(project, 0o700))
	t.Chdir(project)
	return home, project
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	path, _ = filepath.Abs(testenv.Write(t, path, text))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	require.Contains(t, read(t, path), old)
	write(t, path, strings.Replace(read(t, path), old, replacement, 1))
}

func planWrap(t *testing.T, path string) *Change {
	t.Helper()
	c, err := Wrap(t.Context(), path, options)
	require.NoError(t, err)
	return c
}

func planUnwrap(t *testing.T, path string) *Change {
	t.Helper()
	c, err := Unwrap(path)
	require.NoError(t, err)
	return c
}

// apply makes a change, and returns what the user is told.
func apply(t *testing.T, c *Change) string {
	t.Helper()
	require.NoError(t, c.Apply())
	var out strings.Builder
	c.Print(&out, true)
	return out.String()
}

func wrap(t *testing.T, path string) string   { return apply(t, planWrap(t, path)) }
func unwrap(t *testing.T, path string) string { return apply(t, planUnwrap(t, path)) }

func firstList(t *testing.T, path string) *list {
	t.Helper()
	f, err := openClient(path)
	require.NoError(t, err)
	return f.lists[0]
}

// commands returns the command of each server that a client would get from the file, by name.
func commands(t *testing.T, path string) map[string]string {
	t.Helper()
	c, err := config.Read(path)
	require.NoError(t, err)
	found := map[string]string{}
	for _, s := range c.Servers {
		found[s.Name] = s.Command
	}
	return found
}

// files returns the content of every file under dir, by path.
func files(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	require.NoError(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			found[path] = read(t, path)
		}
		return err
	}))
	return found
}
