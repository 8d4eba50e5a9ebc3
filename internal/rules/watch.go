package rules

import (
	"crypto/sha256"
	"os"
	"time"

	"bulla/internal/client/config"
)

// clockTick is how long after one write another may still get the same modification time.
const clockTick = 50 * time.Millisecond

// watched is a file whose changes are noticed. Looking costs one stat.
type watched struct {
	path    string
	info    os.FileInfo // nil unless it is a regular file
	sum     [sha256.Size]byte
	settled bool // any further write will show in info
}

func watch(path string) *watched {
	w := &watched{path: path}
	w.changed()
	return w
}

// changed reports whether the file's content has changed since the last look.
func (w *watched) changed() bool {
	info, err := os.Stat(w.path)
	if err != nil || !info.Mode().IsRegular() {
		existed := w.info != nil
		w.info, w.sum = nil, [sha256.Size]byte{}
		return existed
	}
	if w.settled && w.info != nil && sameVersion(w.info, info) {
		return false
	}
	w.info, w.settled = info, time.Since(info.ModTime()).Abs() > clockTick
	text, _ := config.ReadFile(w.path) // whoever parses the file reports this error
	before := w.sum
	w.sum = sha256.Sum256(text)
	return w.sum != before
}

func sameVersion(a, b os.FileInfo) bool {
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode() && os.SameFile(a, b)
}

// watchList is several files.
type watchList []*watched

func watchAll(paths []string) watchList {
	var list watchList
	for _, path := range paths {
		list = append(list, watch(path))
	}
	return list
}

// changed looks at every file, so that one change is reported once.
func (list watchList) changed() (changed bool) {
	for _, w := range list {
		changed = w.changed() || changed
	}
	return changed
}
