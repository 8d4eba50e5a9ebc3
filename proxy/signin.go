package proxy

import (
	"context"
	"errors"
	"time"

	"bulla/internal/signin"
)

// rest waits before a backend is started again, and reports whether it should be. One that needs
// a sign-in is started when the user has signed in, and otherwise seldom.
func (b *backend) rest(failure error, delay time.Duration) bool {
	refusal, ok := errors.AsType[*signin.Refusal](failure)
	if !ok {
		return sleep(b.ctx, delay)
	}
	ctx, cancel := context.WithTimeout(b.ctx, b.relay.timing.patience)
	defer cancel()
	refusal.Await(ctx)
	return b.ctx.Err() == nil
}

// noticeSignIns has requests wait for each backend that its user has just signed in to. Its
// supervisor is about to notice that too.
func (r *relay) noticeSignIns() {
	for _, b := range r.backends() {
		r.mu.Lock()
		failure := b.err
		r.mu.Unlock()
		if failure == nil {
			continue
		}
		if refusal, ok := errors.AsType[*signin.Refusal](failure); ok && refusal.Answered() {
			r.update(func() {
				if b.err == failure {
					b.due = time.Now().Add(r.timing.startup)
				}
			})
		}
	}
}
