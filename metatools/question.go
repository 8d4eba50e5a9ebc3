package metatools

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"bulla/internal/judge/question"
	"bulla/manifests"
	"bulla/proxy"
	"bulla/session"
)

// DefaultAskTimeout is within the minute after which clients commonly give up on a call.
const DefaultAskTimeout = 45 * time.Second

// Ask has a policy ask the user about an undisclosed seam, where the client can do that.
type Ask struct {
	// Timeout is how long one call waits for its answers. Zero means DefaultAskTimeout.
	Timeout time.Duration
	// Keep, if set, saves the rule that an answer makes. The policy goes by it even if that fails.
	Keep func(manifests.Rule) error
}

func (p *Policy) question(call proxy.Call, j session.Judgement) (q question.Question, ok bool) {
	if p.opts.Ask == nil || !call.CanAsk {
		return q, false
	}
	defer p.survive("wording a question", nil)
	return p.engine.Question(asJudged(call), j)
}

// askOrDecide is decide, after any questions that the verdict raises. Without an answer, the verdict stands.
func (p *Policy) askOrDecide(call proxy.Call, j session.Judgement, err error) proxy.Decision {
	q, asking := p.question(call, j)
	if !asking {
		return p.decide(call, j, err)
	}
	asked := call
	asked.Arguments = bytes.Clone(call.Arguments)
	return p.ask(asked, j, q)
}

func (p *Policy) ask(call proxy.Call, j session.Judgement, q question.Question) proxy.Decision {
	return proxy.Decision{Later: func(ctx context.Context, user proxy.User) proxy.Decision {
		patient, cancel := context.WithTimeout(ctx, cmp.Or(p.opts.Ask.Timeout, DefaultAskTimeout))
		defer cancel()
		var err error
		for asking := true; asking; q, asking = p.question(call, j) {
			chosen, unanswered := user.Choose(patient, q.Text, q.Choices)
			if unanswered != nil {
				break
			}
			p.adopt(q.Rules[chosen])
			j, err = p.judge(ctx, call)
		}
		return p.decide(call, j, err)
	}}
}

// adopt has the user's answer apply from now on.
func (p *Policy) adopt(answer []manifests.Rule) {
	defer p.survive("keeping an answer", nil)
	for _, rule := range answer {
		if keep := p.opts.Ask.Keep; keep != nil {
			if err := keep(rule); err != nil {
				p.opts.Log.Warn().Err(err).Msg("your answer could not be saved as a rule, so it will be asked for again after a restart")
			}
		}
	}
	p.refresh()
	p.vocabulary.changing.RLock()
	pack, rules := p.vocabulary.pack(), p.vocabulary.rules
	p.vocabulary.changing.RUnlock()
	if missing := slices.DeleteFunc(answer, func(r manifests.Rule) bool { return slices.Contains(rules, r) }); len(missing) > 0 {
		p.Reconfigure(pack, slices.Concat(rules, missing))
	}
}
