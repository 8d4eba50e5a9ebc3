package schema

import (
	"bytes"
	"errors"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

const headerKeyword = "x-mcp-header"

// CheckHeaders returns why an input schema's x-mcp-header annotations are invalid, or nil.
func CheckHeaders(text []byte) error {
	if !bytes.Contains(text, []byte(headerKeyword)) {
		return nil
	}
	if strayHeader(text, true) {
		return errors.New(headerKeyword + " is on something that is not reached through properties alone")
	}
	return mcp.ValidateParamHeaderAnnotations(&mcp.Tool{RawInputSchema: text})
}

// strayHeader reports whether a schema, or a list of them, has an annotation out of its place.
// A schema is direct if only properties lead to it.
func strayHeader(text []byte, direct bool) bool {
	for _, element := range wire.Elements(text) {
		if strayHeader(element, false) {
			return true
		}
	}
	for _, m := range wire.ParseObject(text) {
		switch keyword := string(m.Name); keyword {
		case headerKeyword:
			if !direct {
				return true
			}
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
			for _, named := range wire.ParseObject(m.Value) {
				if strayHeader(named.Value, direct && keyword == "properties") {
					return true
				}
			}
		case "items", "prefixItems", "contains", "additionalProperties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
			if strayHeader(m.Value, false) {
				return true
			}
		}
	}
	return false
}
