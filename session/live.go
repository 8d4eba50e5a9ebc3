package session

import (
	"context"

	"bulla/internal/judge/engine"
	"bulla/internal/judge/extract"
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
	s := &LiveSession{Composition: NewComposition(), pack: pack, rules: rules}
	s.engine = engine.New(engine.Options{World: world.Real(), Tool: func(server, name string) *extract.Tool {
		return s.Manifest(server).Tool(name).Reader()
	}})
	return s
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

// Record remembers a CallToolResult, with the arguments as the server got them.
func (s *LiveSession) Record(server, tool string, arguments, result []byte) {
	s.engine.Record(engine.Call{Server: server, Tool: tool, Arguments: arguments}, result)
}

// Judge returns the verdict on a call, or an error if that takes over two seconds. It changes
// nothing that a later verdict depends on.
func (s *LiveSession) Judge(server, tool string, arguments []byte) (Judgement, error) {
	return s.engine.Judge(context.Background(), engine.Call{Server: server, Tool: tool, Arguments: arguments})
}
