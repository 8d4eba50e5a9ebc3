package proxy

import (
	"slices"
	"strings"

	"bulla/internal/output/terminal"
	"bulla/proxy/internal/wire"
)

// instructions returns the proxy's own and then each backend's. The room is shared evenly, and
// what a short text leaves goes to the longer ones. The caller holds mu.
func (r *relay) instructions() string {
	const least = 60 // A shorter share would say nothing.
	var texts []string
	var sizes []int
	for _, b := range r.backends {
		if b.greeting != nil && b.greeting.instructions != "" {
			texts = append(texts, "\n\n## "+legal(b.Name)+" (tools named "+b.prefix+"*)\n"+b.greeting.instructions)
			sizes = append(sizes, len(texts[len(texts)-1]))
		}
	}
	all := terminal.Clip(r.local.Instructions, maxInstructions)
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

// withInstructions has a tool's description carry its server's instructions, for a client whose
// handshake was answered without them. The protocol has no way to send them later.
func (b *backend) withInstructions(definition []byte) []byte {
	const least = 200 // to show, even after a description that fills the room
	o := wire.ParseObject(definition)
	lead := wire.Text(o.Get("description")) + "\n\nInstructions for all tools named " + b.prefix + "*:\n"
	text := terminal.Clip(b.greeting.instructions, max(maxInstructions-len(lead), least))
	return o.WithText("description", strings.TrimLeft(lead, "\n")+text).JSON()
}
