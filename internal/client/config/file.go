package config

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile leaves room for a ~/.claude.json, which also holds the client's history.
const maxFile = 64 << 20

// ReadFile returns the bytes of a config, unless there are too many.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, maxFile>>20)
	}
	return text, err
}

func decode(path string, text []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if line := slices.IndexFunc(bytes.Split(text, []byte("\n")), invalidUTF8); line >= 0 {
		return nil, fmt.Errorf("%s:%d: this is not UTF-8; save the file as UTF-8", path, line+1)
	}
	return text, nil
}

func invalidUTF8(line []byte) bool { return !utf8.Valid(line) }

// RealPath returns the one name of a file: absolute, and without symbolic links if it exists.
func RealPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// SameFile reports whether two paths are equal, or lead to one file.
func SameFile(a, b string) bool {
	if a == b {
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
