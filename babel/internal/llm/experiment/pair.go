package experiment

import (
	"fmt"
	"slices"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/llm/trial"
	"bulla/manifests"
	"bulla/session"
)

// pair is a composition of two servers.
type pair struct {
	servers [2]manifests.Listing
	blind   []string // the names of the fields of its blind spots, which may lie within one server
	fields  []string // the names of all its fields
}

func (p pair) name() string { return p.servers[0].Server + "+" + p.servers[1].Server }

// pairs composes each two servers, with the paper's taxonomy as the truth.
func pairs(servers []manifests.Listing) (all []pair, err error) {
	pack, err := manifests.Load("paper")
	if err != nil {
		return nil, err
	}
	classified := make([]*manifests.Manifest, len(servers))
	for i, s := range servers {
		classified[i] = pack.Classify(s, nil)
		for j := range i {
			p := pair{servers: [2]manifests.Listing{servers[j], s}}
			if err := p.compose(classified[j], classified[i]); err != nil {
				return nil, err
			}
			all = append(all, p)
		}
	}
	return all, nil
}

func (p *pair) compose(both ...*manifests.Manifest) error {
	c := session.NewComposition()
	for _, m := range both {
		c.Set(m)
		for _, t := range m.Tools {
			for _, f := range t.Fields {
				p.fields = append(p.fields, trial.FieldName(f.Path))
			}
		}
	}
	spots, err := c.BlindSpots("", "", "")
	if err != nil {
		return err
	}
	for spot := range spots {
		p.blind = append(p.blind, trial.FieldName(spot.From.Field.Path), trial.FieldName(spot.To.Field.Path))
	}
	p.blind = slices.Compact(slices.Sorted(slices.Values(p.blind)))
	return nil
}

// draw returns up to n of the pairs that fit, at random. What describes those, for the error if there is none.
func draw(servers []manifests.Listing, seed uint64, n int, what string, fits func(pair) bool) ([]pair, error) {
	all, err := pairs(servers)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(p pair) bool { return !fits(p) })
	if len(all) == 0 {
		return nil, fmt.Errorf("no two of the %d servers have %s", len(servers), what)
	}
	instance.Rand("pairs", fmt.Sprint(seed)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(n, len(all))], nil
}
