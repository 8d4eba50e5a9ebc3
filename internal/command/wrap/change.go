// Package wrap moves the servers of a client's config behind one bulla entry, and back.
package wrap

import (
	"fmt"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/client/settings"
)

// Change is a planned wrap or unwrap of one file.
type Change struct {
	change.Plan
	// Handover has, for each project of an unwrap, the flags with which bulla run goes on using the
	// entry's rules and packs.
	Handover map[string][]string

	place    config.Place
	unwrap   bool
	exact    bool // an unwrap that restores the original bytes
	sections []section
	renames  []Rename
	notes    []string
	settings settings.Reader
}

// section is what happens to one list of servers.
type section struct {
	project string
	moved   []string
	tools   map[string]string // for each of those, the new names of its tools
	stayed  [][2]string       // name and reason
	entry   string            // bulla's entry, as it is shown
	kept    string            // the path of the kept file
	folder  string
}

func (c *Change) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}
