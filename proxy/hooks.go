package proxy

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
)

// Hooks lets a policy watch and steer tool calls. Its methods are called concurrently and on the
// relay's own goroutines, so they must be quick. The bytes of a Call, of an Outcome and of
// arguments are valid only until the method returns.
type Hooks interface {
	// Local is called once, before any other method.
	Local() Local
	// BackendChanged is called for each backend as it starts, then on every change to it, in
	// order, and before the client can see that change. The Backend may be kept, but not changed.
	BackendChanged(Backend)
	// RootsListed is called before the client's answer to roots/list reaches the server that asked.
	RootsListed(server string, uris []string)
	// BeforeCall decides on a call, once, however many round trips it takes. It runs after
	// AfterCall has returned for every result that the client could have seen.
	BeforeCall(Call) Decision
	// AfterCall is called once for each forwarded call, after its answer was written to the client.
	AfterCall(Call, Outcome)
	// CallLocal returns the CallToolResult of a local tool. It is ordered as BeforeCall is.
	CallLocal(tool string, arguments jsontext.Value) jsontext.Value
	// PromptText returns the current text of the local prompt.
	PromptText() string
}

// Local is what the proxy serves in its own name.
type Local struct {
	Instructions      string           // the backends' own follow, within 2 KB in all
	Tools             []jsontext.Value // definitions, under their full names
	Prompt            string           // the full name of the local prompt; empty for none
	PromptDescription string
}

// Call is a call to a backend's tool.
type Call struct {
	Server, Tool string
	Arguments    jsontext.Value // always an object, without duplicate keys; in AfterCall, as sent
	// Quoted says that the client sent that object as the text of a JSON string. Unless the Decision
	// gives Arguments, the string is what the backend gets.
	Quoted bool
	CanAsk bool // the client can put a question to its user
}

// Decision is what to do with a call. The zero value forwards it unchanged.
type Decision struct {
	Arguments jsontext.Value // if set, forward these instead
	Result    jsontext.Value // if set, forward nothing and answer with this CallToolResult
	Note      Note           // disclosed in the backend's answer
	Memo      any            // handed back in the Outcome
	Review    bool           // show the answer to the Reviewer, even if it is no failure

	// Later, if set, stands for all the rest: the decision has to wait for something. It is called
	// once, on a goroutine of its own, so no other message waits with it. Its context ends if the
	// call is cancelled or the proxy stops. It must not use the bytes that BeforeCall was given.
	Later func(context.Context, User) Decision
}

// Note is a disclosure. The zero value discloses nothing.
type Note struct {
	Text string         // becomes a further content item, or ends the message of an error
	JSON jsontext.Value // goes under _bulla, if the result has an object as structuredContent
}

// Outcome is how a forwarded call ended. With neither Result nor Error, it was cancelled.
type Outcome struct {
	Result jsontext.Value // the CallToolResult as the backend sent it, without the note
	Error  jsontext.Value // the JSON-RPC error: the backend's, or the proxy's on a crash or timeout
	Memo   any
	Lost   bool // the Error is the proxy's own, so the call may or may not have run
	Note   Note // that is to be disclosed in the answer
}

type noHooks struct{}

func (noHooks) Local() Local                                    { return Local{} }
func (noHooks) BackendChanged(Backend)                          {}
func (noHooks) RootsListed(string, []string)                    {}
func (noHooks) BeforeCall(Call) Decision                        { return Decision{} }
func (noHooks) AfterCall(Call, Outcome)                         {}
func (noHooks) CallLocal(string, jsontext.Value) jsontext.Value { return nil }
func (noHooks) PromptText() string                              { return "" }
