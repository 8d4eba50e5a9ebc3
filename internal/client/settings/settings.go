// Package settings reads what a client's other files say about its servers: policy, approvals,
// and rules for their tools.
package settings

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// Set is the settings that bear on one list of servers.
type Set []File

// File has the keys of all the clients' settings. Each file uses a few.
type File struct {
	Path   string        `json:"-"`
	Client config.Client `json:"-"`
	folder string        // the project that it lies in, if it does

	Permissions struct{ Allow, Ask, Deny []string }   // Claude Code, and Cursor's command line
	Hooks       map[string][]struct{ Matcher string } // Claude Code, as is the next group

	AllowedTools               []string
	DisabledMcpServers         []string
	DisabledMcpjsonServers     []string
	EnabledMcpjsonServers      []string
	EnableAllProjectMcpServers bool
	HasTrustDialogAccepted     bool
	AllowedMcpServers          []serverPattern
	DeniedMcpServers           []serverPattern

	McpAllowlist []string                             // Cursor
	AutoApproval map[string]bool                      `json:"chat.tools.eligibleForAutoApproval"` // VS Code
	Mcp          struct{ Allowed, Excluded []string } // Gemini CLI

	switches map[string]struct{ Enabled bool } // Gemini CLI, by name in lower case
	pinned   bool                              // Codex: servers are allowed only by their command or URL
}

// Reader reads each file once. The zero value is ready.
type Reader struct {
	// Notes has a sentence for each file that could not be read, whose rules may be missed.
	Notes []string

	files    map[string]*File
	projects map[string]map[string]File // of each .claude.json, by folder
}

// For returns the settings for the servers of a config that serve folder, or all projects if that is empty.
func (r *Reader) For(at config.Place, folder string) Set {
	var all Set
	for _, client := range readers(at) {
		folders := around(folder)
		if client == config.ClaudeCode {
			projects := r.claudeProjects(at)
			for _, project := range slices.Sorted(maps.Keys(projects)) {
				if folder == "" || slices.Contains(folders, project) {
					all, folders = append(all, projects[project]), append(folders, project)
				}
			}
		}
		seen := map[string]bool{}
		for _, place := range places(client, folders) {
			if f := r.file(place); f != nil && !seen[f.Path] {
				all, seen[f.Path] = append(all, *f), true
			}
		}
	}
	if filepath.Base(at.Path) != ".mcp.json" {
		for i := range all {
			all[i].DisabledMcpjsonServers = nil
		}
	}
	return all
}

// readers returns the clients that read a config. One file may be linked into the places of several.
func readers(at config.Place) []config.Client {
	if at.Client == "" {
		return []config.Client{config.ClaudeCode, config.Cursor, config.VSCode}
	}
	clients := []config.Client{at.Client}
	for _, p := range slices.Concat(config.ProjectPlaces(at.Folder), config.UserPlaces()) {
		if !slices.Contains(clients, p.Client) && config.SameFile(p.Path, at.Path) {
			clients = append(clients, p.Client)
		}
	}
	return clients
}

// file returns nil if there is none.
func (r *Reader) file(at config.Place) *File {
	if f, ok := r.files[at.Path]; ok {
		return f
	}
	if r.files == nil {
		r.files = map[string]*File{}
	}
	f := &File{Path: at.Path, Client: at.Client, folder: at.Folder}
	switch _, err := os.Stat(at.Path); {
	case os.IsNotExist(err):
		f = nil
	case at.Client == config.Codex:
		requirements, err := config.ReadOutline(at.Path)
		r.check(at.Path, err)
		f.pinned = err != nil || len(requirements.Lists) > 0
	case filepath.Base(at.Path) == geminiSwitches:
		r.decode(at.Path, &f.switches)
	default:
		r.decode(at.Path, f)
	}
	r.files[at.Path] = f
	return f
}

func (r *Reader) decode(path string, v any) {
	text, err := change.ReadIfThere(path)
	if err == nil {
		err = jsonc.Decode(text, v)
	}
	r.check(path, err)
}

func (r *Reader) check(path string, err error) {
	if err != nil && !errors.Is(err, jsonc.ErrEmpty) {
		r.Notes = append(r.Notes, fmt.Sprintf("Check %s by hand for rules about these servers, as bulla could not read all of it (%v).", path, err))
	}
}

// claudeProjects returns what ~/.claude.json says of each project, by folder.
func (r *Reader) claudeProjects(at config.Place) map[string]File {
	path := config.UserFile(config.ClaudeCode)
	if filepath.Base(at.Path) == ".claude.json" {
		path = at.Path
	}
	if r.projects[path] != nil {
		return r.projects[path]
	}
	var state struct{ Projects map[string]File }
	r.decode(path, &state)
	projects := map[string]File{}
	for folder, f := range state.Projects {
		f.Path, f.Client = path, config.ClaudeCode
		projects[config.RealPath(folder)] = f
	}
	if r.projects == nil {
		r.projects = map[string]map[string]File{}
	}
	r.projects[path] = projects
	return projects
}
