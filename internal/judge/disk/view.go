// Package disk answers the judge's questions about files: what exists, where links lead, and which
// git working tree holds a path. It reads git's own files, and never runs git.
package disk

import (
	"io/fs"
	"path/filepath"
	"strings"

	"bulla/internal/judge/world"
)

// Limits on what following one path may cost. Linux has the same one on links.
const (
	maxLinks = 40
	maxFile  = 1 << 20
)

// View is one call's look at a disk. It asks nothing twice, and is not safe for concurrent use.
type View struct {
	disk   world.Disk
	modes  map[string]fs.FileMode
	clones map[string]*Clone // by folder; nil where none has its root
}

// missing stands for the mode of a file that is not there.
const missing = ^fs.FileMode(0)

// NewView returns a view that has seen nothing yet.
func NewView(d world.Disk) *View {
	return &View{disk: d, modes: map[string]fs.FileMode{}, clones: map[string]*Clone{}}
}

// local reports whether a path is absolute and on this machine. Merely looking at one that names
// a share would have Windows connect to its host.
func local(path string) bool {
	return filepath.IsAbs(path) && !strings.HasPrefix(filepath.ToSlash(path), "//")
}

func (v *View) mode(path string) fs.FileMode {
	mode, seen := v.modes[path]
	if seen {
		return mode
	}
	mode = missing
	if local(path) {
		if found, err := v.disk.Lstat(path); err == nil {
			mode = found
		}
	}
	v.modes[path] = mode
	return mode
}

// Exists reports whether anything has this absolute path.
func (v *View) Exists(path string) bool { return v.mode(path) != missing }

// IsFolder reports whether a path leads to a folder.
func (v *View) IsFolder(path string) bool { return v.mode(v.Resolve(path)).Type() == fs.ModeDir }

// Resolve follows the links in as much of an absolute path as exists. It returns "" for a loop.
func (v *View) Resolve(path string) string {
	if !local(path) {
		return path
	}
	done, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(done, step)
		switch mode := v.mode(next); {
		case mode == missing:
			return filepath.Join(next, rest)
		case mode.Type() != fs.ModeSymlink:
			done = next
			continue
		}
		target, err := v.disk.Readlink(next)
		if links++; err != nil || links > maxLinks {
			return ""
		}
		if filepath.IsAbs(target) {
			done, target = splitRoot(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return done
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), filepath.ToSlash(path[len(volume):])
}

// read returns the start of a regular file, or "" for anything else.
func (v *View) read(path string) string {
	if path = v.Resolve(path); !v.mode(path).IsRegular() {
		return ""
	}
	data, _ := v.disk.ReadFile(path, maxFile) // what could be read is all there is to go on
	return strings.TrimPrefix(string(data), "\ufeff")
}
