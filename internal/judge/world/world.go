// Package world is all that the judge knows of the machine: a clock, a disk, a home and a working
// folder. The proxy gives it the real ones, and a replay or a test its own.
package world

import (
	"io"
	"io/fs"
	"os"
	"time"
)

// World is where calls are judged.
type World struct {
	Now  func() time.Time
	Disk Disk
	Home string // the user's; empty if it is not known
	Dir  string // the folder in which the client started bulla; likewise
}

// Disk looks at files by their absolute paths, and changes none. Its methods are called
// concurrently, and may block for any time.
type Disk interface {
	Lstat(path string) (fs.FileMode, error)
	Readlink(path string) (string, error)
	// ReadDir returns at most so many entries.
	ReadDir(path string, most int) ([]fs.DirEntry, error)
	// ReadFile returns at most so many bytes of a regular file.
	ReadFile(path string, most int) ([]byte, error)
}

// Real returns this process's own world.
func Real() World {
	home, _ := os.UserHomeDir()
	dir, _ := os.Getwd()
	return World{Now: time.Now, Disk: realDisk{}, Home: home, Dir: dir}
}

type realDisk struct{}

func (realDisk) Lstat(path string) (fs.FileMode, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

func (realDisk) Readlink(path string) (string, error) { return os.Readlink(path) }

func (realDisk) ReadDir(path string, most int) ([]fs.DirEntry, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.ReadDir(most)
}

func (realDisk) ReadFile(path string, most int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(most)))
}
