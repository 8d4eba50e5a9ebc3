package signin

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"bulla/internal/testenv"
)

// TestConformance runs the sign-in scenarios of the official suite: all that a revision requires of a client.
func TestConformance(t *testing.T) {
	suite := filepath.Join(testenv.NodeModules(t), "@modelcontextprotocol", "conformance")
	self, err := os.Executable()
	require.NoError(t, err)
	for revision, count := range map[string]int{"2025-11-25": 14, "2026-07-28": 25} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			scenarios, results := signInScenarios(t, suite, revision), t.TempDir()
			require.Len(t, scenarios, count)
			cmd := exec.Command("node", "--import", "./testdata/node20.mjs", filepath.Join(suite, "dist", "index.js"), "client",
				"--command", shellquote.Join(self, "driver"), "--requirements", revision, "--timeout", "240000", "--output-dir", results)
			cmd.Env = append(os.Environ(), "BULLA="+testenv.Bulla(t), "SCENARIOS="+strings.Join(scenarios, " "), "TMPDIR="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
			output, _ := cmd.CombinedOutput() // It fails for the scenarios that the driver leaves out.
			for _, scenario := range scenarios {
				runs, _ := filepath.Glob(filepath.Join(results, scenario+"-20??-*"))
				require.Len(t, runs, 1, "%s\n%s", scenario, output)
				checkRun(t, runs[0])
			}
		})
	}
}

func signInScenarios(t *testing.T, suite, revision string) []string {
	text, err := os.ReadFile(filepath.Join(suite, "requirements", revision+".yaml"))
	require.NoError(t, err)
	var required struct{ Client []string }
	require.NoError(t, yaml.Unmarshal(text, &required))
	return slices.DeleteFunc(required.Client, func(name string) bool { return !strings.HasPrefix(name, "auth/") })
}

// checkRun takes a warning for a failure too.
func checkRun(t *testing.T, folder string) {
	text, err := os.ReadFile(filepath.Join(folder, "checks.json"))
	require.NoError(t, err)
	var checks []struct{ Status, Description string }
	require.NoError(t, json.Unmarshal(text, &checks))
	by := map[string][]string{}
	for _, check := range checks {
		by[check.Status] = append(by[check.Status], check.Description)
	}
	printed, _ := os.ReadFile(filepath.Join(folder, "stdout.txt"))
	assert.NotEmpty(t, by["SUCCESS"], "%s\n%s", folder, printed)
	assert.Empty(t, append(by["FAILURE"], by["WARNING"]...), "%s\n%s", folder, printed)
}

type entry struct {
	URL   string `json:"url"`
	OAuth struct {
		ClientID     string `json:"clientId,omitempty"`
		ClientSecret string `json:"clientSecret,omitempty"`
		MetadataURL  string `json:"clientMetadataUrl,omitempty"`
	} `json:"oauth"`
}

// scenarioEntry returns the config's entry for the scenario that the suite has put in the environment.
func scenarioEntry(scenario, url string) entry {
	var given struct {
		ID     string `json:"client_id"`
		Secret string `json:"client_secret"`
	}
	_ = json.Unmarshal([]byte(os.Getenv("MCP_CONFORMANCE_CONTEXT")), &given) // Most scenarios give nothing.
	e := entry{URL: url}
	e.OAuth.ClientID, e.OAuth.ClientSecret = given.ID, given.Secret
	if scenario == "auth/basic-cimd" {
		e.OAuth.MetadataURL = "https://conformance-test.local/client-metadata.json" // It is compared, and never fetched.
	}
	return e
}

// drive is a user who signs in, has the agent call a tool, and signs in once more if that says so.
func drive(url string) (err error) {
	scenario := os.Getenv("MCP_CONFORMANCE_SCENARIO")
	if !slices.Contains(strings.Fields(os.Getenv("SCENARIOS")), scenario) {
		return nil
	}
	u := &user{bulla: os.Getenv("BULLA")}
	defer func() { fmt.Print(&u.seen) }()
	if u.home, err = os.MkdirTemp("", "home"); err != nil {
		return err
	}
	config, _ := json.Marshal(map[string]map[string]entry{"mcpServers": {"s": scenarioEntry(scenario, url)}}) // It holds only text.
	if err := os.WriteFile(u.config(), config, 0o600); err != nil {
		return err
	}
	if _, err := u.run("login", "s"); err != nil {
		return err
	}
	a, err := u.connect(os.Getenv("MCP_CONFORMANCE_PROTOCOL_VERSION"), nil, "proxy", "--config", u.config())
	if err != nil {
		return err
	}
	defer a.Close()
	if strings.Contains(a.call("s__test-tool"), "bulla login s") {
		_, err = u.run("login", "s")
		a.call("s__test-tool")
	}
	return err
}
