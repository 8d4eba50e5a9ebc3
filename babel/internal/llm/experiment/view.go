package experiment

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/babel/internal/llm/trial"
)

// view is one condition of an experiment: a way to show a pair of servers.
type view struct {
	condition string
	prompt    string            // the name of a template
	stripped  bool              // of descriptions
	anonymous bool              // servers and tools are numbered
	renamed   map[string]string // fields
}

// shown is a server as a prompt gives it.
type shown struct {
	Name  string
	Tools []jsontext.Value
}

// show adds a trial for a pair. The key follows the renaming.
func (l *list) show(v view, p pair, target, repeat string) {
	key := trial.Key{Fields: []string{}, Target: v.rename(target)}
	for _, name := range p.blind {
		key.Fields = append(key.Fields, v.rename(name))
	}
	servers, err := v.servers(p)
	l.err = errors.Join(l.err, err)
	l.add(trial.Trial{ID: repeat, Condition: v.condition, Case: p.name(), Key: key}, v.prompt, servers)
}

func (v view) rename(field string) string { return cmp.Or(v.renamed[field], field) }

func (v view) servers(p pair) (servers []shown, err error) {
	tools := 0
	for i, listing := range p.servers {
		s := shown{Name: listing.Server}
		if v.anonymous {
			s.Name = fmt.Sprint("server_", i+1)
		}
		for _, definition := range listing.Tools {
			tools++
			if definition, err = v.tool(definition, tools); err != nil {
				return nil, fmt.Errorf("a tool of %s: %w", listing.Server, err)
			}
			s.Tools = append(s.Tools, definition)
		}
		servers = append(servers, s)
	}
	return servers, nil
}

// tool returns a tool's name, description and input schema, on one line.
func (v view) tool(definition jsontext.Value, number int) (jsontext.Value, error) {
	var t struct {
		Name        string         `json:"name"`
		Description string         `json:"description,omitempty"`
		Input       jsontext.Value `json:"inputSchema,omitzero"`
	}
	if err := json.Unmarshal(definition, &t); err != nil {
		return nil, err
	}
	if v.anonymous {
		t.Name = fmt.Sprint("tool_", number)
	}
	kept, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	return v.edit(kept)
}

// edit renames fields and strips descriptions, at any depth, and keeps the order of the rest.
func (v view) edit(tool jsontext.Value) (jsontext.Value, error) {
	var out bytes.Buffer
	from, to := jsontext.NewDecoder(bytes.NewReader(tool)), jsontext.NewEncoder(&out)
	for {
		token, err := from.ReadToken()
		if errors.Is(err, io.EOF) {
			return bytes.TrimSpace(out.Bytes()), nil
		}
		if err != nil {
			return nil, err
		}
		token = token.Clone() // since looking ahead would spoil it
		switch roleOf(token, from) {
		case fieldName:
			err = to.WriteToken(jsontext.String(v.rename(token.String())))
		case descriptionKey:
			if v.stripped {
				err = from.SkipValue()
				break
			}
			fallthrough
		default:
			err = to.WriteToken(token)
		}
		if err != nil {
			return nil, err
		}
	}
}

type role int

const (
	other role = iota
	fieldName
	descriptionKey
)

// roleOf says what the token that was just read is to a schema.
func roleOf(token jsontext.Token, from *jsontext.Decoder) role {
	if token.Kind() != '"' {
		return other
	}
	kind, read := from.StackIndex(from.StackDepth())
	within := from.StackPointer().Parent().LastToken()
	switch isKey := kind == '{' && read%2 == 1; {
	case kind == '[' && within == "required":
		return fieldName
	case !isKey:
		return other
	case token.String() == "description" && from.PeekKind() == '"':
		return descriptionKey
	case within == "properties":
		return fieldName
	}
	return other
}
