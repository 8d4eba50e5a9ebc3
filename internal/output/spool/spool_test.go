package spool

import (
	"io"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStuckOutputNeitherBlocksNorGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unread, out := io.Pipe()
		var warning error
		w := New(out, 10, func(err error) { warning = err })
		_, _ = io.WriteString(w, "first\n")
		synctest.Wait()
		for range 1000 {
			_, _ = io.WriteString(w, "more\n")
		}
		w.Close()

		go func() {
			<-w.done
			out.Close()
		}()
		written, err := io.ReadAll(unread)
		require.NoError(t, err)
		assert.Equal(t, "first\nmore\nmore\n", string(written))
		assert.ErrorIs(t, warning, errOverflow)
	})
}
