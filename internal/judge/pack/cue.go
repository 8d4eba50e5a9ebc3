package pack

import (
	"fmt"
	"maps"
	"slices"
)

// Cue is a class of words. The default pack lists and explains them all; those named here are
// the ones that code looks for, and patterns use the rest.
type Cue string

// Cues of grammar.
const (
	Negation    Cue = "negation"
	Rejection   Cue = "rejection"
	Example     Cue = "example"
	Alternative Cue = "alternative"
	Open        Cue = "open"
	Leads       Cue = "leads"
	Grammar     Cue = "grammar"
	Form        Cue = "form"
	Introduces  Cue = "introduces"
	Equals      Cue = "equals"
	Gives       Cue = "gives"
	Takes       Cue = "takes"
	Every       Cue = "every"
	Outcome     Cue = "outcome"
)

// Cues of what a field holds.
const (
	Per        Cue = "per"
	Never      Cue = "never"
	Identifier Cue = "identifier"
	Generic    Cue = "generic"
	End        Cue = "end"
	Exclusive  Cue = "exclusive"
	Difference Cue = "difference"
	Historic   Cue = "historic"
	Epoch      Cue = "epoch"
	Opaque     Cue = "opaque"
	Binary     Cue = "binary"
	Local      Cue = "local"
	Files      Cue = "files"
	Transfers  Cue = "transfers"
	Unrooted   Cue = "unrooted"
	Slashed    Cue = "slashed"
	Forward    Cue = "forward_slashes"
	Backward   Cue = "backslashes"
	RelativeTo Cue = "relative_to"
	Places     Cue = "places"
	AtMost     Cue = "at_most"
	AnyOffset  Cue = "any_offset"
	Midnight   Cue = "midnight"
	AnyCase    Cue = "any_case"
	Choices    Cue = "choices"
	Setter     Cue = "setter"
)

// Cues of scales.
const (
	Through  Cue = "through"
	Top      Cue = "top"
	High     Cue = "high"
	Low      Cue = "low"
	Bottom   Cue = "bottom"
	OffScale Cue = "off_scale"
	Rising   Cue = "rising"
	Falling  Cue = "falling"
)

// Cues that end a key, and say what part its value plays.
const (
	UnitKey     Cue = "unit_key"
	CurrencyKey Cue = "currency_key"
	ExponentKey Cue = "exponent_key"
	ZoneKey     Cue = "zone_key"
	SwitchKey   Cue = "switch_key"
	EndingKey   Cue = "ending_key"
	CeilingKey  Cue = "ceiling_key"
	Foreign     Cue = "foreign"
	CommonKey   Cue = "common_key"
	LabelKey    Cue = "label_key"
	TitleKey    Cue = "title_key"
	CountKey    Cue = "count_key"
	OwnerKey    Cue = "owner_key"
	RepoKey     Cue = "repo_key"
	ProjectKey  Cue = "project_key"
	RevisionKey Cue = "revision_key"
	FolderKey   Cue = "folder_key"
)

// Gradings place a number on a scale, from its bottom to its top, or say which way it runs.
var Gradings = []Cue{Bottom, Low, OffScale, High, Top, Rising, Falling}

// former gives the cue that takes the words of each other one that a pack of version 1 may list.
// Most marked wording that states no convention, which a word of form still does.
var former = map[Cue]Cue{
	"aside": Form, "automatic": Form, "condition": Form, "depends": Form, "divided": Form, "fetches": Form, "fixed_point": Form,
	"makes": Form, "permits": Form, "scaled": Form, "shown": Form, "sometimes": Form,
	"anything": Grammar, "demanded": Grammar, "follows": Grammar, "makes_into": Grammar, "nothing": Grammar, "tells": Grammar,
	"time_noun": Grammar, "turns": Grammar, "verb": Grammar,
	"besides": Open, "digest": Binary, "format_key": SwitchKey, "project_root": Form,
}

// adoptCues renames a file's former cues, and refuses any that is not known. With none known yet, all are.
func (f *file) adoptCues(known []Cue) error {
	for _, c := range slices.Sorted(maps.Keys(f.Cues)) {
		if now, renamed := former[c]; renamed {
			f.Cues[now] = append(f.Cues[now], f.Cues[c]...)
			delete(f.Cues, c)
		} else if known != nil && !slices.Contains(known, c) {
			return fmt.Errorf("there is no cue %q; there are %s", c, known)
		}
	}
	return nil
}

// Plays reports whether a key ends in one of the cues.
func (p *Pack) Plays(key string, cues ...Cue) bool { return p.Name(key).EndsIn(cues...) }
