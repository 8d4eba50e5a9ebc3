package signin

import (
	"context"
	"errors"
	"time"
)

// ErrNeeded is what every Refusal wraps.
var ErrNeeded = errors.New("the server demands authorization")

// Refusal is the error of a request that needs a sign-in, or a wider one.
type Refusal struct {
	Challenge
	Advice  string // what the user should do
	Account *Account
	Since   time.Time // of the token that was refused
}

func (r *Refusal) Error() string { return ErrNeeded.Error() + ": " + r.Advice }
func (r *Refusal) Unwrap() error { return ErrNeeded }

// Answered reports whether the user has signed in since the refusal.
func (r *Refusal) Answered() bool {
	now := r.Account.Since()
	return !now.IsZero() && !now.Equal(r.Since)
}

// Await waits until the refusal is answered or ctx is done, and reports whether it is answered.
func (r *Refusal) Await(ctx context.Context) bool {
	const pace = 500 * time.Millisecond
	for !r.Answered() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pace):
		}
	}
	return true
}
