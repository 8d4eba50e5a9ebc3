package terminal

import (
	"fmt"

	"github.com/jedib0t/go-pretty/v6/text"
)

// Count returns a number with its noun, such as "1 tool" or "2 tools".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Width returns the number of columns that s takes up.
func Width(s string) int { return text.StringWidth(s) }

// Pad adds spaces to s until it takes up a number of columns.
func Pad(s string, columns int) string { return text.Pad(s, columns, ' ') }
