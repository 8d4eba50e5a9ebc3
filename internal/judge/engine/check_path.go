package engine

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// The conventions of paths that need the disk, or the rest of the call, to be converted.
const (
	absolute     = "absolute"
	repoRelative = "repo_relative"
	relative     = "relative"
	homeRelative = "home"
)

// errLeave says that a path is not shown to be wrong after all.
var errLeave = errors.New("leave it alone")

func (c *call) checkPath(a argument) *fault {
	if a.node.Kind() != jsontree.String || len(a.text) > 4096 || strings.ContainsAny(a.text, "\n\x00") {
		return nil
	}
	if f := c.checkMounts(a); f != nil {
		return f
	}
	if strings.HasPrefix(a.text, "//") {
		return nil // a build label, an XPath or an address without its scheme
	}
	if len(a.want.Conventions) == 0 {
		if a.want.Separator == '/' && a.want.Dimension.Recognise(a.text)[0].Name() == repoRelative && strings.Contains(a.text, `\`) && !strings.Contains(a.text, "/") {
			return mend(a, strings.ReplaceAll(a.text, `\`, "/"), "backslashes", "forward slashes", c.pathOrigin(a))
		}
		return c.checkUnsaidPath(a)
	}
	if fits := fitting(a.want.Conventions, a.text); len(fits) > 0 {
		return c.checkFittingPath(a, fits[0])
	}
	if a.want.Open || a.want.Certainty == manifests.Guessed && a.shape.Matches(a.text) && a.want.Convention() != relative && a.want.Convention() != repoRelative || a.want.Offers(a.text) {
		return nil
	}
	held, o := a.want.Dimension.Recognise(a.text)[0], c.pathOrigin(a)
	if held.Name() == absolute && o != nil && c.rootedInRepository(a, o) {
		return mend(a, a.text[1:], "a leading slash", repoRelative, o)
	}
	whole, err := c.absolutePath(a, held, o)
	text, to := "", ""
	if err == nil {
		text, to, err = c.wantedPath(a, whole)
	}
	switch {
	case errors.Is(err, errLeave), err != nil && (a.want.Certainty == manifests.Guessed || a.want.Certainty == manifests.Implied && (a.want.Tier != manifests.Declared || a.wants(absolute) != nil) || a.wants("url") != nil):
		return nil
	case err != nil:
		return refuse(a, held.Name(), o, err.Error())
	}
	return mend(a, text, held.Name(), to, o)
}

// rootedInRepository reports whether a path's leading slash stands for the top of a repository, as some hosts write it.
func (c *call) rootedInRepository(a argument, o *origin) bool {
	hosted := c.repository(o.arguments) != "" && len(c.givenFolders(o.arguments)) == 0
	return a.want.Unrooted && (o.reading.Slashed || hosted) && a.text[0] == '/' && !c.view().Exists(filepath.Dir(a.text))
}

func (a argument) wants(name string) *convention.Convention {
	if i := slices.IndexFunc(a.want.Conventions, func(c *convention.Convention) bool { return c.Name() == name }); i >= 0 {
		return a.want.Conventions[i]
	}
	return nil
}

// pathOrigin returns the latest result that gave the path, preferring one that says what it is relative to.
func (c *call) pathOrigin(a argument) *origin {
	origins, _ := c.origins(a.text, a.want)
	origins = slices.DeleteFunc(origins, func(o *origin) bool { return o.basis == manifests.Foreign })
	if len(origins) == 0 {
		return nil
	}
	return origins[max(slices.IndexFunc(origins, func(o *origin) bool { return o.stated }), 0)]
}

// checkFittingPath finds what can still be wrong with a path of the right form.
func (c *call) checkFittingPath(a argument, fit *convention.Convention) *fault {
	isRelative := fit.Name() == repoRelative || fit.Name() == relative
	switch {
	case strings.Contains(a.text, `\`) && (a.want.Separator == '/' || a.want.Separator == 0 && a.want.Convention() == repoRelative && !strings.Contains(a.text, "/")) && !c.view().Exists(a.text):
		return mend(a, strings.ReplaceAll(a.text, `\`, "/"), "backslashes", "forward slashes", c.pathOrigin(a))
	case strings.Contains(a.text, "/") && a.want.Separator == '\\' && (isRelative || fit.Name() == "windows"):
		return mend(a, strings.ReplaceAll(a.text, "/", `\`), "forward slashes", "backslashes", c.pathOrigin(a))
	case strings.Contains(a.text, "%") && fit.Name() == absolute:
		if plain, err := url.PathUnescape(a.text); err == nil && !c.view().Exists(a.text) && c.view().Exists(plain) {
			return mend(a, plain, "uri_path", absolute, nil)
		}
	case a.want.Convention() == repoRelative && c.memory.elsewhere(a.text, c.server, c.now):
		// It may be relative to a folder further down.
		if o := c.pathOrigin(a); o != nil && (o.reading.Convention() == relative || o.reading.Conventions == nil && strings.Contains(a.text, "/")) && len(c.givenFolders(o.arguments))+len(c.givenFolders(o.node)) > 0 {
			if whole, err := c.locate(a.text, o); err == nil && c.view().Exists(whole) {
				text, _, err := c.wantedPath(a, whole)
				if top := strings.TrimSuffix(whole, text); err == nil && text != a.text && !c.view().Exists(top+a.text) {
					return mend(a, text, relative, repoRelative, o)
				}
			}
		}
	case a.want.Convention() == relative:
		if given := c.givenFolders(a.node); len(given) == 1 && c.memory.elsewhere(a.text, c.server, c.now) {
			return c.checkBelowTop(a, given[0])
		}
	case fit.Name() == relative && a.wants(absolute) != nil && a.want.Ruled() && len(c.givenFolders(a.node)) == 0 && c.memory.elsewhere(a.text, c.server, c.now):
		// The server would start from its own folder, which need not be the clone that the path is relative to.
		if o := c.pathOrigin(a); o != nil && o.server != c.server {
			whole, err := c.locate(a.text, o)
			found := err == nil && (o.reading.Convention() == repoRelative && c.view().Exists(filepath.Dir(whole)) || c.givenFolders(o.arguments) != nil && c.view().Exists(whole))
			if found && !c.reaches(a.text, whole) {
				return mend(a, whole, repoRelative, absolute, o)
			}
		}
	}
	return nil
}

// checkBelowTop finds a path from the top of a repository, in a call that starts from a folder further down.
func (c *call) checkBelowTop(a argument, folder string) *fault {
	o := c.pathOrigin(a)
	if o == nil || o.reading.Convention() != repoRelative || !c.view().Exists(folder) || c.view().Exists(filepath.Join(folder, a.text)) {
		return nil
	}
	clone, resolved, ok := c.holding(folder)
	whole := filepath.Join(clone.Root, a.text)
	if text, below := under(whole, resolved); ok && below && whole != resolved && c.view().Exists(whole) {
		return mend(a, filepath.ToSlash(text[1:]), repoRelative, relative, o)
	}
	return nil
}

// absolutePath returns the absolute path that the argument stands for.
func (c *call) absolutePath(a argument, held *convention.Convention, o *origin) (string, error) {
	from := convention.End{Convention: held}
	switch held.Name() {
	case repoRelative, relative:
		return c.locate(a.text, o)
	case homeRelative:
		// The server's home may not be ours, so the file must be there to be found.
		if from.Folder = c.world.Home; !c.view().Exists(from.Folder + a.text[1:]) {
			return "", errLeave
		}
	}
	whole, err := a.want.Dimension.Convention(absolute)
	if err != nil {
		return "", errLeave
	}
	return convention.Convert(a.text, from, convention.End{Convention: whole})
}

// wantedPath writes an absolute path in the simplest of the wanted conventions.
func (c *call) wantedPath(a argument, whole string) (text, to string, err error) {
	from, _ := a.want.Dimension.Convention(absolute) // absolutePath found it
	if strings.HasPrefix(whole, `\\`) && !strings.HasPrefix(a.text, `\\`) && a.wants("windows") == nil && filepath.Separator == '/' {
		return "", "", errors.New("it names a file on another host")
	}
	for _, name := range []string{absolute, "windows", "wsl", "file_uri", repoRelative, relative} {
		end := convention.End{Convention: a.wants(name)}
		if end.Convention == nil {
			continue
		}
		if name == repoRelative || name == relative {
			if end.Folder, whole, err = c.base(a, whole, name == repoRelative); err != nil {
				return "", "", err
			}
		}
		text, err = convention.Convert(whole, convention.End{Convention: from}, end)
		switch {
		case name == repoRelative && (text == ".git" || strings.HasPrefix(text, ".git/")):
			err = errors.New("git's own files are not in the repository")
		case a.want.Separator == '/':
			text = strings.ReplaceAll(text, `\`, "/")
		case a.want.Separator == '\\':
			text = strings.ReplaceAll(text, "/", `\`)
		}
		return text, name, err
	}
	return "", "", errLeave
}

// base returns the folder that the field's paths are relative to, and the path as it lies under it.
func (c *call) base(a argument, whole string, inRepo bool) (folder, path string, err error) {
	if a.want.Folder != "" {
		return a.want.Folder, whole, nil
	}
	repo := c.repository(a.node)
	if clone, resolved, ok := c.holding(whole); ok && (inRepo || strings.Contains(repo, "/") && clone.Of(repo) && a.want.Rooted) {
		if repo != "" && !clone.Of(repo) {
			return "", "", fmt.Errorf("the clone that it lies in, %s, is not one of %s", clone.Root, repo)
		}
		if given := c.givenFolders(a.node); len(given) == 1 && c.view().Exists(given[0]) {
			if named, _, _ := c.holding(given[0]); named.Root != clone.Root {
				return "", "", fmt.Errorf("it does not lie in the clone at %s", given[0])
			}
		}
		return clone.Root, resolved, nil
	}
	named := c.namedBases(a, whole, inRepo)
	holding := slices.DeleteFunc(slices.Clone(named), func(folder string) bool { _, ok := under(whole, folder); return !ok || folder == whole })
	if len(holding) == 1 {
		return holding[0], whole, nil
	}
	if len(holding) == 0 && len(named) == 1 && !inRepo && whole != named[0] && c.view().Exists(whole) {
		return "", "", errors.New("it lies outside " + named[0])
	}
	if whole == "/" || !inRepo {
		return "", "", errLeave // the root of the repository; or a folder that only the server knows
	}
	// A path from the top of the repository, written with a slash before it.
	if !c.view().Exists(whole) && repo != "" {
		for _, root := range c.clonesOf(repo) {
			if c.view().Exists(root + whole) {
				return "/", whole, nil
			}
		}
	}
	return "", "", errors.New("it lies in no clone")
}
