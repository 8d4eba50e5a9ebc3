// Package toolcache keeps each server's last tool list on disk, so that it can be served before
// the server has started. Several processes can share it, and losing it costs only time.
package toolcache

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/google/renameio/v2/maybe"

	"bulla/proxy/internal/wire"
)

const (
	version  = "1"
	lifetime = 60 * 24 * time.Hour // of an entry that is not used
)

// Entry is what is remembered of one server. Its JSON keeps the server's own bytes.
type Entry struct {
	Slow         bool // it took long to start
	Stateless    bool // it spoke the stateless revision
	Capabilities wire.Object
	Instructions string
	Tools        [][]byte
}

// File is the place of one server's entry.
type File string

// For returns the file in dir for the server that identity describes. Only a digest of it is kept.
func For(dir string, identity []byte) File {
	return File(filepath.Join(dir, fmt.Sprintf("%x.json", sha256.Sum256(identity))))
}

// Read returns the entry, if there is one that is whole and of this version.
func (f File) Read() (Entry, bool) {
	text, _ := os.ReadFile(string(f)) // What cannot be read has no version.
	o := wire.ParseObject(wire.OneLine(bytes.TrimPrefix(text, []byte("\ufeff"))))
	if string(o.Get("version")) != version {
		return Entry{}, false
	}
	return Entry{
		Slow: wire.IsTrue(o.Get("slow")), Stateless: wire.IsTrue(o.Get("stateless")), Capabilities: wire.ParseObject(o.Get("capabilities")),
		Instructions: wire.Text(o.Get("instructions")), Tools: wire.Elements(o.Get("tools")),
	}, true
}

// Write replaces the entry in one step, with a file that only its owner can read. It also removes
// the entries that have not been used for long.
func (f File) Write(e Entry) error {
	text := wire.Object{}.With("version", []byte(version)).
		With("slow", strconv.AppendBool(nil, e.Slow)).With("stateless", strconv.AppendBool(nil, e.Stateless)).
		With("capabilities", e.Capabilities.JSON()).WithText("instructions", e.Instructions).With("tools", wire.Array(e.Tools...)).JSON()
	if old, _ := os.ReadFile(string(f)); bytes.Equal(old, text) {
		return os.Chtimes(string(f), time.Time{}, time.Now())
	}
	dir := filepath.Dir(string(f))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	prune(dir)
	return maybe.WriteFile(string(f), text, 0o600)
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir) // What is missed now is removed another time.
	for _, entry := range entries {
		ours := len(entry.Name()) == 2*sha256.Size+len(".json") && filepath.Ext(entry.Name()) == ".json"
		if info, err := entry.Info(); ours && err == nil && time.Since(info.ModTime()) > lifetime {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
