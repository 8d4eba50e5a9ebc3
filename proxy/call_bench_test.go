package proxy

import (
	"context"
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

// BenchmarkSmallCall measures the relay's own work on a call and its result, without pipes or hooks.
func BenchmarkSmallCall(b *testing.B) {
	r, err := newRelay(b.Context(), io.Discard, Options{Servers: []Server{{Name: "a"}}}, defaultTiming)
	require.NoError(b, err)
	r.out.Close() // What is written is now dropped at once.
	r.client.hello = &hello{capabilities: []byte("{}")}
	a := r.backends()[0]
	l := &link{relay: r, backend: a, toPeer: r.out, ctx: context.Background(), pending: map[int64]waiter{}, delivery: r.newDelivery(), told: []byte("{}")}
	l.greeted.Store(new(greeting))
	a.publish(l, a.prepare(l.greeting(), wire.Elements([]byte(`[{"name":"echo"}]`))))
	client := &clientReader{relay: r}
	call := []byte(`{"jsonrpc":"2.0","id":17,"method":"tools/call","params":{"name":"a__echo","arguments":{"text":"hello"}}}`)
	var result []byte
	b.ReportAllocs()
	for b.Loop() {
		client.Line(call)
		client.Pause()
		result = append(strconv.AppendInt(append(result[:0], `{"jsonrpc":"2.0","result":`+okResult+`,"id":`...), l.lastID.Load(), 10), '}')
		l.Line(result)
		l.Pause()
	}
	require.Empty(b, r.requests)
	require.EqualValues(b, b.N, l.lastID.Load())
}
