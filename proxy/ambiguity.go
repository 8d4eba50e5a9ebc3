package proxy

import (
	"bytes"
	"cmp"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
	"bulla/proxy/internal/wire"
)

// A call is refused if its backend could find other arguments in it than the hooks do. The client's
// reader has dealt with duplicate keys. These checks are for backends that ignore a key's case.

func checkCall(params wire.Object) (failure []byte) {
	for _, m := range params {
		for _, name := range [...]string{"name", "arguments"} {
			if string(m.Name) != name && bytes.EqualFold(m.Name, []byte(name)) {
				return wire.Failure(mcp.INVALID_PARAMS, "the key %q must be spelled %q", m.Name, name)
			}
		}
	}
	if !wire.IsString(params.Get("name")) {
		return wire.Failure(mcp.INVALID_PARAMS, "tools/call needs the name of a tool")
	}
	return nil
}

// arguments are those of a tool call, as the hooks get them.
type arguments struct {
	object []byte
	quoted bool // the client sent it as the text of a string
	twins  bool // two keys in that text differ only in case
}

func readArguments(params wire.Object) (a arguments, failure []byte) {
	switch a.object = params.Get("arguments"); {
	case wire.IsObject(a.object):
	case a.object == nil || string(a.object) == "null":
		a.object = []byte("{}")
	default:
		a.quoted = true
		if a.object, a.twins = wire.Unquote(a.object); a.object == nil {
			return a, wire.Failure(mcp.INVALID_PARAMS, "the arguments of a tool must be an object, with no key given twice")
		}
	}
	return a, nil
}

// checkTwins refuses arguments that give a declared property in two spellings. Twins that the
// schema tells apart, or leaves open as it does http_proxy and HTTP_PROXY in a map, are two keys.
func checkTwins(inputSchema, arguments []byte) (failure []byte) {
	root, err := new(jsontree.Tree).Parse(inputSchema)
	if err != nil {
		return nil // With no schema to read, no property is declared.
	}
	if declared, stray := strayTwin(schema.Read(root), arguments); stray != "" {
		return wire.Failure(mcp.INVALID_PARAMS, "the argument %.100q is given twice, once as %.100q, and the server could read either", declared, stray)
	}
	return nil
}

func strayTwin(shape *schema.Shape, value []byte) (declared, stray string) {
	if shape == nil {
		return "", ""
	}
	if shape.Items != nil {
		for _, element := range wire.Elements(value) {
			if declared, stray = strayTwin(shape.Items, element); stray != "" {
				return declared, stray
			}
		}
	}
	o := wire.ParseObject(value)
	for a, b := range o.Twins() {
		switch hasA, hasB := shape.Properties[string(a)] != nil, shape.Properties[string(b)] != nil; {
		case hasA && !hasB:
			return string(a), string(b)
		case hasB && !hasA:
			return string(b), string(a)
		}
	}
	for _, m := range o {
		if declared, stray = strayTwin(cmp.Or(shape.Properties[string(m.Name)], shape.Others), m.Value); stray != "" {
			return declared, stray
		}
	}
	return "", ""
}
