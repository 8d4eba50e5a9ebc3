package audit

import (
	"bulla/internal/command/sheet"
)

// census counts the fields of a seam whose convention is known, so that no pair need be listed.
type census struct {
	*Seam
	all map[string]int    // by convention
	own map[[2]string]int // by convention and server
}

func (s *Seam) count() census {
	c := census{s, map[string]int{}, map[[2]string]int{}}
	for _, side := range s.Sides {
		if side.Convention != "" {
			c.add(side, side.Fields)
		}
	}
	return c
}

func (c census) add(side *Side, fields int) {
	c.all[side.Convention] += fields
	c.own[[2]string{side.Convention, side.Server}] += fields
}

// partners returns how many fields in a convention are on other servers than the side's.
func (c census) partners(side *Side, convention string) int {
	return c.all[convention] - c.own[[2]string{convention, side.Server}]
}

// harm sums the distortions between one field of the side and all fields on other servers.
func (c census) harm(side *Side) (sum float64) {
	for _, other := range c.conventions {
		sum += float64(c.partners(side, other)) * c.distortions[[2]string{side.Convention, other}]
	}
	return sum
}

// pairs counts the links between each two conventions, and those within each one.
func (c census) pairs() (all []Clash) {
	ends := map[[2]string]int{}
	for _, side := range c.Sides {
		for _, other := range c.conventions {
			ends[[2]string{side.Convention, other}] += side.Fields * c.partners(side, other)
		}
	}
	for i, a := range c.conventions {
		for _, b := range c.conventions[i:] {
			pair := [2]string{a, b}
			if a == b {
				ends[pair] /= 2 // each was met from both ends
			}
			all = append(all, Clash{Dimension: c.Dimension, Conventions: pair, Links: ends[pair], Distortion: sheet.Score(c.distortions[pair])})
		}
	}
	return all
}
