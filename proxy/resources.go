package proxy

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/form"
	"bulla/proxy/internal/wire"
)

// resourceList is one of the two lists that say which resources a backend has.
type resourceList struct{ method, field, key string }

var (
	plainResources    = resourceList{"resources/list", "resources", "uri"}
	resourceTemplates = resourceList{"resources/templates/list", "resourceTemplates", "uriTemplate"}
)

func (r *relay) listResources(ctx context.Context, q *request) (result, failure []byte) {
	if failure := r.beginList(ctx, q, "resources"); failure != nil {
		return nil, failure
	}
	list := plainResources
	if q.method == resourceTemplates.method {
		list = resourceTemplates
	}
	return page(list.field, r.resources(ctx, list, r.links("resources"))), nil
}

// resources returns the merged list of these backends, and learns the owner of each entry.
func (r *relay) resources(ctx context.Context, list resourceList, links []*link) (merged [][]byte) {
	for i, entries := range r.collect(ctx, links, list.method, list.field) {
		b, seen := links[i].backend, map[string]bool{}
		for _, entry := range entries {
			o := wire.ParseObject(entry)
			uri := wire.Text(o.Get(list.key))
			if uri == "" || seen[uri] {
				continue
			}
			if !wire.IsString(o.Get("name")) {
				entry = o.WithText("name", uri).JSON()
			}
			entry = form.Resource(entry)
			if exposed := b.own(uri); exposed != uri {
				entry = wire.ParseObject(entry).WithText(list.key, exposed).JSON()
			}
			seen[uri], merged = true, append(merged, entry)
		}
		b.learn(list, entries)
	}
	return merged
}

// learn keeps what a list says of the URIs that the backend serves. One that could not be read is nil.
func (b *backend) learn(list resourceList, entries [][]byte) {
	const mostSchemes, longestScheme = 100, 100
	var templates []template
	schemes := map[string]bool{}
	for _, entry := range entries {
		uri := wire.Text(wire.Get(entry, list.key))
		if name := scheme(uri); len(schemes) < mostSchemes && len(name) <= longestScheme {
			schemes[strings.Clone(name)] = true
		}
		if list == resourceTemplates {
			templates = append(templates, newTemplate(uri))
		}
	}
	b.relay.mu.Lock()
	defer b.relay.mu.Unlock()
	for name := range schemes {
		if len(b.schemes) < mostSchemes {
			b.schemes[name] = true
		}
	}
	if list == resourceTemplates && entries != nil {
		b.templates = templates
	}
}

// readTemplates learns a backend's templates before any client asks, since a link in another
// backend's result has to be told from them at once.
func (l *link) readTemplates() {
	if len(l.relay.backends()) > 1 && l.greeting().offers("resources") {
		lists := l.relay.collect(l.backend.ctx, []*link{l}, resourceTemplates.method, resourceTemplates.field)
		l.backend.learn(resourceTemplates, lists[0])
	}
}

// survey reads both lists of these backends.
func (r *relay) survey(ctx context.Context, links []*link) {
	var reading sync.WaitGroup
	for _, list := range []resourceList{plainResources, resourceTemplates} {
		reading.Go(func() { r.resources(ctx, list, links) })
	}
	reading.Wait()
	for _, l := range links {
		l.surveyed.Store(ctx.Err() == nil)
	}
}

// locate finds the backend for a URI, and its name there. No other backend is told of it.
func (r *relay) locate(ctx context.Context, exposed string) (l *link, uri string, failure []byte) {
	b, uri := r.unalias(exposed)
	if b == nil {
		b = r.holder(r.listed, uri)
	}
	if b == nil {
		b = r.seekOwner(ctx, uri)
	}
	if b == nil {
		return nil, "", wire.Failure(mcp.RESOURCE_NOT_FOUND,
			"Resource not found: %.500s. No server lists it. To ask one of them, put bulla://SERVER/ before the URI", exposed)
	}
	l, failure = b.await(ctx)
	return l, uri, failure
}

// seekOwner returns the owner of a URI that no backend is known to list, or nil.
func (r *relay) seekOwner(ctx context.Context, uri string) *backend {
	owner := func() *backend {
		if b := r.declarer(uri); b != nil {
			return b
		}
		return r.holder(r.linked, uri)
	}
	likely := owner()
	r.settle(ctx, func() bool { return likely != nil && likely.serving() != nil })
	links := r.links("resources")
	if likely != nil {
		links = slices.DeleteFunc(links, func(l *link) bool { return l.backend == likely || l.surveyed.Load() })
	} else if len(links) == 1 {
		return links[0].backend
	}
	r.survey(ctx, links)
	if b := owner(); b != nil {
		return b
	}
	return r.schemeOwner(uri)
}

func (r *relay) readResource(ctx context.Context, q *request) (result, failure []byte) {
	exposed := wire.Text(q.params.Get("uri"))
	l, uri, failure := r.locate(ctx, exposed)
	if failure != nil {
		return nil, failure
	}
	c := l.newCall(q.params)
	if c.aliased = uri != exposed; c.aliased {
		c.params = q.params.WithText("uri", uri)
	}
	c.forward(q, nil)
	return nil, nil
}
