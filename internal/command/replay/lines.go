package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"os"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine bounds the memory that a file takes.
const maxLine = 64 << 20

// lines yields the lines of a file that are not blank, each valid until the next. One that is too
// long is yielded empty. The file may be compressed. Its bytes are copied to read.
func lines(path string, read io.Writer) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		if err := eachLine(path, read, func(line []byte) bool { return yield(line, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func eachLine(path string, read io.Writer, visit func([]byte) bool) error {
	f, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	defer f.Close()
	plain, err := decompress(bufio.NewReader(io.TeeReader(f, read)))
	if err != nil {
		return err
	}
	defer plain.Close()
	text := bufio.NewReaderSize(transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), 1<<16)
	for line, tooLong := []byte(nil), false; ; {
		part, more, err := text.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if line = append(line, part...); len(line) > maxLine || tooLong {
			line, tooLong = line[:0], true
		}
		if more {
			continue
		}
		if blank := len(bytes.TrimSpace(line)) == 0 && !tooLong; !blank && !visit(line) {
			return nil
		}
		line, tooLong = line[:0], false
	}
}

func decompress(r *bufio.Reader) (io.ReadCloser, error) {
	magic, _ := r.Peek(4) // a shorter file is plain
	switch {
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		return gzip.NewReader(r)
	case bytes.Equal(magic, []byte{0x28, 0xb5, 0x2f, 0xfd}):
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return io.NopCloser(r), nil
}
