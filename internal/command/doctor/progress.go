package doctor

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"bulla/internal/output/terminal"
	"bulla/proxy"
)

// progress keeps one line of a terminal up to date with the servers that have yet to answer.
type progress struct {
	stop func() // clears the line

	mu      sync.Mutex
	waiting []string
}

// progressWidth is short enough that the line does not wrap, and so can be overwritten.
const progressWidth = 60

func showProgress(w io.Writer, servers []proxy.Server) *progress {
	p := &progress{stop: func() {}}
	if w == nil {
		return p
	}
	for _, s := range servers {
		p.waiting = append(p.waiting, s.Name)
	}
	stopped, start := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			fmt.Fprintf(w, "\r%-*.*s", progressWidth, progressWidth, p.line(len(servers), time.Since(start)))
			select {
			case <-stopped:
				fmt.Fprintf(w, "\r%*s\r", progressWidth, "")
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	})
	p.stop = func() {
		close(stopped)
		drawing.Wait()
	}
	return p
}

func (p *progress) line(total int, elapsed time.Duration) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return terminal.Line(fmt.Sprintf("%d of %d, %.0fs: waiting for %s", total-len(p.waiting), total, elapsed.Seconds(), strings.Join(p.waiting, ", ")))
}

func (p *progress) done(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = slices.DeleteFunc(p.waiting, func(other string) bool { return other == name })
}
