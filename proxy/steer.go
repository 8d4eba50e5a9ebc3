package proxy

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
)

// Reviewer is an optional interface of Hooks, for a policy that has something to say of an answer.
type Reviewer interface {
	// Review is called before the client sees the answer to a forwarded call, if that answer is a
	// failure (a JSON-RPC error, or a result with isError) or the Decision asked for it. The Call
	// has the arguments as they were sent. It is called again for the answer to a retry, whatever
	// that answer is. AfterCall follows once, for the last answer.
	Review(Call, Outcome) Review
}

// Review is what to do with an answer. The zero value passes it on as the Decision said.
type Review struct {
	// Retry, if set, drops the answer and sends the call again with these arguments. A call is
	// retried at most once, and never after an Outcome that is Lost.
	Retry jsontext.Value
	Note  Note // if set, it replaces the note so far
	Memo  any  // if set, it replaces the memo so far
}

// User is the person at the client.
type User interface {
	// Choose puts a question, and returns the index of the choice that was made. It fails if the
	// user declines, if the client cannot ask, or when ctx ends.
	Choose(ctx context.Context, question string, choices []string) (int, error)
}
