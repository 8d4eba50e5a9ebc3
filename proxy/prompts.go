package proxy

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/form"
	"bulla/proxy/internal/wire"
)

// promptRoute leads from an exposed name to a prompt.
type promptRoute struct {
	backend *backend
	name    string // as its server spells it
}

func (r *relay) listPrompts(ctx context.Context, q *request) (result, failure []byte) {
	if failure := r.beginList(ctx, q, "prompts"); failure != nil {
		return nil, failure
	}
	return page("prompts", r.readPrompts(ctx)), nil
}

// readPrompts returns every prompt, named as tools are, and learns the routes to them.
func (r *relay) readPrompts(ctx context.Context) (merged [][]byte) {
	routes := map[string]promptRoute{}
	links := r.links("prompts")
	lists := r.collect(ctx, links, "prompts/list", "prompts")
	for i, l := range links {
		var names []string
		for _, entry := range lists[i] {
			names = append(names, wire.Text(wire.Get(entry, "name")))
		}
		for j, exposed := range l.backend.expose(names) {
			if _, seen := routes[exposed]; !seen && names[j] != "" {
				routes[exposed] = promptRoute{l.backend, names[j]}
				merged = append(merged, wire.ParseObject(form.Prompt(lists[i][j])).WithText("name", exposed).JSON())
			}
		}
	}
	r.update(func() { r.prompts = routes })
	if r.local.Prompt != "" {
		merged = append(merged, wire.Object{}.WithText("name", r.local.Prompt).WithText("description", r.local.PromptDescription).JSON())
	}
	return merged
}

// findPrompt returns the link to a backend's prompt, and its name there.
func (r *relay) findPrompt(ctx context.Context, exposed string) (l *link, name string, failure []byte) {
	lookUp := func() promptRoute {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.prompts[exposed]
	}
	to := lookUp()
	r.settle(ctx, func() bool { return to.backend != nil && to.backend.serving() != nil })
	if to.backend == nil {
		r.readPrompts(ctx)
		to = lookUp()
	}
	if to.backend == nil { // It may be given by its long name, or be one that its server does not list.
		b := r.namedIn(exposed)
		if b == nil {
			return nil, "", wire.Failure(mcp.INVALID_PARAMS, "Unknown prompt: %.200s", exposed)
		}
		to = promptRoute{b, exposed[len(b.prefix):]}
	}
	l, failure = to.backend.await(ctx)
	return l, to.name, failure
}

func (r *relay) isLocalPrompt(name string) bool { return name != "" && name == r.local.Prompt }

func (r *relay) getPrompt(ctx context.Context, q *request) (result, failure []byte) {
	exposed := wire.Text(q.params.Get("name"))
	if r.isLocalPrompt(exposed) {
		r.settle(ctx, nil)
		message := wire.Object{}.WithText("role", "user").With("content", textContent(r.Hooks.PromptText()))
		return wire.Object{}.WithText("description", r.local.PromptDescription).With("messages", wire.Array(message.JSON())).JSON(), nil
	}
	l, name, failure := r.findPrompt(ctx, exposed)
	if failure == nil {
		l.newCall(q.params.WithText("name", name)).forward(q, nil)
	}
	return nil, failure
}

// complete serves completion/complete, for a prompt or a resource template.
func (r *relay) complete(ctx context.Context, q *request) (result, failure []byte) {
	nothing := []byte(`{"completion":{"values":[]}}`)
	ref := wire.ParseObject(q.params.Get("ref"))
	var l *link
	var key, name string
	switch wire.Text(ref.Get("type")) {
	case "ref/prompt":
		if key = "name"; r.isLocalPrompt(wire.Text(ref.Get(key))) {
			return nothing, nil
		}
		l, name, failure = r.findPrompt(ctx, wire.Text(ref.Get(key)))
	case "ref/resource":
		key = "uri"
		l, name, failure = r.locate(ctx, wire.Text(ref.Get(key)))
	default:
		failure = wire.Failure(mcp.INVALID_PARAMS, "ref must be a ref/prompt or a ref/resource")
	}
	if failure != nil {
		return nil, failure
	}
	// The first revision had completion without a capability for it.
	if g := l.greeting(); !g.offers("completions") && g.protocol != mcp.ProtocolVersion20241105 {
		return nothing, nil
	}
	l.newCall(q.params.With("ref", ref.WithText(key, name).JSON())).forward(q, nil)
	return nil, nil
}
