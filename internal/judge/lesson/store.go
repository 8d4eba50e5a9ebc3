package lesson

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"bulla/internal/errand"
)

// patience is how long a caller waits for the disk.
const patience = 500 * time.Millisecond

// Store is the lessons that a process goes by. The zero Store keeps them in memory only.
// It is safe for concurrent use.
type Store struct {
	path string
	warn func(error)

	looking, saving *errand.Errand

	mu      sync.Mutex // never held while the disk is used
	saved   []Lesson
	unsaved changes
	byTool  map[Key][]Lesson // those two together, by keys without a field; replaced whole

	disk      sync.Mutex // held while the file is read, and guards these
	seen      os.FileInfo
	complaint string
}

// changes are lessons to put in place of others. A nil one has lapsed.
type changes map[Key]*Lesson

func (c changes) applyTo(all []Lesson) []Lesson {
	all = slices.DeleteFunc(slices.Clone(all), func(l Lesson) bool {
		_, changed := c[l.Key]
		return changed
	})
	for _, l := range c {
		if l != nil {
			all = append(all, *l)
		}
	}
	return all[max(len(all)-maxLessons, 0):]
}

// Open returns a store that shares a file with other processes. While that cannot be read or
// written, warn is told why, the file is left alone, and new lessons are kept in memory.
// With no path, they all are.
func Open(path string, warn func(error)) *Store {
	s := &Store{path: path, warn: warn}
	s.looking, s.saving = errand.New(patience, s.look), errand.New(patience, s.save)
	return s
}

// Of returns the lessons on a tool's arguments, among them any that another process has just saved.
// If the file has not changed, that costs one stat. The caller must not change them.
func (s *Store) Of(server, tool string) []Lesson {
	if s.path != "" {
		s.looking.Poll()
	}
	return s.Known(server, tool)
}

// Known is Of without a look at the file.
func (s *Store) Known(server, tool string) []Lesson {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byTool[Key{Server: server, Tool: tool}]
}

// Put adds a lesson, in place of any other on its field.
func (s *Store) Put(l Lesson) { s.change(l.Key, &l) }

// Forget removes the lesson on a field.
func (s *Store) Forget(k Key) { s.change(k, nil) }

func (s *Store) change(k Key, l *Lesson) {
	s.mu.Lock()
	switch {
	case s.path == "":
		s.saved = changes{k: l}.applyTo(s.saved)
	case s.unsaved == nil:
		s.unsaved = changes{k: l}
	default:
		s.unsaved[k] = l
	}
	s.index()
	s.mu.Unlock()
	if s.path != "" {
		s.saving.Await()
	}
}

// index is called with mu held.
func (s *Store) index() {
	s.byTool = map[Key][]Lesson{}
	for _, l := range s.unsaved.applyTo(s.saved) {
		tool := Key{Server: l.Server, Tool: l.Tool}
		s.byTool[tool] = append(s.byTool[tool], l)
	}
}

func (s *Store) look() {
	s.disk.Lock()
	defer s.disk.Unlock()
	info, _ := os.Stat(s.path) // Read says what is wrong.
	if !replaced(s.seen, info) {
		return
	}
	s.seen = info
	all, err := Read(s.path)
	s.complain(err)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saved = all
	s.index()
}

func replaced(old, now os.FileInfo) bool {
	if old == nil || now == nil {
		return old != now
	}
	return !os.SameFile(old, now) || !old.ModTime().Equal(now.ModTime()) || old.Size() != now.Size()
}

func (s *Store) save() {
	s.mu.Lock()
	pending := maps.Clone(s.unsaved)
	s.mu.Unlock()
	if err := edit(s.path, pending.applyTo); err != nil {
		s.disk.Lock()
		defer s.disk.Unlock()
		s.complain(err)
		return
	}
	s.look()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.unsaved, func(k Key, l *Lesson) bool {
		written, ok := pending[k]
		return ok && written == l
	})
	s.index()
}

// complain reports a fault once, for as long as it lasts. The caller holds disk.
func (s *Store) complain(err error) {
	if fmt.Sprint(err) != s.complaint && err != nil {
		s.warn(fmt.Errorf("new lessons last only until bulla exits: %w", err))
	}
	s.complaint = fmt.Sprint(err)
}
