package metatools

import (
	"bytes"
	"context"
	"errors"

	"bulla/internal/judge/engine"
	"bulla/internal/telemetry"
	"bulla/proxy"
	"bulla/session"
)

func asJudged(call proxy.Call) engine.Call {
	return engine.Call{Server: call.Server, Tool: call.Tool, Arguments: call.Arguments}
}

// asSent is asJudged with arguments that came as a JSON string still in one.
func asSent(call proxy.Call) engine.Call {
	if call.Quoted {
		call.Arguments = encode(string(call.Arguments))
	}
	return asJudged(call)
}

// BeforeCall judges a call, and decides what becomes of it. If that needs the disk or much time,
// the decision comes Later.
func (p *Policy) BeforeCall(call proxy.Call) proxy.Decision {
	j, err := p.glance(call)
	if errors.Is(err, engine.ErrNotAtOnce) {
		return p.later(call)
	}
	return p.askOrDecide(call, j, err)
}

func (p *Policy) glance(call proxy.Call) (j session.Judgement, err error) {
	defer p.survive("judging a call", &err)
	p.refresh()
	return p.engine.Glance(asSent(call))
}

func (p *Policy) later(call proxy.Call) proxy.Decision {
	call.Arguments = bytes.Clone(call.Arguments)
	return proxy.Decision{Later: func(ctx context.Context, _ proxy.User) proxy.Decision {
		j, err := p.judge(ctx, call)
		return p.askOrDecide(call, j, err)
	}}
}

func (p *Policy) judge(ctx context.Context, call proxy.Call) (j session.Judgement, err error) {
	defer p.survive("judging a call", &err)
	return p.engine.Judge(ctx, asSent(call))
}

// decide puts the engine's decision in the proxy's terms.
func (p *Policy) decide(call proxy.Call, j session.Judgement, err error) (decision proxy.Decision) {
	defer p.survive("deciding on a call", nil)
	if err != nil {
		return p.unchecked(call, err)
	}
	d := p.engine.Decide(asSent(call), j)
	action := telemetry.Action(d.Action)
	p.remember(call, j, action)
	switch d.Action {
	case engine.Held:
		return proxy.Decision{Result: p.heldResult(j)}
	case engine.Mended, engine.Noted:
		decision = proxy.Decision{Arguments: j.Arguments, Note: newNote(j.Verdict, action, d.Told)}
	}
	if d.Receipt != nil {
		decision.Memo, decision.Review = d.Receipt, d.Receipt.Awaits()
	}
	decision.Review = decision.Review || p.engine.Awaits(asJudged(call))
	return decision
}

// unchecked decides on a call that could not be judged.
func (p *Policy) unchecked(call proxy.Call, err error) proxy.Decision {
	p.opts.Log.Warn().Str("server", call.Server).Str("tool", call.Tool).Err(err).Msg("a call could not be checked")
	decision, action := proxy.Decision{Note: uncheckedNote(err)}, telemetry.Noted
	switch {
	case p.opts.Mode == Observe:
		decision, action = proxy.Decision{}, telemetry.Forwarded
	case p.opts.Strict:
		decision, action = proxy.Decision{Result: uncheckedResult(err)}, telemetry.Held
	}
	p.verdicts.keep(verdict{Server: call.Server, Tool: call.Tool, Action: action, Unchecked: sentence(err.Error())})
	p.opts.Telemetry.Call(call, session.Judgement{}, action)
	return decision
}

// remember keeps a verdict for bulla__why, and logs it.
func (p *Policy) remember(call proxy.Call, j session.Judgement, action telemetry.Action) {
	p.verdicts.add(call.Server, call.Tool, j, action)
	p.opts.Telemetry.Call(call, j, action)
}

var endings = map[telemetry.Answer]engine.Ending{telemetry.Worked: engine.Worked, telemetry.Failed: engine.Failed, telemetry.Unanswered: engine.Cancelled}

// AfterCall remembers the values in a result.
func (p *Policy) AfterCall(call proxy.Call, outcome proxy.Outcome) {
	defer p.survive("reading a result", nil)
	p.opts.Telemetry.Ended(call, outcome)
	if outcome.Result != nil {
		p.engine.Record(asJudged(call), outcome.Result)
	}
	if receipt, ok := outcome.Memo.(*engine.Receipt); ok {
		p.engine.Ended(receipt, endings[telemetry.AnswerOf(outcome)])
	}
}
