// Package engine judges calls. It knows no transport, and is given its world.
package engine

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"bulla/internal/judge/world"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// maxArguments is the most values in one call that are judged.
const maxArguments = 50_000

// idle is how long the session waits after a result before it reads it unasked.
const idle = 200 * time.Millisecond

// Engine is a composition together with the values that its servers have returned.
// It is safe for concurrent use, and keeps none of the bytes that it is given.
type Engine struct {
	world world.World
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
func New(pack *manifests.Pack, rules []manifests.Rule, w world.World) *Engine {
	return &Engine{
		world: w, pack: pack, rules: rules,
		memory: newMemory(), folders: map[string][]string{}, arguments: jsontree.Tree{Limit: maxArguments},
	}
}

// SetFolders names the local folders in which a server works. Its relative paths start at the first.
func (s *Engine) SetFolders(server string, folders []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders[server] = slices.Clone(folders)
}

// Record remembers a CallToolResult, with the arguments as the server got them.
func (s *Engine) Record(server string, t *manifests.Tool, arguments, result []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memory.add(server, t, arguments, result, s.world.Now())
	if s.tidying == nil {
		s.tidying = time.AfterFunc(idle, s.tidy)
	} else if !s.tidyDue {
		s.tidying.Reset(idle)
	}
	s.tidyDue = true
}

// tidy reads new results once the session is idle, and comes back to drop those that expire.
func (s *Engine) tidy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, m := s.world.Now(), s.memory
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
func (s *Engine) Judge(server string, t *manifests.Tool, arguments []byte) (Judgement, error) {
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
	c := call{Engine: s, server: server, tool: t, root: root, now: s.world.Now()}
	return c.judge(), nil
}
