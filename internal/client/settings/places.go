package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bulla/internal/client/config"
)

const geminiSwitches = "mcp-server-enablement.json"

// places returns where a client keeps its settings: the user's, the organisation's, and those of
// the projects in folders.
func places(client config.Client, folders []string) []config.Place {
	var paths, inProject []string
	user := filepath.Dir(config.UserFile(client))
	switch client {
	case config.ClaudeCode:
		user = cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude"))
		paths = append([]string{filepath.Join(user, "settings.json"), filepath.Join(user, "settings.local.json")}, claudePolicy()...)
		inProject = []string{".claude/settings.json", ".claude/settings.local.json"}
	case config.Cursor:
		paths = []string{filepath.Join(user, "cli-config.json"), filepath.Join(user, "permissions.json")}
		inProject = []string{".cursor/cli.json", ".cursor/permissions.json"}
	case config.VSCode:
		paths, inProject = []string{filepath.Join(user, "settings.json")}, []string{".vscode/settings.json"}
	case config.Gemini:
		policy := systemFile("GEMINI_CLI_SYSTEM_SETTINGS_PATH", "settings.json",
			"/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
		paths = []string{filepath.Join(user, "settings.json"), filepath.Join(user, geminiSwitches), policy}
		inProject = []string{".gemini/settings.json"}
	case config.Codex:
		paths = []string{systemFile("BULLA_CODEX_POLICY", "requirements.toml", "/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`)}
	}
	var all []config.Place
	for _, path := range paths {
		all = append(all, config.Place{Path: path, Client: client})
	}
	for _, folder := range folders {
		for _, name := range inProject {
			all = append(all, config.Place{Path: filepath.Join(folder, name), Client: client, Folder: folder})
		}
	}
	return all
}

// systemFile returns the file that a variable names, or else the one of that name in this system's folder.
func systemFile(variable, name, linux, mac, windows string) string {
	dir := map[string]string{"darwin": mac, "windows": windows}[runtime.GOOS]
	return cmp.Or(os.Getenv(variable), filepath.Join(cmp.Or(dir, linux), name))
}

// claudePolicy returns the paths of the settings that an organisation imposes on Claude Code.
func claudePolicy() []string {
	paths := []string{systemFile("BULLA_CLAUDE_POLICY", "managed-settings.json",
		"/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)}
	dir := filepath.Join(filepath.Dir(paths[0]), "managed-settings.d")
	files, _ := os.ReadDir(dir) // most systems have none
	for _, f := range files {
		if filepath.Ext(f.Name()) == ".json" && !strings.HasPrefix(f.Name(), ".") {
			paths = append(paths, filepath.Join(dir, f.Name()))
		}
	}
	return paths
}

// around returns the folders whose settings hold in folder, or in the working directory if that is
// empty: itself, the top of its repository, and the main checkout if that is a linked worktree.
func around(folder string) []string {
	folder = config.RealPath(cmp.Or(folder, "."))
	top := config.Repository(folder)
	if top == "" {
		return []string{folder}
	}
	folders := []string{folder, top}
	link, _ := config.ReadFile(filepath.Join(top, ".git"))
	if main, _, ok := strings.Cut(strings.TrimPrefix(string(link), "gitdir: "), "/.git/worktrees/"); ok {
		if !filepath.IsAbs(main) {
			main = filepath.Join(top, main)
		}
		folders = append(folders, config.RealPath(main))
	}
	return slices.Compact(folders)
}
