package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/command/diagnose"
	"bulla/internal/output/terminal"
	"bulla/internal/seam"
	"bulla/manifests"
	"bulla/rank"
	"bulla/session"
)

// Report is the audit, in the shape of its JSON. Nothing in it grows faster than the fields do.
type Report struct {
	Servers []Summary `json:"servers"`
	Missing []Missing `json:"missing"`

	New            *News               `json:"new,omitzero"` // nil without a baseline
	NDisagreements int                 `json:"n_disagreements"`
	Disagreements  []seam.Disagreement `json:"disagreements"`
	NUnstated      int                 `json:"n_unstated_fields"`
	Unstated       []Spot              `json:"unstated_fields"`

	session.Fee
	BlindSpots    []Group             `json:"blind_spots"`
	DisclosureSet []diagnose.Field    `json:"disclosure_set"`
	Leverage      []diagnose.Leverage `json:"leverage"`
	Seams         []*seam.Seam        `json:"seams"` // the worst first
	Rules         []manifests.Rule    `json:"rules"`
	Homonyms      []Homonym           `json:"homonyms"`
	*Plan                             // nil without a budget
	Fields        []Field             `json:"fields"`

	// UnmatchedRules are the indexes of the operator's rules that match no field.
	UnmatchedRules []int `json:"-"`
	// RulesFile may be set to where the rules are to be pasted, if that is not the config.
	RulesFile string `json:"-"`

	source string
	files  map[string]string // by server
}

// Summary is a server that was counted.
type Summary struct {
	Name    string `json:"name"`
	Profile string `json:"profile,omitempty"`
	Tools   int    `json:"n_tools"`
}

// Field is a field on which some signal fired.
type Field struct {
	diagnose.Field
	Dimension  string               `json:"dimension"`
	Tier       manifests.Tier       `json:"tier"`
	Convention string               `json:"convention"`
	Evidence   []manifests.Evidence `json:"evidence"`
}

// Spot is a classified field.
type Spot struct {
	diagnose.Field
	Dimension  string `json:"dimension"`
	Convention string `json:"convention,omitempty"`

	place session.Place
}

func spots(places []session.Place) []Spot {
	var all []Spot
	for _, p := range places {
		all = append(all, Spot{named(p), p.Field.Dimension, p.Field.Convention, p})
	}
	return all
}

// Group is the blind spots of one dimension: each two of its fields that are in different tools.
type Group struct {
	Dimension  string           `json:"dimension"`
	BlindSpots int              `json:"n_blind_spots"`
	Fields     []diagnose.Field `json:"fields"`
}

// Run audits the servers. With a budget above zero, it plans that many repairs at most.
func Run(servers *Servers, pack *manifests.Pack, rules []manifests.Rule, budget int) *Report {
	r := &Report{source: servers.Source, files: map[string]string{}}
	r.Missing = slices.SortedFunc(slices.Values(servers.Missing), func(a, b Missing) int { return cmp.Compare(a.Server, b.Server) })
	composition := session.NewComposition()
	for _, server := range servers.Found {
		composition.Set(pack.Classify(server.Listing, rules))
		r.files[server.Server] = server.File
	}
	all := composition.Manifests()
	r.Fee, r.Homonyms, r.UnmatchedRules = composition.Fee(), homonyms(all), manifests.Unmatched(rules, all)
	for _, p := range composition.DisclosureSet() {
		r.DisclosureSet = append(r.DisclosureSet, named(p))
	}
	for _, m := range all {
		r.Servers = append(r.Servers, Summary{m.Server, m.Profile, len(m.Tools)})
	}
	for p := range seam.Places(all) {
		if f := p.Field; f.Dimension != "" {
			r.Fields = append(r.Fields, Field{named(p), f.Dimension, f.Tier, f.Convention, f.Evidence})
		}
	}
	for dimension, places := range seam.Groups(seam.Classified(all), seam.DimensionOf) {
		r.addBlindSpots(dimension, places)
	}
	r.Seams = seam.Find(pack, all)
	r.Disagreements, r.Unstated = seam.Disagreements(r.Seams), spots(seam.Unstated(r.Seams))
	r.NDisagreements, r.NUnstated = len(r.Disagreements), len(r.Unstated)
	r.Rules = suggest(r.Seams, all)
	if budget > 0 {
		r.Plan = plan(r.Seams, budget)
	}
	return r
}

func (r *Report) addBlindSpots(dimension string, places []session.Place) {
	if r.ByDimension[dimension] == 0 {
		return
	}
	group, score := Group{Dimension: dimension}, rank.Component{Hidden: len(places)}.Leverage().RatString()
	earlier := map[string]int{} // by tool
	for i, p := range places {
		f := named(p)
		group.Fields, group.BlindSpots = append(group.Fields, f), group.BlindSpots+i-earlier[f.Tool]
		earlier[f.Tool]++
		r.Leverage = append(r.Leverage, diagnose.Leverage{Field: f, Score: score})
	}
	r.BlindSpots = append(r.BlindSpots, group)
}

// Incomplete returns an error that names the missing servers, if there are any.
func (r *Report) Incomplete() error {
	if len(r.Missing) == 0 {
		return nil
	}
	var names []string
	for _, m := range r.Missing {
		names = append(names, m.Server)
	}
	return fmt.Errorf("the tools of %s could not be read", strings.Join(names, ", "))
}

// Limits is what an audit must keep within. A limit that is nil is not checked.
type Limits struct{ Fee, Unstated *int }

// Gate returns an error for each limit that is passed, and for anything new since a baseline. A missing
// server fails too, since it would lower every figure.
func (r *Report) Gate(limits Limits) error {
	if limits == (Limits{}) && r.New == nil {
		return nil
	}
	if err := r.Incomplete(); err != nil {
		return fmt.Errorf("%w, so the figures may be too low", err)
	}
	errs := []error{r.New.err()}
	if limits.Fee != nil && r.Fee.Fee > *limits.Fee {
		errs = append(errs, fmt.Errorf("the fee is %d, above --max-fee %d. Stating conventions does not lower it: "+
			"for a gate that rules can meet, use --max-unstated or --baseline", r.Fee.Fee, *limits.Fee))
	}
	if limits.Unstated != nil && r.NUnstated > *limits.Unstated {
		errs = append(errs, fmt.Errorf("%s on seams, above --max-unstated %d", terminal.Count(r.NUnstated, "unstated field"), *limits.Unstated))
	}
	return errors.Join(errs...)
}
