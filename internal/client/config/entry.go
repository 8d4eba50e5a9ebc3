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
	dialect    Dialect
	keys       object
	commandKey []string // the way to the program within the entry

	disabled    bool
	run         *Run   // if it launches bulla run or bulla meta
	followed    bool   // it is read for one that does, with --from
	leader      *Entry // the one that this follows with --from
	errs, unset []error
	missing     []string // the variables of unset
	warnings    []string
}

var serverKeys = []string{
	"type", "command", "args", "env", "envFile", "cwd", "url", "headers", "oauth", "include", "exclude", "timeout", "disabled", "enabled",
}

// Codex's keys for headers whose values are in the environment.
const (
	HeaderVariablesKey = "env_http_headers"
	BearerKey          = "bearer_token_env_var"
)

// open finds the entry's keys, and reports whether it has any.
func (e *entry) open() bool {
	var err error
	e.dialect, e.commandKey = e.client.Dialect(), []string{"command"}
	if e.keys, err = e.value.object("its definition"); !e.check(err) {
		return false
	}
	// Zed once had the program, "args" and "env" in an object under "command".
	if inner, err := e.keys.get("command").members(""); e.client == Zed && err == nil && inner != nil {
		e.keys = slices.Concat(object{{name: "command", key: e.key, value: inner.get("path")}}, inner, e.keys)
		e.commandKey = []string{"command", "path"}
	}
	e.readSwitches()
	return true
}

// urlKey returns the key that has the address. Gemini CLI and Windsurf each have one of their own.
func (e *entry) urlKey() string {
	for _, key := range []string{"httpUrl", "serverUrl"} {
		if e.keys.get(key).present() {
			return key
		}
	}
	return "url"
}

// definedElsewhere reports whether the entry only has settings for a server of an extension or of
// another file, in a client that allows that.
func (e *entry) definedElsewhere() bool {
	launches := e.keys.get("command").present() || e.keys.get(e.urlKey()).present()
	return !launches && e.keys != nil && (e.client == Zed || e.dialect.Merges)
}

// fault returns what is wrong with an entry that has been read, or nil.
func (e *entry) fault() *Fault {
	if len(e.errs)+len(e.unset) == 0 {
		return nil
	}
	return &Fault{e.name, errors.Join(slices.Concat(e.errs, e.unset)...), len(e.errs) == 0}
}

func (e *entry) read() proxy.Server {
	server := proxy.Server{Name: e.name}
	if !e.open() {
		return server
	}
	command, address := e.keys.get("command"), e.keys.get(e.urlKey())
	switch {
	case command.present() && address.present():
		e.fail(address, `give "command" or "url", not both`)
	case command.present():
		e.readLocal(&server)
		e.seeThrough(&server)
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
	maps.Copy(server.Env, e.table(e.dialect.Env))

	n := e.keys.get("command")
	faults := len(e.errs)
	line, args := e.commandLine()
	if len(e.errs) > faults {
		return
	}
	if err := setCommand(server, line, func(word string) string { return e.expand(n, word) }); err != nil {
		e.fail(n, "%w", err)
	}
	if list := e.keys.get("args"); list.present() {
		n = list
	}
	for _, arg := range args {
		if arg = e.expand(n, arg); e.client == VSCode {
			arg = expandTilde(arg)
		}
		server.Args = append(server.Args, arg)
	}
}

// commandLine returns the command and the further arguments, as they are written.
func (e *entry) commandLine() (string, []string) {
	if !e.dialect.CommandList {
		line, err := e.keys.get("command").text(`"command"`)
		e.check(err)
		return line, e.list("args")
	}
	if words := e.list("command"); len(words) > 0 {
		return words[0], words[1:]
	}
	return "", nil
}

func (e *entry) readRemote(server *proxy.Server) {
	key := e.urlKey()
	server.URL = e.expanded(key)
	address, ok := parseURL(server.URL)
	if !ok && len(e.unset) == 0 {
		e.fail(e.keys.get(key), `%q must be an http:// or https:// address`, key)
	}
	server.Headers, server.OAuth, server.Source = e.table(e.dialect.Headers), e.oauth(), e.source()
	if e.client == Codex {
		e.addHeaders(server, e.pairs(HeaderVariablesKey), e.expanded(BearerKey), e.lookupEnv)
	}
	if key == "httpUrl" || e.client == Codex {
		return // neither is ever SSE
	}
	switch kind := e.expanded("type"); strings.ToLower(strings.ReplaceAll(kind, "-", "")) {
	case "", "remote":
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
	unit := e.dialect.timeout
	if unit == noTimeout {
		return 0
	}
	n, text := e.keys.get("timeout"), e.expanded("timeout")
	if d, err := time.ParseDuration(text); text == "" || err == nil && d >= 0 {
		return d
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || isYAML(n.file):
		e.fail(n, `"timeout" must be a duration with its unit, such as "30s"`)
	case unit == 0:
		e.warn(n, `a "timeout" without a unit is ignored; write one such as "30s"`)
	case number*unit.Seconds() >= 1: // Claude Code ignores less than a second
		return time.Duration(min(number*float64(unit), 1e18))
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

// pairs returns a table as it is written.
func (e *entry) pairs(key string) (pairs []Pair) {
	members, _ := e.keys.get(key).members("")
	for _, m := range members {
		if text, err := m.value.text(""); err == nil && m.value.present() {
			pairs = append(pairs, Pair{m.name, text})
		}
	}
	return pairs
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
	return e.client.replaceVariables(text, func(v Variable) string {
		value, err := e.resolve(v)
		if err != nil && !slices.Contains(e.missing, v.Written) {
			e.missing, e.unset = append(e.missing, v.Written), append(e.unset, e.blame(n, err))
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
