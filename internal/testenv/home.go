package testenv

import (
	"os"
	"path/filepath"
	"testing"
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
