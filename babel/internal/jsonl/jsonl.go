// Package jsonl reads and writes files of JSON objects, one a line.
package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is far above a full ranking of every edge of every instance.
const MaxFile = 64 << 20

// Read hands each object to take, in order. An object may run over several lines, and a line that
// begins with // is a comment.
func Read[T any](r io.Reader, take func(T) error, options ...json.Options) error {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFile+1))
	if err != nil {
		return err
	}
	if len(data) > MaxFile {
		return fmt.Errorf("it is larger than %d MiB", MaxFile>>20)
	}
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
			comment := bytes.TrimRight(line, "\n")
			copy(comment, bytes.Repeat([]byte(" "), len(comment)))
		}
	}
	for decoder := jsontext.NewDecoder(bytes.NewReader(data)); ; {
		var item T
		start := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"))
		if start == len(data) {
			return nil
		}
		if data[start] != '{' {
			err = errors.New("each entry must be a JSON object, with no array, comma or fence around it")
		} else if err = json.UnmarshalDecode(decoder, &item, options...); err == nil {
			err = take(item)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:start], []byte("\n")), err)
		}
	}
}

// Encode returns a line for each item.
func Encode[T any](items []T) ([]byte, error) {
	var out bytes.Buffer
	for _, item := range items {
		if err := json.MarshalWrite(&out, item, json.Deterministic(true)); err != nil {
			return nil, err
		}
		out.WriteByte('\n')
	}
	return out.Bytes(), nil
}

// CheckVersion refuses an entry of a format that is newer than this program knows.
func CheckVersion(version, newest int) error {
	if version > newest {
		return fmt.Errorf("version %d is newer than this program, which reads up to version %d", version, newest)
	}
	return nil
}
