package audit

import (
	"cmp"
	"maps"
	"slices"

	"bulla/internal/command/sheet"
)

// picture ties each server on a seam to the next, by their worst two sides.
func (r *Report) picture() (p sheet.Picture) {
	for _, server := range r.Servers {
		p.Columns = append(p.Columns, server.Name)
	}
	for _, seam := range r.Seams {
		band := &sheet.Band{Name: seam.Dimension}
		dots, byServer := map[*Side]sheet.Dot{}, map[string][]*Side{}
		for _, side := range seam.Sides {
			column, _ := slices.BinarySearch(p.Columns, side.Server)
			for _, place := range side.places {
				dots[side] = band.Add(column, side.Convention, place.Tool+"\x00"+labelOf(place))
			}
			byServer[side.Server] = append(byServer[side.Server], side)
		}
		servers := slices.Sorted(maps.Keys(byServer))
		for i, server := range servers[1:] {
			from, to := seam.worstPair(byServer[servers[i]], byServer[server])
			band.Tie(dots[from], dots[to], seam.between(from, to))
		}
		if seam.Disagrees && band.Kind != sheet.Disagreement { // between servers that are not neighbours
			from, to := seam.anyClash()
			band.Tie(dots[from], dots[to], sheet.Disagreement)
		}
		p.Bands = append(p.Bands, band)
	}
	slices.SortStableFunc(p.Bands, func(a, b *sheet.Band) int { return b.Kind.Gravity() - a.Kind.Gravity() })
	return p
}

// worstPair prefers, among equally bad pairs, the one with the most fields.
func (s *Seam) worstPair(left, right []*Side) (from, to *Side) {
	from, to = left[0], right[0]
	for _, a := range left {
		for _, b := range right {
			if cmp.Or(s.between(a, b).Gravity()-s.between(from, to).Gravity(), a.Fields*b.Fields-from.Fields*to.Fields) > 0 {
				from, to = a, b
			}
		}
	}
	return from, to
}

// anyClash returns two sides on different servers that disagree. The seam must have some.
func (s *Seam) anyClash() (from, to *Side) {
	counts := s.count()
	from = s.Sides[slices.IndexFunc(s.Sides, func(side *Side) bool { return counts.harm(side) > 0 })]
	return from, s.Sides[slices.IndexFunc(s.Sides, func(side *Side) bool {
		return side.Server != from.Server && s.between(from, side) == sheet.Disagreement
	})]
}
