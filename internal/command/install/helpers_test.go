package install

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/testenv"
	"bulla/proxy"
)

const program = "/opt/bin/bulla"

// scratch makes an empty home folder with a project, enters that, and returns both.
func scratch(t *testing.T) (home, project string) {
	home = testenv.Home(t)
	t.Setenv("BULLA_TOKEN_STORE", "file")
	project = filepath.Join(home, "shop")
	require.NoError(t, os.Mkdir(project, 0o700))
	t.Chdir(project)
	return home, project
}

// everyClient is like scratch, with a config of each client. It returns their texts, by path.
func everyClient(t *testing.T) (home string, texts map[string]string) {
	home, _ = scratch(t)
	texts = testenv.Clients(t, home)
	for _, name := range []string{"TICKETS_TOKEN", "SEARCH_KEY", "DESIGN_TOKEN", "REGION", "MAIL_TOKEN", "LINT_KEY", "API_KEY"} {
		t.Setenv(name, "value-of-"+name)
	}
	return home, texts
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

func replace(t *testing.T, path, old, replacement string) {
	t.Helper()
	require.Contains(t, read(t, path), old)
	write(t, path, strings.Replace(read(t, path), old, replacement, 1))
}

func git(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	out, err := exec.Command("git", args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func track(t *testing.T, paths ...string) {
	git(t, "init", "-q")
	git(t, append([]string{"add", "-f"}, paths...)...)
}

func planInstall(t *testing.T, opts Options) *Change {
	t.Helper()
	if opts.Program == "" {
		opts.Program = program
	}
	c, err := Install(t.Context(), opts)
	require.NoError(t, err)
	return c
}

func planUninstall(t *testing.T, opts Options) *Change {
	t.Helper()
	c, err := Uninstall(opts)
	require.NoError(t, err)
	return c
}

// apply makes a change, and returns what the user is told, with each run of spaces as one.
func apply(t *testing.T, c *Change) string {
	t.Helper()
	c.Apply()
	require.NoError(t, c.Unwritten())
	require.NoError(t, c.Unread())
	var out strings.Builder
	c.Print(&out, true)
	return strings.Join(strings.Fields(out.String()), " ")
}

func install(t *testing.T, files ...string) string {
	t.Helper()
	return apply(t, planInstall(t, Options{Files: files}))
}

func uninstall(t *testing.T, files ...string) string {
	t.Helper()
	return apply(t, planUninstall(t, Options{Files: files}))
}

// servers returns those that a client would get from the file, and the names of any with a fault.
func servers(t *testing.T, path string) (found []proxy.Server, faults []string) {
	t.Helper()
	c, err := config.Read(path)
	require.NoError(t, err)
	for _, s := range c.Servers {
		s.Env, s.Source = nil, ""
		found = append(found, s)
	}
	for _, f := range c.Faults {
		faults = append(faults, f.Server)
	}
	return found, faults
}

// launches returns the command line of each entry of a file, by name. A local one's starts with "local ".
func launches(t *testing.T, path string) map[string]string {
	t.Helper()
	o, err := config.ReadOutline(path)
	require.NoError(t, err)
	found := map[string]string{}
	for _, l := range o.Lists {
		for _, e := range l.Entries {
			found[map[bool]string{true: "local "}[l.IsLocal()]+e.Name] = strings.Join(e.Command, " ")
		}
	}
	return found
}

// files returns the content of every file under dir, by path.
func files(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	require.NoError(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == ".git" {
			return fs.SkipDir
		}
		if err == nil && !d.IsDir() {
			found[path] = read(t, path)
		}
		return err
	}))
	return found
}
