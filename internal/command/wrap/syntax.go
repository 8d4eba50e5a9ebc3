package wrap

import (
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/parse/wildcard"
)

// syntax is how a client's rule names a server and a tool.
type syntax struct{ before, between, after string }

var (
	claudeSyntax    = syntax{"mcp__", "__", ""}
	cursorCLISyntax = syntax{"Mcp(", ":", ")"}
	cursorSyntax    = syntax{"", ":", ""}
	vsCodeSyntax    = syntax{"", "/", ""}
)

// spell returns the name of a server as a rule has it.
func (s syntax) spell(server string) string {
	if s == claudeSyntax {
		return config.Legal(server)
	}
	return server
}

func (s syntax) format(server, tool string) string {
	return s.before + s.spell(server) + s.between + tool + s.after
}

// tools returns which tools of a server the rule names: a name or a pattern.
func (s syntax) tools(rule, server string) (string, bool) {
	body, ok := strings.CutPrefix(strings.TrimSuffix(rule, s.after), s.before)
	if !ok {
		return "", false
	}
	if servers, tools, both := strings.Cut(body, s.between); s == cursorSyntax && both { // it ignores case
		body, server = strings.ToLower(servers)+s.between+tools, strings.ToLower(server)
	}
	if tools, ok := strings.CutPrefix(body, s.spell(server)+s.between); ok {
		return tools, true
	}
	servers, tools, both := strings.Cut(body, s.between)
	if !both {
		tools = "*"
	}
	// A leading * spans bulla's name too, and in Claude Code the separator after it.
	unharmed := servers == "*" && strings.HasPrefix(tools, "*") || s == claudeSyntax && strings.HasPrefix(servers, "*")
	return tools, !unharmed && (both || s.before != "") && wildcard.Match(servers, s.spell(server))
}

// newNames returns a pattern for the tools of a wrapped server, as the client shows them.
func newNames(client config.Client, entry, server string) string {
	tools := config.Legal(server) + "__*"
	if client == config.ClaudeCode {
		return claudeSyntax.format(entry, tools)
	}
	return tools
}
