package proxy

import (
	"errors"
	"fmt"

	"bulla/proxy/internal/form"
	"bulla/proxy/internal/schema"
	"bulla/proxy/internal/wire"
)

// prepare makes a backend's tools ready to be listed, and leaves out those that are not to be.
func (b *backend) prepare(g *greeting, definitions [][]byte) (tools []tool) {
	var names []string
	seen := map[string]bool{}
	for _, definition := range definitions {
		name := wire.Text(wire.Get(definition, "name"))
		repeated := seen[name]
		if seen[name] = true; repeated || !b.admits(name) {
			continue
		}
		listed, err := b.repair(definition)
		if err != nil {
			b.log.Warn().Str("tool", name).Err(err).Msg("left out a tool that would make clients refuse the whole list")
			continue
		}
		if g.modern && b.URL != "" { // Only then do arguments become headers.
			if err := schema.CheckHeaders(listed.Get("inputSchema")); err != nil {
				b.log.Warn().Str("tool", name).Err(err).Msg("left out a tool whose headers are invalid")
				continue
			}
		}
		tools, names = append(tools, tool{Tool: Tool{Name: name, Definition: definition}, listed: listed}), append(names, name)
	}
	for i, name := range b.expose(names) {
		tools[i].present(name, b.relay.Notes)
		tools[i].presentTask(g)
		b.presentView(&tools[i])
	}
	return tools
}

// repair mends the slips in a definition that have only one reading, and refuses the rest.
func (b *backend) repair(text []byte) (wire.Object, error) {
	definition := wire.ParseObject(form.Tool(text))
	input, output := definition.Get("inputSchema"), definition.Get("outputSchema")
	if wire.Text(definition.Get("name")) == "" {
		return nil, errors.New("it has no name")
	}
	if max(wire.Depth(input), wire.Depth(output)) > maxSchemaDepth {
		return nil, fmt.Errorf("its schema is nested more than %d levels deep", maxSchemaDepth)
	}
	if string(input) == "null" {
		input = nil
	}
	input, ok := schema.ForObject(input)
	if !ok {
		return nil, errors.New("its inputSchema does not describe an object")
	}
	if wire.Text(wire.Get(output, "type")) == "object" {
		output, _ = schema.ForObject(output)
	}
	if !wire.IsObject(output) {
		output = nil
	} else if err := schema.Compile(output); err != nil {
		b.log.Warn().Str("tool", wire.Text(definition.Get("name"))).Err(err).Msg("kept only the type of an outputSchema that does not compile")
		output = schema.OnlyType(output)
	}
	return definition.With("inputSchema", input).With("outputSchema", output), nil
}

func (t *tool) present(name string, notes bool) {
	output := t.listed.Get("outputSchema")
	t.spelled = t.listed.Get("name")
	t.Exposed, t.objectOutput = name, wire.Text(wire.Get(output, "type")) == "object"
	if notes && output != nil {
		output = schema.Allow(output, noteKey)
	}
	t.listed = t.listed.WithText("name", name).With("outputSchema", output)
}
