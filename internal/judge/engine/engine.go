// Package engine judges calls, and decides what becomes of them. It knows no transport, and is
// given its world. The proxy, a replay and the tests all drive it.
package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"bulla/internal/judge/check"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/gate"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/judge/readback"
	"bulla/internal/judge/world"
	"bulla/internal/parse/jsontree"
)

const (
	maxArguments = 50_000 // the most values in one call that are judged
	maxGlance    = 256    // and that are judged without a goroutine of their own
	maxUnwrap    = 8      // layers of wrong keys and shapes that are mended and then looked into
)

// Options configures an Engine.
type Options struct {
	World world.World
	Gate  gate.Gate
	Mode  Mode
	// Strict holds every call with a finding that is not mended, however often it is sent.
	Strict bool
	// Tool returns a tool as it is read now, or nil. It is called concurrently.
	Tool func(server, name string) *extract.Tool
	// Lessons keeps what read-backs show. If it is nil, they last as long as the engine.
	Lessons *lesson.Store
}

// Engine is safe for concurrent use, and keeps none of the bytes that it is given.
type Engine struct {
	opts    Options
	memory  *memory.Memory
	ledger  *readback.Ledger
	watch   watch
	folders atomic.Pointer[map[string][]string] // replaced whole
	setting sync.Mutex                          // held while it is

	holds   *recent // calls that would now go through
	notes   *recent // seams that the agent has been told of
	settled *recent // doubts that it overruled, and was right to
	taken   *recent // breaches of a schema that its server has taken
	asked   *recent // questions that have been put to the user
	streak  atomic.Pointer[streak]
}

// New returns an engine that has seen nothing.
func New(opts Options) *Engine {
	now := opts.World.Now
	if opts.Lessons == nil {
		opts.Lessons = new(lesson.Store)
	}
	e := &Engine{
		opts: opts, memory: memory.New(now), ledger: readback.New(opts.Lessons, now),
		holds: newRecent(holdLifetime, now), notes: newRecent(noteLifetime, now), settled: newRecent(forever, now),
		taken: newRecent(forever, now), asked: newRecent(forever, now),
	}
	e.folders.Store(&map[string][]string{})
	return e
}

// SetFolders gives the paths that may be the local folders in which a server works. Its relative
// paths start at the first that is one. The disk is not looked at until a call needs that.
func (e *Engine) SetFolders(server string, paths []string) {
	e.setting.Lock()
	defer e.setting.Unlock()
	next := maps.Clone(*e.folders.Load())
	next[server] = slices.Clone(paths)
	e.folders.Store(&next)
}

// Call is a call to a server's tool.
type Call struct {
	Server, Tool string
	Arguments    []byte // a JSON object, or a JSON string that holds one
}

// Record remembers a CallToolResult, with the arguments as the server got them.
func (e *Engine) Record(call Call, result []byte) {
	e.endStreak(result)
	if tool := e.opts.Tool(call.Server, call.Tool); tool != nil {
		e.memory.Add(tool, call.Arguments, result)
	}
}

// ErrNotAtOnce is Glance's error for a call that needs the disk, or is large.
var ErrNotAtOnce = errors.New("the call cannot be judged at once")

// Glance is Judge for a caller that must not wait.
func (e *Engine) Glance(call Call) (gate.Judgement, error) {
	if e.opts.Strict {
		return gate.Judgement{}, ErrNotAtOnce
	}
	s := scratches.Get().(*scratch)
	defer s.release()
	j, err := e.judge(call, s, &s.untouched)
	if s.untouched.asked || errors.Is(err, jsontree.ErrTooLarge) {
		return gate.Judgement{}, ErrNotAtOnce
	}
	return j, err
}

// Judge returns the verdict on a call, or an error once the deadline has passed. It changes
// nothing that a later verdict depends on, and holds no lock while it waits.
func (e *Engine) Judge(ctx context.Context, call Call) (gate.Judgement, error) {
	j, err := e.Glance(call)
	if !errors.Is(err, ErrNotAtOnce) {
		return j, err
	}
	return e.judgeOn(ctx, call, check.Occasion{Thorough: e.opts.Strict})
}

