package audit

import (
	"strings"

	"bulla/internal/command/diagnose"
	"bulla/session"
)

func labelOf(p session.Place) string { return p.Field.Label() }

// nameOf returns the last part of a field's path.
func nameOf(p session.Place) string { return p.Field.Path[strings.LastIndexByte(p.Field.Path, '.')+1:] }

func named(p session.Place) diagnose.Field {
	return diagnose.Field{Tool: p.Server + "__" + p.Tool, Field: p.Field.Label()}
}
