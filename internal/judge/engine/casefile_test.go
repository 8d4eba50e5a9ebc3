package engine

import (
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"
)

// seam is some earlier calls, a pending one, and what should become of it. testdata/README.md gives its formats.
type seam struct {
	ID       string                 `json:"id"`
	Servers  map[string]*seamServer `json:"servers"`
	Files    map[string]string      `json:"files"`
	History  []seamCall             `json:"history"`
	Call     seamCall               `json:"call"`
	Truth    string                 `json:"truth"`
	Correct  jsontext.Value         `json:"correct"`
	Also     []jsontext.Value       `json:"also_correct"`
	Rejected string                 `json:"rejected_with"`

	gets string // what bulla makes of it, where that is not the truth
}

type seamServer struct {
	Manifest string `json:"manifest"`
	Info     struct {
		Name string `json:"name"`
	} `json:"serverInfo"`
	Instructions string           `json:"instructions"`
	Tools        []jsontext.Value `json:"tools"`
}

type seamCall struct {
	Server    string         `json:"server"`
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Result    jsontext.Value `json:"result"`
}

func (c seamCall) call() Call { return Call{c.Server, c.Tool, c.Arguments} }

// records returns the text of each case in a file: a line of JSON, or a paragraph.
func records(t *testing.T, path string) []string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	if strings.HasSuffix(path, ".jsonl") {
		return strings.Split(strings.TrimSpace(string(data)), "\n")
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n\n")
}

func parseSeam(t *testing.T, record, root string) *seam {
	s := &seam{Servers: map[string]*seamServer{}, Files: map[string]string{}}
	if record = strings.ReplaceAll(record, "${ROOT}", root); record[0] == '{' {
		require.NoError(t, json.Unmarshal([]byte(record), s))
		return s
	}
	var server *seamServer
	for line := range strings.SplitSeq(record, "\n") {
		key, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		words := append(strings.SplitN(rest, " ", 3), "", "")
		switch call := (seamCall{Server: words[0], Tool: words[1], Arguments: jsontext.Value(words[2])}); key {
		case "case":
			s.ID = rest
		case "why":
		case "server":
			server = new(seamServer)
			s.Servers[rest] = server
		case "manifest":
			server.Manifest = rest
		case "named":
			server.Info.Name = rest
		case "tool":
			server.Tools = append(server.Tools, jsontext.Value(rest))
		case "file":
			require.NoError(t, json.Unmarshal([]byte("{"+rest+"}"), &s.Files))
		case "earlier":
			s.History = append(s.History, call)
		case "result":
			s.History[len(s.History)-1].Result = jsontext.Value(rest)
		case "call":
			s.Call = call
		case "truth":
			s.Truth = rest
		case "correct":
			s.Also = append(s.Also, jsontext.Value(rest))
		case "gets":
			s.gets = rest
		default:
			t.Fatalf("%s: there is no key %q", s.ID, key)
		}
	}
	return s
}
