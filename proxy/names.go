package proxy

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/parse/wildcard"
)

const separator = "__"

// ToolName returns the name under which a server's tool is listed, unless another tool has a
// better claim to it. It holds only letters, digits, _ and -, and at most 50 of them.
func ToolName(server, tool string) string {
	if name := legal(server) + separator + legal(tool); len(name) <= maxName {
		return name
	}
	return hashedName(server, tool)
}

// hashedName cuts the server's name before the tool's, which says more, and ends in a digest of both.
func hashedName(server, tool string) string {
	const leastOfServer = 12
	digest := fmt.Sprintf("_%.4x", sha256.Sum256([]byte(server+"\x00"+tool)))
	server, tool = legal(server), legal(tool)
	room := maxName - len(separator) - len(digest)
	server = server[:min(len(server), max(leastOfServer, room-len(tool)))]
	return server + separator + tool[:min(len(tool), room-len(server))] + digest
}

func legal(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// expose returns the exposed name of each of a backend's tools or prompts. A name depends only on
// the configuration and on this list, so it is the same whichever backend starts first.
func (b *backend) expose(names []string) []string {
	spellings := map[string]int{}
	for _, name := range names {
		spellings[legal(name)]++
	}
	exposed := make([]string, len(names))
	for i, name := range names {
		exposed[i] = ToolName(b.Name, name)
		if name != legal(name) && spellings[legal(name)] > 1 || b.relay.namedIn(b.prefix+legal(name)) != b {
			exposed[i] = hashedName(b.Name, name)
		}
	}
	return exposed
}

// namedIn returns the backend whose prefix an exposed name has, or nil. The longest prefix wins:
// a__b__c is the tool c of the server a__b, if there is one.
func (r *relay) namedIn(name string) (owner *backend) {
	for _, b := range r.backends() {
		if strings.HasPrefix(name, b.prefix) && (owner == nil || len(b.prefix) > len(owner.prefix)) {
			owner = b
		}
	}
	return owner
}

// admits reports whether Include and Exclude let a tool through.
func (s Server) admits(tool string) bool {
	listed := func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard.Match(pattern, tool) })
	}
	return (len(s.Include) == 0 || listed(s.Include)) && !listed(s.Exclude)
}
