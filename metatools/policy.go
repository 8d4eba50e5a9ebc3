// Package metatools is bulla's policy for the proxy: it judges every call, forwards, mends or
// holds it as the mode says, and answers the five bulla__ tools.
package metatools

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/rs/zerolog"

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
	Strict    bool
	Log       zerolog.Logger // the zero value is silent
	Telemetry *telemetry.Log // may be nil
	// Unmatched, if set, gets the index of each rule that matches no field, once every server has
	// listed its tools or failed.
	Unmatched func(rule int)
	// NoMetaTools hides the five bulla__ tools. Calls are judged as ever.
	NoMetaTools bool
	// World, if set, stands in for this machine's clock, disk, home and working folder.
	World *world.World
}

// Policy implements proxy.Hooks. None of its methods panics.
type Policy struct {
	opts     Options
	session  func() *session.LiveSession
	backends backends
	holds    recent // calls that would now go through
	notes    recent // seams that the agent has been told of
	verdicts verdicts
}

var _ proxy.Hooks = (*Policy)(nil)

// New returns a policy for servers that are about to start.
func New(opts Options) *Policy {
	if opts.World == nil {
		opts.World = new(world.Real())
	}
	return &Policy{
		opts:     opts,
		session:  sync.OnceValue(func() *session.LiveSession { return session.NewIn(opts.Pack(), opts.Rules, *opts.World) }),
		backends: backends{byName: starting(opts.Servers)},
		holds:    newRecent(holdLifetime),
		notes:    newRecent(noteLifetime),
	}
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
	return prompts.Composition(p.session().Manifests())
}

// BeforeCall judges a call, and decides what becomes of it.
func (p *Policy) BeforeCall(call proxy.Call) proxy.Decision {
	decision, err := p.check(call)
	if err == nil {
		return decision
	}
	p.opts.Log.Warn().Str("server", call.Server).Str("tool", call.Tool).Err(err).Msg("a call could not be checked")
	var action telemetry.Action
	switch {
	case p.opts.Mode == Observe:
		decision, action = proxy.Decision{}, telemetry.Forwarded
	case p.opts.Strict:
		decision, action = proxy.Decision{Result: uncheckedResult(err)}, telemetry.Held
	default:
		decision, action = proxy.Decision{Note: uncheckedNote(err)}, telemetry.Noted
	}
	p.verdicts.keep(verdict{Server: call.Server, Tool: call.Tool, Action: action, Unchecked: sentence(err.Error())})
	p.opts.Telemetry.Call(call, session.Judgement{}, action)
	return decision
}

func (p *Policy) check(call proxy.Call) (decision proxy.Decision, err error) {
	defer p.survive("judging a call", &err)
	j, err := p.session().Judge(call.Server, call.Tool, call.Arguments)
	if err != nil {
		return decision, err
	}
	action := telemetry.Forwarded
	if j.Verdict != session.Safe && p.opts.Mode != Observe {
		decision, action = p.decide(call, j)
	}
	p.remember(call, j, action)
	return decision, nil
}

// remember keeps a verdict for bulla__why, and logs it.
func (p *Policy) remember(call proxy.Call, j session.Judgement, action telemetry.Action) {
	p.verdicts.add(call.Server, call.Tool, j, action)
	p.opts.Telemetry.Call(call, j, action)
}

// decide acts on a call that is not safe.
func (p *Policy) decide(call proxy.Call, j session.Judgement) (proxy.Decision, telemetry.Action) {
	hold := has(j.Findings, session.Unfixable) ||
		has(j.Findings, session.Mismatch) && p.opts.Mode == Advise ||
		has(j.Findings, session.Undisclosed) && p.opts.Strict
	if !p.opts.Strict {
		key := callKey(call)
		if p.holds.has(key) {
			return proxy.Decision{}, telemetry.Resent
		}
		if hold {
			p.holds.add(key)
		}
	}
	if hold {
		return proxy.Decision{Result: heldResult(j, p.opts.Strict)}, telemetry.Held
	}

	news, seams := p.untold(call, j.Findings)
	if len(news) == 0 {
		return proxy.Decision{}, telemetry.Forwarded
	}
	action := telemetry.Noted
	if j.Arguments != nil {
		action = telemetry.Mended
	}
	return proxy.Decision{Arguments: j.Arguments, Note: newNote(j.Verdict, action, news), Memo: seams}, action
}

// untold returns the findings to disclose: every conversion, then each undisclosed seam that the
// agent has not been told of lately. Those seams count as told from now on.
func (p *Policy) untold(call proxy.Call, findings []session.Finding) (news []session.Finding, seams []key) {
	for _, f := range gravestFirst(findings) {
		if f.Kind == session.Undisclosed {
			seam := seamKey(call, f)
			if !p.notes.add(seam) {
				continue
			}
			seams = append(seams, seam)
		}
		news = append(news, f)
	}
	return news, seams
}

// AfterCall remembers the values in a result.
func (p *Policy) AfterCall(call proxy.Call, outcome proxy.Outcome) {
	defer p.survive("reading a result", nil)
	p.opts.Telemetry.Ended(call, outcome)
	switch {
	case outcome.Result != nil:
		p.session().Record(call.Server, call.Tool, call.Arguments, outcome.Result)
	case outcome.Error == nil:
		// The call was cancelled, so its note was never read.
		seams, _ := outcome.Memo.([]key)
		for _, seam := range seams {
			p.notes.remove(seam)
		}
	}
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
