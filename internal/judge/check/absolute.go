package check

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/rejection"
)

var (
	// rootedElsewhere matches what starts somewhere already: at a home folder, a variable, a scheme or a drive.
	rootedElsewhere = regexp.MustCompile(`^([~$%/\\]|\w+:)|[\n\x00]`)
	// otherDisk matches the definition of a tool whose paths may not be this machine's.
	otherDisk = regexp.MustCompile(`(?i)\b(remote|sandbox|container|bucket|device|pod|ssh|s?ftp|cloud|dropbox|hdfs)\b`)
	fileName  = regexp.MustCompile(`/|\.\pL\w{0,7}$`)
)

// checkAbsolute gives a relative path its folder, once the server has asked for an absolute one.
func checkAbsolute(p *Pass, a *argument) *Proposal {
	if !isRelative(a.text) || !p.mustBeAbsolute(a) {
		return nil
	}
	pr := slip(a.node, pack.Paths, relative, absolute, "is a relative path, and the server asked for an absolute one")
	pr.Wanted.Evidence = []claim.Evidence{{Signal: "error", Detail: "it asks for an absolute path"}}
	pr.Noise, pr.Presumes, pr.Blamed = Loud, true, true
	if folder := p.startOf(a); folder != "" {
		whole := filepath.Join(folder, separated(a.text, '/'))
		pr.Fix, _ = jsontree.Quote(whole)
		pr.Widens = climbs(a.text) || climbs(whole) || !p.mayReach(a, whole)
	}
	return pr
}

func isRelative(text string) bool {
	return text != "" && len(text) <= maxPath && !rootedElsewhere.MatchString(text)
}

// mustBeAbsolute reports whether the error asks that of this value. It is about the paths that it
// names; or else those that it repeats; or else the call's only field of relative paths.
func (p *Pass) mustBeAbsolute(a *argument) bool {
	if !slices.ContainsFunc(p.Rejection.Parts, asksAbsolute) {
		return false
	}
	if p.demanded == nil {
		var found relativePaths
		p.findRelative(p.Root, &found)
		p.demanded = found.demanded()
	}
	return p.demanded[a.node]
}

func asksAbsolute(part *rejection.Part) bool { return part.Absolute }

// relativePaths are those of one call, by what its error says of them.
type relativePaths struct{ named, repeated, all []jsontree.Node }

func (p *Pass) findRelative(parent jsontree.Node, found *relativePaths) {
	for n := range parent.Children() {
		p.findRelative(n, found)
		if n.Kind() != jsontree.String || !isRelative(n.Text()) {
			continue
		}
		want := p.Tool.ReadArgument(n, p.Tool.Input().At(n))
		isPath := want != nil && want.On.Is(pack.Paths)
		named, repeated := slices.ContainsFunc(p.Rejection.Naming(n.Member()), asksAbsolute), p.Rejection.Quoting(n) != nil
		if isPath {
			found.all = append(found.all, n)
		}
		switch likeOne := isPath || fileName.MatchString(n.Text()); {
		case named && (likeOne || repeated):
			found.named = append(found.named, n)
		case repeated && likeOne:
			found.repeated = append(found.repeated, n)
		}
	}
}

// demanded takes in the other paths of a field, as an error names only the first of a list.
func (r relativePaths) demanded() map[jsontree.Node]bool {
	blamed := r.named
	if blamed == nil {
		blamed = r.repeated
	}
	if blamed == nil && !slices.ContainsFunc(r.all, func(n jsontree.Node) bool { return n.Field() != r.all[0].Field() }) {
		blamed = r.all
	}
	nodes, fields := map[jsontree.Node]bool{}, map[string]bool{}
	for _, n := range blamed {
		nodes[n], fields[n.Field()] = true, true
	}
	for _, n := range r.all {
		nodes[n] = fields[n.Field()]
	}
	return nodes
}

// startOf returns the folder at which a relative path was meant to start, or "" if that is in doubt.
// It is the nearest that has the file; or else its folder; or else, for a new file, simply the nearest.
func (p *Pass) startOf(a *argument) string {
	if p.Remote || len(p.Tool.Server.Mounts) > 0 {
		return ""
	}
	path := separated(a.text, '/')
	ranks, marks := p.starts(a), []string{path, filepath.Dir(path), "."}
	if otherDisk.MatchString(strings.ReplaceAll(p.Tool.Definition, "_", " ")) {
		marks = marks[:1]
	}
	for _, mark := range marks {
		for _, folders := range ranks {
			switch holding := p.holding(folders, mark); len(holding) {
			case 0:
			case 1:
				return holding[0]
			default:
				return ""
			}
		}
	}
	return ""
}

// starts ranks the folders: those that the call names, the server's own, those in which the agent
// works through other servers, and the project. A result only picks among those that may be reached.
func (p *Pass) starts(a *argument) [][]string {
	shared := slices.Concat(slices.Collect(maps.Values(p.Scene.Folders()))...)
	for _, s := range p.disk().seen {
		if s.Arguments.Len() == 0 { // a server was asked where it works
			shared = append(shared, s.node.Text())
		}
	}
	reachable := func(folders []string) []string {
		return slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !p.disk().IsFolder(folder) || !p.mayReach(a, folder) })
	}
	ranks := [][]string{p.givenFolders(a.node), p.ownFolders(), reachable(shared), reachable([]string{p.World.Dir})}
	if p.isNamedFor("create", "new", "save", "export", "generate") {
		return ranks
	}
	// A file that the tool does not make may be in a folder that the agent has looked into.
	return append(ranks, reachable(p.knownFolders()))
}

// holding returns the different folders that have a path in them.
func (p *Pass) holding(folders []string, path string) (holding []string) {
	seen := map[string]bool{}
	for _, folder := range folders {
		if resolved := p.disk().Resolve(folder); !seen[resolved] && p.disk().Exists(filepath.Join(resolved, path)) {
			seen[resolved], holding = true, append(holding, folder)
		}
	}
	return holding
}
