package errand

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAFloodOfPollsSharesRounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var rounds atomic.Int64
		e := New(time.Second, func() { rounds.Add(1) })
		for range 2 * burst {
			e.Poll()
		}
		assert.EqualValues(t, burst, rounds.Load())
		e.Await()
		assert.EqualValues(t, burst+1, rounds.Load())
		time.Sleep(20 * time.Millisecond)
		e.Poll()
		assert.EqualValues(t, burst+2, rounds.Load())
	})
}

func TestOnlyOneCallerWaitsForAHungDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk, start := make(chan struct{}), time.Now()
		var rounds atomic.Int64
		e := New(time.Second, func() {
			<-disk
			rounds.Add(1)
		})
		for range 3 {
			e.Poll()
		}
		assert.Equal(t, time.Second, time.Since(start))
		close(disk)
		synctest.Wait()
		assert.EqualValues(t, 2, rounds.Load(), "those who gave up share one more round")
	})
}
