// Package lesson keeps what read-backs have shown of the conventions of fields. Lessons last in a
// private file that holds no values, and that all of a user's processes share.
package lesson

import (
	"fmt"
	"time"

	"bulla/internal/output/plain"
)

// Key names an argument of a tool, as the tool's schema does.
type Key struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Field  string `json:"argument"`
}

// Lesson is the convention in which a server was seen to store one of its own arguments.
type Lesson struct {
	Key
	Dimension  string `json:"dimension"`
	Convention string `json:"convention"`
	// Zones, for a lesson on time zones, are those that fit every read-back. Convention is then the latest offset.
	Zones []string `json:"zones,omitempty"`

	// Proven says that two different values agreed. Until then the lesson can hold a call, and not change it.
	Proven bool `json:"proven"`
	// Parity is four bits of a digest of the first value: too few to tell what it was, and mostly
	// enough for another process to tell that its own is different.
	Parity uint8 `json:"parity,omitzero"`

	ShownBy    string    `json:"shown_by"`   // the tool whose result showed it last
	Definition string    `json:"definition"` // a digest of the definition of Tool, with which the lesson lapses
	Learned    time.Time `json:"learned"`
}

// Evidence says in words how the lesson is known.
func (l Lesson) Evidence() string {
	seen := "one value that was written came back"
	if l.Proven {
		seen = "two different values that were written came back"
	}
	return fmt.Sprintf("%s from %s as %s", seen, l.ShownBy, plain.Convention(l.Dimension, l.Convention))
}
