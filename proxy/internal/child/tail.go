package child

import (
	"bufio"
	"bytes"
	"cmp"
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
	longestPiece = 8 << 10 // a longer line is passed on in pieces
)

var colour = regexp.MustCompile(`\x1b\[[\d;]*m`)

// tail keeps the last lines of a stream.
type tail struct {
	done chan struct{}
	mu   sync.Mutex
	last []string
}

func follow(stream io.Reader, mask func(string) string, each func(line string)) *tail {
	t := &tail{done: make(chan struct{})}
	go func() {
		defer close(t.done)
		in := bufio.NewScanner(stream)
		for in.Split(scanPieces); in.Scan(); {
			if line := terminal.Text(mask(colour.ReplaceAllString(in.Text(), ""))); strings.TrimSpace(line) != "" {
				t.add(line)
				each(line)
			}
		}
	}()
	return t
}

// scanPieces is bufio.ScanLines, but cuts a long line. It does so between words if it can, since
// half of a secret would not be masked.
func scanPieces(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	if len(data) < longestPiece || bytes.IndexByte(data[:longestPiece], '\n') >= 0 {
		return bufio.ScanLines(data, atEOF)
	}
	end := cmp.Or(bytes.LastIndexAny(data[:longestPiece], " \t\",")+1, longestPiece)
	return end, data[:end], nil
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
