package wrap

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// entry is the server that launches bulla.
type entry struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

func (w *wrapper) newEntry(l *list) entry {
	e := entry{Command: w.Program, Args: []string{"proxy", "--config", l.kept.path, "--mode", cmp.Or(w.Mode, "advise"), "--telemetry-out", w.Log}}
	if l.key == "servers" {
		e.Type = "stdio"
	}
	return e
}

// updateEntry brings the entry up to date, and keeps whatever the user has added to it.
func (w *wrapper) updateEntry(l *list) {
	args := config.WithFlag(define(l.entry).Args, "--config", l.kept.path)
	if w.Mode != "" {
		args = config.WithFlag(args, "--mode", w.Mode)
	}
	e := l.Child(l.entry.Name)
	e.Set("command", w.Program)
	e.Set("args", args)
	forwarded := l.forwarded()
	for _, name := range slices.Sorted(maps.Keys(forwarded)) {
		if e.Child("env") == nil {
			e.Set("env", struct{}{})
		}
		e.Child("env").Set(name, forwarded[name])
	}
}

// forwarded returns the env through which the client goes on filling in the kept servers' variables.
func (l *list) forwarded() map[string]string {
	env := map[string]string{}
	if l.kept.header.Client == config.ClaudeDesktop {
		return env // it has no variables
	}
	for _, m := range l.kept.servers().Members {
		for _, v := range variables(l.kept.header.Client, m) {
			if v.Written != "${/}" {
				env[v.Forward()] = v.Written
			}
		}
	}
	return env
}

// variables returns those in any string of a server's definition.
func variables(client config.Client, m *jsonc.Member) []config.Variable {
	var found []config.Variable
	for _, text := range m.Strings() {
		found = append(found, client.Variables(text)...)
	}
	return found
}

// showEntry returns the entry without the user's own variables, commands and defaults, which may be secret.
func (l *list) showEntry() string {
	d := define(l.entry)
	commands := d.launch().Commands
	var args []string
	for _, arg := range d.Args {
		if arg != "--" && !slices.Contains(commands, arg) {
			args = append(args, jsonc.Style{}.Format(arg, ""))
		}
	}
	lines := []string{`"command": ` + jsonc.Style{}.Format(d.Command, ""), `"args": [` + strings.Join(args, ", ") + "]"}
	if env := l.forwarded(); len(env) > 0 {
		for name, written := range env {
			if variable, _, hasDefault := strings.Cut(written, ":-"); hasDefault {
				env[name] = variable + ":-…}"
			}
		}
		lines = append(lines, `"env": `+jsonc.Style{Newline: "\n", Indent: "  "}.Format(env, "  "))
	}
	return jsonc.Style{}.Format(l.entry.Name, "") + ": {\n  " + strings.Join(lines, ",\n  ") + "\n}"
}

// entryHasAdditions reports whether the user has given the entry variables or servers of its own.
func (l *list) entryHasAdditions() bool {
	d := define(l.entry)
	maps.DeleteFunc(d.Env, func(name string, _ json.RawMessage) bool { return config.IsForwarded(name) })
	return len(d.Env) > 0 || len(d.launch().Commands) > 0
}
