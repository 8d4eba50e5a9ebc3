package session

import (
	"fmt"
	"slices"
	"strings"

	"bulla/internal/judge/engine"
	"bulla/internal/judge/world"
	"bulla/manifests"
)

// LiveSession is a composition together with the values that its servers have returned.
// It is safe for concurrent use, and keeps none of the bytes that it is given.
type LiveSession struct {
	*Composition
	pack   *manifests.Pack
	rules  []manifests.Rule
	engine *engine.Engine
}

// New returns a session of no servers. The rules have passed pack.Check.
func New(pack *manifests.Pack, rules []manifests.Rule) *LiveSession {
	return NewIn(pack, rules, world.Real())
}

// NewIn is New with another world than this machine's.
func NewIn(pack *manifests.Pack, rules []manifests.Rule, w world.World) *LiveSession {
	return &LiveSession{Composition: NewComposition(), pack: pack, rules: rules, engine: engine.New(pack, rules, w)}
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
	s.engine.SetFolders(server, folders)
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
	if t := s.tool(server, tool); t != nil {
		s.engine.Record(server, t, arguments, result)
	}
}

// Judge returns the verdict on a call. It changes nothing that a later verdict depends on.
func (s *LiveSession) Judge(server, tool string, arguments []byte) (Judgement, error) {
	t := s.tool(server, tool)
	if t == nil {
		return Judgement{}, fmt.Errorf("%s has no tool %q", server, tool)
	}
	return s.engine.Judge(server, t, arguments)
}
