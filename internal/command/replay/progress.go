package replay

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"bulla/internal/output/terminal"
)

// progress tells how far a long run has come. It counts the bytes that are written to it.
type progress struct {
	stop     func()
	read     atomic.Int64
	starting atomic.Pointer[string] // the server that is waited for
}

func (p *progress) Write(text []byte) (int, error) {
	p.read.Add(int64(len(text)))
	return len(text), nil
}

// showProgress keeps one line of a terminal up to date. Elsewhere it adds lines, ever more rarely.
func showProgress(w io.Writer, isTerminal bool, files []file) *progress {
	p := &progress{stop: func() {}}
	if w == nil {
		return p
	}
	var total int64
	for _, f := range files {
		total += f.size
	}
	interval, slowing, layout, last := 3*time.Second, time.Duration(2), "bulla: %s\n", ""
	if isTerminal {
		interval, slowing, layout, last = 200*time.Millisecond, 1, "\r%-70.70s", fmt.Sprintf("\r%70s\r", "")
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for ; ; interval *= slowing {
			select {
			case <-stopped:
				fmt.Fprint(w, last)
				return
			case <-time.After(interval):
				fmt.Fprintf(w, layout, p.line(total, len(files)))
			}
		}
	})
	p.stop = func() {
		close(stopped)
		drawing.Wait()
	}
	return p
}

func (p *progress) line(total int64, files int) string {
	read := p.read.Load()
	line := fmt.Sprintf("read %d%% of %.1f MB in %s", 100*read/max(total, read, 1), float64(max(total, read))/1e6, terminal.Count(files, "file"))
	if server := p.starting.Load(); server != nil {
		line += "; waiting for " + terminal.Line(*server)
	}
	return line
}
