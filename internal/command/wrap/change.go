// Package wrap moves the servers of a client's config behind one bulla entry, and back.
//
// Each command is planned in full, as steps that each replace or remove one file at a stroke.
// A server is always written to its new place before it leaves the old one, so a command that is
// killed between any two steps loses none, and can be run again.
package wrap

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"bulla/internal/client/config"
)

// Change is a planned wrap or unwrap of one file.
type Change struct {
	place    config.Place
	unwrap   bool
	exact    bool // an unwrap that restores the original bytes
	sections []section
	renames  []Rename
	notes    []string
	steps    []step
	paths    []string // of all files that the command looks after, changed or not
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

func (c *Change) plan(s step) {
	if s.path != "" {
		c.paths = append(c.paths, s.path)
	}
	if !bytes.Equal(s.from, s.to) {
		c.steps = append(c.steps, s)
	}
}

func (c *Change) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// Apply makes the change. If a step fails, it takes back those before it.
func (c *Change) Apply() error {
	for _, path := range c.paths {
		os.Remove(path + draftSuffix)
	}
	for i, s := range c.steps {
		if err := s.run(); err != nil {
			// In reverse order, the steps pass through the same safe states.
			for i--; i >= 0; i-- {
				done := c.steps[i]
				if back := (step{done.path, done.to, done.from, done.clients}).run(); back != nil {
					return fmt.Errorf("%w; no server is lost, and the command can be run again", errors.Join(err, back))
				}
			}
			return fmt.Errorf("%w; nothing was changed", err)
		}
	}
	return nil
}
