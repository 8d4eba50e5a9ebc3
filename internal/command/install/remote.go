package install

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"bulla/internal/client/config"
)

// A remote server's URL and headers may hold secrets and variables. They move to the entry's
// environment, where the client goes on filling them in, and the command line only names them.
const (
	urlVariable  = "BULLA_URL"
	headerPrefix = "BULLA_HEADER_"
)

// codexPasses lists what bulla needs in order to reach a server and its tokens as Codex did, and
// what Codex keeps from a command unless it is asked for.
var codexPasses = []string{
	"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE",
	"XDG_CONFIG_HOME", "DBUS_SESSION_BUS_ADDRESS", "BULLA_TOKEN_STORE",
}

var notWord = regexp.MustCompile(`\W`)

func (f *file) frontRemote(e *config.Entry, launch []string) []string {
	dialect := e.Client().Dialect()
	launch = append(launch, "--url-env", urlVariable)
	if strings.EqualFold(e.Type, "sse") { // else bulla falls back on it, as the client did
		launch = append(launch, "--sse")
	}
	var moves []config.Pair
	for _, header := range e.Headers {
		variable := headerPrefix + strings.ToUpper(notWord.ReplaceAllString(header.Name, "_"))
		for slices.ContainsFunc(moves, func(p config.Pair) bool { return p.Value == variable }) {
			variable += "_"
		}
		moves = append(moves, config.Pair{Name: header.Name, Value: variable})
		launch = append(launch, "--header-env", header.Name+"="+variable)
	}
	f.move(e.Keys, dialect.Headers, dialect.Env, e.Headers, moves)
	f.doc.Set(key(e.Keys, dialect.Env, urlVariable), e.URL)
	for _, name := range dialect.RemoteOnly {
		if value := e.JSON(name); value != nil {
			f.doc.Delete(key(e.Keys, name))
			f.doc.Set(key(e.Keys, dialect.Env, config.SetAside+name), string(value))
		}
	}
	if e.Type != "" {
		f.doc.Set(key(e.Keys, "type"), dialect.Local)
	}
	if e.URLKey != "url" && e.Uses("url") { // which the client ignored
		f.doc.Delete(key(e.Keys, "url"))
	}
	f.doc.Delete(e.CommandKey) // it can only be null
	f.doc.Rename(key(e.Keys, e.URLKey), "command")
	if e.Client() == config.Codex {
		launch = append(launch, f.passVariables(e)...)
	}
	setCommand(f.doc, dialect, e.CommandKey, launch)
	return launch
}

// passVariables has Codex pass on the variables that it took headers from, and returns the flags that name them.
func (f *file) passVariables(e *config.Entry) (flags []string) {
	passed := slices.DeleteFunc(slices.Clone(codexPasses), func(name string) bool { return os.Getenv(name) == "" })
	if e.BearerVariable != "" {
		flags, passed = append(flags, "--bearer-env", e.BearerVariable), append(passed, e.BearerVariable)
	}
	for _, header := range e.HeaderVariables {
		flags, passed = append(flags, "--optional-header-env", header.Name+"="+header.Value), append(passed, header.Value)
	}
	if len(passed) > 0 {
		f.doc.SetAfter(e.CommandKey, "env_vars", passed)
	}
	f.doc.Delete(key(e.Keys, config.BearerKey))
	f.doc.Delete(key(e.Keys, config.HeaderVariablesKey))
	return flags
}

// restoreRemote spells the entry as before did, if that is known.
func (f *file) restoreRemote(e *config.Entry, run config.Run, before *config.Entry) {
	dialect := e.Client().Dialect()
	_, address := e.Target()
	f.doc.Delete(key(e.Keys, dialect.Env, run.URLVariable))
	for _, name := range dialect.RemoteOnly {
		if value, ok := config.Lookup(e.Env, config.SetAside+name); ok && json.Valid([]byte(value)) {
			f.doc.Delete(key(e.Keys, dialect.Env, config.SetAside+name))
			f.setJSON(key(e.Keys, name), json.RawMessage(value))
		}
	}
	var moves []config.Pair
	for _, header := range run.HeaderVariables {
		moves = append(moves, config.Pair{Name: header.Value, Value: header.Name})
	}
	f.move(e.Keys, dialect.Env, dialect.Headers, e.Env, moves)
	if e.Client() == config.Codex {
		f.restoreVariables(e, run)
	}
	urlKey, kind := spelling(e, run, before)
	f.doc.Delete(argsKey(e))
	f.doc.Rename(e.CommandKey, urlKey)
	f.doc.Set(key(e.Keys, urlKey), address)
	if kind != "" {
		f.doc.Set(key(e.Keys, "type"), kind)
	}
}

func (f *file) restoreVariables(e *config.Entry, run config.Run) {
	if run.BearerVariable != "" {
		f.doc.SetAfter(e.CommandKey, config.BearerKey, run.BearerVariable)
	}
	for _, header := range run.OptionalHeaders {
		f.doc.Set(key(e.Keys, config.HeaderVariablesKey, header.Name), header.Value)
	}
	f.doc.Delete(key(e.Keys, "env_vars"))
}

// spelling returns the key of the URL, and the type if the entry needs one.
func spelling(e *config.Entry, run config.Run, before *config.Entry) (urlKey, kind string) {
	if before != nil && before.URL != "" && (before.Type == "") == (e.Type == "") {
		return before.URLKey, before.Type
	}
	dialect := e.Client().Dialect()
	if e.Type != "" || dialect.NeedsType {
		kind = cmp.Or(dialect.Remote, map[bool]string{true: "sse", false: "http"}[run.SSE])
	}
	return cmp.Or(dialect.URL, "url"), kind
}

// move takes members from one table of an entry to another, each from Name to Value. Where it can,
// it renames the table itself, so that comments stay in place. A table that it empties is deleted.
func (f *file) move(entry []string, from, to string, values, moves []config.Pair) {
	source, target := key(entry, from), key(entry, to)
	held := f.doc.Names(source)
	if len(held) > 0 && len(held) == len(moves) && !slices.Contains(f.doc.Names(entry), to) && allDiffer(moves) {
		for _, m := range moves {
			f.doc.Rename(key(source, m.Name), m.Value)
		}
		f.doc.Rename(source, to)
		return
	}
	for _, m := range moves {
		value, _ := config.Lookup(values, m.Name)
		f.doc.Set(key(target, m.Value), value)
		f.doc.Delete(key(source, m.Name))
	}
	if len(f.doc.Names(source)) == 0 {
		f.doc.Delete(source)
	}
}

func allDiffer(pairs []config.Pair) bool {
	names := map[string]bool{}
	for _, p := range pairs {
		names[p.Name] = true
	}
	return len(names) == len(pairs)
}

// setJSON sets a table member by member, as TOML needs it.
func (f *file) setJSON(path []string, value json.RawMessage) {
	var members map[string]json.RawMessage
	if json.Unmarshal(value, &members) != nil || !config.IsTOML(f.Path) {
		f.doc.Set(path, value)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		f.setJSON(key(path, name), members[name])
	}
}
