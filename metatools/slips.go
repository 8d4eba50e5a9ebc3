package metatools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/judge/engine"
	"bulla/internal/judge/gate"
	"bulla/internal/parse/jsontree"
	"bulla/internal/telemetry"
	"bulla/proxy"
	"bulla/session"
)

// reviewFailure retries a call that one mend will put right, or adds to its error what that lacks.
func (p *Policy) reviewFailure(call proxy.Call, outcome proxy.Outcome) proxy.Review {
	receipt, _ := outcome.Memo.(*engine.Receipt)
	failure := engine.Failure{Text: errorText(outcome), Lost: outcome.Lost, Remote: p.backends.isRemote(call.Server)}
	r := p.engine.Failed(context.Background(), asSent(call), receipt, failure)
	if r.Action == "" {
		return proxy.Review{}
	}
	action := telemetry.Action(r.Action)
	p.verdicts.add(call.Server, call.Tool, r.Judgement, action)
	p.opts.Telemetry.Reviewed(call, r.Judgement, action)
	review := proxy.Review{Note: noteSaying(failureMessage(r), r.Verdict, action, slices.Concat(r.Findings, r.Earlier))}
	if r.Action == engine.Retried {
		review.Retry, review.Memo = r.Arguments, r.Receipt
	}
	return review
}

func failureMessage(r engine.Review) string {
	var said []string
	switch {
	case r.Action == engine.Retried:
		said = append(said, "The server rejected this call, so bulla corrected it and sent it once more. This is the answer to the corrected call.")
	case r.Repeats > 0:
		said = append(said, fmt.Sprintf("bulla: this very call has now failed %d times in a row. Change it, or try something else.", r.Repeats))
	case gate.Has(r.Findings, session.Mismatch):
		said = append(said, "bulla has not sent this call again, but these changes may answer its error.")
	default:
		said = append(said, "bulla found what may be the cause of this error.")
	}
	if gate.Has(r.Earlier, session.Mismatch) {
		said = append(said, changedToo)
	}
	return strings.Join(said, " ")
}

const changedToo = "bulla had also changed arguments of this call before forwarding it."

// errorText returns all that an error says: its message and its data, or the content of its result.
func errorText(outcome proxy.Outcome) string {
	answer := outcome.Error
	if answer == nil {
		answer = outcome.Result
	}
	root, err := new(jsontree.Tree).Parse(answer)
	if err != nil {
		return ""
	}
	if root.Scalar() {
		return root.Text()
	}
	texts := []string{root.String("message")}
	if code := root.String("code"); code != "" {
		texts = append(texts, "status code "+code)
	}
	for block := range root.Get("content").Children() {
		texts = append(texts, block.String("text"))
	}
	if more := cmp.Or(root.Get("data"), root.Get("structuredContent")); more.Valid() {
		texts = append(texts, more.Text())
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

func (b *backends) isRemote(server string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	known := b.byName[server]
	return known != nil && known.Server.URL != ""
}

// reviewUnread tells of the keys that a server may have ignored in a call that worked.
func (p *Policy) reviewUnread(call proxy.Call, outcome proxy.Outcome) proxy.Review {
	receipt, _ := outcome.Memo.(*engine.Receipt)
	unread, earlier := p.engine.Unread(asJudged(call), receipt, outcome.Result)
	if unread == nil {
		return proxy.Review{}
	}
	message, action := "bulla: this tool does not declare every key in this call, so the server may have ignored some. Check that it did what you meant.", telemetry.Noted
	if gate.Has(earlier, session.Mismatch) {
		message, action = message+" "+changedToo, telemetry.Mended
	}
	return proxy.Review{Note: noteSaying(message, "", action, slices.Concat(unread, earlier))}
}
