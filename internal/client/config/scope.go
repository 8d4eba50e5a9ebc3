package config

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"bulla/proxy"
)

// WrappedVersion is the format of the files in which wrap keeps servers.
const WrappedVersion = 1

// Wrapped is the header, under the key "wrapped", of a file in which wrap keeps servers.
type Wrapped struct {
	Version int    `json:"version" yaml:"version"`
	Client  Client `json:"client,omitempty" yaml:"client"`
	From    string `json:"from" yaml:"from"`               // the client's file
	Folder  string `json:"folder,omitempty" yaml:"folder"` // where the servers start; empty for where bulla does
}

// scope is what gives meaning to the variables and relative paths of some servers.
type scope struct {
	client    Client
	wrapped   bool
	workspace string            // ${workspaceFolder}, and the base of a relative cwd or envFile
	dir       string            // where servers start; empty for where bulla did
	inherited map[string]string // the env of the bulla entry that led here
}

func newScope(path string, top object, via proxy.Server) (scope, error) {
	at := Locate(path)
	s := scope{client: at.Client, workspace: at.Folder, inherited: via.Env}
	if at.Client != "" {
		s.dir = at.Folder
	}
	s.client = cmp.Or(s.client, guessClient(top))
	if n := top.get("wrapped"); n.present() {
		var header Wrapped
		if n.Decode(&header) != nil || header.Version < 1 {
			return s, n.errorf(`"wrapped" is not as bulla wrap wrote it`)
		}
		if header.Version > WrappedVersion {
			return s, n.errorf("a later bulla wrote this file, in format %d; upgrade bulla", header.Version)
		}
		folder := header.project(path, via.Dir)
		s.client, s.wrapped, s.workspace, s.dir = header.Client, true, folder, folder
	}
	wd, _ := os.Getwd()
	s.workspace, s.dir = cmp.Or(s.workspace, via.Dir, wd), cmp.Or(s.dir, via.Dir)
	return s, nil
}

// within returns the scope of the servers that the user keeps for one project.
func (s scope) within(folder string) scope {
	s.workspace, s.dir = folder, folder
	return s
}

// project returns the folder in which the servers of the kept file at path start. A project may
// have been moved or copied since it was wrapped, or share its config with others through a link.
// So where bulla is launched in a project whose config names the kept file, that project wins.
func (w Wrapped) project(path, launchedIn string) string {
	name, err := filepath.Rel(w.Folder, w.From)
	if err != nil || !filepath.IsLocal(name) {
		return w.Folder
	}
	wd, _ := os.Getwd()
	dir := cmp.Or(launchedIn, wd)
	if text, err := ReadFile(filepath.Join(dir, name)); err == nil && bytes.Contains(text, []byte(filepath.Base(path))) {
		return dir
	}
	return w.Folder
}
