package install

import (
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

var (
	scratch = testenv.Project
	write   = testenv.Put
	read    = testenv.Read
	replace = testenv.Replace
	files   = testenv.Files
)

// everyClient is like scratch, with a config of each client. It returns their texts, by path.
func everyClient(t *testing.T) (home string, texts map[string]string) {
	home, _ = scratch(t)
	texts = testenv.Clients(t, home)
	for _, name := range []string{"TICKETS_TOKEN", "SEARCH_KEY", "DESIGN_TOKEN", "REGION", "MAIL_TOKEN", "LINT_KEY", "API_KEY"} {
		t.Setenv(name, "value-of-"+name)
	}
	return home, texts
}

func git(t *testing.T, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	out, err := exec.Command("git", args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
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

func status(t *testing.T) string {
	t.Helper()
	t.Setenv("BULLA_RUNTIME_DIR", filepath.Join(t.TempDir(), "absent"))
	var out strings.Builder
	require.NoError(t, Status(t.Context(), &out))
	return out.String()
}
