package wrap

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/testenv"
)

var options = Options{Program: "/opt/bin/bulla", Log: "/var/log/bulla.jsonl"}

var (
	scratch = testenv.Project
	write   = testenv.Put
	read    = testenv.Read
	edit    = testenv.Replace
	files   = testenv.Files
)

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
