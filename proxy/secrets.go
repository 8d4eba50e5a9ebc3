package proxy

import (
	"bulla/internal/secret"
	"bulla/proxy/internal/wire"
)

// masked returns a backend's failure as an error that logs and reports may show.
// That of a remote backend has been masked by its connection.
func (s Server) masked(failure []byte) rpcError {
	if s.URL != "" {
		return failure
	}
	message := secret.ForCommand(s.Args, s.Env).Text(wire.Text(wire.Get(failure, "message")))
	return wire.ParseObject(failure).WithText("message", message).JSON()
}
