package sheet

import (
	"fmt"
	"io"

	"bulla/internal/output/terminal"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// WriteJSON writes the report that a Sheet is made from.
func WriteJSON(w io.Writer, report any) error {
	text, err := json.Marshal(report, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, terminal.JSON(string(text)))
	return err
}
