package lesson

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2/maybe"
	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	version    = 1
	maxLessons = 2000 // past which the oldest are forgotten
	maxFile    = 4 << 20
)

// file is the format on disk. The oldest lesson is first.
type file struct {
	Version int      `json:"version"`
	Lessons []Lesson `json:"lessons"`
}

// UserFile returns the path of the user's lessons. The file need not exist.
func UserFile() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "bulla", "lessons.json"), nil
}

// Read returns the lessons in a file, oldest first. One that does not exist has none.
// It takes no lock, as the file is only ever replaced whole.
func Read(path string) ([]Lesson, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFile:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxFile>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff"))))
}

func parse(path string, text []byte) ([]Lesson, error) {
	if len(text) == 0 {
		return nil, nil
	}
	var head struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(text, &head) == nil && head.Version > version {
		return nil, fmt.Errorf("%s is of version %d, and this bulla reads version %d; upgrade bulla", path, head.Version, version)
	}
	var f file
	err := json.Unmarshal(text, &f)
	if err == nil && f.Version != version {
		err = errors.New("it has no version")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged, so mend or delete it: %w", path, err)
	}
	return f.Lessons, nil
}

// Remove takes the lessons that match out of a file, and returns them. Processes that are running
// stop using them with their next call.
func Remove(path string, matches func(Lesson) bool) (removed []Lesson, err error) {
	if all, err := Read(path); !slices.ContainsFunc(all, matches) {
		return nil, err
	}
	err = edit(path, func(all []Lesson) (kept []Lesson) {
		for _, l := range all {
			if matches(l) {
				removed = append(removed, l)
			} else {
				kept = append(kept, l)
			}
		}
		return kept
	})
	if err != nil {
		return nil, err
	}
	return removed, nil
}

// edit changes a file that other processes may be changing. One that cannot be read is left alone.
func edit(path string, change func([]Lesson) []Lesson) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock, err := lockedfile.OpenFile(path+".lock", os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer lock.Close()
	all, err := Read(path)
	if err != nil {
		return err
	}
	text, err := json.Marshal(file{version, change(all)}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	switch {
	case err != nil:
		return err
	case len(text) >= maxFile:
		return fmt.Errorf("%s would pass the limit of %d MiB", path, maxFile>>20)
	}
	_ = os.Chmod(path, 0o600) // The new file takes the mode of the old, if there is one.
	return maybe.WriteFile(path, append(text, '\n'), 0o600)
}
