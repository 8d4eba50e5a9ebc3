package check

import (
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/pathname"
)

// widens reports whether a mended path would reach further than the call that the user approved.
// It must have no step up and none into git's own files, and must end where the server may work.
func (p *Pass) widens(a *argument, fix string) bool {
	if !a.want.On.Is(pack.Paths) || !strings.HasPrefix(fix, `"`) || a.want.On.Term(absolute) == nil {
		return false
	}
	n, _ := new(jsontree.Tree).Parse([]byte(fix)) // it was made here
	place, rooted := placeOf(a, n.Text())
	if climbs(n.Text()) || climbs(place) {
		return true
	}
	if !rooted {
		return false // it stays below wherever it starts
	}
	if p.mayReach(a, place) {
		return false
	}
	// Another spelling of a place on some other machine names nothing new.
	written, _ := placeOf(a, a.text)
	return written != place || len(p.ownFolders()) > 0 || p.disk().Exists(filepath.Dir(place))
}

// climbs reports whether a path has a step up, or one into git's own files.
func climbs(path string) bool {
	return slices.ContainsFunc(pathname.Steps(path), func(step string) bool { return step == ".." || strings.EqualFold(step, ".git") })
}

// mayReach reports whether an absolute path, once its links are followed, ends where the server may work.
func (p *Pass) mayReach(a *argument, place string) bool {
	resolved := p.disk().Resolve(place)
	return resolved != "" && slices.ContainsFunc(p.allowedFolders(a), func(folder string) bool {
		_, ok := pathname.Under(resolved, p.disk().Resolve(folder))
		return ok
	})
}

// placeOf returns the absolute path that a path spells, unless it is relative.
func placeOf(a *argument, path string) (place string, rooted bool) {
	for _, form := range a.want.On.Recognise(path) {
		if place, err := recode(path, form, a.want.On.Term(absolute).Convention); err == nil {
			return place, true
		}
	}
	return "", false
}

// allowedFolders returns the server's own, the project, those that the call names, and those that a
// rule maps. No result adds to them.
func (p *Pass) allowedFolders(a *argument) []string {
	folders := slices.Concat(p.ownFolders(), p.givenFolders(a.node))
	for _, mount := range p.mounts(a) {
		folders = append(folders, mount.HostFolder, mount.ContainerFolder)
	}
	// A client may start bulla at the root or in the home folder, and neither is a project.
	isProject := func(folder string) bool {
		return folder != "" && folder != p.World.Home && folder != filepath.Dir(folder)
	}
	if clone, _ := p.disk().Holding(p.World.Dir); clone != nil && isProject(clone.Root) {
		return append(folders, clone.Root)
	}
	if isProject(p.World.Dir) {
		folders = append(folders, p.World.Dir)
	}
	return folders
}
