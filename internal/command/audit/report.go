package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/command/diagnose"
	"bulla/manifests"
	"bulla/rank"
	"bulla/session"
)

// Report is the audit, in the shape of its JSON. Nothing in it grows faster than the fields do.
type Report struct {
	Servers []Summary `json:"servers"`
	Missing []Missing `json:"missing"`
	session.Fee
	BlindSpots    []Group             `json:"blind_spots"`
	DisclosureSet []diagnose.Field    `json:"disclosure_set"`
	Leverage      []diagnose.Leverage `json:"leverage"`
	Seams         []*Seam             `json:"seams"` // the worst first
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
	var classified []session.Place
	for p := range places(all) {
		if f := p.Field; f.Dimension != "" {
			r.Fields = append(r.Fields, Field{named(p), f.Dimension, f.Tier, f.Convention, f.Evidence})
		}
		if p.Field.Classified() {
			classified = append(classified, p)
		}
	}
	for dimension, places := range groups(classified, func(p session.Place) string { return p.Field.Dimension }) {
		r.addBlindSpots(dimension, places)
		if seam := newSeam(pack, dimension, places); seam != nil {
			r.Seams = append(r.Seams, seam)
		}
	}
	slices.SortStableFunc(r.Seams, func(a, b *Seam) int { return cmp.Compare(b.weight, a.weight) })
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

// Gate returns an error if the fee is above a limit, or may be since a server is missing.
func (r *Report) Gate(maxFee int) error {
	if err := r.Incomplete(); err != nil {
		return fmt.Errorf("%w, so the fee of %d may be too low", err, r.Fee.Fee)
	}
	if r.Fee.Fee > maxFee {
		return fmt.Errorf("the fee is %d, above --max-fee %d", r.Fee.Fee, maxFee)
	}
	return nil
}