// Predict is Judge for a call that is only asked about. It holds the call to the whole of its schema.
func (e *Engine) Predict(ctx context.Context, call Call) (gate.Judgement, error) {
	return e.judgeOn(ctx, call, check.Occasion{Thorough: true})
}

func (e *Engine) judgeOn(ctx context.Context, call Call, occasion check.Occasion) (gate.Judgement, error) {
	call.Arguments = slices.Clone(call.Arguments) // the judging may outlive this call
	j, err := e.watch.run(ctx, e.opts.World.Disk, func(disk world.Disk) (gate.Judgement, error) {
		return e.judge(call, &scratch{tree: jsontree.Tree{Limit: maxArguments}, occasion: occasion}, disk)
	})
	if errors.Is(err, jsontree.ErrTooLarge) {
		err = fmt.Errorf("the arguments hold more than %d values, which is too many to judge", maxArguments)
	}
	return j, err
}

// scratch is what judging one call needs, kept so that a small one allocates little.
type scratch struct {
	tree      jsontree.Tree
	pass      check.Pass
	untouched noDisk
	occasion  check.Occasion
}

var scratches = sync.Pool{New: func() any { return &scratch{tree: jsontree.Tree{Limit: maxGlance}} }}

func (s *scratch) release() {
	s.tree.Reset()
	s.pass, s.untouched = check.Pass{}, noDisk{}
	scratches.Put(s)
}

func (e *Engine) judge(call Call, s *scratch, disk world.Disk) (j gate.Judgement, err error) {
	tool := e.opts.Tool(call.Server, call.Tool)
	if tool == nil {
		return j, fmt.Errorf("%s has no tool %q", call.Server, call.Tool)
	}
	arguments := call.Arguments
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = []byte("{}")
	}
	w := e.opts.World
	w.Disk = disk
	// What is inside a value that becomes an array or an object can only be judged once it is one.
	for range maxUnwrap + 1 {
		s.tree.Reset()
		root, err := parse(&s.tree, arguments)
		if err != nil {
			return gate.Judgement{}, err
		}
		s.pass = check.Pass{Tool: tool, Root: root, Memory: e.memory, World: w, Scene: (*scene)(e), Occasion: s.occasion}
		proposals := s.pass.Run()
		reshaping := slices.DeleteFunc(slices.Clone(proposals), func(pr *check.Proposal) bool { return !reshapes(pr) })
		first := e.opts.Gate.Judge(root, reshaping)
		if first.Arguments == nil {
			return e.unsettled(call, gate.Then(j, e.opts.Gate.Judge(root, proposals))), nil
		}
		j, arguments = gate.Then(j, first), first.Arguments
	}
	return j, nil
}

func parse(tree *jsontree.Tree, arguments []byte) (jsontree.Node, error) {
	root, err := tree.Parse(arguments)
	switch {
	case err != nil:
		return root, fmt.Errorf("the arguments are not JSON: %w", err)
	case root.Kind() != jsontree.Object && check.QuotedObject(root) == "":
		return root, errors.New("the arguments are not a JSON object")
	}
	return root, nil
}

// reshapes reports whether a fix gives a value another key, turns it into a list or an object, or takes it out of one.
func reshapes(pr *check.Proposal) bool {
	if pr.Rename != "" {
		return true
	}
	return pr.Dimension == pack.ValueTypes && pr.Fix != "" && (pr.Node.Kind() == jsontree.Array || jsontree.KindOf(pr.Fix) >= jsontree.Array)
}

// scene is the engine as the checks see it.
type scene Engine

func (s *scene) Folders() map[string][]string { return *s.folders.Load() }

// Current keeps the reading of a tool whose server has gone.
func (s *scene) Current(t *extract.Tool) *extract.Tool {
	if now := s.opts.Tool(t.Server.Name, t.Name); now != nil {
		return now
	}
	return t
}
