package metatools

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/seam"
	"bulla/session"
)

const (
	feeMeaning = "The fee counts conventions that the schemas leave undisclosed. It does not say whether a call will fail."

	// maxDimensions is well above the built-in ones, but packs may add any number.
	maxDimensions = 40
	// laterPairs is how much of the summary is repeated after the first page.
	laterPairs = 3
	maxSides   = 4
)

// toActOn counts what a rule or a change to a server would settle, which the fee does not.
type toActOn struct {
	NDisagreements int `json:"n_disagreements"`
	NUnstated      int `json:"n_unstated_fields"`
}

type feeReply struct {
	toActOn
	session.Fee
	NServers int       `json:"n_servers"`
	Missing  []missing `json:"missing_backends"`
	NMissing int       `json:"n_missing_backends"`
	Mode     Mode      `json:"mode"`
	Meaning  string    `json:"meaning"`
}

func (p *Policy) fee(request) (jsontext.Value, error) {
	fee, servers, missing := p.briefFee(), len(p.composition.Manifests()), p.backends.missing()
	disagreements, unstated := p.seams(target{})
	return fit(nil, func(n int) any {
		return feeReply{toActOn{len(disagreements), len(unstated)}, fee, servers, first(missing, n), len(missing), p.opts.Mode, feeMeaning}
	}), nil
}

// briefFee is the fee with no more than its maxDimensions largest dimensions.
func (p *Policy) briefFee() session.Fee {
	fee := p.composition.Fee()
	all := fee.ByDimension
	largestFirst := func(a, b string) int { return cmp.Or(all[b]-all[a], cmp.Compare(a, b)) }
	fee.ByDimension = map[string]int{}
	for _, dimension := range first(slices.SortedFunc(maps.Keys(all), largestFirst), maxDimensions) {
		fee.ByDimension[dimension] = all[dimension]
	}
	return fee
}

type blindSpotsReply struct {
	toActOn
	Disagreements []disagreement `json:"disagreements,omitzero"` // only on the first page, as Unstated is
	Unstated      []place        `json:"unstated_fields,omitzero"`

	Fee         int                  `json:"fee"`
	NBlindSpots int                  `json:"n_blind_spots"` // on all pages, so after the filter
	Pairs       []session.ServerPair `json:"by_server_pair"`
	NPairs      int                  `json:"n_server_pairs"`
	BlindSpots  []blindSpot          `json:"blind_spots"`
	NextCursor  *string              `json:"next_cursor"`
}

type blindSpot struct {
	Dimension      string `json:"dimension"`
	FromTool       string `json:"from_tool"`
	ToTool         string `json:"to_tool"`
	FromField      string `json:"from_field"`
	ToField        string `json:"to_field"`
	FromHidden     bool   `json:"from_hidden"`
	ToHidden       bool   `json:"to_hidden"`
	FromConvention string `json:"from_convention,omitempty"`
	ToConvention   string `json:"to_convention,omitempty"`

	cursor string // resumes at this one
}

func (p *Policy) blindSpots(r request) (jsontext.Value, error) {
	fee, pairs := p.composition.Fee(), p.composition.ServerPairs()
	reply := blindSpotsReply{Fee: fee.Fee, NBlindSpots: fee.BlindSpots, NPairs: len(pairs)}
	var filter target
	if r.FilterByTool != "" {
		var err error
		if filter, err = p.backends.findTool("", r.FilterByTool); err != nil {
			return nil, err
		}
		reply.NBlindSpots = p.composition.Touching(filter.server, filter.tool)
	}
	spots, err := p.spotsFrom(filter, r.Cursor)
	if err != nil {
		return nil, err
	}
	disagreements, unstated := p.seams(filter)
	if reply.toActOn = (toActOn{len(disagreements), len(unstated)}); r.Cursor != "" {
		pairs, disagreements, unstated = first(pairs, laterPairs), nil, nil
	}
	return fit(nil, func(n int) any {
		reply.Pairs, reply.Disagreements, reply.Unstated = first(pairs, n), first(disagreements, n), first(unstated, 2*n)
		n = max(n, 1) // or the cursor would never advance
		reply.BlindSpots, reply.NextCursor = first(spots, n), nil
		if n < len(spots) {
			reply.NextCursor = &spots[n].cursor
		}
		return reply
	}), nil
}

// disagreement is a dimension on which servers state conventions that differ.
type disagreement struct {
	Dimension string `json:"dimension"`
	Sides     []side `json:"sides"`
}

// side is the fields of one server in one convention.
type side struct {
	Convention string `json:"convention"`
	Server     string `json:"server"`
	Fields     int    `json:"n_fields"`
}

// seams returns the known disagreements and the unstated fields: of one tool, or with no target, all.
func (p *Policy) seams(of target) (disagreements []disagreement, unstated []place) {
	wanted := func(at session.Place) bool { return of == target{} || of == target{at.Server, at.Tool} }
	seams, exposed := seam.Find(p.vocabulary.current(), p.composition.Manifests()), p.backends.exposedNames()
	disagreements, unstated = []disagreement{}, []place{}
	for _, d := range seam.Disagreements(seams) {
		if slices.ContainsFunc(d.Sides, func(s *seam.Side) bool { return slices.ContainsFunc(s.Places, wanted) }) {
			disagreements = append(disagreements, disagreement{name(d.Dimension), briefSides(d.Sides)})
		}
	}
	for _, at := range seam.Unstated(seams) {
		if wanted(at) {
			unstated = append(unstated, newPlace(at, exposed))
		}
	}
	return disagreements, unstated
}

// briefSides shows each convention before it shows a second server in any.
func briefSides(all []*seam.Side) (shown []side) {
	var further []side
	for i, s := range all {
		brief := side{name(s.Convention), name(s.Server), s.Fields}
		if i > 0 && all[i-1].Convention == s.Convention {
			further = append(further, brief)
		} else {
			shown = append(shown, brief)
		}
	}
	return first(append(shown, further...), maxSides)
}

// spotsFrom returns one more than a page could hold, if there are so many.
func (p *Policy) spotsFrom(filter target, cursor string) ([]blindSpot, error) {
	all, err := p.composition.BlindSpots(filter.server, filter.tool, cursor)
	if err != nil {
		return nil, err
	}
	exposed := p.backends.exposedNames()
	var spots []blindSpot
	for spot, cursor := range all {
		from, to := newPlace(spot.From, exposed), newPlace(spot.To, exposed)
		spots = append(spots, blindSpot{
			Dimension: from.Dimension, cursor: cursor,
			FromTool: from.Tool, FromField: from.Field, FromHidden: true, FromConvention: from.Convention,
			ToTool: to.Tool, ToField: to.Field, ToHidden: true, ToConvention: to.Convention,
		})
		if len(spots) > maxEntries {
			break
		}
	}
	return spots, nil
}

// place is a session.Place under the names that the agent knows.
type place struct {
	Tool       string `json:"tool"`
	Field      string `json:"field"`
	Dimension  string `json:"dimension"`
	Convention string `json:"convention,omitempty"`
}

func newPlace(at session.Place, exposed map[target]string) place {
	tool := cmp.Or(exposed[target{at.Server, at.Tool}], at.Server+"__"+at.Tool)
	return place{name(tool), name(at.Field.Label()), name(at.Field.Dimension), name(at.Field.Convention)}
}
