package config

import (
	"regexp"
	"runtime"
	"slices"
	"time"
)

// Client is a program that launches MCP servers. The empty one is unknown.
type Client string

// The clients whose files bulla knows. Wrapped files hold these values.
const (
	ClaudeCode    Client = "Claude Code"
	ClaudeDesktop Client = "Claude Desktop"
	Cursor        Client = "Cursor"
	VSCode        Client = "VS Code"
	Copilot       Client = "Copilot" // its command line, whose file VS Code reads too
	Codex         Client = "Codex"
	Gemini        Client = "Gemini CLI"
	Windsurf      Client = "Windsurf"
	Zed           Client = "Zed"
	Opencode      Client = "opencode"
)

// Dialect is how a client's file spells its servers.
type Dialect struct {
	Env, Headers string   // the keys of those tables
	CommandList  bool     // "command" is a list, which holds the arguments too
	URL          string   // the key of a remote server's address, if that is not "url"
	Local        string   // the "type" of a server that is a command
	Remote       string   // that of a remote one, if it does not name the transport
	NeedsType    bool     // the client's own entries all have a "type"
	RemoteOnly   []string // keys that the client refuses beside a command
	Merges       bool     // a project's entry is merged, key by key, into the user's of that name

	lists     [][]string     // where the servers are
	variables *regexp.Regexp // nil if it has none
	timeout   time.Duration  // the unit of a bare number; zero if that is unknown, or noTimeout
}

// noTimeout marks a "timeout" that is not the limit of a call.
const noTimeout = -1

// Dialect returns that of c.
func (c Client) Dialect() Dialect {
	d := Dialect{Env: "env", Headers: "headers", Local: "stdio", lists: [][]string{{"mcpServers"}, {"servers"}}, variables: variablePattern}
	switch c {
	case ClaudeCode, Copilot:
		d.timeout, d.NeedsType = time.Millisecond, true
	case VSCode:
		d.NeedsType = true
	case Gemini:
		d.timeout, d.variables = time.Millisecond, geminiVariable
	case Windsurf:
		d.variables, d.URL = windsurfVariable, "serverUrl"
	case Zed:
		d.lists, d.timeout, d.variables = [][]string{{"context_servers"}}, time.Second, nil
	case Codex:
		d.lists, d.timeout, d.variables = [][]string{{"mcp_servers"}}, noTimeout, nil
		d.Headers, d.RemoteOnly, d.Merges = "http_headers", []string{"oauth", "oauth_resource", "auth", "scopes"}, true
	case Opencode:
		d.lists, d.timeout, d.variables = [][]string{{"mcp", "servers"}, {"mcp"}}, noTimeout, opencodeVariable
		d.Env, d.CommandList, d.RemoteOnly, d.Merges = "environment", true, []string{"oauth"}, true
		d.Local, d.Remote, d.NeedsType = "local", "remote", true
	}
	return d
}

var (
	geminiVariable   = regexp.MustCompile(variablePattern.String() + `|\$[A-Za-z_]\w*` + map[string]string{"windows": `|%[A-Za-z_]\w*%`}[runtime.GOOS])
	windsurfVariable = regexp.MustCompile(variablePattern.String() + `|\$\{file:[^}]+\}`)
	opencodeVariable = regexp.MustCompile(`\{(?:env|file):[^}]+\}`)
)

// expands reports whether the client fills in a variable: a bare ${NAME}, or one of another form.
func (c Client) expands(bare bool) bool {
	return c != ClaudeDesktop && (!bare || slices.Contains([]Client{ClaudeCode, Gemini, Copilot, ""}, c))
}

// SharesNames reports whether one program reads the files of both clients, and so starts only one
// of two servers with the same name. Claude Desktop reads Claude Code's in its Code tab.
func (c Client) SharesNames(other Client) bool {
	claude := []Client{ClaudeCode, ClaudeDesktop}
	return c == other || slices.Contains(claude, c) && slices.Contains(claude, other)
}

// guessClient tells by its keys whose file one with an unknown name is, if its dialect is unusual.
func guessClient(top object) Client {
	if top.get("mcpServers").present() || top.get("servers").present() {
		return ""
	}
	for _, c := range []Client{Codex, Zed, Opencode} {
		if top.get(c.Dialect().lists[0][0]).present() {
			return c
		}
	}
	return ""
}
