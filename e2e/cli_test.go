package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// run runs bulla in dir, which is also its home, with nothing on stdin.
func run(t *testing.T, dir string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	cmd := exec.Command(testenv.Bulla(t), args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, []string{"HOME=" + dir, "TMPDIR=" + dir}, &out, &errs
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the status says more
	return cmd.ProcessState.ExitCode(), out.String(), errs.String()
}

func TestBadUsageAndInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"cut.json":        `{"mcpServers": {"a": `,
		"reserved.json":   `{"mcpServers": {"bulla": {"command": "x"}}}`,
		"unset.json":      `{"mcpServers": {"a": {"command": "x", "args": ["${NOT_SET}"]}}}`,
		"dimension.yaml":  "servers: {a: {command: x}}\nrules:\n- {argument: n, dimension: money, convention: cents}",
		"convention.yaml": "servers: {a: {command: x}}\nrules:\n- {argument: n, dimension: amount_unit, convention: pennies}",
	} {
		testenv.Write(t, filepath.Join(dir, name), text)
	}
	for line, want := range map[string]string{
		"proxi":                                              `(?s)unknown command.*proxy`,
		"proxy":                                              `no servers`,
		"proxy --mode fix -- x":                              `observe, advise and auto`,
		"proxy --strict -- x":                                `--strict needs --mode`,
		"proxy --key k.json -- x":                            `--key is not supported`,
		"proxy --registry=r -- x":                            `--registry is not supported`,
		"proxy --enforce":                                    `--enforce is not supported`,
		"proxy --shadow -- x":                                `--shadow is not supported`,
		"proxy --telemetry-out /dev/stdout -- x":             `carries the protocol`,
		"proxy --pack absent.yaml -- x":                      `absent.yaml`,
		"proxy -- npx -y server":                             `quote each server's whole command`,
		"proxy --config absent.json":                         `absent.json`,
		"proxy --config cut.json":                            `cut.json:\d+:\d+: .*EOF`,
		"proxy --config reserved.json":                       `reserved.json:1:\d+: .*bulla`,
		"proxy --config unset.json":                          `unset.json:1:\d+: .*NOT_SET`,
		"proxy --config dimension.yaml":                      `dimension.yaml:3:3: .*money`,
		"proxy --config convention.yaml":                     `convention.yaml:3:3: .*pennies`,
		"report":                                             `there is no log at .* yet`,
		"report dimension.yaml":                              `is not a bulla log`,
		"report --format pdf":                                `text, json or html`,
		"run -- x":                                           `--name is missing`,
		"run --name n":                                       `no server`,
		"run --name n --url http://localhost -- x":           `not both`,
		"run --name n --url localhost":                       `not an http or https address`,
		"run --name n --url-env NOT_SET":                     `NOT_SET is not set`,
		"run --name n --url http://localhost --header-env A": `HEADER=VARIABLE`,
		"run --name n --config dimension.yaml x":             `dimension.yaml:3:3: .*money`,
		"meta --strict":                                      `--strict needs --mode`,
		"demo extra":                                         `extra`,
	} {
		status, stdout, stderr := run(t, dir, strings.Fields(line)...)
		assert.Equal(t, 2, status, line)
		assert.Empty(t, stdout, line)
		assert.Regexp(t, want, stderr, line)
	}
}

func TestVersionAndCompletion(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"--version":                `^bulla version \S+\n$`,
		"completion zsh":           `#compdef bulla`,
		"__complete proxy --mode=": `observe\nadvise\nauto`,
	} {
		status, stdout, _ := run(t, t.TempDir(), strings.Fields(line)...)
		assert.Zero(t, status, line)
		assert.Regexp(t, want, stdout)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	t.Parallel()
	_, list, _ := run(t, t.TempDir(), "__complete", "")
	commands := regexp.MustCompile(`(?m)^(\w+)\t`).FindAllStringSubmatch(list, -1)
	require.Greater(t, len(commands), 3)
	for _, match := range commands {
		if command := match[1]; command != "help" && command != "completion" {
			_, help, _ := run(t, t.TempDir(), command, "--help")
			assert.Regexp(t, `(?s)Examples:\n.*bulla `+command, help)
		}
	}
}

func TestDemo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	status, stdout, stderr := run(t, dir, "demo")
	require.Zero(t, status, stderr)
	assert.Regexp(t, `(?s)Booked \$4599.00 .*Booked \$45.99 .*Committed \S+/shop/src/tax.py .*Committed src/tax.py .*Committed \S+/todo.txt .*bulla held this call`, stdout)
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}
