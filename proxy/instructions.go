package proxy

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/output/terminal"
	"bulla/proxy/internal/wire"
)

// instructions returns the proxy's own, the names of the backends that have failed, and then each
// backend's own. The room is shared evenly, and what a short text leaves goes to the longer ones.
// The caller holds mu.
func (r *relay) instructions() string {
	const least = 60 // A shorter share would say nothing.
	var texts []string
	var sizes []int
	for _, b := range r.backends() {
		if text := b.instructions(); text != "" {
			texts = append(texts, "\n\n## "+legal(b.Name)+" (tools named "+b.prefix+"*)\n"+text)
			sizes = append(sizes, len(texts[len(texts)-1]))
		}
	}
	all := terminal.Clip(r.local.Instructions+r.failures(true), maxInstructions)
	room, share := maxInstructions-len(all), maxInstructions
	slices.Sort(sizes)
	for i, size := range sizes {
		if even := room / (len(sizes) - i); size > even {
			share = max(even, least)
			break
		}
		room -= size
	}
	for _, text := range texts {
		if text = terminal.Clip(text, share); len(all)+len(text) <= maxInstructions {
			all += text
		}
	}
	return strings.TrimLeft(all, "\n")
}

// lastGreeting returns the backend's latest greeting, from this run or else the last, or nil.
// The caller holds mu.
func (b *backend) lastGreeting() *greeting { return cmp.Or(b.greeting, b.recalled) }

// instructions returns the backend's own. The caller holds mu.
func (b *backend) instructions() string {
	if g := b.lastGreeting(); g != nil {
		return g.instructions
	}
	return ""
}

// The protocol has no way to send instructions after the handshake. What comes up later follows the
// description of a tool.

// lateInstructions returns the backend's instructions under a heading, if the client's handshake
// was answered without them. The caller holds mu.
func (b *backend) lateInstructions() string {
	if text := b.instructions(); b.relay.client.instructed && text != "" && text != b.instructed {
		return "\n\nInstructions for all tools named " + b.prefix + "*:\n" + text
	}
	return ""
}

// failures returns a paragraph that names the backends which have failed, or "" if there are none.
// With all false it leaves out those that the client's handshake named. The caller holds mu.
func (r *relay) failures(all bool) string {
	const longestCause, longest = 250, 800 // A cause may end in the command that mends it.
	var causes []string
	for _, b := range r.backends() {
		if b.state == Failed && (all || !b.reported) {
			causes = append(causes, legal(b.Name)+" ("+terminal.Clip(terminal.Line(b.err.Error()), longestCause)+")")
		}
	}
	if causes == nil {
		return ""
	}
	return terminal.Clip("\n\nThese servers failed to start, and have no tools until they do: "+strings.Join(causes, ", ")+".", longest)
}

// withPostscript adds to a tool's description, within what clients read of one.
func withPostscript(definition wire.Object, text string) wire.Object {
	const least = 300 // to show, even after a description that fills the room
	if text == "" {
		return definition
	}
	description := wire.Text(definition.Get("description"))
	return definition.WithText("description", strings.TrimLeft(description+terminal.Clip(text, max(maxInstructions-len(description), least)), "\n"))
}
