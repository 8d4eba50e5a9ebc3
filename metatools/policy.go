// Package metatools is bulla's policy for the proxy: it judges every call, forwards, mends or
// holds it as the mode says, and answers the five bulla__ tools.
package metatools

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/rs/zerolog"

	"bulla/internal/judge/engine"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/gate"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/world"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/prompts"
	"bulla/proxy"
	"bulla/session"
)

// Options configures a Policy.
type Options struct {
	Servers []proxy.Server
	// Pack is called once, when it is first needed, so it may still be loading while the servers start.
	Pack  func() *manifests.Pack
	Rules []manifests.Rule // they must have passed Pack.Check
	Mode  Mode
	// Strict holds a wrong call however often it is sent, and holds calls that are only in doubt.
	// It has no effect in Observe.
	Strict bool
	// MendProbable has Auto also mend a value that is only probably wrong, for scripts that have no model to ask.
	MendProbable bool
	Log          zerolog.Logger // the zero value is silent
	Telemetry    *telemetry.Log // may be nil
	// Unmatched, if set, gets the index of each rule that matches no field, once every server has
	// listed its tools or failed.
	Unmatched func(rule int)
	// NoMetaTools hides the five bulla__ tools. Calls are judged as ever.
	NoMetaTools bool
	// Refresh, if set, is called before each call is judged or answered. It may call Reconfigure.
	Refresh func()
	// Lessons, if set, is the path of the file in which what read-backs show is kept, and shared with
	// other processes. Without it, that lasts as long as the Policy.
	Lessons string
	// Ask, if set, has the user asked about undisclosed seams. It has no effect in Observe.
	Ask *Ask
	// World, if set, stands in for this machine's clock, disk, home and working folder.
	World *world.World
}

// Policy implements proxy.Hooks. None of its methods panics.
type Policy struct {
	opts        Options
	vocabulary  vocabulary
	composition *session.Composition
	engine      *engine.Engine
	backends    backends
	verdicts    verdicts
}

var _ proxy.Hooks = (*Policy)(nil)

// New returns a policy for servers that are about to start.
func New(opts Options) *Policy {
	if opts.World == nil {
		opts.World = new(world.Real())
	}
	p := &Policy{
		opts:        opts,
		vocabulary:  vocabulary{pack: sync.OnceValue(opts.Pack), rules: opts.Rules},
		composition: session.NewComposition(),
		backends:    backends{byName: starting(opts.Servers)},
	}
	p.engine = engine.New(engine.Options{
		World: *opts.World, Gate: gate.Gate{MendProbable: opts.MendProbable && opts.Mode == Auto}, Mode: opts.Mode.ofEngine(), Strict: opts.Strict,
		Tool:    func(server, name string) *extract.Tool { return p.composition.Manifest(server).Tool(name).Reader() },
		Lessons: lesson.Open(opts.Lessons, func(err error) { opts.Log.Warn().Msg(err.Error()) }),
	})
	return p
}

// Local returns the meta-tools, the instructions and the prompt.
func (p *Policy) Local() proxy.Local {
	local := proxy.Local{
		Instructions:      prompts.Instructions(),
		Tools:             definitions(),
		Prompt:            "bulla__hidden_conventions",
		PromptDescription: "Lays out the running servers and their fields, and asks for the hidden conventions between them.",
	}
	if p.opts.NoMetaTools {
		local.Instructions, local.Tools = prompts.InstructionsWithoutTools(), nil
	}
	return local
}

// PromptText lays out the composition as it is now.
func (p *Policy) PromptText() string {
	defer p.survive("writing the prompt", nil)
	return prompts.Composition(p.composition.Manifests())
}

var errPanic = errors.New("a fault in bulla, which its log describes")

// survive is deferred, so that a fault in the checks cannot take the client's tools down with it.
// It logs a panic, and sets *err if err is not nil.
func (p *Policy) survive(doing string, err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	p.opts.Log.Error().Str("panic", fmt.Sprint(cause)).Bytes("stack", debug.Stack()).Msg("a fault while " + doing)
	if err != nil {
		*err = errPanic
	}
}
