package proxy

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/secret"
	"bulla/proxy/internal/toolcache"
	"bulla/proxy/internal/wire"
)

// A client gives up on a server that is slow to list its tools. So the tools that a backend had
// last time are listed while it starts, and a call to one of them waits for it.

// cacheFile returns where the server's tools are remembered. All that could change them picks the file.
func (s Server) cacheFile(dir string) toolcache.File {
	pairs := func(m map[string]string) (all []string) {
		for _, name := range slices.Sorted(maps.Keys(m)) {
			all = append(all, name, m[name])
		}
		return all
	}
	var folder string
	if s.URL == "" {
		folder, _ = filepath.Abs(s.Dir) // Without it, the rest will do.
	}
	var identity []byte
	for _, part := range [][]string{{s.Name, s.Command, folder, s.URL}, s.Args, pairs(s.Env), pairs(s.Headers), s.Include, s.Exclude} {
		identity = append(append(identity, strings.Join(part, "\x00")...), "\x00\n"...)
	}
	return toolcache.For(dir, identity)
}

// recall has the remembered tools stand in for the backend's own. One that was quick last time is
// first given a moment, since not every client takes notice of a later change.
func (b *backend) recall() {
	if b.relay.CacheDir == "" {
		return
	}
	entry, ok := b.cacheFile(b.relay.CacheDir).Read()
	if !ok {
		return
	}
	b.wasStateless = entry.Stateless
	b.relay.spawn(func() {
		late := func() bool { return b.state == Starting && b.tools == nil }
		if !entry.Slow {
			b.relay.await(b.ctx, b.relay.timing.quick, func() bool { return !late() })
		}
		b.relay.mu.Lock()
		wanted := late()
		b.relay.mu.Unlock()
		if !wanted {
			return
		}
		g := &greeting{capabilities: entry.Capabilities, instructions: entry.Instructions}
		tools := b.prepare(g, entry.Tools)
		b.relay.update(func() {
			if late() {
				b.recalled = g
				b.setTools(tools)
			}
		})
	})
}

// remember keeps the tools for the next start, and warns of those whose definition has changed.
// What shows one of the server's secrets is left out.
func (b *backend) remember(l *link, tools []tool) {
	if b.relay.CacheDir == "" {
		return
	}
	file, g := b.cacheFile(b.relay.CacheDir), l.greeting()
	last, _ := file.Read()
	known := map[string][]byte{}
	for _, definition := range last.Tools {
		known[wire.Text(wire.Get(definition, "name"))] = definition
	}
	mask := secret.ForCommand(b.Args, b.Env)
	if b.URL != "" {
		mask = secret.ForURL(b.URL, b.Headers)
	}
	entry := toolcache.Entry{Slow: l.slow, Stateless: g.modern, Instructions: mask.Text(g.instructions)}
	for _, c := range changes {
		if g.offers(c.list) {
			entry.Capabilities = entry.Capabilities.With(c.list, []byte("{}"))
		}
	}
	var changed []string
	for _, t := range tools {
		before := known[t.Name]
		if bytes.Equal(before, t.Definition) || !showsSecret(mask, t.Definition) {
			entry.Tools = append(entry.Tools, t.Definition)
		}
		if before != nil && !sameJSON(before, t.Definition) {
			changed = append(changed, t.Name)
		}
	}
	if changed != nil {
		b.log.Warn().Strs("tools", changed).Msg("the definitions of these tools have changed since they were last seen")
	}
	if err := file.Write(entry); err != nil {
		b.log.Warn().Err(err).Msg("could not remember the server's tools")
	}
}

func showsSecret(mask *secret.Mask, definition []byte) bool {
	var texts strings.Builder
	decoder := jsontext.NewDecoder(bytes.NewBuffer(definition), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		texts.WriteString(token.String() + "\n")
	}
	return mask.Text(texts.String()) != texts.String()
}

// sameJSON reports whether two values differ at most in their spacing, escapes and order of keys.
func sameJSON(a, b []byte) bool {
	plain := func(value []byte) []byte {
		value, _ = jsontext.AppendFormat(nil, value, jsontext.ReorderRawObjects(true)) // On an error it is as it was.
		return value
	}
	return bytes.Equal(a, b) || bytes.Equal(plain(a), plain(b))
}
