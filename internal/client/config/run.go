package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"bulla/proxy"
)

// SetAside starts the name of a variable in which install keeps, as JSON, a key of a remote server
// that the client would refuse beside a command.
const SetAside = "BULLA_KEY_"

// Run is what the command line of `bulla run` or `bulla meta` says.
type Run struct {
	Program string
	Meta    bool // it serves bulla's own tools, and stands for no server
	Mode    string

	Name    string
	Command []string // the server's

	From string // the file whose entry it follows

	URL, URLVariable string
	SSE              bool
	HeaderVariables  []Pair
	OptionalHeaders  []Pair // left out if their variables are unset
	BearerVariable   string
}

// parseRun reports whether a command line is `bulla run` or `bulla meta`.
func parseRun(words []string) (Run, bool) {
	if len(words) < 2 || !slices.Contains([]string{"run", "meta"}, words[1]) || !isBulla(words[0]) {
		return Run{}, false
	}
	r := Run{Program: words[0], Meta: words[1] == "meta"}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetInterspersed(false)
	flags.ParseErrorsAllowlist.UnknownFlags = true // each takes the next word with it
	for name, value := range map[string]*string{
		"name": &r.Name, "mode": &r.Mode, "from": &r.From, "url": &r.URL, "url-env": &r.URLVariable, "bearer-env": &r.BearerVariable,
	} {
		flags.StringVar(value, name, "", "")
	}
	flags.BoolVar(&r.SSE, "sse", false, "")
	flags.Bool("strict", false, "")
	flags.Bool("log", false, "")
	for name, list := range map[string]*[]Pair{"header-env": &r.HeaderVariables, "optional-header-env": &r.OptionalHeaders} {
		flags.Func(name, "", func(value string) error {
			header, variable, _ := strings.Cut(value, "=")
			*list = append(*list, Pair{header, variable})
			return nil
		})
	}
	_ = flags.Parse(words[2:]) // what precedes a fault still counts
	r.Command = flags.Args()
	return r, r.Meta || r.Name != ""
}

// Run reports whether the entry launches `bulla run` or `bulla meta`.
func (e *Entry) Run() (Run, bool) { return parseRun(e.Command) }

// Target returns the command line or the URL of the server that the entry stands for, as it is
// written. An entry that follows another has neither.
func (e *Entry) Target() (command []string, address string) {
	run, ok := e.Run()
	switch {
	case !ok:
		return e.Command, e.URL
	case len(run.Command) > 0:
		return run.Command, ""
	}
	address, _ = Lookup(e.Env, run.URLVariable)
	return nil, cmp.Or(address, run.URL)
}

// Followed returns the entry that e follows with --from, and the place of its file. It is nil if
// e follows none, or if that is gone.
func (e *Entry) Followed() (Place, *Entry) {
	r := entry{member: e.member, scope: e.scope}
	if r.read(); r.leader == nil {
		return Place{}, nil
	}
	return Locate(r.leader.key.file), r.leader
}

// Proxy reports whether the entry launches `bulla proxy`.
func (e *Entry) Proxy() (Launch, bool) {
	if len(e.Command) == 0 {
		return Launch{}, false
	}
	return ParseLaunch(e.Command[0], e.Command[1:])
}

// CommandServer returns the server that words launch. As in a config, the first may be a whole
// command line, which some clients accept.
func CommandServer(name string, words []string) (proxy.Server, error) {
	server := proxy.Server{Name: name, Env: map[string]string{}}
	err := setWords(&server, words)
	return server, err
}

func setWords(server *proxy.Server, words []string) error {
	server.Args = nil
	err := setCommand(server, words[0], func(word string) string { return word })
	server.Args = append(server.Args, words[1:]...)
	return err
}

// seeThrough replaces a server that is `bulla run` by the one behind it.
func (e *entry) seeThrough(server *proxy.Server) {
	run, ok := parseRun(append([]string{server.Command}, server.Args...))
	if !ok {
		return
	}
	if e.run == nil {
		e.run = &run
	}
	var err error
	switch {
	case run.Meta:
	case len(run.Command) > 0:
		if err = setWords(server, run.Command); err == nil {
			e.seeThrough(server)
		}
	case run.From != "":
		err = e.follow(server, run)
	default:
		err = e.reach(server, run)
	}
	e.check(e.blame(e.key, err))
}

// follow reads the entry that `run --from` names.
func (e *entry) follow(server *proxy.Server, run Run) error {
	if e.followed {
		return errors.New("it is followed with --from, and so cannot follow another")
	}
	if !filepath.IsAbs(run.From) {
		run.From = filepath.Join(server.Dir, run.From)
	}
	outline, err := ReadOutline(run.From)
	if err != nil {
		return err
	}
	target, err := outline.Named(run.Name)
	if err != nil {
		return fmt.Errorf("%w; if bulla install made this entry, run that again to drop it", err)
	}
	e.leader = target
	behind := entry{member: target.member, scope: target.scope, followed: true}
	behind.inherited = server.Env
	*server = behind.read()
	server.Name = e.name
	e.errs, e.unset = append(e.errs, behind.errs...), append(e.unset, behind.unset...)
	return nil
}

// reach makes server the remote one that run names.
func (e *entry) reach(server *proxy.Server, run Run) error {
	env := server.Env
	lookup := func(name string) (string, bool) {
		if value, ok := env[name]; ok {
			return value, true
		}
		return os.LookupEnv(name)
	}
	if text, ok := Lookup(e.pairs(e.dialect.Env), SetAside+"oauth"); ok {
		if value, err := parseTree(e.key.file+".json", []byte(text)); err == nil {
			e.keys = append(e.keys, member{"oauth", e.key, value})
		}
	}
	*server = proxy.Server{Name: server.Name, URL: run.URL, SSE: run.SSE, Headers: map[string]string{}, OAuth: e.oauth(), Source: e.source()}
	if run.URLVariable != "" {
		server.URL, _ = lookup(run.URLVariable)
	}
	e.addHeaders(server, slices.Concat(run.HeaderVariables, run.OptionalHeaders), run.BearerVariable, lookup)
	if _, ok := parseURL(server.URL); !ok && len(e.unset) == 0 {
		return errors.New("bulla run needs a command after --, or an http:// or https:// address")
	}
	return nil
}

// addHeaders adds those whose values are in variables. As in Codex, a header whose variable is
// unset is left out, and a token's must be set.
func (e *entry) addHeaders(server *proxy.Server, variables []Pair, bearer string, lookup func(string) (string, bool)) {
	for _, header := range variables {
		if value, ok := lookup(header.Value); ok {
			server.Headers[header.Name] = value
		}
	}
	if bearer == "" {
		return
	}
	token, ok := lookup(bearer)
	if server.Headers["Authorization"] = "Bearer " + token; !ok {
		e.unset = append(e.unset, e.blame(e.key, unsetError(bearer)))
	}
}
