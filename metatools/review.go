package metatools

import (
	"bulla/internal/telemetry"
	"bulla/proxy"
)

var _ proxy.Reviewer = (*Policy)(nil)

// Review sees every failure before the client does, and each success that a decision asked to see.
func (p *Policy) Review(call proxy.Call, outcome proxy.Outcome) (review proxy.Review) {
	defer p.survive("reviewing an answer", nil)
	if telemetry.AnswerOf(outcome) != telemetry.Worked {
		return p.reviewFailure(call, outcome)
	}
	if review = p.reviewUnread(call, outcome); review.Note.Text != "" {
		outcome.Note = review.Note
	}
	review.Note = p.reviewStored(call, outcome)
	return review
}
