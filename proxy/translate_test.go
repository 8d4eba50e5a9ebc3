package proxy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

// FuzzPresent gives a backend's answer a note and another era, and expects a sound message.
func FuzzPresent(f *testing.F) {
	for _, seed := range []string{
		`{"id":1,"result":{"content":[{"type":"resource_link","uri":"a:b"}],"structuredContent":{"_bulla":1},"_meta":{}}}`,
		`{"id":1,"result":{"content":7,"structuredContent":[1],"_meta":"x","resultType":null}}`,
		`{"id":1,"result":[]}`, `{"id":1,"error":"bare"}`, `{"id":1,"error":{"code":-32002,"message":5}}`,
	} {
		f.Add([]byte(seed), true, false)
		f.Add([]byte(seed), false, true)
	}
	r, err := newRelay(f.Context(), nil, Options{Servers: []Server{{Name: "a"}, {Name: "b"}}}, testTiming)
	require.NoError(f, err)
	r.backends()[1].own("a:b")
	f.Fuzz(func(t *testing.T, line []byte, modernClient, modernBackend bool) {
		var m, sent wire.Message
		if m.Parse([]byte(string(line))) != nil || m.Method != "" {
			return
		}
		c := &call{relay: r, backend: r.backends()[0], link: new(link), tool: steering{note: Note{Text: "the note", JSON: []byte("{\n}")}}}
		c.link.greeted.Store(&greeting{modern: modernBackend, capabilities: wire.ParseObject([]byte(allCapabilities))})
		result, failure := c.present(&request{modern: modernClient}, answer{result: m.Result, failure: m.Error, body: m.Body})
		text := string(wire.Response([]byte("1"), result, failure).JSON())
		require.False(t, strings.ContainsAny(text, "\r\n"))
		require.NoError(t, sent.Parse([]byte(text)))
		require.Contains(t, text, "the note")
	})
}
