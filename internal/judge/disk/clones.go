package disk

import (
	"io/fs"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Limits on the search for clones below a folder.
const (
	maxFolders = 500
	maxDepth   = 4
)

// Clone is a working tree: a clone, a linked worktree or a submodule.
type Clone struct {
	Root    string
	remotes []string // the path of each remote, such as acme/shop, in lower case
}

// Holding returns the innermost clone in which an absolute path lies, or nil, and the path with its
// links resolved. The file need not exist. A link that is itself in a clone stays, as git tracks it.
func (v *View) Holding(path string) (clone *Clone, resolved string) {
	if path = strings.TrimRight(path, "/"); !local(path) {
		return nil, path
	}
	if v.mode(path).Type() != fs.ModeDir {
		folder, name := filepath.Split(path)
		folder = v.Resolve(folder)
		if clone = v.above(folder); clone != nil {
			return clone, filepath.Join(folder, name)
		}
	}
	resolved = v.Resolve(path)
	return v.above(resolved), resolved
}

// above returns the innermost clone around a resolved path. It goes down, so it stops where the path does.
func (v *View) above(path string) (innermost *Clone) {
	if !local(path) {
		return nil
	}
	folder, rest := splitRoot(path)
	for step := range strings.SplitSeq(rest, "/") {
		if folder = filepath.Join(folder, step); v.mode(folder).Type() != fs.ModeDir {
			break
		}
		if clone := v.at(folder); clone != nil {
			innermost = clone
		}
	}
	return innermost
}

// Below returns the clones within a few levels of a folder, nearest first.
func (v *View) Below(folder string) []*Clone {
	var found []*Clone
	level, looked := []string{v.Resolve(folder)}, 0
	for range maxDepth {
		var next []string
		for _, parent := range level {
			for _, path := range v.subfolders(parent) {
				if looked++; looked > maxFolders {
					return found
				}
				if clone := v.at(path); clone != nil {
					found = append(found, clone)
				} else {
					next = append(next, path)
				}
			}
		}
		level = next
	}
	return found
}

func (v *View) subfolders(folder string) []string {
	if v.mode(folder).Type() != fs.ModeDir {
		return nil
	}
	entries, _ := v.disk.ReadDir(folder, maxFolders) // what could be read is all there is to go on
	var paths []string
	for _, e := range entries {
		if e.IsDir() && !strings.HasPrefix(e.Name(), ".") && e.Name() != "node_modules" {
			paths = append(paths, filepath.Join(folder, e.Name()))
		}
	}
	return paths
}

// at returns the clone whose root is folder, or nil.
func (v *View) at(folder string) *Clone {
	clone, seen := v.clones[folder]
	if !seen {
		clone = v.open(folder)
		v.clones[folder] = clone
	}
	return clone
}

func (v *View) open(folder string) *Clone {
	gitDir := filepath.Join(folder, ".git")
	// In a worktree or a submodule, .git is a file that points to the real one.
	if link, ok := strings.CutPrefix(v.read(gitDir), "gitdir:"); ok {
		gitDir = within(folder, link)
	} else if v.read(filepath.Join(gitDir, "HEAD"))+v.read(filepath.Join(gitDir, "config")) == "" {
		return nil
	}
	if common := v.read(filepath.Join(gitDir, "commondir")); common != "" {
		gitDir = within(gitDir, common)
	}
	return &Clone{folder, remotes(v.read(filepath.Join(gitDir, "config")))}
}

func within(folder, path string) string {
	if path = strings.TrimSpace(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

var remoteURL = regexp.MustCompile(`(?i)^(?:push)?url\s*=\s*"?([^\s"#;]+)`)

func remotes(config string) []string {
	var found []string
	section := ""
	for line := range strings.Lines(config) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			section, line, _ = strings.Cut(strings.ToLower(line), "]")
		}
		if m := remoteURL.FindStringSubmatch(strings.TrimSpace(line)); m != nil && strings.HasPrefix(section, "[remote") {
			found = append(found, repoPath(m[1]))
		}
	}
	return found
}

// repoPath reduces a URL, an scp-style address or a plain name to the repository's path.
func repoPath(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		address = u.Path
	} else if plain, err := url.PathUnescape(address); err == nil {
		address = plain[strings.LastIndex(plain, ":")+1:]
	}
	return strings.TrimSuffix(strings.Trim(strings.ToLower(address), "/"), ".git")
}

// Of reports whether this is a clone of repo, given as a URL, as owner/name or as a name alone.
// One with no remotes goes by the name of its folder.
func (c *Clone) Of(repo string) bool {
	repo = repoPath(repo)
	if len(c.remotes) == 0 {
		return strings.EqualFold(filepath.Base(c.Root), repo[strings.LastIndex(repo, "/")+1:])
	}
	return slices.ContainsFunc(c.remotes, func(remote string) bool { return strings.HasSuffix("/"+remote, "/"+repo) })
}
