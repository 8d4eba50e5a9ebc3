package results

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Failed reports whether a CallToolResult is flagged as an error.
func Failed(result []byte) bool {
	if !bytes.Contains(result, []byte("isError")) || !bytes.Contains(result, []byte("true")) {
		return false // as most are, which spares them the parsing
	}
	var flagged struct {
		IsError bool `json:"isError"`
	}
	_ = json.Unmarshal(result, &flagged, jsontext.AllowInvalidUTF8(true)) // a flag that is no boolean is no failure
	return flagged.IsError
}
