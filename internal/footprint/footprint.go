// Package footprint keeps a process cheap to start and small at rest, since a client runs one
// for each of its servers.
package footprint

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// startPercent lets the heap reach 6 MB, and not 4, before the first collection.
	startPercent = 150
	interval     = 500 * time.Millisecond
	quiet        = 64 << 10  // a process that allocates less in an interval is at rest
	worthwhile   = 512 << 10 // of possible garbage
)

// The libraries allocate just over 4 MB as they are initialized, and a collection then would add a
// third to the time of a start. Packages are initialized in the order of their paths, so this is early.
func init() {
	usual := debug.SetGCPercent(startPercent)
	time.AfterFunc(interval, func() { debug.SetGCPercent(usual) })
}

// Keep gives memory back to the system whenever the process has come to rest, until ctx is done.
// The runtime by itself keeps room for the heap to double.
func Keep(ctx context.Context) {
	ticks := time.NewTicker(interval)
	defer ticks.Stop()
	var freedAt uint64
	for last := allocated(); ; {
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
		now := allocated()
		if now-last < quiet && now-freedAt > worthwhile {
			debug.FreeOSMemory()
			freedAt = now
		}
		last = now
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
