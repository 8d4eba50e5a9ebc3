package sheet

import (
	"fmt"
	"strconv"

	"github.com/jedib0t/go-pretty/v6/text"

	"bulla/internal/output/terminal"
)

// Measures of the drawing, in pixels but for the longest label.
const (
	fitWidth    = 1180
	glyph       = 8
	laneHeight  = 23
	bandPadding = 8
	longest     = 26
)

// drawing is a Picture laid out.
type drawing struct {
	Width, Height, Top int
	Slant              int // of the columns' names, in degrees
	Columns            []label
	Bands              []stripe

	left, pitch int
}

type label struct {
	X, Y       int
	Text, Full string
	Hollow     bool
}

type stripe struct {
	Kind         Kind
	Y, Height    int
	Name         label
	Lanes, Marks []label
	Curves       []curve
}

type curve struct {
	Kind Kind
	Path string
}

func newLabel(x, y int, s string) label {
	return label{X: x, Y: y, Text: text.Snip(terminal.Line(s), longest, "…"), Full: s}
}

// extent returns the width of the widest of some labels.
func extent(labels ...string) (pixels int) {
	for _, s := range labels {
		pixels = max(pixels, glyph*min(terminal.Width(terminal.Line(s)), longest))
	}
	return pixels
}

// draw returns nil if there are no columns.
func draw(p Picture) *drawing {
	if len(p.Columns) == 0 {
		return nil
	}
	names, lanes := extent(string(Disagreement)), 0
	for _, b := range p.Bands {
		names, lanes = max(names, extent(b.Name)), max(lanes, extent(b.lanes...))
	}
	d := &drawing{Top: 26, left: names + lanes + 3*bandPadding}
	d.pitch = min((fitWidth-d.left)/len(p.Columns), 280)
	overhang := 0
	if widest := extent(p.Columns...); widest+glyph > d.pitch {
		d.Slant, d.Top, overhang = -60, widest*7/8+20, widest/2
		d.pitch = max((fitWidth-d.left-overhang)/len(p.Columns), 30)
	}
	d.Width, d.Height = d.left+d.pitch*len(p.Columns)+overhang, d.Top+bandPadding
	for i, name := range p.Columns {
		d.Columns = append(d.Columns, newLabel(d.x(i), d.Top-bandPadding, name))
	}
	for _, b := range p.Bands {
		d.add(b, p.Columns)
	}
	return d
}

func (d *drawing) x(column int) int { return d.left + d.pitch*column + d.pitch/2 }

func (d *drawing) add(b *Band, columns []string) {
	s := stripe{Kind: b.Kind, Y: d.Height, Height: max(len(b.lanes)*laneHeight, 32) + bandPadding}
	y := func(lane int) int { return s.Y + (s.Height+(2*lane+1-len(b.lanes))*laneHeight)/2 }
	s.Name = newLabel(bandPadding, s.Y+17, b.Name)
	for i, lane := range b.lanes {
		s.Lanes = append(s.Lanes, newLabel(d.left, y(i), lane))
	}
	for _, t := range b.ties {
		x1, y1, x2, y2 := d.x(t.from.column), y(t.from.lane), d.x(t.to.column), y(t.to.lane)
		// A line along a lane bows, lest it seem to stop at the dots that it passes.
		bow, middle := 0, (x1+x2)/2
		if y1 == y2 && max(x1-x2, x2-x1) > d.pitch {
			bow = laneHeight / 2
		}
		s.Curves = append(s.Curves, curve{t.kind, fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, middle, y1-bow, middle, y2-bow, x2, y2)})
	}
	for _, dot := range b.dots {
		about := fmt.Sprintf("%s: %s, %s", columns[dot.column], terminal.Count(len(b.fields[dot]), "field"), b.lanes[dot.lane])
		s.Marks = append(s.Marks, label{d.x(dot.column), y(dot.lane), strconv.Itoa(len(b.fields[dot])), about, b.lanes[dot.lane] == NotStated})
	}
	d.Bands, d.Height = append(d.Bands, s), d.Height+s.Height+bandPadding/2
}
