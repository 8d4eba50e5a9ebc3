package engine

import (
	"math/big"
	"slices"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

const (
	latFirst = "lat_lon"
	lonFirst = "lon_lat"

	latitude  = "latitude"
	longitude = "longitude"
)

// checkCoordinates finds a latitude and a longitude in each other's places: in an array, in one string, or in two fields.
func (c *call) checkCoordinates(a argument) *fault {
	if measure := a.want.Measure(); measure != "" && a.node.Scalar() && decimal.Is(a.text) {
		return c.checkNamedCoordinate(a, measure)
	}
	first, second, ok := pairIn(a.node)
	if !ok || len(a.want.Conventions) > 1 || !a.shape.Takes(a.node.Kind(), a.text) {
		return nil
	}
	order, o := c.order(first, second, a.want)
	wanted := a.want.Convention()
	switch {
	case wanted != "" && !within(first, 360) && !within(second, 360):
		return refuse(a, "", nil, "neither number is in degrees")
	case wanted == "" && o != nil && o.server != c.server && a.want.Terse:
		return undisclosed(a, order, "", o)
	case wanted == "" || order == wanted || sameValue(first, second):
		return nil
	case order == "" && o != nil && o.server != c.server && o.reading.Terse:
		return undisclosed(a, "", wanted, o)
	case order == "":
		return nil
	}
	held, err := a.want.Dimension.Convention(order)
	if err != nil {
		return nil
	}
	swapped, err := convention.Convert(a.text, convention.End{Convention: held}, convention.End{Convention: a.want.Conventions[0]})
	if err != nil {
		return nil
	}
	if a.node.Kind() == jsontree.Array {
		return &fault{argument: a, kind: Mismatch, from: order, to: wanted, origin: o, mended: swapped, reason: differs(order, wanted, o)}
	}
	return mend(a, swapped, order, wanted, o)
}

// checkNamedCoordinate gives a field its partner's value if the two are swapped. The partner does likewise.
func (c *call) checkNamedCoordinate(a argument, measure string) *fault {
	var lats, lons []jsontree.Node
	parent := a.node.Parent()
	shape := c.tool.Input().At(parent)
	for n := range parent.Children() {
		r := c.tool.ReadArgument(n, shape.Child(n))
		if r == nil || r.Dimension != a.want.Dimension || n.Kind() != a.node.Kind() || !decimal.Is(n.Text()) {
			continue
		}
		switch r.Measure() {
		case latitude:
			lats = append(lats, n)
		case longitude:
			lons = append(lons, n)
		}
	}
	i := max(slices.Index(lats, a.node), slices.Index(lons, a.node))
	if len(lats) != len(lons) || i < 0 || sameValue(lats[i].Text(), lons[i].Text()) {
		return nil
	}
	order, o := c.order(lats[i].Text(), lons[i].Text(), a.want)
	if order != lonFirst {
		if a.node.Kind() == jsontree.Number && !allowed(a, a.text) && !within(a.text, 90) {
			return &fault{argument: a, kind: Unfixable, to: measure, reason: "is out of range for a " + measure + ", and swapping the two would not mend it"}
		}
		return nil
	}
	partner, other := lons[i], longitude
	if measure == longitude {
		partner, other = lats[i], latitude
	}
	return &fault{argument: a, kind: Mismatch, from: other, to: measure, origin: o, mended: partner.Raw(), reason: "holds the " + other}
}

func pairIn(n jsontree.Node) (first, second string, ok bool) {
	if n.Kind() == jsontree.String {
		return splitPair(n.Text())
	}
	if count := n.Len(); n.Kind() != jsontree.Array || count < 2 || count > 3 {
		return "", "", false
	}
	items := slices.Collect(n.Children())
	return items[0].Text(), items[1].Text(), items[0].Kind() == jsontree.Number && items[1].Kind() == jsontree.Number
}

// order says which of two numbers is the latitude, from their sizes or from the place that they
// were copied from. It returns that place even if it does not tell.
func (c *call) order(first, second string, want *manifests.Reading) (string, *origin) {
	if !within(first, 180) || !within(second, 180) || !within(first, 90) && !within(second, 90) {
		return "", nil
	}
	var source *origin
	orders := map[string]*origin{}
	firsts, _ := c.origins(first, want)
	seconds, _ := c.origins(second, want)
	for _, a := range firsts {
		for _, b := range seconds {
			if a.node.Parent() != b.node.Parent() || (a.node == b.node) != (a.part != 0) || a.node == b.node && a.part == b.part {
				continue
			}
			if mine, theirs := axis(a, want), axis(b, want); mine == latitude && theirs == longitude {
				orders[latFirst] = a
			} else if mine == longitude && theirs == latitude {
				orders[lonFirst] = a
			} else if a.basis == manifests.Natural && (a.part == 1 || a.node.Parent().Kind() == jsontree.Array && a.node.Index() == 0) {
				source = a
			}
		}
	}
	switch {
	case len(orders) == 2:
		return "", nil
	case orders[lonFirst] != nil:
		return lonFirst, orders[lonFirst]
	case orders[latFirst] != nil:
		return latFirst, orders[latFirst]
	case !within(first, 90):
		return lonFirst, nil
	case !within(second, 90):
		return latFirst, nil
	}
	return "", source
}

// axis says whether an earlier number was a latitude or a longitude, if that is known.
func axis(o *origin, want *manifests.Reading) string {
	place, order := int(o.part)-1, o.reading.Convention()
	if holder := o.node.Parent(); o.part == 0 {
		if !holder.Valid() || holder.Kind() != jsontree.Array {
			return o.reading.Measure()
		}
		place = o.node.Index()
	}
	// A GeoJSON geometry is known by its members, and puts the longitude first.
	geometries := []string{"Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"}
	if member := o.node.Member(); order == "" && member.Key() == "coordinates" && slices.Contains(geometries, member.Parent().String("type")) {
		order = lonFirst
	}
	switch {
	case place > 1 || order != latFirst && order != lonFirst || o.reading.Dimension != want.Dimension:
		return ""
	case (order == latFirst) == (place == 0):
		return latitude
	}
	return longitude
}

func within(degrees string, limit int64) bool {
	n, err := decimal.Parse(degrees)
	return err == nil && n.Abs(n).Cmp(big.NewRat(limit, 1)) <= 0
}
