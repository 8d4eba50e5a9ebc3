package config

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"bulla/internal/parse/lazy"
)

// variablePattern matches ${NAME}, ${kind:name} and ${/}, the first two with an optional
// :-default. Anything else, such as a shell's ${1} or ${f%.*}, is plain text.
var variablePattern = regexp.MustCompile(`\$\{(?:(env|input|config|command|workspaceFolder):([^-}][^:}]*)|([A-Za-z_]\w*|/))(:-[^}]*)?\}`)

// Variable is a ${...} in a config, or another client's form of one.
type Variable struct {
	Written string
	kind    string // what precedes the colon, if anything
	name    string
	orElse  string // with its :-
}

// Variables returns the variables in text, in the client's syntax.
func (c Client) Variables(text string) []Variable {
	var found []Variable
	c.replaceVariables(text, func(v Variable) string {
		found = append(found, v)
		return ""
	})
	return found
}

func (c Client) replaceVariables(text string, value func(Variable) string) string {
	pattern := c.Dialect().variables
	if pattern == nil {
		return text
	}
	return pattern.ReplaceAllStringFunc(text, func(written string) string { return value(parseVariable(written)) })
}

// parseVariable takes apart what one of the clients' patterns has matched.
func parseVariable(written string) Variable {
	if m := variablePattern.FindStringSubmatch(written); m != nil && m[0] == written {
		return Variable{Written: written, kind: m[1], name: m[2] + m[3], orElse: m[4]}
	}
	body := strings.Trim(written, "${}%")
	if kind, name, ok := strings.Cut(body, ":"); ok {
		return Variable{Written: written, kind: kind, name: name}
	}
	return Variable{Written: written, name: body}
}

// ErrClientOnly is the cause of a fault whose variable is ClientOnly.
var ErrClientOnly = errors.New("only the client can fill in")

// ClientOnly reports whether only the client can give v a value, as by asking the user.
func (v Variable) ClientOnly() bool { return v.kind != "" && v.kind != "env" }

const forwardPrefix = "BULLA_VAR_"

var notWord = lazy.Regexp(`\W`)

// Forward names the environment variable in which a wrapped entry has the client pass on its own
// value for v. The client may know what bulla cannot: the open folder, or an environment that it
// keeps from servers. Wrapped configs hold these names, so they must never change.
func (v Variable) Forward() string {
	name := v.name
	if v.kind != "" {
		name = v.kind + "_" + name
	}
	if v.orElse != "" || notWord().MatchString(name) {
		name = fmt.Sprintf("%s_%08x", notWord().ReplaceAllString(name, ""), crc32.ChecksumIEEE([]byte(v.Written)))
	}
	return forwardPrefix + name
}

// IsForwarded reports whether name came from Variable.Forward.
func IsForwarded(name string) bool { return strings.HasPrefix(name, forwardPrefix) }

// forgetForwarded keeps what the client passed on for one server from being inherited by all.
func forgetForwarded() {
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); IsForwarded(name) {
			forgotten.Store(name, value)
			os.Unsetenv(name)
		}
	}
}

// forgotten has what forgetForwarded took out of the environment, for when the config is read again.
var forgotten sync.Map

func lookupForwarded(name string) (string, bool) {
	if value, ok := os.LookupEnv(name); ok {
		return value, true
	}
	stored, _ := forgotten.Load(name)
	value, ok := stored.(string)
	return value, ok
}

// resolve returns the value of v. With an error, it returns what a client puts in its place.
func (s scope) resolve(v Variable) (string, error) {
	if value, ok := lookupForwarded(v.Forward()); ok && s.wrapped && value != v.Written {
		return value, nil
	}
	if v.ClientOnly() {
		return v.Written, fmt.Errorf("%w %s; use an environment variable, as in ${env:NAME}", ErrClientOnly, v.Written)
	}
	value, builtIn := s.builtIn(v)
	switch {
	case s.wrapped && !s.client.expands(v.kind == "" && !builtIn):
		return v.Written, nil
	case builtIn:
		return value, nil
	}
	if value, ok := s.lookupEnv(v.name); ok {
		return value, nil
	}
	if v.orElse != "" {
		return strings.TrimPrefix(v.orElse, ":-"), nil
	}
	if v.kind == "" {
		value = v.Written
	}
	return value, unsetError(v.name)
}

func unsetError(name string) error {
	return fmt.Errorf("the variable %s is not set; set it where the client starts", name)
}

func (s scope) builtIn(v Variable) (string, bool) {
	if v.kind != "" {
		return "", false
	}
	switch v.name {
	case "workspaceFolder", "workspaceRoot":
		return s.workspace, true
	case "workspaceFolderBasename":
		return filepath.Base(s.workspace), true
	case "userHome":
		home, err := os.UserHomeDir()
		return home, err == nil
	case "pathSeparator", "/":
		return string(filepath.Separator), true
	}
	return "", false
}

func (s scope) lookupEnv(name string) (string, bool) {
	if value, ok := s.inherited[name]; ok {
		return value, true
	}
	return os.LookupEnv(name)
}

func expandTilde(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return home + path[1:]
}
