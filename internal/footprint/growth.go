package footprint

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	room         = 12 << 20 // for garbage
	leastPercent = 20
)

// LimitGrowth has a large heap collected sooner, unless GOGC says otherwise. The runtime would let
// it double, though most of it is tool definitions, which never become garbage.
func LimitGrowth() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(growthPercent(metric("/gc/heap/live:bytes")))
	// The next collection frees this, and so sets the percentage anew.
	runtime.AddCleanup(new(*int), func(struct{}) { LimitGrowth() }, struct{}{})
}

// growthPercent lets a small heap double, and a larger one grow by room or by leastPercent.
func growthPercent(live uint64) int { return max(int(100*room/max(live, room)), leastPercent) }
