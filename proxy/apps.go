package proxy

import (
	"slices"

	"bulla/proxy/internal/wire"
)

// With MCP Apps a tool names a view, which is a resource that the client shows. The view knows
// nothing of the proxy, and calls its server's tools by their bare names.

const appsExtension = "io.modelcontextprotocol/ui"

// viewKeys are the places in a tool's _meta that name its view: the extension's own, the one that
// it had at first, and ChatGPT's.
var viewKeys = [][]string{{"ui", "resourceUri"}, {"ui/resourceUri"}, {"openai/outputTemplate"}}

// presentView makes the URI of the tool's view lead back to its backend.
func (b *backend) presentView(t *tool) {
	meta := t.listed.Get("_meta")
	visibility := wire.Get(meta, "ui", "visibility")
	t.forViews = visibility == nil || slices.ContainsFunc(wire.Elements(visibility), func(to []byte) bool { return wire.Text(to) == "app" })
	for _, path := range viewKeys {
		uri := wire.Text(wire.Get(meta, path...))
		if uri == "" {
			continue
		}
		t.hasView = true
		if exposed := b.own(uri); exposed != uri {
			meta = withValueAt(meta, path, wire.Quote(exposed))
			t.listed = t.listed.With("_meta", meta)
		}
	}
}

func withValueAt(object []byte, path []string, value []byte) []byte {
	if len(path) == 0 {
		return value
	}
	o := wire.ParseObject(object)
	return o.With(path[0], withValueAt(o.Get(path[0]), path[1:], value)).JSON()
}

// bareRoute finds the tool that a view calls by its bare name. If several servers with views have
// such a tool, it must be the only one of them whose view the client has had reason to show.
// The caller holds mu.
func (r *relay) bareRoute(name string) (to route, known bool) {
	var found []route
	for _, b := range r.backends() {
		i := slices.IndexFunc(b.tools, func(t tool) bool { return t.Name == name && t.forViews })
		if i >= 0 && slices.ContainsFunc(b.tools, func(t tool) bool { return t.hasView }) {
			found = append(found, route{b, &b.tools[i]})
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(to route) bool { return !to.backend.shown.Load() })
	}
	if len(found) != 1 {
		return route{}, false
	}
	return found[0], true
}
