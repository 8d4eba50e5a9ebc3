package remote

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/signin"
	"bulla/proxy/internal/wire"
)

// A client that has URL elicitation is asked to open the sign-in page, as if the server had asked.
// Once its user has signed in, the refused request is sent again.

const (
	// invitationPrefix begins the id or requestState of each such question.
	invitationPrefix = "bulla-sign-in-"
	invitationLife   = 5 * time.Minute
)

// invitation is a sign-in that the client has been asked to show.
type invitation struct {
	id      string
	refusal *signin.Refusal
	attempt *signin.Attempt
	cancel  context.CancelCauseFunc
}

// invitations is the part of a Conn that concerns them.
type invitations struct {
	mu      sync.Mutex
	latest  *invitation // all requests share it while it lasts
	replies sync.Map    // by a question's id, the chan that takes the client's result
}

var (
	errDeclined = errors.New("the sign-in was declined")
	errTooLate  = fmt.Errorf("nobody signed in within %v", invitationLife)
)

// mayInvite reports whether the client can be asked to open a page during this request.
func (c *Conn) mayInvite(m *wire.Message) bool {
	c.mu.Lock()
	capabilities := c.capabilities
	c.mu.Unlock()
	if own := wire.Get(m.Body.Get("_meta"), mcp.MetaKeyClientCapabilities); own != nil {
		capabilities = own
	}
	takesInput := m.Method == "tools/call" || m.Method == "prompts/get" || m.Method == "resources/read"
	return takesInput && m.Body.Get("requestState") == nil && wire.IsObject(wire.Get(capabilities, "elicitation", "url"))
}

// invite returns the open invitation, or else a new one.
func (c *Conn) invite(ctx context.Context, refusal *signin.Refusal) (*invitation, error) {
	c.invitations.mu.Lock()
	defer c.invitations.mu.Unlock()
	if i := c.invitations.latest; i != nil && !i.over() {
		return i, nil
	}
	plan, err := c.site.account.Plan(ctx, c.site.account.SettingsFor(c.config.OAuth, c.config.Source), refusal.Challenge)
	if err != nil {
		return nil, err
	}
	life, cancel := context.WithCancelCause(c.ctx)
	attempt, err := plan.Begin(life)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	c.workers.Go(func() {
		defer cancel(nil)
		defer time.AfterFunc(invitationLife, func() { cancel(errTooLate) }).Stop()
		<-attempt.Done()
	})
	c.invitations.latest = &invitation{invitationPrefix + rand.Text(), refusal, attempt, cancel}
	return c.invitations.latest, nil
}

func (i *invitation) over() bool {
	select {
	case <-i.attempt.Done():
		return true
	default:
		return false
	}
}

func (i *invitation) question(server string) wire.Object {
	return wire.Object{}.WithText("mode", "url").WithText("message", "Sign in to "+server+", so that bulla can go on with this request.").
		WithText("url", i.attempt.Page)
}

// conclude takes the client's answer to the question, and waits for the sign-in.
func (i *invitation) conclude(ctx context.Context, answer []byte) error {
	if wire.Text(wire.Get(answer, "action")) != "accept" {
		i.cancel(errDeclined)
	}
	select {
	case <-i.attempt.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	if _, err := i.attempt.Result(); err != nil {
		failed := *i.refusal
		failed.Advice = err.Error() + "; " + failed.Advice
		return &failed
	}
	return nil
}

// askInSession puts the question as a request, as the older era does, and waits for the sign-in.
func (c *Conn) askInSession(ctx context.Context, i *invitation) error {
	id, reply := invitationPrefix+rand.Text(), make(chan []byte, 1)
	quoted := []byte(`"` + id + `"`)
	c.invitations.replies.Store(id, reply)
	defer c.invitations.replies.Delete(id)
	c.emit(wire.Request(quoted, "elicitation/create", i.question(c.config.Name).WithText("elicitationId", id).JSON()).JSON())
	withdraw := func() {
		c.emit(wire.Request(nil, "notifications/cancelled", wire.Object{}.With("requestId", quoted).JSON()).JSON())
	}
	answer := []byte(`{"action":"accept"}`)
	select {
	case answer = <-reply:
	case <-i.attempt.Done():
		withdraw()
	case <-ctx.Done():
		withdraw()
	}
	err := i.conclude(ctx, answer)
	if err == nil {
		c.emit(wire.Request(nil, "notifications/elicitation/complete", wire.Object{}.WithText("elicitationId", id).JSON()).JSON())
	}
	return err
}

// takeReply reports whether m is the client's response to such a request, and if so delivers it.
func (c *Conn) takeReply(m *wire.Message) bool {
	id := wire.Text(m.ID)
	if reply, ok := c.invitations.replies.LoadAndDelete(id); ok {
		reply.(chan []byte) <- m.Result
	}
	return strings.HasPrefix(id, invitationPrefix)
}

// inputRequired puts the question as a result, as the stateless era does.
func (c *Conn) inputRequired(i *invitation) []byte {
	request := wire.Object{}.WithText("method", "elicitation/create").With("params", i.question(c.config.Name).JSON())
	return wire.Object{}.WithText("resultType", "input_required").WithText("requestState", i.id).
		With("inputRequests", wire.Object{}.With("sign-in", request.JSON()).JSON()).JSON()
}

// isRetry reports whether m is a stateless client's retry after inputRequired.
func isRetry(m *wire.Message) bool {
	return strings.HasPrefix(wire.Text(m.Body.Get("requestState")), invitationPrefix)
}

// resume waits for the sign-in that a retry follows, and sends the request as it first was.
func (c *Conn) resume(ctx context.Context, m *wire.Message) (*response, error) {
	c.invitations.mu.Lock()
	i := c.invitations.latest
	c.invitations.mu.Unlock()
	if i != nil && i.id == wire.Text(m.Body.Get("requestState")) {
		if err := i.conclude(ctx, wire.Get(m.Body.Get("inputResponses"), "sign-in")); err != nil {
			return nil, err
		}
	}
	return c.send(withBody(ctx, wire.Request(m.ID, m.Method, m.Body.Without("inputResponses", "requestState").JSON()).JSON()), m)
}

// sendSignedIn is send, with all that can be done about a refusal.
func (c *Conn) sendSignedIn(ctx context.Context, m *wire.Message) (*response, error) {
	if isRetry(m) {
		return c.resume(ctx, m)
	}
	answer, err := c.send(ctx, m)
	refusal, refused := errors.AsType[*signin.Refusal](err)
	if !refused || c.site.ownCredentials || c.opening(m) {
		return answer, err
	}
	_ = c.site.account.Note(refusal.Challenge) // Where that cannot be saved, no sign-in can, and it will say so.
	if !c.mayInvite(m) {
		return nil, refusal
	}
	i, err := c.invite(ctx, refusal)
	if err != nil {
		return nil, refusal // Its command will meet the same error, and show it.
	}
	if _, modern := c.transport(); modern {
		return &response{Result: c.inputRequired(i)}, nil
	}
	if err := c.askInSession(ctx, i); err != nil {
		return nil, err
	}
	return c.send(ctx, m)
}
