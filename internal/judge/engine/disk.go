package engine

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/judge/disk"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// Limits on the search for the folder that a relative path starts from.
const (
	maxRecent  = 64 // results
	maxFolders = 32
)

// search is what one call has found out about this machine's clones.
type search struct {
	view     *disk.View
	searched bool
	clones   []*disk.Clone
	folders  []string
}

func isAbsolute(text string) bool {
	return len(text) > 1 && len(text) < 4096 && !strings.Contains(text, "\n") &&
		(text[0] == '/' || len(text) > 2 && text[1] == ':' && (text[2] == '\\' || text[2] == '/'))
}

// repository returns the hosted repository that the values around n name, or "".
func (c *call) repository(n jsontree.Node) string {
	owner, repo := "", ""
	for _, mark := range c.marks(n) {
		switch text, key := mark.Text(), mark.Key(); {
		case mark.Kind() != jsontree.String || isAbsolute(text) || text == "" || text[0] == '.':
		case owner == "" && c.pack.Plays(key, manifests.OwnerKey):
			owner = text
		case repo == "" && c.pack.Plays(key, manifests.RepoKey):
			repo = text
		case repo == "" && c.pack.Plays(key, manifests.ProjectKey) && (strings.Contains(text, "/") || strings.Contains(text, "%2F")):
			repo = text
		}
	}
	if owner != "" && repo != "" && !strings.Contains(repo, "/") {
		return owner + "/" + repo
	}
	return repo
}

// givenFolders returns the absolute paths around n that stand under keys such as repo_path or cwd.
func (c *call) givenFolders(n jsontree.Node) []string {
	var folders []string
	for _, mark := range c.marks(n) {
		if text := mark.Text(); isAbsolute(text) && (c.pack.Plays(mark.Key(), manifests.FolderKey) || c.view().IsFolder(text)) {
			folders = append(folders, text)
		}
	}
	return folders
}

// seenPaths yields the absolute paths in recent calls and their results, newest first.
func (c *call) seenPaths() iter.Seq2[*result, jsontree.Node] {
	return func(yield func(*result, jsontree.Node) bool) {
		for i, r := range c.memory.recent(c.now) {
			if len(c.memory.results)-i > maxRecent {
				return
			}
			count := 0
			for _, nodes := range []iter.Seq[jsontree.Node]{r.arguments.Children(), r.values.All()} {
				for n := range nodes {
					if count < maxFolders && n.Kind() == jsontree.String && len(n.Raw()) < 4096 && isAbsolute(n.Text()) {
						if count++; !yield(r, n) {
							return
						}
					}
				}
			}
		}
	}
}

