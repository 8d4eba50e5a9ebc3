package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/proxy"
)

// Scope is a project, and which servers are its own. A project's file comes from whoever wrote the
// repository, so it must not decide how the calls to the user's other servers are rewritten.
type Scope struct {
	Folder string // empty for no project
	// Members returns the names of the project's servers. It is given those that the rules name.
	Members func(named []string) []string
}

// File is a bulla.yaml, which need not exist.
type File struct {
	Path    string
	Project bool // it is not the user's own
}

// Files returns the files that apply besides those of a config, the weakest first: the user's, that
// at the top of the project's repository, and that in the project's own folder.
func (s Scope) Files(cfg *config.Config) []File {
	var files []File
	add := func(file File) {
		same := func(path string) bool { return config.RealPath(path) == config.RealPath(file.Path) }
		if !slices.ContainsFunc(cfg.Files, same) && !slices.ContainsFunc(files, func(f File) bool { return same(f.Path) }) {
			files = append(files, file)
		}
	}
	if path, err := UserFile(); err == nil {
		add(File{Path: path})
	}
	for _, folder := range projectFolders(s.Folder) {
		add(File{filepath.Join(folder, FileName), true})
	}
	return files
}

// projectFolders returns the top of a folder's repository and the folder itself, but not the root or
// the home folder, where clients that have no project launch their servers.
func projectFolders(folder string) []string {
	if folder == "" {
		return nil
	}
	home, _ := os.UserHomeDir()
	return slices.DeleteFunc(slices.Compact([]string{config.Repository(folder), folder}), func(dir string) bool {
		return dir == "" || dir == filepath.Dir(dir) || config.RealPath(dir) == config.RealPath(home)
	})
}

// ProjectFile returns the file at the top of the project that bulla runs in, or "" if there is no project.
func ProjectFile() string {
	if folders := projectFolders(WorkingFolder()); len(folders) > 0 {
		return filepath.Join(folders[0], FileName)
	}
	return ""
}

// WorkingFolder returns the folder that the client, or the user at a terminal, works in.
func WorkingFolder() string {
	dir, _ := os.Getwd()
	return cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir)
}

// narrow turns each rule of a project's file into one for each of its servers that it covers.
func (s Scope) narrow(file File, rules []config.PlacedRule) []config.PlacedRule {
	if !file.Project || len(rules) == 0 {
		return rules
	}
	var named []string
	for _, rule := range rules {
		named = append(named, strings.Split(rule.Server, "|")...)
	}
	members := slices.Compact(slices.Sorted(slices.Values(s.Members(named))))
	// In a rule, such a name would stand for other servers too.
	members = slices.DeleteFunc(members, func(name string) bool { return name == "" || strings.ContainsAny(name, "*|") })
	var narrowed []config.PlacedRule
	for _, rule := range rules {
		for _, name := range members {
			if own := rule; rule.Covers(name) {
				own.Server = name
				narrowed = append(narrowed, own)
			}
		}
	}
	return narrowed
}

// Within returns the scope of a project whose servers are known.
func Within(folder string, servers []string) Scope {
	return Scope{folder, func([]string) []string { return servers }}
}

// ScopeOf returns the scope of some servers, and of the config that lists them. Without a config
// they come from the command line.
func ScopeOf(path string, servers []proxy.Server) Scope {
	if path == "" {
		return launched(WorkingFolder(), servers, true)
	}
	own, _ := UserFile()
	at := config.Locate(path)
	if at.Folder != "" && !strings.HasPrefix(at.Path, filepath.Dir(own)+string(filepath.Separator)) {
		return Within(at.Folder, Names(servers))
	}
	// The user's own files also keep the servers of single projects, which then start there.
	if i := slices.IndexFunc(servers, func(s proxy.Server) bool { return s.Dir != "" }); i >= 0 {
		return launched(servers[i].Dir, servers, false)
	}
	return launched(WorkingFolder(), servers, false)
}

// launched returns the scope of servers that a client launched in a folder. The clients' files tell
// whose each is. If none of them lists it, unlisted does.
func launched(folder string, servers []proxy.Server, unlisted bool) Scope {
	return Scope{folder, func(named []string) []string {
		projects, users := listed(folder)
		// One of the user's servers does not become the project's by having the same name.
		impostor := func(name string) bool {
			i := slices.IndexFunc(servers, func(s proxy.Server) bool { return s.Name == name })
			return i >= 0 && !slices.ContainsFunc(projects, func(s proxy.Server) bool { return sameLaunch(s, servers[i]) })
		}
		members := slices.DeleteFunc(Names(projects), impostor)
		if unlisted {
			others := slices.Concat(named, Names(servers))
			members = append(members, slices.DeleteFunc(others, func(name string) bool { return slices.Contains(users, name) })...)
		}
		return members
	}}
}

// listed returns the servers that the clients' files give the project in a folder, and the names of
// those that they give the user everywhere.
func listed(folder string) (projects []proxy.Server, users []string) {
	places := config.UserPlaces()
	for _, dir := range projectFolders(folder) {
		places = append(places, config.ProjectPlaces(dir)...)
	}
	for _, place := range places {
		cfg, err := config.ReadIn(place.Path, folder, nil)
		if err != nil {
			continue // it does not exist, or its client cannot read it either
		}
		for _, s := range cfg.Servers {
			if place.Folder != "" || slices.Contains(cfg.Local, s.Name) {
				projects = append(projects, s)
			} else {
				users = append(users, s.Name)
			}
		}
		for _, fault := range cfg.Faults {
			if place.Folder == "" && !slices.Contains(cfg.Local, fault.Server) {
				users = append(users, fault.Server)
			}
		}
	}
	return projects, users
}

func sameLaunch(a, b proxy.Server) bool {
	return a.Name == b.Name && a.Command == b.Command && a.URL == b.URL && slices.Equal(a.Args, b.Args)
}

// Names returns the names of some servers.
func Names(servers []proxy.Server) []string {
	var names []string
	for _, s := range servers {
		names = append(names, s.Name)
	}
	return names
}
