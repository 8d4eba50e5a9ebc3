package install

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// field is a key with a value: text that is spelt already, a list of such, or a table.
type field struct {
	name, text string
	list       []string
	table      []field
}

// speller writes fields in a random layout, and numbers its comments.
type speller struct {
	*rapid.T
	comments int
}

func (s *speller) pick(choices ...string) string { return rapid.SampledFrom(choices).Draw(s.T, "") }

func (s *speller) comment(mark string) string {
	s.comments++
	return fmt.Sprintf(" %s note-%d, \"x\" ]}\n", mark, s.comments)
}

// gap returns what may stand between two tokens.
func (s *speller) gap(mark string) string {
	if gap := s.pick("", "", " ", "\n  ", "comment"); gap != "comment" {
		return gap
	}
	return s.comment(mark)
}

func (s *speller) sequence(items []string, mark string) string {
	text := s.gap(mark)
	for i, item := range items {
		if text += item + s.gap(mark); i < len(items)-1 || s.pick("", ",") != "" {
			text += "," + s.gap(mark)
		}
	}
	return text
}

func (s *speller) json(f field) string {
	if f.table == nil && f.list == nil {
		return f.text
	} else if f.list != nil {
		return "[" + s.sequence(f.list, "//") + "]"
	}
	var members []string
	for _, m := range f.table {
		members = append(members, `"`+m.name+`":`+s.pick("", " ")+s.json(m))
	}
	return "{" + s.sequence(members, "//") + "}"
}

func (s *speller) inline(f field) string {
	if f.table == nil && f.list == nil {
		return f.text
	} else if f.list != nil {
		return "[" + s.sequence(f.list, "#") + "]"
	}
	var members []string
	for _, m := range f.table {
		members = append(members, m.name+" = "+s.inline(m))
	}
	return "{" + s.pick("", " ") + strings.Join(members, ", ") + "}"
}

// toml returns the lines of a table within its section, and the sections that follow.
func (s *speller) toml(path, dotted string, fields []field) (lines, sections string) {
	end := func() string { return s.pick("\n", "\n", "\n\n") }
	for _, f := range fields {
		switch name := s.pick(f.name, `"`+f.name+`"`); {
		case len(f.table) == 0 || s.pick("", "", "inline") != "":
			lines += s.pick("", "  ") + dotted + name + s.pick("=", " = ") + s.inline(f)
			if s.pick("", "comment") != "" {
				lines += s.comment("#")
			}
			lines += end()
		case s.pick("", "dotted") != "":
			more, later := s.toml(path+name+".", dotted+name+".", f.table)
			lines, sections = lines+more, sections+later
		default:
			more, later := s.toml(path+name+".", "", f.table)
			sections += "[" + path + name + "]" + end() + more + later
		}
	}
	return lines, sections
}

func (s *speller) servers(codex bool) (servers []field) {
	text := func(name, value string) field { return field{name: name, text: `"` + value + `"`} }
	for i := range rapid.IntRange(1, 3).Draw(s.T, "servers") {
		keys, optional := []field{text("command", "x")}, []field{
			{name: "args", list: []string{`"a # // ,"`, `"--"`, `"b"`}[:rapid.IntRange(0, 3).Draw(s.T, "args")]},
			{name: "env", table: []field{text("K", "v")}},
		}
		if headers := map[bool]string{true: "http_headers", false: "headers"}[codex]; s.pick("local", "remote") == "remote" {
			keys = []field{text("url", "http://127.0.0.1:9/mcp"), {name: headers, table: []field{text("X-Key", "k"), text("x_key", "l")}}}
			optional = []field{text("type", "http"), {name: "env", table: []field{text("K", "v")}}}
			if codex {
				optional = []field{text("bearer_token_env_var", "T"), {name: "env_http_headers", table: []field{text("H", "T")}}, {name: "scopes", list: []string{`"s"`}}}
			}
		}
		for _, f := range append(optional, field{name: "tool_timeout_sec", text: "5"}) {
			if s.pick("", "given") != "" {
				keys = append(keys, f)
			}
		}
		servers = append(servers, field{name: fmt.Sprint("s", i), table: rapid.Permutation(keys).Draw(s.T, "order")})
	}
	return servers
}

// However a file is laid out, both commands keep its servers and its comments, and after an edit
// uninstall gives back the same data.
func TestAnyLayoutSurvives(t *testing.T) {
	_, project := scratch(t)
	t.Setenv("T", "t")
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(rt *rapid.T) {
		s := &speller{T: rt}
		path, text := filepath.Join(project, s.pick("c.json", "c.toml")), ""
		decode := jsonc.Decode
		if config.IsTOML(path) {
			lines, sections := s.toml("", "", []field{{name: "mcp_servers", table: s.servers(true)}, {name: "other", table: []field{{name: "n", text: "1"}}}})
			text, decode = strings.TrimSuffix(lines+sections, s.pick("", "\n")), toml.Unmarshal
		} else {
			text = s.json(field{table: []field{{name: "mcpServers", table: s.servers(false)}}})
		}
		text = strings.ReplaceAll(text, "\n", s.pick("\n", "\r\n"))
		require.NoError(rt, os.WriteFile(path, []byte(text), 0o600))
		want, err := config.Read(path)
		require.NoError(rt, err)

		for _, plan := range []func(*testing.T, Options) *Change{planInstall, planUninstall} {
			c := plan(t, Options{Files: []string{path}})
			require.NoError(rt, c.Unread(), text)
			for _, step := range c.files[0].steps.Steps { // without the cost of syncing them
				require.NoError(rt, os.MkdirAll(filepath.Dir(step.Path), 0o700))
				require.NoError(rt, os.WriteFile(step.Path, append(step.To, '\n'), 0o600))
			}
			now := read(t, path)
			got, err := config.Read(path)
			require.NoError(rt, err, now)
			require.Len(rt, got.Servers, len(want.Servers), now)
			for i, server := range got.Servers {
				require.Equal(rt, want.Servers[i], server, now)
			}
			for n := range s.comments {
				require.Contains(rt, now, fmt.Sprintf("note-%d,", n+1), text)
			}
		}
		var before, after any
		require.NoError(rt, decode([]byte(text), &before))
		require.NoError(rt, decode([]byte(read(t, path)), &after))
		require.Equal(rt, before, after, text)
	})
}
