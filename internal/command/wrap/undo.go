package wrap

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"bulla/internal/client/change"
)

const undoVersion = 1

// undo lets unwrap restore a file byte for byte. It is only ever a nicety: without it, or after
// any edit, the servers come back from the kept files.
type undo struct {
	Version  int               `json:"version"`
	File     string            `json:"file"`
	Wrapped  string            `json:"wrapped_sha256"` // of the client's file, as wrap left it
	Servers  map[string]string `json:"servers_sha256"` // of the servers in each kept file, by its path
	Original string            `json:"original"`
}

// readUndo returns a step that would remove the record of f, whose from is that record.
func (f *clientFile) readUndo() (change.Step, error) {
	dir, err := store()
	if err != nil {
		return change.Step{}, err
	}
	s := change.Step{Path: filepath.Join(dir, fmt.Sprintf("%.16s.undo", change.Digest(f.real)))}
	s.From, err = change.ReadIfThere(s.Path)
	return s, err
}

// newUndo records that f, as it is now, came from original.
func (f *clientFile) newUndo(original []byte) []byte {
	u := undo{undoVersion, f.real, change.Digest(f.root.String()), map[string]string{}, string(original)}
	for _, l := range f.lists {
		if l.kept != nil {
			u.Servers[l.kept.path] = change.Digest(l.kept.servers().String())
		}
	}
	record, _ := json.MarshalIndent(u, "", "  ")
	return record
}

// original returns the bytes from before wrap, if no server has been edited since, nor f itself.
func (f *clientFile) original(record []byte) ([]byte, bool) {
	var u undo
	if json.Unmarshal(record, &u) != nil || u.Version != undoVersion || u.Wrapped != change.Digest(string(f.text)) {
		return nil, false
	}
	for _, l := range f.lists {
		if l.kept != nil && u.Servers[l.kept.path] != change.Digest(l.kept.servers().String()) {
			return nil, false
		}
	}
	return []byte(u.Original), true
}
