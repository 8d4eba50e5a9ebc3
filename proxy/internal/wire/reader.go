package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
)

// Receiver takes what ReadLines finds. Its methods are called one at a time.
type Receiver interface {
	// Line is given a line that is not blank. It may keep or change the bytes until Pause returns.
	Line(line []byte)
	// Wrecked is told of a line that was too long, in its place.
	Wrecked(*Wreck)
	// Pause is called when no whole line is left, before waiting for more.
	Pause()
}

// errTooLarge is the error of a line past the limit.
var errTooLarge = errors.New("larger than the limit")

const (
	smallBuffer = 64 << 10
	largeBuffer = 2 << 20
)

// largeBuffers lets a stream of large messages reuse memory that an idle stream gives back.
var largeBuffers sync.Pool

// grown returns a buffer for a line that has filled one of this size. It makes a large one only for
// a line that needs it, since every backend may be reading a list of some hundred KB at once.
func grown(size, limit int) []byte {
	if size >= largeBuffer {
		return make([]byte, min(4*size, limit)+1)
	}
	if spare, ok := largeBuffers.Get().(*[largeBuffer]byte); ok {
		return spare[:]
	}
	if size < largeBuffer/4 {
		return make([]byte, 2*size)
	}
	return make([]byte, largeBuffer)
}

// ReadLines passes each line of in to the receiver until in ends, which is not an error.
func ReadLines(in io.Reader, limit int, to Receiver) error {
	r := lineReader{to: to, limit: limit, small: make([]byte, smallBuffer)}
	r.buf = r.small
	for {
		n, err := in.Read(r.buf[r.held:])
		r.take(n)
		if errors.Is(err, io.EOF) {
			r.end(r.buf[:r.held])
			to.Pause()
			return nil
		} else if err != nil {
			return err
		}
	}
}

type lineReader struct {
	to         Receiver
	limit      int
	buf, small []byte
	held       int    // buf starts with this much of an unfinished line
	wreck      *Wreck // set while the rest of an overlong line goes by
}

// take deals with n new bytes, and leaves room for more.
func (r *lineReader) take(n int) {
	start, from, end := 0, r.held, r.held+n
	for {
		i := bytes.IndexByte(r.buf[from:end], '\n')
		if i < 0 {
			break
		}
		r.end(r.buf[start : from+i])
		start = from + i + 1
		from = start
	}
	if start > 0 {
		r.to.Pause()
	}
	rest := r.buf[start:end]
	if r.overlong(rest) {
		rest = nil
	}
	switch r.held = len(rest); {
	case r.held == len(r.buf):
		r.move(rest, grown(len(r.buf), r.limit))
	case r.held < smallBuffer && len(r.buf) > smallBuffer:
		r.move(rest, r.small)
	case start > 0:
		copy(r.buf, rest)
	}
}

func (r *lineReader) move(rest, to []byte) {
	copy(to, rest)
	if len(r.buf) == largeBuffer {
		largeBuffers.Put((*[largeBuffer]byte)(r.buf))
	} else if len(r.buf) > largeBuffer {
		heap.soon()
	}
	r.buf = to
}

// overlong reports whether piece belongs to a line past the limit, and if so consumes it.
func (r *lineReader) overlong(piece []byte) bool {
	if r.wreck == nil && len(piece) > r.limit {
		r.wreck = &Wreck{Err: fmt.Errorf("%w of %d MB", errTooLarge, r.limit>>20)}
	}
	if r.wreck != nil {
		r.wreck.feed(piece)
	}
	return r.wreck != nil
}

func (r *lineReader) end(line []byte) {
	if r.overlong(line) {
		r.to.Wrecked(r.wreck)
		r.wreck = nil
	} else if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
		r.to.Line(line)
	}
}
