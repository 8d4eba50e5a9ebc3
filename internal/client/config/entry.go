package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"bulla/proxy"
)

// entry reads one server. It gathers what is wrong, so that the user learns all of it at once.
// No message quotes a value from args, env, url, headers or oauth, which may be secret.
type entry struct {
	member
	scope
	keys object

	disabled    bool
	errs, unset []error
	missing     []string // the variables of unset
	warnings    []string
}

var serverKeys = []string{
	"type", "command", "args", "env", "envFile", "cwd", "url", "headers", "oauth", "include", "exclude", "timeout", "disabled", "enabled",
}

func (e *entry) read() proxy.Server {
	server := proxy.Server{Name: e.name}
	var err error
	if e.keys, err = e.value.object("its definition"); !e.check(err) {
		return server
	}
	e.readSwitches()
	command, address := e.keys.get("command"), e.keys.get("url")
	switch {
	case command.present() && address.present():
		e.fail(address, `give "command" or "url", not both`)
	case command.present():
		e.readLocal(&server)
	case address.present():
		e.readRemote(&server)
	default:
		e.fail(e.key, `it needs a "command" or a "url"`)
	}
	server.Include, server.Exclude, server.Timeout = e.list("include"), e.list("exclude"), e.timeout()
	if n := e.keys.get("include"); n.present() && server.Include == nil {
		e.fail(n, `an empty "include" admits no tool; leave it out, or set "disabled"`)
	}
	// In a client's file, other keys are the client's. In ours they are slips.
	for _, m := range e.keys {
		if m.name == "rules" {
			e.warn(m.key, `"rules" are ignored here; they belong at the top level of the file`)
		} else if isYAML(m.key.file) && !slices.Contains(serverKeys, m.name) {
			e.warn(m.key, "the key %q is ignored", m.name)
		}
	}
	return server
}

func (e *entry) readSwitches() {
	disabled, err := e.keys.get("disabled").flag(`"disabled"`)
	e.check(err)
	enabled, err := e.keys.get("enabled").flag(`"enabled"`)
	e.disabled = disabled || e.check(err) && e.keys.get("enabled").present() && !enabled
}

func (e *entry) readLocal(server *proxy.Server) {
	server.Dir = e.dir
	if cwd := e.path("cwd"); cwd != "" {
		server.Dir = cwd
	}
	server.Env = map[string]string{}
	maps.Copy(server.Env, e.inherited)
	if file := e.path("envFile"); file != "" {
		if err := readEnvFile(file, server.Env); err != nil {
			e.fail(e.keys.get("envFile"), "%w", err)
		}
	}
	maps.Copy(server.Env, e.table("env"))

	n := e.keys.get("command")
	line, err := n.text(`"command"`)
	if !e.check(err) {
		return
	}
	if err := setCommand(server, line, func(word string) string { return e.expand(n, word) }); err != nil {
		e.fail(n, "%w", err)
	}
	for _, arg := range e.list("args") {
		if arg = e.expand(e.keys.get("args"), arg); e.client == VSCode {
			arg = expandTilde(arg)
		}
		server.Args = append(server.Args, arg)
	}
}

func (e *entry) readRemote(server *proxy.Server) {
	server.URL = e.expanded("url")
	address, ok := parseURL(server.URL)
	if !ok && len(e.unset) == 0 {
		e.fail(e.keys.get("url"), `"url" must be an http:// or https:// address`)
	}
	server.Headers, server.OAuth, server.Source = e.table("headers"), e.oauth(), e.source()
	switch kind := e.expanded("type"); strings.ToLower(strings.ReplaceAll(kind, "-", "")) {
	case "":
		server.SSE = ok && looksLikeSSE(address)
	case "sse":
		server.SSE = true
	case "http", "streamablehttp", "streamable_http":
	default:
		e.fail(e.keys.get("type"), `with a "url", the type must be "http" or "sse", not %q`, kind)
	}
}

func parseURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func looksLikeSSE(u *url.URL) bool { return strings.HasSuffix(strings.TrimSuffix(u.Path, "/"), "/sse") }

// timeout reads a duration with its unit. Clients differ on the unit of a bare number.
func (e *entry) timeout() time.Duration {
	n, text := e.keys.get("timeout"), e.expanded("timeout")
	if d, err := time.ParseDuration(text); text == "" || err == nil && d >= 0 {
		return d
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || isYAML(n.file):
		e.fail(n, `"timeout" must be a duration with its unit, such as "30s"`)
	case e.client != ClaudeCode:
		e.warn(n, `a "timeout" without a unit is ignored; write one such as "30s"`)
	case number >= 1000: // Claude Code counts milliseconds, and ignores less than a second
		return time.Duration(min(number, 1e12)) * time.Millisecond
	}
	return 0
}

func (e *entry) expanded(key string) string {
	n := e.keys.get(key)
	text, err := n.text(strconv.Quote(key))
	e.check(err)
	return e.expand(n, text)
}

func (e *entry) path(key string) string {
	path := expandTilde(e.expanded(key))
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.workspace, path)
}

func (e *entry) list(key string) []string {
	texts, err := e.keys.get(key).texts(strconv.Quote(key))
	e.check(err)
	return texts
}

func (e *entry) table(key string) map[string]string {
	members, err := e.keys.get(key).object(strconv.Quote(key))
	e.check(err)
	table := map[string]string{}
	for _, m := range members {
		text, err := m.value.text(key + "." + m.name)
		if e.check(err) && m.value.present() && !IsForwarded(m.name) {
			table[m.name] = e.expand(m.value, text)
		}
	}
	return table
}

// expand replaces the variables in text, which stands at n.
func (e *entry) expand(n node, text string) string {
	return variablePattern.ReplaceAllStringFunc(text, func(written string) string {
		value, err := e.resolve(parseVariable(written))
		if err != nil && !slices.Contains(e.missing, written) {
			e.missing, e.unset = append(e.missing, written), append(e.unset, e.blame(n, err))
		}
		return value
	})
}

// blame puts the place and the server's name before err, unless that is nil.
func (e *entry) blame(n node, err error) error {
	if err == nil {
		return nil
	}
	return &Error{n.place(), e.name, err}
}

// check notes err, if there is one, and reports whether all is well.
func (e *entry) check(err error) bool {
	if placed, ok := errors.AsType[*Error](err); ok {
		placed.Server = e.name
	}
	if err != nil {
		e.errs = append(e.errs, err)
	}
	return err == nil
}

func (e *entry) fail(n node, format string, args ...any) {
	e.check(e.blame(n, fmt.Errorf(format, args...)))
}

func (e *entry) warn(n node, format string, args ...any) {
	e.warnings = append(e.warnings, e.blame(n, fmt.Errorf(format, args...)).Error())
}
