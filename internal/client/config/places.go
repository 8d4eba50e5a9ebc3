package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bulla/internal/parse/jsonc"
)

// Place is a config file, and whose it is.
type Place struct {
	Path   string // absolute
	Client Client
	Folder string // the project that it serves; empty if it serves all of the user's
}

var projectFiles = []Place{
	{Path: ".mcp.json", Client: ClaudeCode},
	{Path: ".cursor/mcp.json", Client: Cursor},
	{Path: ".vscode/mcp.json", Client: VSCode},
	{Path: ".codex/config.toml", Client: Codex},
	{Path: ".gemini/settings.json", Client: Gemini},
	{Path: ".zed/settings.json", Client: Zed},
	{Path: ".opencode/opencode.json", Client: Opencode},
	{Path: ".opencode/opencode.jsonc", Client: Opencode},
	{Path: "opencode.json", Client: Opencode},
	{Path: "opencode.jsonc", Client: Opencode},
}

// UserPlaces returns where each client keeps the servers for all projects.
func UserPlaces() []Place {
	home, _ := os.UserHomeDir()
	system, _ := os.UserConfigDir()
	xdg := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), under(home, ".config"))
	zed := map[string]string{"darwin": under(home, ".config/zed"), "windows": under(system, "Zed")}[runtime.GOOS]
	return slices.DeleteFunc([]Place{
		{Path: under(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json"), Client: ClaudeCode},
		{Path: under(home, ".cursor/mcp.json"), Client: Cursor},
		{Path: under(system, "Claude/claude_desktop_config.json"), Client: ClaudeDesktop},
		{Path: under(system, "Code/User/mcp.json"), Client: VSCode},
		{Path: under(home, ".copilot/mcp-config.json"), Client: Copilot},
		{Path: under(cmp.Or(os.Getenv("CODEX_HOME"), under(home, ".codex")), "config.toml"), Client: Codex},
		{Path: under(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini/settings.json"), Client: Gemini},
		{Path: under(home, ".codeium/windsurf/mcp_config.json"), Client: Windsurf},
		{Path: under(cmp.Or(zed, under(xdg, "zed")), "settings.json"), Client: Zed},
		{Path: under(xdg, "opencode/opencode.json"), Client: Opencode},
		{Path: under(xdg, "opencode/opencode.jsonc"), Client: Opencode},
	}, func(p Place) bool { return p.Path == "" })
}

// under returns the absolute path of a name in dir, or "" if dir is unknown.
func under(dir, name string) string {
	if dir == "" {
		return ""
	}
	path, _ := filepath.Abs(filepath.Join(dir, name))
	return path
}

// UserFile returns the path among UserPlaces of one client.
func UserFile(client Client) string {
	for _, p := range UserPlaces() {
		if p.Client == client {
			return p.Path
		}
	}
	return ""
}

// ProjectPlaces returns where each client keeps the servers of the project in folder.
func ProjectPlaces(folder string) []Place {
	var places []Place
	for _, p := range projectFiles {
		if p = (Place{filepath.Join(folder, p.Path), p.Client, folder}); !isUsers(p.Path) {
			places = append(places, p)
		}
	}
	return places
}

// isUsers reports whether path is a user's place, as a project's is in the home folder.
func isUsers(path string) bool {
	return slices.ContainsFunc(UserPlaces(), func(user Place) bool { return sameName(user.Path, path) })
}

// sameName compares two paths through links in their folders, but not through one at their end.
func sameName(a, b string) bool {
	return filepath.Base(a) == filepath.Base(b) && SameFile(filepath.Dir(a), filepath.Dir(b))
}

// SameProject reports whether there is a project that lists for both folders serve. The empty one is all.
func SameProject(a, b string) bool { return a == "" || b == "" || SameFile(a, b) }

// Locate tells whose file path is, by its name. A file of no known client serves its own folder.
func Locate(path string) Place {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	dir := filepath.Dir(path)
	for _, p := range projectFiles {
		for _, folder := range []string{dir, filepath.Dir(dir)} {
			if filepath.Join(folder, p.Path) == path && !isUsers(path) {
				return Place{path, p.Client, folder}
			}
		}
	}
	for _, p := range UserPlaces() {
		if SameFile(p.Path, path) {
			return Place{Path: path, Client: p.Client}
		}
	}
	switch name := filepath.Base(path); {
	case name == ".claude.json":
		return Place{Path: path, Client: ClaudeCode}
	case name == "claude_desktop_config.json":
		return Place{Path: path, Client: ClaudeDesktop}
	case name == "mcp.json" && (filepath.Base(dir) == "User" || filepath.Base(filepath.Dir(dir)) == "profiles"):
		return Place{Path: path, Client: VSCode} // another edition, or a profile
	}
	return Place{Path: path, Folder: dir}
}

// Discover returns the clients' files that exist: those of the project around the working
// directory, nearest first, and then the user's.
func Discover() []Place {
	return slices.DeleteFunc(usualPlaces(), func(p Place) bool { return !isFile(p.Path) })
}

// Find returns the paths of those files of Discover that list a server or cannot be read. If
// there are none, the error says where it looked.
func Find() ([]string, error) {
	var paths []string
	for _, p := range Discover() {
		if p.listsServers() {
			paths = append(paths, p.Path)
		}
	}
	if len(paths) > 0 {
		return paths, nil
	}
	return nil, NotFound()
}

// NotFound returns an error that says where bulla looks for configs.
func NotFound() error {
	var paths []string
	for _, p := range usualPlaces() {
		paths = append(paths, p.Path)
	}
	return errors.New("found no config with servers; name one. Looked for:\n  " + strings.Join(paths, "\n  "))
}

func (p Place) listsServers() bool {
	c, err := Read(p.Path)
	if err != nil {
		return !errors.Is(err, ErrNoServers) && !errors.Is(err, jsonc.ErrEmpty)
	}
	return len(c.Servers)+len(c.Faults)+len(c.Proxies) > 0
}

func usualPlaces() []Place {
	dir, err := os.Getwd()
	if err != nil {
		return UserPlaces()
	}
	var places []Place
	for _, folder := range upToRepository(dir) {
		places = append(places, ProjectPlaces(folder)...)
	}
	return append(places, UserPlaces()...)
}

// Repository returns the top of the git repository that dir lies in, or "".
func Repository(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// upToRepository returns dir and, if it lies in a git repository, its parents within that.
// Folders further up, such as /tmp, may hold files that are not the user's.
func upToRepository(dir string) []string {
	folders := []string{dir}
	for top := cmp.Or(Repository(dir), dir); dir != top; folders = append(folders, dir) {
		dir = filepath.Dir(dir)
	}
	return folders
}
