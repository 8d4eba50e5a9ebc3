package seam

// Census counts the fields of a seam whose convention is known, so that no pair need be listed.
type Census struct {
	*Seam
	all map[string]int    // by convention
	own map[[2]string]int // by convention and server
}

// Count returns a new census of the seam.
func (s *Seam) Count() Census {
	c := Census{s, map[string]int{}, map[[2]string]int{}}
	for _, side := range s.Sides {
		if side.Convention != "" {
			c.Add(side, side.Fields)
		}
	}
	return c
}

// Add changes the count of a side's fields.
func (c Census) Add(side *Side, fields int) {
	c.all[side.Convention] += fields
	c.own[[2]string{side.Convention, side.Server}] += fields
}

// Partners returns how many fields in a convention are on other servers than the side's.
func (c Census) Partners(side *Side, convention string) int {
	return c.all[convention] - c.own[[2]string{convention, side.Server}]
}

// Harm sums the distortions between one field of the side and all fields on other servers.
func (c Census) Harm(side *Side) (sum float64) {
	for _, other := range c.conventions {
		sum += float64(c.Partners(side, other)) * c.distortions[[2]string{side.Convention, other}]
	}
	return sum
}
