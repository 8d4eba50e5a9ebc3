package check

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

// The conventions of paths that need the disk, or the rest of the call, to be converted.
const (
	absolute     = "absolute"
	repoRelative = "repo_relative"
	relative     = "relative"
	homeRelative = "home"
)

const maxPath = 4096

// errLeave says that a path is not shown to be wrong after all.
var errLeave = errors.New("nothing shows which folder it starts from")

func isPath(a *argument) bool { return a.path }

// takesAsPath leaves out a build label, an XPath and an address without its scheme, which all begin with two slashes.
func takesAsPath(a *argument) bool {
	if !a.want.On.Is(pack.Paths) || !isText(a) {
		return false
	}
	shaped := len(a.text) <= maxPath && !strings.ContainsAny(a.text, "\n\x00") && !strings.HasPrefix(a.text, "//")
	return shaped && a.want.On.Term(absolute) != nil
}

// pathOrigin returns the latest result that gave the path, preferring one that says what it is relative to.
func (p *Pass) pathOrigin(a *argument) *Origin {
	origins := slices.DeleteFunc(p.origins(a.text, a.want.On), func(o *Origin) bool { return o.basis == extract.Foreign })
	if len(origins) == 0 {
		return nil
	}
	return origins[max(slices.IndexFunc(origins, func(o *Origin) bool { return o.Reading.Grade > claim.None }), 0)]
}

func checkPathForm(p *Pass, a *argument) *Proposal {
	if !settled(a) {
		return nil
	}
	if a.want.Fitting(a.text).Grade > claim.None {
		return p.checkEscapes(a)
	}
	forms := a.want.On.Recognise(a.text)
	if forms == nil {
		return nil
	}
	o := p.pathOrigin(a)
	pr := propose(a, byForm(forms[0].Name()), o)
	whole, err := p.absolutePath(a, forms[0], o)
	if err == nil {
		err = p.express(a, whole, pr)
	}
	if err != nil {
		pr.but(err.Error())
	}
	// A server refuses a path that it cannot place, or places it by a folder that only it knows.
	unplaced := errors.Is(err, errLeave)
	if guessed := a.want.Grade == claim.Hinted && (pr.Fix == "" || a.want.RestsOn("example")); unplaced || guessed {
		pr.Noise, pr.Sureness = max(pr.Noise, Loud), Likely
	}
	return pr
}

// checkEscapes finds an absolute path that still has the escapes of the URI that it was cut from.
func (p *Pass) checkEscapes(a *argument) *Proposal {
	plain, err := url.PathUnescape(a.text)
	if err != nil || plain == a.text || !filepath.IsAbs(plain) || p.disk().Exists(a.text) || !p.disk().Exists(plain) {
		return nil
	}
	return propose(a, byForm("uri_path"), nil).to(a, plain, absolute)
}

// absolutePath returns the absolute path that the argument stands for.
func (p *Pass) absolutePath(a *argument, held *convention.Convention, o *Origin) (string, error) {
	from := convention.End{Convention: held}
	switch held.Name() {
	case repoRelative, relative:
		return p.locate(a.text, o)
	case homeRelative:
		// The server's home may not be ours, so the file must be there to be found.
		if from.Folder = p.World.Home; !p.disk().Exists(from.Folder + a.text[1:]) {
			return "", errLeave
		}
	}
	return convention.Convert(a.text, from, facts{}.in(a.want.On.Term(absolute).Convention))
}

// express gives a proposal its fix: an absolute path in the simplest of the wanted conventions.
func (p *Pass) express(a *argument, whole string, pr *Proposal) (err error) {
	names := []string{absolute, "windows", "wsl", "file_uri", repoRelative, relative}
	i := slices.IndexFunc(names, func(name string) bool { return a.want.Find(name) != nil })
	switch {
	case i < 0:
		return errLeave
	case strings.HasPrefix(whole, `\\`) && !strings.HasPrefix(a.text, `\\`) && a.want.Find("windows") == nil:
		return errors.New("it names a file on another host")
	}
	to := convention.End{Convention: a.want.Find(names[i])}
	if names[i] == repoRelative || names[i] == relative {
		if to.Folder, whole, err = p.base(a, whole, names[i] == repoRelative, pr); err != nil {
			return err
		}
	}
	text, err := convention.Convert(whole, facts{}.in(a.want.On.Term(absolute).Convention), to)
	if err == nil {
		pr.to(a, separated(text, a.want.Separator), names[i])
	}
	return err
}

// separated returns a path with only one kind of slash, or as it is for the separator 0.
func separated(path string, separator byte) string {
	if separator == 0 {
		return path
	}
	return strings.NewReplacer(`\`, string(separator), "/", string(separator)).Replace(path)
}

func checkSeparators(p *Pass, a *argument) *Proposal {
	separator, wanted := a.want.Separator, End{Grade: a.want.Wording, Evidence: a.want.Evidence}
	if separator == 0 && a.want.Name() == repoRelative && !strings.Contains(a.text, "/") {
		separator, wanted.Grade = '/', a.want.Grade
	}
	text := separated(a.text, separator)
	if text == a.text || separator == '\\' && (a.text[0] == '/' || strings.Contains(a.text, "://")) || separator == '/' && p.disk().Exists(a.text) {
		return nil
	}
	names := map[byte][2]string{'/': {"backslashes", "forward slashes"}, '\\': {"forward slashes", "backslashes"}}[separator]
	return propose(a, byForm(names[0]), p.pathOrigin(a)).on(pack.Paths, wanted).to(a, text, names[1])
}

// checkPathStart acts only where the disk shows the file at the one place, and not at the other.
func checkPathStart(p *Pass, a *argument) *Proposal {
	fits := a.want.Fitting(a.text)
	if fits.Find(relative) == nil && fits.Find(repoRelative) == nil || !p.Memory.Elsewhere(a.text, p.server()) {
		return nil
	}
	o := p.pathOrigin(a)
	// A bare name that its source says nothing of, such as LICENSE, may be meant for any folder.
	if o == nil || o.server() == p.server() || o.Reading.Grade == claim.None && !strings.Contains(a.text, "/") {
		return nil
	}
	bases, named := p.sourceFolders(o)
	whole, err := p.among(a.text, bases, named)
	if err != nil || !p.disk().Exists(whole) && (o.Reading.Name() != repoRelative || !p.disk().Exists(filepath.Dir(whole))) {
		return nil
	}
	start, known := p.start(a, whole)
	own := filepath.Join(start, a.text)
	if !known || start != "" && (p.disk().Resolve(own) == p.disk().Resolve(whole) || p.disk().Exists(own)) {
		return nil
	}
	pr := propose(a, End{o.Reading.Name(), claim.Proven, []claim.Evidence{{Signal: "value", Detail: "the file is at " + whole}}}, o)
	if p.express(a, whole, pr) != nil {
		return nil
	}
	return pr.because("was copied from " + o.name() + ", which starts its paths at another folder than this tool does")
}

// start returns the folder at which the field's relative paths start. It is "" but known for a
// server with a profile that has not said where it works, and that takes an absolute path as well.
func (p *Pass) start(a *argument, whole string) (folder string, known bool) {
	if a.want.Name() == repoRelative {
		if clone, _ := p.disk().Holding(whole); clone != nil {
			return clone.Root, true
		}
		return "", false
	}
	if given := p.givenFolders(a.node); given != nil {
		return given[0], len(given) == 1
	}
	if own := slices.Concat(p.ownFolders(), p.answeredFolders()); len(own) > 0 {
		folder = own[0]
	}
	return folder, a.want.Grade == claim.Ruled && a.want.Find(absolute) != nil
}
