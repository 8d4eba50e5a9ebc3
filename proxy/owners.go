package proxy

import (
	"bytes"
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"bulla/internal/parse/wildcard"
	"bulla/proxy/internal/wire"
)

// A resource keeps its URI, since text and other resources refer to it. Only when two backends
// use the same one does the later get an alias: a prefix that names the server, and then the URI.
//
// A URI belongs to the backend that lists it, or else to the one whose template covers it, or
// else to the one whose result has linked to it.

// claims remembers the name of a backend for each of many URIs, at a fixed cost however long they are.
type claims struct {
	names *lru.Cache[[sha256.Size]byte, string]
}

func newClaims(size int) claims {
	names, _ := lru.New[[sha256.Size]byte, string](size) // It fails only on a size below 1.
	return claims{names}
}

// holder returns the backend that has claimed a URI, or nil.
func (r *relay) holder(c claims, uri string) *backend {
	if name, ok := c.names.Get(sha256.Sum256([]byte(uri))); ok {
		return r.named(name)
	}
	return nil
}

// claim returns the name under which the client is to know a URI: its own, unless that is taken.
func (b *backend) claim(c claims, uri string) string {
	key := sha256.Sum256([]byte(uri))
	if name, taken, _ := c.names.PeekOrAdd(key, b.Name); taken && name != b.Name && b.relay.named(name) != nil {
		return b.alias(uri)
	}
	c.names.Add(key, b.Name)
	return uri
}

// own is claim for a URI or template that the backend lists.
func (b *backend) own(uri string) string { return b.claim(b.relay.listed, uri) }

// linkTo is claim for a URI in one of the backend's results.
func (b *backend) linkTo(uri string) string {
	switch b.relay.declarer(uri) {
	case nil:
		return b.claim(b.relay.linked, uri)
	case b:
		return uri
	}
	return b.alias(uri)
}

// aliasPrefixes are the beginnings of the backend's aliases. A client shows a view only from ui://.
func (b *backend) aliasPrefixes() (plain, view string) {
	return "bulla://" + legal(b.Name) + "/", "ui://bulla/" + legal(b.Name) + "/"
}

func (b *backend) alias(uri string) string {
	plain, view := b.aliasPrefixes()
	if scheme(uri) == "ui" {
		return view + uri
	}
	return plain + uri
}

// unalias returns the backend that an alias names and the URI there, or else nil and what it was given.
func (r *relay) unalias(exposed string) (*backend, string) {
	for _, b := range r.backends() {
		plain, view := b.aliasPrefixes()
		for _, prefix := range []string{plain, view} {
			if uri, ok := strings.CutPrefix(exposed, prefix); ok {
				return b, uri
			}
		}
	}
	return nil, exposed
}

func scheme(uri string) string {
	name, _, _ := strings.Cut(uri, ":")
	return name
}

type template struct {
	text    string
	pattern string // with a wildcard for each expression
	fixed   int    // how long the rest is
}

var expression = regexp.MustCompile(`\{[^}]*\}`)

func newTemplate(text string) template {
	pattern := expression.ReplaceAllString(text, "*")
	return template{text, pattern, len(pattern) - strings.Count(pattern, "*")}
}

// declarer returns the backend that lists a URI or has a template for it, or nil. Of several
// templates that fit, the one with the most fixed text is the likeliest to be meant.
func (r *relay) declarer(uri string) (owner *backend) {
	if owner = r.holder(r.listed, uri); owner != nil {
		return owner
	}
	best := -1
	for _, b := range r.backends() {
		r.mu.Lock()
		templates := b.templates
		r.mu.Unlock()
		for _, t := range templates {
			// Two backends may have one template. It then counts for the one that did not get an alias.
			if t.fixed >= best && wildcard.Match(t.pattern, uri) && (t.fixed > best || r.holder(r.listed, t.text) == b) {
				owner, best = b, t.fixed
			}
		}
	}
	return owner
}

// schemeOwner returns the one backend that lists anything under a URI's scheme, unless that is one
// which any server might use.
func (r *relay) schemeOwner(uri string) *backend {
	r.mu.Lock()
	defer r.mu.Unlock()
	users := slices.DeleteFunc(slices.Clone(r.backends()), func(b *backend) bool { return !b.schemes[scheme(uri)] })
	if len(users) != 1 || slices.Contains([]string{"file", "http", "https", "ui"}, scheme(uri)) {
		return nil
	}
	return users[0]
}

// claimURIs makes the URIs in a result lead back to the backend that gave them, and reports
// whether it had to change any.
func (c *call) claimURIs(result wire.Object) (wire.Object, bool) {
	field, expose := "contents", c.backend.alias
	if !c.aliased {
		field, expose = "content", c.backend.linkTo
		if len(c.relay.backends()) == 1 || c.link.greeting().capabilities.Get("resources") == nil || !bytes.Contains(result.Get(field), []byte(`uri"`)) {
			return result, false
		}
	}
	items, changed := wire.Elements(result.Get(field)), false
	for i, item := range items {
		o := wire.ParseObject(item)
		if embedded := wire.Text(wire.Get(o.Get("resource"), "uri")); embedded != "" {
			expose(embedded) // The client has its content, so it keeps its name in any case.
		}
		if uri := wire.Text(o.Get("uri")); uri != "" {
			if exposed := expose(uri); exposed != uri {
				items[i], changed = o.WithText("uri", exposed).JSON(), true
			}
		}
	}
	if !changed {
		return result, false
	}
	return result.With(field, wire.Array(items...)), true
}
