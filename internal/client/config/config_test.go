package config

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/output/terminal"
	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/proxy"
)

var scratch, write = testenv.Home, testenv.Write

// servers loads a file, and drops what is the same for every server.
func servers(t *testing.T, path string) []proxy.Server {
	t.Helper()
	c, err := Load(path)
	require.NoError(t, err)
	for i := range c.Servers {
		s := &c.Servers[i]
		s.Source = ""
		if delete(s.Env, parentsVariable); len(s.Env) == 0 {
			s.Env = nil
		}
	}
	return c.Servers
}

func names(c *Config) (names []string) {
	for _, s := range c.Servers {
		names = append(names, s.Name)
	}
	return names
}

func TestEveryFormGivesTheSameServer(t *testing.T) {
	scratch(t)
	const plain = `{"mcpServers": {"fs": {"command": "npx", "args": ["-y", "my dir"], "env": {"PIN": "0713"}}}}`
	utf16 := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"plain.json":  plain,
		"utf16.json":  utf16,
		"saved.json":  "\ufeff// mine\r\n{\"theme\": 1, \"mcpServers\": {\r\n\t\"fs\": {/* x */ \"autoApprove\": [], \"command\": \"npx\", \"args\": [\"-y\", \"my dir\",], \"env\": {\"PIN\": \"0713\", \"NO\": null}},\r\n}} // end",
		"vscode.json": `{"inputs": [], "servers": {"fs": {"type": "stdio", "command": "npx", "args": ["-y", "my dir"], "env": {"PIN": "0713"}}}}`,
		"json.yaml":   `{"servers": {"fs": {"command": "npx -y 'my dir'", "env": {"PIN": "0713"}}}}`,
		"flow.yaml":   `{servers: {fs: {command: PIN=0713 npx -y "my dir"}}}`,
		"block.yaml":  "\ufeff# mine\r\nservers:\r\n  fs:\r\n    command: npx -y my\\ dir\r\n    env: {PIN: 0713}\r\n",
		"dashes.yaml": "---\nservers: {fs: {command: PIN=0713 npx -y 'my dir'}}\n---\n",
		"merged.yaml": "base: &b {command: other, env: {PIN: 0713}}\nservers:\n  fs: {<<: *b, command: npx -y, args: [my dir]}\n",
	} {
		want := []proxy.Server{{Name: "fs", Command: "npx", Args: []string{"-y", "my dir"}, Env: map[string]string{"PIN": "0713"}}}
		assert.Equal(t, want, servers(t, write(t, name, text)), name)
	}
}

func TestACommandMayBeAPathWithSpaces(t *testing.T) {
	home := scratch(t)
	program := write(t, filepath.Join(home, "Jo's App", "my server"), "")
	t.Setenv("APP", filepath.Dir(program))
	for _, entry := range []string{
		`"command": ` + strconv.Quote(program) + `, "args": ["-v"]`,
		`"command": "${APP}/my server", "args": ["-v"]`,
		`"command": "'${APP}/my server' -v"`,
		`"command": "./my server", "args": ["-v"], "cwd": "Jo's App"`,
		`"command": "~/Jo's App/my server", "args": ["-v"]`,
	} {
		got := servers(t, write(t, "c.json", `{"servers": {"s": {`+entry+`}}}`))[0]
		assert.Equal(t, []string{program, "-v"}, append([]string{got.Command}, got.Args...), entry)
	}
	assert.Equal(t, program, servers(t, write(t, "c.json", `{"servers": {"s": {"command": `+strconv.Quote(program)+`}}}`))[0].Command)
}

