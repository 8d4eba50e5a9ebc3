package testenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Home gives the test an empty home folder, and enters it. No client's real files are in reach.
func Home(t testing.TB) string {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "MCP_TOOL_TIMEOUT"} {
		t.Setenv(name, "")
	}
	t.Setenv("BULLA_CLAUDE_POLICY", filepath.Join(home, "policy.json"))
	t.Setenv("BULLA_CODEX_POLICY", filepath.Join(home, "requirements.toml"))
	t.Setenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH", filepath.Join(home, "gemini-system.json"))
	t.Setenv("BULLA_TOKEN_STORE", "file")
	t.Chdir(home)
	return home
}

// Write makes a file and its folders, and returns the path as given.
func Write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Project is like Home, but enters a project in that folder, and returns both.
func Project(t testing.TB) (home, project string) {
	t.Helper()
	home = Home(t)
	project = filepath.Join(home, "shop")
	require.NoError(t, os.Mkdir(project, 0o700))
	t.Chdir(project)
	return home, project
}

// Put is like Write, but returns the absolute path.
func Put(t testing.TB, path, text string) string {
	t.Helper()
	path, err := filepath.Abs(Write(t, path, text))
	require.NoError(t, err)
	return path
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// Replace changes the first place where a file has some text, which it must have.
func Replace(t testing.TB, path, old, replacement string) {
	t.Helper()
	require.Contains(t, Read(t, path), old)
	Write(t, path, strings.Replace(Read(t, path), old, replacement, 1))
}

// Files returns the text of every file under dir, by path, but for git's own.
func Files(t testing.TB, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	require.NoError(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == ".git" {
			return fs.SkipDir
		}
		if err == nil && !d.IsDir() {
			found[path] = Read(t, path)
		}
		return err
	}))
	return found
}
