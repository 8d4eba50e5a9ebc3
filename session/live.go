package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// maxArguments is the most values in one call that are judged.
const maxArguments = 50_000

// idle is how long the session waits after a result before it reads it unasked.
const idle = 200 * time.Millisecond

// LiveSession is a composition together with the values that its servers have returned.
// It is safe for concurrent use, and keeps none of the bytes that it is given.
type LiveSession struct {
	*Composition
	pack  *manifests.Pack
	rules []manifests.Rule

	mu        sync.Mutex // guards all below
	memory    *memory
	folders   map[string][]string
	arguments jsontree.Tree // of the call being judged
	tidying   *time.Timer
	tidyDue   bool // within idle
}

// New returns a session of no servers. The rules have passed pack.Check.
func New(pack *manifests.Pack, rules []manifests.Rule) *LiveSession {
	return &LiveSession{
		Composition: NewComposition(), pack: pack, rules: rules,
		memory: newMemory(), folders: map[string][]string{}, arguments: jsontree.Tree{Limit: maxArguments},
	}
}

// Join classifies a server and adds it, in place of any of that name.
func (s *LiveSession) Join(l manifests.Listing) *manifests.Manifest {
	m := s.pack.Classify(l, s.rules)
	s.Set(m)
	return m
}

// Leave takes a server out. What it returned is still remembered.
func (s *LiveSession) Leave(server string) { s.Remove(server) }

// SetFolders names the local folders in which a server works. Its relative paths start at the first.
func (s *LiveSession) SetFolders(server string, folders []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders[server] = slices.Clone(folders)
}

func (s *LiveSession) tool(server, name string) *manifests.Tool {
	if m := s.Manifest(server); m != nil {
		if i, ok := slices.BinarySearchFunc(m.Tools, name, func(t *manifests.Tool, name string) int { return strings.Compare(t.Name, name) }); ok {
			return m.Tools[i]
		}
	}
	return nil
}

// Record remembers a CallToolResult, with the arguments as the server got them.
func (s *LiveSession) Record(server, tool string, arguments, result []byte) {
	t := s.tool(server, tool)
	if t == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memory.add(server, t, arguments, result, time.Now())
	if s.tidying == nil {
		s.tidying = time.AfterFunc(idle, s.tidy)
	} else if !s.tidyDue {
		s.tidying.Reset(idle)
	}
	s.tidyDue = true
}

// tidy reads new results once the session is idle, and comes back to drop those that expire.
func (s *LiveSession) tidy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, m := time.Now(), s.memory
	if n := len(m.results); n > 0 && now.Sub(m.results[n-1].at) < idle {
		s.tidying.Reset(idle)
		return
	}
	s.tidyDue = false
	if m.read(now); len(m.results) > 0 {
		s.tidying.Reset(lifetime - now.Sub(m.results[0].at))
	}
}

// Judge returns the verdict on a call. It changes nothing that a later verdict depends on.
func (s *LiveSession) Judge(server, tool string, arguments []byte) (Judgement, error) {
	t := s.tool(server, tool)
	if t == nil {
		return Judgement{}, fmt.Errorf("%s has no tool %q", server, tool)
	}
	if len(arguments) == 0 || string(arguments) == "null" {
		return Judgement{Verdict: Safe}, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.arguments.Reset()
	root, err := s.arguments.Parse(arguments)
	if errors.Is(err, jsontree.ErrTooLarge) {
		return Judgement{}, fmt.Errorf("the arguments hold more than %d values, which is too many to judge", maxArguments)
	}
	if err != nil {
		return Judgement{}, fmt.Errorf("the arguments are not JSON: %w", err)
	}
	if root.Kind() != jsontree.Object {
		return Judgement{}, errors.New("the arguments are not a JSON object")
	}
	c := call{LiveSession: s, server: server, tool: t, root: root, now: time.Now()}
	return c.judge(), nil
}
