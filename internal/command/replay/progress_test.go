package replay

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestALongRunAddsFewLinesToALog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		p := showProgress(&log, false, []file{{size: 1e6}})
		time.Sleep(10 * time.Minute)
		p.stop()
		assert.Equal(t, strings.Repeat("bulla: read 0% of 1.0 MB in 1 file\n", 7), log.String())
	})
}