func TestWindowsCommandsKeepTheirBackslashes(t *testing.T) {
	words, err := splitWords(`"C:\Program Files\node.exe" C:\srv\index.js '\\host\share\' ${X:-a b}`, true)
	require.NoError(t, err)
	assert.Equal(t, []string{`C:\Program Files\node.exe`, `C:\srv\index.js`, `\\host\share\`, "${X:-a b}"}, words)
}

func TestVariables(t *testing.T) {
	home := scratch(t)
	t.Setenv("TOKEN", "a ${b}")
	t.Setenv("EMPTY", "")
	project := filepath.Join(home, "shop")
	for written, want := range map[string]string{
		"${TOKEN}": "a ${b}", "x${env:TOKEN}y": "xa ${b}y", "${TOKEN:-d}": "a ${b}", "${UNSET:-d e}": "d e", "${UNSET:-}": "",
		"${EMPTY:-d}": "", "${workspaceFolder}${/}src": filepath.Join(project, "src"), "${workspaceFolderBasename}": "shop",
		"${userHome}": home, "$TOKEN ${1} ${f%.*}": "$TOKEN ${1} ${f%.*}",
	} {
		path := write(t, filepath.Join(project, ".cursor", "mcp.json"), `{"mcpServers": {"s": {"command": "x", "args": ["`+written+`"]}}}`)
		assert.Equal(t, []proxy.Server{{Name: "s", Command: "x", Args: []string{want}, Dir: project}}, servers(t, path), written)
	}
}

func TestOptionsOfAServer(t *testing.T) {
	home := scratch(t)
	t.Setenv("TOKEN", "t")
	write(t, ".env", "\ufeffA=1 # one\r\nexport B=\"two\\nlines\"\r\n# C=3\rD='$A#'\r\nE=file\r\n")
	assert.Equal(t, []proxy.Server{
		{Name: "a", Command: "x", Dir: filepath.Join(home, "sub"), Include: []string{"get_*"}, Exclude: []string{"get_key"}, Timeout: 90 * time.Second,
			Env: map[string]string{"A": "1", "B": "two\nlines", "D": "$A#", "E": "own"}},
		{Name: "b", URL: "http://127.0.0.1:1/mcp", Headers: map[string]string{"Authorization": "Bearer t"}},
		{Name: "c", URL: "http://127.0.0.1:1/sse", SSE: true, Headers: map[string]string{}},
	}, servers(t, write(t, "s.yaml", `servers:
  a: {command: x, cwd: sub, include: [get_*], exclude: [get_key], timeout: 1m30s, envFile: .env, env: {E: own}}
  b: {url: "http://127.0.0.1:1/mcp", headers: {Authorization: "Bearer ${TOKEN}"}}
  c: {url: "http://127.0.0.1:1/sse"}
  off: {command: "${UNSET}", disabled: true}
  off2: {command: x, enabled: false}
`)))

	const bare = `{"mcpServers": {"s": {"command": "x", "timeout": 5000}}}`
	assert.Equal(t, 5*time.Second, servers(t, write(t, ".mcp.json", bare))[0].Timeout)
	c, err := Load(write(t, "other.json", bare))
	require.NoError(t, err)
	assert.Zero(t, c.Servers[0].Timeout)
	assert.Equal(t, []string{`other.json:1:50: server "s": a "timeout" without a unit is ignored; write one such as "30s"`}, c.Warnings)
}

func TestErrorsNameFilePlaceAndCause(t *testing.T) {
	scratch(t)
	for _, c := range [][3]string{
		{"c.json", "{\n\"mcpServers\": {\"a\": {} \"b\": {}}}", `c.json:2:24: invalid character '"' after object value`},
		{"c.json", `{"mcpServers": {"a": {"command": "C:\Users\x"}}}`, `c.json:1:34: invalid string: write each backslash as \\`},
		{"c.json", "{\n\"a\": \"caf\xe9\"}", `c.json:2: this is not UTF-8`},
		{"c.json", `{"a":` + strings.Repeat("[", 5e6), `c.json:1:1005: nested more than 1000 deep`},
		{"c.json", " ", `c.json:1:1: the file is empty`},
		{"c.json", "// {\n/* } */", `c.json:1:1: the file is empty`},
		{"c.yaml", "# servers:\n---\n", `c.yaml:1:1: the file is empty`},
		{"c.yaml", "servers: {}\n---\nrules: []", `c.yaml:3:1: a second YAML document`},
		{"c.yaml", "servers:\n  a:\n    command:\u00a0x\n    cwd: y", `c.yaml:3: this line holds a no-break space`},
		{"c.json", `{"mcpservers": {}}`, `c.json:1:1: no servers: expected the key "mcpServers" or "servers"`},
		{"c.json", `{"mcpServers": []}`, `c.json:1:16: the list of servers, by name, must be an object`},
		{"c.json", `{"servers": {"a": {"command": "x"}, "a": {"command": "y"}}}`, `c.json:1:37: server "a": its name collides`},
		{"c.json", `{"servers": {"a": {"command": "x", "env": {"K": "${input:key}"}}}}`, `c.json:1:49: server "a": only the client can fill in ${input:key}`},
		{"c.json", `{"wrapped": {"version": 2}, "servers": {}}`, `c.json:1:13: a later bulla wrote this file`},
		{"c.yaml", "servers:\n  a: b: c", `c.yaml:2:7: mapping values are not allowed`},
		{"c.yaml", "servers:\n  bulla: {command: x}", `c.yaml:2:3: server "bulla": that name is taken`},
		{"c.yaml", "servers:\n  a.b: {command: x}\n  a_b: {command: x}", `c.yaml:3:3: server "a_b": its name collides with that of "a.b"`},
		{"c.yaml", "servers:\n  a:\n    command: x ${UNSET}", `c.yaml:3:14: server "a": the variable UNSET is not set`},
		{"c.yaml", "servers:\n  a: {command: x 'y}", `c.yaml:2:16: server "a": the command cannot be split into words: unterminated single`},
		{"c.yaml", "servers:\n  a: {command: ' '}", `c.yaml:2:16: server "a": the command is empty`},
		{"c.yaml", "servers:\n  a: {command: x\u00a0y}", `c.yaml:2:16: server "a": the command holds a no-break space`},
		{"c.yaml", "servers:\n\ta: {}", `c.yaml:2:1: YAML is indented with spaces`},
		{"c.yaml", "servers:\n  a:", `c.yaml:2:3: server "a": it needs a "command" or a "url"`},
		{"c.yaml", "servers:\n  a: {command: x, args: y}", `c.yaml:2:25: server "a": "args" must be a list`},
		{"c.yaml", "servers:\n  a: {command: x, timeout: 30}", `c.yaml:2:28: server "a": "timeout" must be a duration with its unit`},
		{"c.yaml", "servers:\n  a: {url: 'ws://127.0.0.1'}", `c.yaml:2:12: server "a": "url" must be an http`},
		{"c.yaml", "servers: {}\nrules:\n- {tol: x}", `c.yaml:3:4: a rule has no key "tol"; its keys are server, tool, `},
		{"c.yaml", "servers: {}\nrules:\n- {ignore: [1]}", `c.yaml:3:12: "ignore" in a rule must be a bool`},
	} {
		_, err := Load(write(t, c[0], c[1]))
		assert.ErrorContains(t, err, c[2])
	}
}

func TestReadListsFaultsAndKeepsTheRest(t *testing.T) {
	scratch(t)
	c, err := Read(write(t, "c.yaml", "servers:\n  a: {command: '${UNSET}'}\n  b: {command: x, exlude: [y]}"))
	require.NoError(t, err)
	assert.Equal(t, []string{"b"}, names(c))
	require.Len(t, c.Faults, 1)
	assert.Equal(t, "a", c.Faults[0].Server)
	assert.Equal(t, []string{`c.yaml:3:19: server "b": the key "exlude" is ignored`}, c.Warnings)
}

func TestRulesInTheWrongPlaceGetAWarning(t *testing.T) {
	scratch(t)
	c, err := Read(write(t, "c.yaml", "shared: {a: &a {command: x}}\nservers: {a: *a}\nrule: []"))
	require.NoError(t, err)
	assert.Equal(t, []string{`c.yaml:3:1: the key "rule" is ignored`}, c.Warnings)
	c, err = Read(write(t, "c.json", `{"theme": 1, "servers": {"a": {"command": "x", "rules": []}}}`))
	require.NoError(t, err)
	assert.Equal(t, []string{`c.json:1:48: server "a": "rules" are ignored here; they belong at the top level of the file`}, c.Warnings)
}

func TestRulesKeepTheirPlaces(t *testing.T) {
	scratch(t)
	c, err := Load(write(t, "c.json", "{\"mcpServers\": {}, \"rules\": [\n{\"argument\": \"a\", \"ignore\": true},\n {\"argument\": \"b\", \"convention\": \"0..1\"}]}"))
	require.NoError(t, err)
	assert.Equal(t, []manifests.Rule{{Argument: "a", Ignore: true}, {Argument: "b", Convention: "0..1"}}, c.Rules)
	assert.EqualError(t, c.CheckRules(func(r manifests.Rule) error {
		if r.Ignore {
			return nil
		}
		return errors.New("no dimension")
	}), "c.json:3:2: rule: no dimension")
}

func TestClaudeJSONHasServersForTheUserAndTheProject(t *testing.T) {
	home := scratch(t)
	shop := filepath.Join(home, "shop")
	path := write(t, filepath.Join(home, ".claude.json"), `{
	  "mcpServers": {"db": {"command": "everywhere"}, "notes": {"command": "notes"}, "off": {"command": "x"}},
	  "projects": {
	    "/elsewhere": {"mcpServers": {"other": {"command": "x"}}},
	    `+strconv.Quote(shop)+`: {"mcpServers": {"db": {"command": "here"}}, "disabledMcpServers": ["off"]}}}`)
	assert.Len(t, servers(t, path), 3)
	write(t, filepath.Join(shop, ".git"), "")
	t.Chdir(filepath.Dir(write(t, filepath.Join(shop, "src", "f"), "")))
	assert.Equal(t, []proxy.Server{{Name: "db", Command: "here", Dir: shop}, {Name: "notes", Command: "notes"}}, servers(t, path))
}

func TestBullaEntriesGiveWayToTheServersBehindThem(t *testing.T) {
	scratch(t)
	write(t, "inner.yaml", "servers:\n  in: {command: 'x ${KEY}'}\n  back: {command: bulla proxy --config=outer.json}\nrules: [{argument: a, ignore: true}]")
	c, err := Load(write(t, "outer.json", `{"mcpServers": {
	  "bulla": {"command": "/opt/bulla", "args": ["proxy", "--config", "inner.yaml", "--", "uvx mcp-server-git"], "env": {"KEY": "k"}},
	  "self": {"command": "bulla", "args": ["proxy", "--config", "outer.json"]},
	  "beside": {"command": "x"}}}`))
	require.NoError(t, err)
	assert.Equal(t, []string{"in", "git", "beside"}, names(c))
	assert.Equal(t, []string{"k"}, c.Servers[0].Args)
	assert.Equal(t, "k", c.Servers[1].Env["KEY"])
	assert.Len(t, c.Rules, 1)
}

func TestALaunchIsReadAsBullaProxyReadsIt(t *testing.T) {
	want := Launch{Config: "c.yaml", Packs: []string{"p", "q"}, Commands: []string{"a", "b"}}
	for _, args := range []string{
		"proxy --config c.yaml --mode auto --pack p --pack=q -- a b",
		"proxy --mode auto a --pack p --telemetry-out=log --pack q --config=c.yaml --strict b",
	} {
		got, ok := ParseLaunch("bulla", strings.Fields(args))
		assert.True(t, ok)
		assert.Equal(t, want, got, args)
	}
}

func TestALoopThroughAScriptIsRefused(t *testing.T) {
	scratch(t)
	c, err := Load(write(t, "c.yaml", "servers: {s: {command: ./launch-again.sh}}"))
	require.NoError(t, err)
	t.Setenv(parentsVariable, c.Servers[0].Env[parentsVariable])
	_, err = Load("c.yaml")
	assert.ErrorContains(t, err, "launches bulla on it again")
	_, err = Load(write(t, "other.yaml", "servers: {s: {command: x}}"))
	assert.NoError(t, err)
}

func TestNamesFromCommandLines(t *testing.T) {
	for line, want := range map[string]string{
		"npx -y @modelcontextprotocol/server-filesystem .":                "filesystem",
		"npx -y @modelcontextprotocol/server-github@2025.4.8":             "github",
		"npx @playwright/mcp@latest":                                      "playwright",
		"uvx --python 3.12 mcp-server-git==1.2 --repository .":            "git",
		"python3 -m mcp_server_time":                                      "time",
		"node /a/node_modules/@scope/server-memory/dist/index.js":         "memory",
		"docker run -i --rm -e TOKEN ghcr.io/github/github-mcp-server:v1": "github",
		"KEY=1 uv --directory /x run weather.py":                          "weather",
		"cmd /c npx -y Brave.Search-MCP":                                  "brave-search",
		"./server":                                                        "server",
		"bulla serve":                                                     "bulla-2",
		"https://mcp.linear.example/sse":                                  "linear",
	} {
		var c Config
		require.NoError(t, c.AddCommands([]string{line, line}))
		assert.Equal(t, want, c.Servers[0].Name, line)
		assert.NotEqual(t, want, c.Servers[1].Name)
	}
	assert.ErrorContains(t, new(Config).AddCommands([]string{"npx", "-y", "x"}), "quote each server's whole command")
}

func TestFindPrefersTheProject(t *testing.T) {
	home := scratch(t)
	_, err := Find()
	assert.ErrorContains(t, err, filepath.Join(home, ".cursor", "mcp.json"))

	const one = `{"mcpServers": {"s": {"command": "x"}}}`
	write(t, filepath.Join(home, ".claude.json"), `{"theme": "dark"}`)
	user := write(t, filepath.Join(home, ".cursor", "mcp.json"), one)
	project := write(t, filepath.Join(home, "shop", ".mcp.json"), one)
	write(t, filepath.Join(home, "shop", ".vscode", "mcp.json"), "// "+one)
	write(t, filepath.Join(home, "shop", ".git"), "")
	t.Chdir(filepath.Dir(write(t, filepath.Join(home, "shop", "src", "f"), "")))
	found, err := Find()
	require.NoError(t, err)
	assert.Equal(t, []string{project, user}, found)
	assert.Equal(t, Place{Path: user, Client: Cursor}, Locate(user))
	assert.Equal(t, Place{project, ClaudeCode, filepath.Join(home, "shop")}, Locate("../.mcp.json"))
}

func TestFormattedRulesReadBackAsJSONAndAsYAML(t *testing.T) {
	rules := []manifests.Rule{{Server: "a\x7f\u202e\U000e0001", Argument: "lines[].total", Ignore: true}, {Timezone: "UTC"}}
	text := FormatRules(slices.Values(slices.Concat(rules, rules)))
	assert.Equal(t, terminal.Text(text), text)
	c, err := Parse("c.json", []byte("{"+text+"}"))
	require.NoError(t, err)
	assert.Equal(t, rules, c.Rules)

	rules[0].Server = "a\x7f\u202e"
	c, err = Parse("c.yaml", []byte("servers: {}\n"+FormatRules(slices.Values(rules))))
	require.NoError(t, err)
	assert.Equal(t, rules, c.Rules)
}
