package audit

import (
	"cmp"
	"maps"
	"slices"

	"bulla/internal/command/sheet"
	"bulla/internal/seam"
)

// picture ties each server on a seam to the next, by their worst two sides.
func (r *Report) picture() (p sheet.Picture) {
	for _, server := range r.Servers {
		p.Columns = append(p.Columns, server.Name)
	}
	for _, on := range r.Seams {
		band := &sheet.Band{Name: on.Dimension}
		dots, byServer := map[*seam.Side]sheet.Dot{}, map[string][]*seam.Side{}
		for _, side := range on.Sides {
			column, _ := slices.BinarySearch(p.Columns, side.Server)
			for _, place := range side.Places {
				dots[side] = band.Add(column, side.Convention, place.Tool+"\x00"+labelOf(place))
			}
			byServer[side.Server] = append(byServer[side.Server], side)
		}
		servers := slices.Sorted(maps.Keys(byServer))
		for i, server := range servers[1:] {
			from, to := worstPair(on, byServer[servers[i]], byServer[server])
			band.Tie(dots[from], dots[to], between(on, from, to))
		}
		if on.Disagrees && band.Kind != sheet.Disagreement { // between servers that are not neighbours
			from, to := anyClash(on)
			band.Tie(dots[from], dots[to], sheet.Disagreement)
		}
		p.Bands = append(p.Bands, band)
	}
	slices.SortStableFunc(p.Bands, func(a, b *sheet.Band) int { return b.Kind.Gravity() - a.Kind.Gravity() })
	return p
}

// worstPair prefers, among equally bad pairs, the one with the most fields.
func worstPair(s *seam.Seam, left, right []*seam.Side) (from, to *seam.Side) {
	from, to = left[0], right[0]
	for _, a := range left {
		for _, b := range right {
			if cmp.Or(between(s, a, b).Gravity()-between(s, from, to).Gravity(), a.Fields*b.Fields-from.Fields*to.Fields) > 0 {
				from, to = a, b
			}
		}
	}
	return from, to
}

// anyClash returns two sides on different servers that disagree. The seam must have some.
func anyClash(s *seam.Seam) (from, to *seam.Side) {
	counts := s.Count()
	from = s.Sides[slices.IndexFunc(s.Sides, func(side *seam.Side) bool { return counts.Harm(side) > 0 })]
	return from, s.Sides[slices.IndexFunc(s.Sides, func(side *seam.Side) bool {
		return side.Server != from.Server && between(s, from, side) == sheet.Disagreement
	})]
}

// between says how two sides on different servers stand to each other.
func between(s *seam.Seam, a, b *seam.Side) sheet.Kind {
	switch {
	case a.Convention == "" || b.Convention == "":
		return sheet.Undisclosed
	case s.Distortion(a.Convention, b.Convention) > 0:
		return sheet.Disagreement
	}
	return sheet.Agreement
}
