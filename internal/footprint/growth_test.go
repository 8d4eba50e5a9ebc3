package footprint

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestGrowthFollowsTheLiveHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	LimitGrowth()
	await := func(percent uint64) {
		assert.Eventually(t, func() bool {
			runtime.GC()
			return metric("/gc/gogc:percent") == percent
		}, time.Minute, time.Millisecond)
	}
	held := make([]byte, 64<<20)
	await(leastPercent)
	runtime.KeepAlive(held)
	await(100)
}
