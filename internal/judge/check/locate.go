package check

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/pathname"
)

// locate returns the absolute path of a relative one, if only one folder can be meant.
func (p *Pass) locate(path string, o *Origin) (string, error) {
	if o != nil {
		if bases, named := p.sourceFolders(o); bases != nil || named {
			return p.among(path, bases, named)
		}
	}
	return p.among(path, p.knownFolders(), false)
}

// sourceFolders returns the folders at which a result's relative paths may start. Named says that
// the call which gave the result names them, so that the file need not exist yet.
func (p *Pass) sourceFolders(o *Origin) (bases []string, named bool) {
	if o.Reading.Folder != "" {
		return []string{o.Reading.Folder}, true
	}
	given := p.givenFolders(o.Arguments)
	named = given != nil && o.Reading.Grade > claim.None
	for _, folder := range slices.Concat(p.givenFolders(o.Node), given) {
		if clone, _ := p.disk().Holding(folder); clone != nil && o.Reading.Name() == repoRelative {
			folder = clone.Root
		}
		bases = append(bases, folder)
	}
	if bases != nil {
		return bases, named
	}
	if repo := p.repository(o.Arguments); repo != "" {
		return p.clonesOf(repo), true
	}
	if repo := p.repository(o.Node); strings.Contains(repo, "/") {
		return p.clonesOf(repo), false // the record names its repository, as a stack frame may
	}
	return nil, false
}

// among joins a relative path to the one base that has it.
func (p *Pass) among(path string, bases []string, named bool) (string, error) {
	path = separated(path, '/')
	holding := slices.DeleteFunc(slices.Clone(bases), func(base string) bool { return !p.disk().Exists(filepath.Join(base, path)) })
	if len(holding) > 0 || !named {
		bases = holding
	}
	switch bases = slices.Compact(slices.Sorted(slices.Values(bases))); {
	case slices.Contains(pathname.Steps(path), ".."), len(bases) == 0, !named && filepath.Clean(path) == ".":
		return "", errLeave
	case len(bases) > 1:
		return "", fmt.Errorf("it could lie in %s or in %s", bases[0], bases[1])
	case bases[0][0] != '/':
		return separated(strings.TrimRight(bases[0], `\/`)+"/"+strings.TrimPrefix(path, "./"), '\\'), nil
	}
	return filepath.Join(bases[0], path), nil
}

// base returns the folder that the field's paths are relative to, and the absolute path as it lies
// under that. It lowers the proposal's sureness where nothing on this disk bears that out.
func (p *Pass) base(a *argument, whole string, inRepository bool, pr *Proposal) (folder, path string, err error) {
	if a.want.Folder != "" {
		return a.want.Folder, whole, nil
	}
	repo, given := p.repository(a.node), p.givenFolders(a.node)
	if clone, resolved := p.disk().Holding(whole); clone != nil && (inRepository || strings.Contains(repo, "/")) {
		return clone.Root, resolved, p.isNamedClone(clone.Root, repo, given)
	}
	if given == nil && !inRepository {
		given = slices.Concat(p.ownFolders(), p.answeredFolders())
	}
	if holding := holders(whole, given); len(holding) == 1 {
		return holding[0], whole, nil
	}
	onDisk := p.disk().Exists(whole)
	switch {
	case !inRepository && len(given) == 1 && onDisk && whole != given[0]:
		return "", "", errors.New("it lies outside " + given[0])
	case !inRepository, whole == "/":
		return "", "", errLeave
	case onDisk:
		return "", "", errors.New("it lies in no clone")
	}
	return p.baseElsewhere(a, whole, repo, pr)
}

// baseElsewhere handles a path for a repository that names nothing on this disk.
func (p *Pass) baseElsewhere(a *argument, whole, repo string, pr *Proposal) (folder, path string, err error) {
	// It may be from the top of the repository, and written with a slash before it.
	inClone := func(root string) bool { return p.disk().Exists(root + whole) }
	if repo != "" && slices.ContainsFunc(p.clonesOf(repo), inClone) {
		return "/", whole, nil
	}
	if o := pr.Source; o != nil && a.want.Has(pack.Unrooted) && (o.Reading.Says(pack.Slashed) || p.repository(o.Arguments) != "") && p.givenFolders(o.Arguments) == nil {
		return "/", whole, nil
	}
	pr.Sureness = Likely
	if holding := holders(whole, p.spokenRoots()); len(holding) == 1 {
		return holding[0], whole, nil
	}
	return "", "", errors.New("it lies in no clone")
}

// isNamedClone returns an error unless the clone at root is the one that the call is about.
func (p *Pass) isNamedClone(root, repo string, given []string) error {
	if clone, _ := p.disk().Holding(root); repo != "" && !clone.Of(repo) {
		return fmt.Errorf("the clone that it lies in, %s, is not one of %s", root, repo)
	}
	if len(given) == 1 && p.disk().Exists(given[0]) {
		if named, _ := p.disk().Holding(given[0]); named == nil || named.Root != root {
			return fmt.Errorf("it does not lie in the clone at %s", given[0])
		}
	}
	return nil
}

// holders returns the folders that a path lies below.
func holders(path string, folders []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(folders))), func(folder string) bool {
		rest, ok := pathname.Under(path, folder)
		return !ok || rest == ""
	})
}