// namedBases returns the roots that the call names or, failing those, that results have named:
// any server's for a repository that is not on this disk, and otherwise the receiver's own.
func (c *call) namedBases(a argument, path string, inRepo bool) []string {
	folders := c.givenFolders(a.node)
	if len(folders) == 0 && (!inRepo || !c.view().Exists(path)) {
		for r, n := range c.seenPaths() {
			answer := r.arguments.Len() == 0 && r.server == c.server
			// An earlier call to the same server may have chosen its project.
			binding := n.Parent() != r.arguments || r.server == c.server && r.arguments.Len() == 1
			if (answer || binding && c.pack.Plays(n.Key(), manifests.FolderKey)) && (inRepo || r.server == c.server) {
				folders = append(folders, n.Text())
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

// knownClones returns the clones in and around the folders that the servers work in or have spoken of.
func (c *call) knownClones() []*disk.Clone {
	d := &c.disk
	if d.searched {
		return d.clones
	}
	d.searched = true
	var visited []string
	visit := func(path string) {
		folder := path
		if !c.view().IsFolder(path) {
			folder = filepath.Dir(path)
		}
		if len(visited) == maxFolders || slices.Contains(visited, folder) {
			return
		}
		visited = append(visited, folder)
		found := []*disk.Clone{}
		if clone, _, ok := c.holding(folder); ok {
			found = append(found, clone)
		}
		if folder == path {
			found, d.folders = append(found, c.view().Below(folder)...), append(d.folders, folder)
		}
		for _, clone := range found {
			if !slices.ContainsFunc(d.clones, func(have *disk.Clone) bool { return have.Root == clone.Root }) {
				d.clones = append(d.clones, clone)
			}
		}
	}
	for _, folders := range c.folders {
		for _, folder := range folders {
			visit(folder)
		}
	}
	for _, n := range c.seenPaths() {
		visit(n.Text())
	}
	return d.clones
}

// clonesOf returns the roots of a hosted repository's clones. If none is known, it looks around
// the folder in which the client started bulla, which is usually the user's project.
func (c *call) clonesOf(repo string) (roots []string) {
	keep := func(found ...*disk.Clone) {
		for _, clone := range found {
			if clone.Of(repo) {
				roots = append(roots, clone.Root)
			}
		}
	}
	if keep(c.knownClones()...); roots != nil {
		return roots
	}
	here := c.world.Dir
	if here == "" {
		return nil
	}
	if clone, _, ok := c.holding(here); ok {
		keep(clone)
	}
	keep(c.view().Below(here)...)
	return roots
}

// locate returns the absolute path of a relative one, if only one folder can be meant.
func (c *call) locate(path string, o *origin) (string, error) {
	path = strings.ReplaceAll(path, `\`, "/")
	if strings.Contains("/"+path+"/", "/../") {
		return "", errors.New("it leads out of the folder that it starts from")
	}
	bases, certain := c.bases(o)
	holding := slices.DeleteFunc(slices.Clone(bases), func(base string) bool { return !c.view().Exists(filepath.Join(base, path)) })
	if len(holding) > 0 || !certain {
		bases = holding
	}
	switch bases = slices.Compact(slices.Sorted(slices.Values(bases))); {
	case len(bases) > 1:
		return "", fmt.Errorf("it could lie in %s or in %s", bases[0], bases[1])
	case len(bases) == 0 && !strings.Contains(path, "/") && (o == nil || !strings.Contains(path, ".")):
		return "", errLeave // it may be no file's path at all
	case len(bases) == 0 || !certain && filepath.Clean(path) == ".":
		return "", errors.New("nothing shows which folder it starts from")
	case bases[0][0] != '/':
		return strings.ReplaceAll(strings.TrimRight(bases[0], `\/`)+"/"+strings.TrimPrefix(path, "./"), "/", `\`), nil
	}
	return filepath.Join(bases[0], path), nil
}

// bases returns the folders from which a relative path may start. Certain says that its source
// names them, so that the file need not exist yet.
func (c *call) bases(o *origin) (bases []string, certain bool) {
	repo := ""
	if o != nil {
		repo = c.repository(o.arguments)
		given := slices.Concat(c.givenFolders(o.node), c.givenFolders(o.arguments))
		if o.reading.Folder != "" {
			given = []string{o.reading.Folder}
		}
		for i, folder := range given {
			if clone, _, ok := c.holding(folder); ok && o.reading.Convention() == repoRelative {
				given[i] = clone.Root
			}
		}
		if len(given) > 0 {
			return given, o.stated
		}
		if own := c.repository(o.node); repo == "" && strings.Contains(own, "/") {
			return c.clonesOf(own), false // the record names its repository, as a stack frame may
		}
	}
	if repo != "" {
		return c.clonesOf(repo), true
	}
	for _, clone := range c.knownClones() {
		bases = append(bases, clone.Root)
	}
	return slices.Concat(bases, c.disk.folders), false
}

// reaches reports whether the server, starting from its own first folder, would find this file by
// the relative path, or another that is really there.
func (c *call) reaches(path, whole string) bool {
	folders := c.folders[c.server]
	for r, n := range c.seenPaths() {
		if len(folders) == 0 && r.server == c.server && r.arguments.Len() == 0 && c.view().IsFolder(n.Text()) {
			folders = []string{n.Text()} // its answer to "which folders do you serve?"
		}
	}
	if len(folders) == 0 {
		return false
	}
	own := filepath.Join(folders[0], path)
	_, resolved, _ := c.holding(own)
	return resolved == whole || c.view().Exists(own)
}

func (c *call) view() *disk.View {
	if c.disk.view == nil {
		c.disk.view = disk.NewView(c.world.Disk)
	}
	return c.disk.view
}

func (c *call) holding(path string) (clone *disk.Clone, resolved string, ok bool) {
	if clone, resolved = c.view().Holding(path); clone == nil {
		return new(disk.Clone), resolved, false
	}
	return clone, resolved, true
}
