package remote

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/signin"
	"bulla/proxy/internal/wire"
)

// describe returns an error's text without credentials, which a server may have echoed.
func (s *site) describe(err error) string {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	switch {
	case errors.Is(err, signin.ErrNeeded), errors.Is(err, signin.ErrRefresh):
		return err.Error() // It is masked, bar its command, which must stay whole.
	case errors.Is(err, transport.ErrLegacySSEServer):
		return "the server refuses both Streamable HTTP and SSE at this url: check the url and the headers"
	case tooLarge(err):
		return fmt.Sprintf("the server sent a message larger than the limit of %d MB", s.limit>>20)
	case errors.Is(err, io.EOF):
		return "the server closed the connection without an answer"
	}
	return fmt.Sprintf("%.500s", strings.TrimRight(s.mask.Text(err.Error()), ": \n"))
}

func tooLarge(err error) bool {
	return errors.Is(err, transport.ErrMessageTooLarge) || errors.Is(err, bufio.ErrTooLong)
}

// maskedFailure returns a server's JSON-RPC error without credentials.
func (s *site) maskedFailure(e *mcp.JSONRPCErrorDetails) []byte {
	failure, _ := json.Marshal(e) // It was JSON a moment ago.
	o := wire.ParseObject(failure).WithText("message", s.mask.Text(e.Message))
	if data := o.Get("data"); data != nil {
		o = o.With("data", s.withoutTokens(data))
	}
	return o.JSON()
}

// maskedResult takes bulla's tokens out of a tool's error. All other results are the server's own affair.
func (s *site) maskedResult(result []byte) []byte {
	if s.mask.HasTokens() && wire.IsTrue(wire.Get(result, "isError")) {
		return s.withoutTokens(result)
	}
	return result
}

func (s *site) withoutTokens(value []byte) []byte {
	if masked := []byte(s.mask.Tokens(string(value))); json.Valid(masked) {
		return masked
	}
	return value // What matched was no text, but a number or JSON's own syntax.
}
