// Package footprint keeps a process cheap to start and small at rest, since a client runs one
// for each of its servers.
package footprint

import (
	"context"
	"os"
	"runtime"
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

// The libraries allocate some 4 MB as they are initialized, and a collection then would add a
// third to the time of a start. Packages are initialized in the order of their paths, so this is early.
func init() {
	usual := debug.SetGCPercent(startPercent)
	time.AfterFunc(interval, func() { debug.SetGCPercent(usual) })
}

// Keep makes the process a small one, until ctx is done.
//
// It runs on one processor, unless GOMAXPROCS says otherwise: each would have caches of its own, and
// a relay for one server has little to do side by side. And it gives memory back to the system whenever
// it has come to rest, where the runtime would keep room for the heap to double.
func Keep(ctx context.Context) {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	go tidy(ctx)
}

func tidy(ctx context.Context) {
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
			runtime.GC() // What is pooled takes two collections to go.
			debug.FreeOSMemory()
			freedAt = now
		}
		last = now
	}
}

func allocated() uint64 { return metric("/gc/heap/allocs:bytes") }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
