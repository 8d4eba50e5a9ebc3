package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/client/edit"
)

const recordVersion = 1

// record lets uninstall find a file, and restore it byte for byte. After an edit it still tells how
// the entries were spelt. No server depends on it.
type record struct {
	Version  int      `json:"version"`
	File     string   `json:"file"`
	Original *string  `json:"original"` // null if install made the file
	Texts    []string `json:"sha256"`   // of the file before and after the last install; both stand for Original

	text   []byte          // as read; nil if there is none
	before *config.Outline // of Original, or nil
	keys   edit.Document   // the same
}

func recordFolder() string {
	dir, _ := change.Store("installed") // without one, nothing is ever written: see change.Lock
	return dir
}

func recordPath(target string) string {
	return filepath.Join(recordFolder(), fmt.Sprintf("%.16s.json", change.Digest(target)))
}

// readRecord returns that of the file at target. One that is damaged counts as none.
func readRecord(target string) (record, error) {
	path := recordPath(target)
	text, _ := change.ReadIfThere(path)
	var r record
	if json.Unmarshal(text, &r) != nil && r.Version <= recordVersion {
		r = record{}
	}
	if r.Version > recordVersion {
		return record{}, fmt.Errorf("%s: a later bulla wrote this file, in format %d; upgrade bulla", path, r.Version)
	}
	if r.text = text; r.Version > 0 {
		original, _ := r.original(nil)
		r.before, _ = config.ParseOutline(r.File, original)
		r.keys, _ = edit.Open(r.File, orEmpty(original))
	}
	return r, nil
}

// original returns the bytes from before install, and whether text has had no other edit since.
func (r record) original(text []byte) (original []byte, exact bool) {
	if r.Original != nil {
		original = []byte(*r.Original)
	}
	return original, slices.Contains(r.Texts, change.Digest(string(text)))
}

func newRecord(path string, original, before, after []byte) []byte {
	r := record{Version: recordVersion, File: path, Texts: []string{change.Digest(string(before)), change.Digest(string(after))}}
	if original != nil {
		r.Original = new(string(original))
	}
	text, _ := json.Marshal(r, jsontext.WithIndent("  ")) // a config is valid UTF-8
	return text
}

// recorded returns the files that install has changed, wherever they are.
func recorded() (paths []string) {
	files, _ := os.ReadDir(recordFolder())
	for _, file := range files {
		var r struct {
			File string `json:"file"`
		}
		text, _ := change.ReadIfThere(filepath.Join(recordFolder(), file.Name()))
		if filepath.Ext(file.Name()) == ".json" && json.Unmarshal(text, &r) == nil && r.File != "" {
			paths = append(paths, r.File)
		}
	}
	return paths
}
