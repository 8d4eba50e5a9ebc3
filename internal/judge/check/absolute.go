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

// mustBeAbsolute reports whether the error asks that of this value: it repeats it, names it, or can mean no other.
func (p *Pass) mustBeAbsolute(a *argument) bool {
	asks := func(part *rejection.Part) bool { return part.Absolute }
	isPath := a.want.On.Is(pack.Paths)
	switch {
	case !slices.ContainsFunc(p.Rejection.Parts, asks):
		return false
	case p.Rejection.Quoting(a.node) != nil:
		return isPath || fileName.MatchString(a.text) || p.Rejection.Naming(a.node) != nil
	case slices.ContainsFunc(p.Rejection.Naming(a.node.Member()), asks):
		return isPath || fileName.MatchString(a.text)
	}
	return isPath && p.onlyPathField() == a.node.Field()
}

// onlyPathField returns the one field of the call that holds relative paths, or "".
func (p *Pass) onlyPathField() string {
	if p.pathFields == nil {
		p.pathFields = map[string]bool{}
		p.findPathFields(p.Root)
	}
	if len(p.pathFields) != 1 {
		return ""
	}
	return slices.Collect(maps.Keys(p.pathFields))[0]
}

func (p *Pass) findPathFields(parent jsontree.Node) {
	for n := range parent.Children() {
		p.findPathFields(n)
		if n.Kind() != jsontree.String || !isRelative(n.Text()) {
			continue
		}
		repeated := p.Rejection.Quoting(n) != nil && fileName.MatchString(n.Text())
		if want := p.Tool.ReadArgument(n, p.Tool.Input().At(n)); repeated || want != nil && want.On.Is(pack.Paths) {
			p.pathFields[n.Field()] = true
		}
	}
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
	if hasWord(p.Tool.Name, "create", "new", "save", "export", "generate") {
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
