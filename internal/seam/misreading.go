package seam

import (
	"cmp"
	"math/big"
	"time"

	"bulla/convention"
	"bulla/rank"
)

// Misreading returns what becomes of the meaning of a value that is written in one convention and
// read in another. Where no affine map relates two that differ, it returns false, and a bare shift
// to stand for an error of no known size.
func Misreading(d *convention.Dimension, writer, reader *convention.Convention) (m rank.Map, affine bool) {
	if writer.Name() == reader.Name() {
		return rank.Map{}, true
	}
	// Meanings are measured in one convention throughout, or offsets would not cancel round a cycle.
	for _, name := range d.Conventions() {
		reference, _ := d.Convention(name)
		encode, errEncode := conversion(d, reference, writer)
		decode, errDecode := conversion(d, reader, reference)
		if cmp.Or(errEncode, errDecode) == nil {
			return encode.Then(decode), true
		}
	}
	if readsTimesOf(d, reader, writer) {
		return rank.Map{}, true
	}
	m, _ = rank.NewMap(big.NewRat(1, 1), big.NewRat(1, 1))
	return m, false
}

func conversion(d *convention.Dimension, from, to *convention.Convention) (rank.Map, error) {
	scale, offset, err := d.Affine(from.Name(), to.Name())
	if err != nil {
		return rank.Map{}, err
	}
	return rank.NewMap(scale, offset)
}

// readsTimesOf reports whether a time that is written in one convention means the same in another.
// Formats of time have many names and hold one another, as ISO 8601 holds RFC 3339.
func readsTimesOf(d *convention.Dimension, reader, writer *convention.Convention) bool {
	const specimen = "2026-01-31T00:00:00Z" // a date can hold it, and its day is no month
	end := func(c *convention.Convention) convention.End {
		return convention.End{Convention: c, Zone: time.UTC, Midnight: true}
	}
	rfc3339, err := d.Convention("rfc3339")
	if err != nil {
		return false
	}
	written, errWrite := convention.Convert(specimen, end(rfc3339), end(writer))
	read, errRead := convention.Convert(written, end(reader), end(rfc3339))
	return errWrite == nil && errRead == nil && read == specimen
}
