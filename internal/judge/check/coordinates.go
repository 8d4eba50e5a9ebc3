package check

import (
	"math/big"
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
)

const (
	latFirst = "lat_lon"
	lonFirst = "lon_lat"

	latitude  = "latitude"
	longitude = "longitude"
)

func isCoordinate(a *argument) bool { return a.want.On.Is(pack.Coordinates) && !a.want.Open }

// checkCoordinates looks in an array, in one string, or in two fields.
func checkCoordinates(p *Pass, a *argument) *Proposal {
	if a.number && a.want.Measure() != "" {
		return p.checkNamedCoordinate(a)
	}
	first, second, ok := pairIn(a.node)
	if !ok || len(a.want.Conventions) > 1 || sameValue(first, second) || !a.shape.Takes(a.node.Kind(), a.text) {
		return nil
	}
	order, o := p.order(first, second, a.want.On)
	switch wanted := a.want.Name(); {
	case wanted != "" && !within(first, 360) && !within(second, 360):
		return propose(a, byForm(""), nil).because("has no number that is in degrees")
	case wanted == "" && a.want.Silent(), order.Name == "" && o != nil && o.Reading.Silent():
		return p.unstated(a, o, order.Name, wanted)
	case wanted == "", order.Name == "", order.Name == wanted:
		return nil
	}
	swapped, err := recode(a.text, a.want.On.Term(order.Name).Convention, a.want.Conventions[0])
	if err != nil {
		return nil
	}
	pr := propose(a, order, o)
	if a.node.Kind() == jsontree.Array {
		pr.Fix = swapped
		return pr
	}
	return pr.to(a, swapped, a.want.Name())
}

// checkNamedCoordinate gives a field its partner's value if the two are swapped. The partner does likewise.
func (p *Pass) checkNamedCoordinate(a *argument) *Proposal {
	fields := map[string][]jsontree.Node{}
	shape := p.Tool.Input().At(a.node.Parent())
	for n := range a.node.Parent().Children() {
		if n.Index() > maxMarks {
			return nil
		}
		if r := p.Tool.ReadArgument(n, shape.Child(n)); r != nil && r.On == a.want.On && n.Kind() == a.node.Kind() && decimal.Is(n.Text()) {
			fields[r.Measure()] = append(fields[r.Measure()], n)
		}
	}
	own, other := a.want.Measure(), map[string]string{latitude: longitude, longitude: latitude}[a.want.Measure()]
	i := slices.Index(fields[own], a.node)
	if i < 0 || len(fields[own]) != len(fields[other]) || sameValue(a.text, fields[other][i].Text()) {
		return nil
	}
	order, o := p.order(fields[latitude][i].Text(), fields[longitude][i].Text(), a.want.On)
	if order.Name != lonFirst {
		return nil
	}
	order.Name = other
	pr := propose(a, order, o).on(pack.Coordinates, End{own, claim.Declared, a.want.Signals}).because("holds the " + other)
	pr.Fix = fields[other][i].Raw()
	return pr
}

func pairIn(n jsontree.Node) (first, second string, ok bool) {
	if n.Kind() == jsontree.String {
		return results.Pair(n.Text())
	}
	if count := n.Len(); n.Kind() != jsontree.Array || count < 2 || count > 3 {
		return "", "", false
	}
	items := slices.Collect(n.Children())
	return items[0].Text(), items[1].Text(), items[0].Kind() == jsontree.Number && items[1].Kind() == jsontree.Number
}

// order says which of two numbers is the latitude, from the place that they were copied from or
// from their sizes. It returns that place even if it does not tell.
func (p *Pass) order(first, second string, d *pack.Dimension) (End, *Origin) {
	if !within(first, 180) || !within(second, 180) || !within(first, 90) && !within(second, 90) {
		return End{}, nil
	}
	orders, source := map[string]End{}, (*Origin)(nil)
	for _, pair := range p.pairs(first, second, d) {
		mine, theirs := axis(pair[0]), axis(pair[1])
		name := map[[2]string]string{{latitude, longitude}: latFirst, {longitude, latitude}: lonFirst}[[2]string{mine.Name, theirs.Name}]
		if name != "" || len(orders) == 0 && pair[0].basis == extract.Natural {
			source = pair[0]
		}
		if name != "" {
			orders[name] = End{name, mine.Grade, mine.Evidence}
		}
	}
	for _, only := range orders {
		if len(orders) == 1 {
			return only, source
		}
		return End{}, nil
	}
	switch {
	case !within(first, 90):
		return byForm(lonFirst), nil
	case !within(second, 90):
		return byForm(latFirst), nil
	}
	return End{}, source
}

// pairs returns the places where two numbers were seen together.
func (p *Pass) pairs(first, second string, d *pack.Dimension) (pairs [][2]*Origin) {
	seconds := map[jsontree.Node][]*Origin{}
	for _, o := range p.origins(second, d) {
		seconds[o.Node.Parent()] = append(seconds[o.Node.Parent()], o)
	}
	for _, a := range p.origins(first, d) {
		for _, b := range seconds[a.Node.Parent()] {
			if (a.Node == b.Node) == (a.Part != 0) {
				pairs = append(pairs, [2]*Origin{a, b})
			}
		}
	}
	return pairs
}

// geometries are the types of GeoJSON that have coordinates, with the longitude first.
var geometries = []string{"Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"}

// axis says whether an earlier number was a latitude or a longitude, if that is known.
func axis(o *Origin) End {
	place, order := int(o.Part)-1, endOf(o.Reading.Belief)
	if holder := o.Node.Parent(); o.Part == 0 {
		if !holder.Valid() || holder.Kind() != jsontree.Array {
			return End{o.Reading.Measure(), claim.Declared, o.Reading.Signals}
		}
		place = o.Node.Index()
	}
	if member := o.Node.Member(); member.Key() == "coordinates" && slices.Contains(geometries, member.Parent().String("type")) && order.Name != latFirst {
		order = byForm(lonFirst)
	}
	if axes := map[string][]string{latFirst: {latitude, longitude}, lonFirst: {longitude, latitude}}[order.Name]; place < len(axes) {
		return End{axes[place], order.Grade, order.Evidence}
	}
	return End{}
}

func within(degrees string, limit int64) bool {
	n, err := decimal.Parse(degrees)
	return err == nil && n.Abs(n).Cmp(big.NewRat(limit, 1)) <= 0
}
