package child

import (
	"bufio"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bulla/internal/output/terminal"
)

const (
	tailLines    = 20
	tailWidth    = 400
	stderrBuffer = 8 << 10 // a longer line is passed on in pieces
)

var colour = regexp.MustCompile(`\x1b\[[\d;]*m`)

// tail keeps the last lines of a stream.
type tail struct {
	done chan struct{}
	mu   sync.Mutex
	last []string
}

func follow(stream io.Reader, each func(line string)) *tail {
	t := &tail{done: make(chan struct{})}
	go func() {
		defer close(t.done)
		in := bufio.NewReaderSize(stream, stderrBuffer)
		for {
			piece, _, err := in.ReadLine()
			if err != nil {
				return
			}
			if line := terminal.Text(colour.ReplaceAllString(string(piece), "")); strings.TrimSpace(line) != "" {
				t.add(line)
				each(line)
			}
		}
	}()
	return t
}

func (t *tail) add(line string) {
	if len(line) > tailWidth {
		line = strings.ToValidUTF8(line[:tailWidth], "") + "..."
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = append(t.last[max(0, len(t.last)-tailLines+1):], strings.ReplaceAll(line, "\t", " "))
}

func (t *tail) lines() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.last)
}
