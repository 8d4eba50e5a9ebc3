package proxy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/rs/zerolog"

	"bulla/proxy/internal/wire"
)

// list returns the entries on every page of a list.
func (l *link) list(ctx context.Context, method, field string) ([][]byte, error) {
	return readPages(method, field, l.backend.log, func(params wire.Object) (wire.Object, error) { return l.fetch(ctx, method, params) })
}

func readPages(method, field string, log zerolog.Logger, fetch func(params wire.Object) (wire.Object, error)) ([][]byte, error) {
	entries := [][]byte{}
	var params wire.Object
	seen, size := map[string]bool{}, 0
	for range maxPages {
		page, err := fetch(params)
		// An empty cursor is a cursor. But some servers mean the end by it, and then refuse it or start over.
		followsEmpty := string(params.Get("cursor")) == `""`
		if _, refused := errors.AsType[rpcError](err); refused && followsEmpty {
			return entries, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", method, err)
		}
		entries = append(entries, wire.Elements(page.Get(field))...)
		cursor := wire.Text(page.Get("nextCursor"))
		if size += len(page.Get(field)) + len(cursor); size > maxMessage {
			return nil, fmt.Errorf("%s: its pages pass the limit of %d MB", method, maxMessage>>20)
		}
		more := wire.IsString(page.Get("nextCursor"))
		if more && seen[cursor] && !followsEmpty {
			log.Warn().Str("method", method).Msg("the server repeated a cursor, so its list ends there")
		}
		if !more || seen[cursor] {
			return entries, nil
		}
		seen[cursor], params = true, params.With("cursor", page.Get("nextCursor"))
	}
	return nil, fmt.Errorf("%s: it has more than the limit of %d pages", method, maxPages)
}

// collect reads a list from these backends, all at once. One that fails or is slow gives nil, and
// holds up the others for a bounded time.
func (r *relay) collect(ctx context.Context, links []*link, method, field string) [][][]byte {
	ctx, cancel := context.WithTimeout(ctx, r.timing.listing)
	defer cancel()
	lists := make([][][]byte, len(links))
	var reading sync.WaitGroup
	for i, l := range links {
		reading.Go(func() {
			var err error
			lists[i], err = l.list(ctx, method, field)
			failure, _ := errors.AsType[rpcError](err)
			if err != nil && failure.code() != mcp.METHOD_NOT_FOUND && !errors.Is(err, context.Canceled) {
				l.backend.log.Warn().Err(err).Msg("left the server out of a list")
			}
		})
	}
	reading.Wait()
	return lists
}

// beginList waits until a list is worth making.
func (r *relay) beginList(ctx context.Context, q *request, capability string) (failure []byte) {
	if wire.Text(q.params.Get("cursor")) != "" {
		return wire.Failure(mcp.INVALID_PARAMS, "Invalid cursor: bulla lists everything on one page")
	}
	r.linger(ctx, func(b *backend, began time.Time) time.Duration { return b.worthListing(capability, began) }, nil)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.client.listed = true
	return nil
}

func page(field string, entries [][]byte) []byte {
	return wire.Object{}.With(field, wire.Array(entries...)).JSON()
}
