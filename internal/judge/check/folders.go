package check

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/judge/disk"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/pathname"
)

// Limits on the search for the folder that a relative path starts from.
const (
	maxRecent  = 64 // results
	maxFolders = 32
)

// files is what one call has found out about this machine.
type files struct {
	*disk.View
	seen     []seenPath
	searched bool
	folders  []string
	clones   []*disk.Clone
	clonesOf map[string][]string
}

// seenPath is an absolute path in a recent call or its result.
type seenPath struct {
	*memory.Result
	node jsontree.Node
}

func (p *Pass) disk() *files {
	if p.files != nil {
		return p.files
	}
	p.files = &files{View: disk.NewView(p.World.Disk), clonesOf: map[string][]string{}}
	for _, r := range p.Memory.Recent(maxRecent) {
		most := len(p.files.seen) + maxFolders
		for _, nodes := range []iter.Seq[jsontree.Node]{r.Arguments.Children(), r.Values.All()} {
			for n := range nodes {
				if len(p.files.seen) < most && isAbsolutePath(n) {
					p.files.seen = append(p.files.seen, seenPath{r, n})
				}
			}
		}
	}
	return p.files
}

func isAbsolutePath(n jsontree.Node) bool {
	return n.Kind() == jsontree.String && len(n.Raw()) < maxPath && len(n.Text()) > 1 && pathname.IsAbsolute(n.Text()) && !strings.Contains(n.Text(), "\n")
}

// repository returns the hosted repository that the values around n name, or "".
func (p *Pass) repository(n jsontree.Node) string {
	named := map[pack.Cue]string{}
	for _, m := range slices.Backward(p.marks(n)) {
		for _, part := range []pack.Cue{pack.OwnerKey, pack.RepoKey, pack.ProjectKey} {
			if m.Kind() == jsontree.String && p.pack().Plays(m.Key(), part) && !isAbsolutePath(m.Node) && !strings.HasPrefix(m.text, ".") {
				named[part] = m.Text()
			}
		}
	}
	owner, repo := named[pack.OwnerKey], named[pack.RepoKey]
	switch {
	case repo == "" && strings.ContainsAny(named[pack.ProjectKey], "/%"):
		return named[pack.ProjectKey]
	case owner == "", repo == "", strings.Contains(repo, "/"):
		return repo
	}
	return owner + "/" + repo
}

// givenFolders returns the absolute paths around n that are folders, or stand under keys such as repo_path or cwd.
func (p *Pass) givenFolders(n jsontree.Node) (folders []string) {
	for _, m := range p.marks(n) {
		if m.Node != n && isAbsolutePath(m.Node) && (p.pack().Plays(m.Key(), pack.FolderKey) || p.disk().IsFolder(m.Text())) {
			folders = append(folders, m.Text())
		}
	}
	return slices.Compact(folders)
}

// ownFolders returns those in which the receiving server works. Its relative paths start at the first.
func (p *Pass) ownFolders() []string {
	return slices.DeleteFunc(slices.Clone(p.Scene.Folders()[p.server()]), func(path string) bool { return !p.disk().IsFolder(path) })
}

// answeredFolders returns what the receiving server has said of where it works, or has been told alone.
func (p *Pass) answeredFolders() (folders []string) {
	for _, s := range p.disk().seen {
		chosen := s.node.Parent() == s.Arguments && s.Arguments.Len() == 1 && p.pack().Plays(s.node.Key(), pack.FolderKey)
		if s.Tool.Server.Name == p.server() && (s.Arguments.Len() == 0 || chosen) {
			folders = append(folders, s.node.Text())
		}
	}
	return folders
}

// spokenRoots returns the folders that any result gives as the top of something.
func (p *Pass) spokenRoots() (folders []string) {
	for _, s := range p.disk().seen {
		if s.node.Parent() != s.Arguments && p.pack().Plays(s.node.Key(), pack.FolderKey) {
			folders = append(folders, s.node.Text())
		}
	}
	return folders
}

// knownFolders returns those that the servers work in or have spoken of, and the clones in and around them.
func (p *Pass) knownFolders() []string {
	f := p.disk()
	if !f.searched {
		f.searched = true
		paths := slices.Concat(slices.Collect(maps.Values(p.Scene.Folders()))...)
		for _, s := range f.seen {
			paths = append(paths, s.node.Text())
		}
		f.search(paths)
	}
	return f.folders
}

func (f *files) search(paths []string) {
	visited := map[string]bool{}
	for _, path := range paths {
		if len(visited) == maxFolders || visited[path] || visited[filepath.Dir(path)] && !f.IsFolder(path) {
			continue
		}
		if clone, _ := f.Holding(path); clone != nil {
			f.clones = append(f.clones, clone)
		}
		if !f.IsFolder(path) {
			visited[filepath.Dir(path)] = true
			continue
		}
		visited[path], f.folders, f.clones = true, append(f.folders, path), append(f.clones, f.Below(path)...)
	}
	for _, clone := range f.clones {
		f.folders = append(f.folders, clone.Root)
	}
}

// clonesOf returns the roots of a hosted repository's clones. If none is known, it looks around
// the folder in which the client started bulla, which is usually the user's project.
func (p *Pass) clonesOf(repo string) []string {
	f := p.disk()
	if roots, ok := f.clonesOf[repo]; ok {
		return roots
	}
	p.knownFolders()
	roots := rootsOf(repo, f.clones)
	if roots == nil && p.World.Dir != "" {
		around, _ := f.Holding(p.World.Dir)
		roots = rootsOf(repo, append(f.Below(p.World.Dir), around))
	}
	f.clonesOf[repo] = roots
	return roots
}

func rootsOf(repo string, clones []*disk.Clone) (roots []string) {
	for _, clone := range clones {
		if clone != nil && clone.Of(repo) {
			roots = append(roots, clone.Root)
		}
	}
	return roots
}
