package wrap

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// settings is what a client's other files say about the servers of one list, and their tools.
type settings []settingsFile

// settingsFile has the keys of all the clients' settings. Each file uses a few.
type settingsFile struct {
	path   string
	client config.Client

	Permissions struct{ Allow, Ask, Deny []string }   // Claude Code, and Cursor's command line
	Hooks       map[string][]struct{ Matcher string } // Claude Code, as are the next five

	AllowedTools           []string
	DisabledMcpServers     []string
	DisabledMcpjsonServers []string
	AllowedMcpServers      []serverPattern
	DeniedMcpServers       []serverPattern

	McpAllowlist []string        // Cursor
	AutoApproval map[string]bool `json:"chat.tools.eligibleForAutoApproval"` // VS Code
}

type serverPattern struct {
	ServerName    string
	ServerCommand []string
	ServerURL     string
}

// readSettings notes in c each file that it cannot read, whose rules may lapse unseen.
func readSettings(c *Change, f *clientFile, l *list) settings {
	var all settings
	folders := []string{l.folder}
	if l.folder == "" {
		folders[0], _ = os.Getwd()
	}
	for _, client := range f.readers() {
		if client == config.ClaudeCode {
			projects := f.claudeProjects(c)
			for _, folder := range slices.Sorted(maps.Keys(projects)) {
				if l.folder == "" || config.RealPath(l.folder) == folder {
					all, folders = append(all, projects[folder]), append(folders, folder)
				}
			}
		}
		for _, path := range settingsPaths(client, folders) {
			s := settingsFile{path: path, client: client}
			if !slices.ContainsFunc(all, func(seen settingsFile) bool { return seen.path == path }) && decodeFile(c, path, &s) {
				all = append(all, s)
			}
		}
	}
	if filepath.Base(f.Path) != ".mcp.json" {
		for i := range all {
			all[i].DisabledMcpjsonServers = nil
		}
	}
	return all
}

func decodeFile(c *Change, path string, v any) bool {
	text, err := readIfThere(path)
	if err == nil {
		err = jsonc.Decode(text, v)
	}
	if err != nil && !errors.Is(err, jsonc.ErrEmpty) {
		c.note("Check %s by hand for rules about these servers, as bulla could not read all of it (%v).", path, err)
	}
	return text != nil
}

// readers returns the clients that read f. One file may be linked into the places of several.
func (f *clientFile) readers() []config.Client {
	if f.Client == "" {
		return []config.Client{config.ClaudeCode, config.Cursor, config.VSCode}
	}
	clients := []config.Client{f.Client}
	for _, p := range slices.Concat(config.ProjectPlaces(f.Folder), config.UserPlaces()) {
		if config.RealPath(p.Path) == f.real && !slices.Contains(clients, p.Client) {
			clients = append(clients, p.Client)
		}
	}
	return clients
}

// claudeProjects returns what ~/.claude.json says of each project, by folder.
func (f *clientFile) claudeProjects(c *Change) map[string]settingsFile {
	if f.projects != nil {
		return f.projects
	}
	path := config.UserFile(config.ClaudeCode)
	if filepath.Base(f.Path) == ".claude.json" {
		path = f.Path
	}
	var state struct{ Projects map[string]settingsFile }
	decodeFile(c, path, &state)
	f.projects = map[string]settingsFile{}
	for folder, s := range state.Projects {
		s.path, s.client = path, config.ClaudeCode
		f.projects[config.RealPath(folder)] = s
	}
	return f.projects
}

func settingsPaths(client config.Client, folders []string) []string {
	var paths, inProject []string
	user := filepath.Dir(config.UserFile(client))
	switch client {
	case config.ClaudeCode:
		user = cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude"))
		paths = []string{filepath.Join(user, "settings.json"), filepath.Join(user, "settings.local.json"), claudePolicy()}
		inProject = []string{".claude/settings.json", ".claude/settings.local.json"}
	case config.Cursor:
		paths = []string{filepath.Join(user, "cli-config.json"), filepath.Join(user, "permissions.json")}
		inProject = []string{".cursor/cli.json", ".cursor/permissions.json"}
	case config.VSCode:
		paths, inProject = []string{filepath.Join(user, "settings.json")}, []string{".vscode/settings.json"}
	}
	for _, folder := range folders {
		for _, name := range inProject {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// claudePolicy returns the path of the settings that an organisation imposes on Claude Code.
func claudePolicy() string {
	dir := map[string]string{"darwin": "/Library/Application Support/ClaudeCode", "windows": `C:\Program Files\ClaudeCode`}[runtime.GOOS]
	return cmp.Or(os.Getenv("BULLA_CLAUDE_POLICY"), filepath.Join(cmp.Or(dir, "/etc/claude-code"), "managed-settings.json"))
}

// blocks returns a reason if the client would refuse to start a server, which bulla would start.
func (all settings) blocks(name string, d definition) string {
	for _, s := range all {
		switch {
		case slices.Contains(s.DisabledMcpServers, name), slices.Contains(s.DisabledMcpjsonServers, name):
			return "it is switched off in " + s.path
		case slices.ContainsFunc(s.DeniedMcpServers, func(p serverPattern) bool { return p.matches(name, d) }):
			return "it is denied in " + s.path
		case s.AllowedMcpServers != nil:
			return s.path + " lists the only servers allowed, and the client cannot check those behind bulla"
		}
	}
	return ""
}

func (p serverPattern) matches(name string, d definition) bool {
	return p.ServerName == name || slices.Equal(p.ServerCommand, append([]string{d.Command}, d.Args...)) ||
		p.ServerURL != "" && matchesGlob(p.ServerURL, d.URL)
}
