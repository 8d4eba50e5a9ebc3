package manifests

import (
	"cmp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// surroundings completes a field's reading from the values beside it: a unit, a currency, a zone.
type surroundings struct {
	*Reading
	shared bool // Reading is still the field's own, which must not change

	pack     *Pack
	declared map[*schema.Shape]*Reading
	node     jsontree.Node
	member   jsontree.Node // the node, or the array that holds it
	root     *schema.Shape
	input    *schema.Shape // which root is, for an argument
}

func (r *reader) withSiblings(field *Reading, n jsontree.Node, root *schema.Shape) *Reading {
	if field.Ignored || field.on == nil && (n.Kind() != jsontree.Number && n.Kind() != jsontree.String || len(n.Raw()) > 64 || !decimal.Is(n.Text())) {
		return field
	}
	s := surroundings{Reading: field, shared: true, pack: r.pack, declared: r.declared, node: n, member: n.Member(), root: root, input: r.input}
	if s.on != nil && !s.ruled {
		s.readSwitches()
		s.readMaximum()
	}
	if !n.Scalar() || s.on != nil && !s.on.types.Has(schema.Integer) && !s.on.spec.Labelled {
		return s.Reading
	}
	// weight_kg is in kilograms whatever stands beside it. An encoding that the caller may choose
	// shows a server that has outgrown its profile.
	if !s.named && (!s.ruled || !s.overruled && s.on.spec.Labelled && root == r.input) {
		s.readUnit()
	}
	switch {
	case s.on == nil || s.on.Name() == amountUnit:
		s.readMoney()
	case s.on.Name() == dateFormat && (!s.ownZone || !s.ruled && s.prose.has(cueZoneKey) && len(s.Conventions) > 1):
		s.readZone()
	case s.on.spec.Coins == "ranges" && !s.ruled:
		if ceiling, found := s.findIn(s.member.Parent(), cueCeilingKey); found {
			s.unsettle(ceiling.key)
		}
	}
	return s.Reading
}

// edit makes the reading one that may be changed, and notes why.
func (s *surroundings) edit(key, says string) {
	if s.shared {
		own := *s.Reading
		s.Reading, s.shared = &own, false
	}
	s.Evidence = append(slices.Clip(s.Evidence), Evidence{"sibling", key + " " + says})
}

func (s *surroundings) state(key string, st statement) {
	// "imperial" picks the pounds out of "kg or lb".
	if system := st.terms[0]; s.on != nil && system.spec.Form == "unscaled" {
		if own := slices.DeleteFunc(slices.Clone(s.on.terms), func(t *term) bool {
			return !slices.Contains(s.Conventions, t.Convention) || !slices.Contains(t.spec.Refines, system.Name())
		}); len(own) > 0 {
			st.terms = own
		}
	}
	s.edit(key, "says "+st.terms[0].Name())
	s.set(st)
}

func (s *surroundings) unsettle(key string) {
	s.edit(key, "sets its convention, to one that is not known")
	s.Conventions, s.Terse = nil, false
}

// moveTo puts the value on a dimension that only its sibling shows. The reading has been edited.
func (s *surroundings) moveTo(d *dimension) {
	if s.on != d {
		s.on, s.Dimension, s.measure, s.general, s.Evidence = d, d.Dimension, "", true, s.Evidence[len(s.Evidence)-1:]
		s.Tier, s.Terse = Inferred, len(s.prose.tokens) <= terseWords
	}
}

// readMaximum finds that delay_min is a minimum, and not in minutes, where delay_max stands beside it.
func (s *surroundings) readMaximum() {
	key := s.member.Key()
	if !s.named || !strings.HasSuffix(key, "min") && !strings.HasSuffix(key, "Min") {
		return
	}
	most := strings.TrimSuffix(key, "in") + "ax"
	if object := s.member.Parent(); object.Get(most).Valid() || s.root.At(object).Properties[most] != nil {
		s.unsettle(most)
	}
}

// readUnit lets a sibling such as "unit": "ms" state the convention.
func (s *surroundings) readUnit() {
	unit, found := s.find(cueUnitKey)
	if !found || s.shapesOutput(unit.key) || s.on != nil && !s.on.spec.Labelled && !decimal.Is(s.node.Text()) {
		return
	}
	if s.on != nil && s.on.spec.Labelled && !s.labelledBy(unit.key) {
		return
	}
	vague := s.pack.name(s.member.Key()).ending(cueGeneric) == 0 || s.on == nil && s.pack.name(unit.key).ending(cueUnitKey) > 0
	if s.on == nil && !vague {
		return
	}
	st := s.pack.unitNamed(unit.text, s.on, s.measure)
	if st.empty() && s.on != nil && s.on.spec.Coins == "ranges" && len(s.Conventions) == 0 {
		written := s.pack.prose(unit.text, false)
		st = unitStatement{written.scale(0, len(written.tokens), schema.Unknown).state(s.on, s.measure, "sibling"), s.on}
	}
	if st.empty() && vague {
		st = s.pack.unitNamed(unit.text, nil, "")
	}
	switch {
	case !st.empty():
		s.state(unit.key, st.statement)
		s.moveTo(st.dimension)
		s.Tier, s.Open, s.Currency = Declared, false, cmp.Or(s.pack.name(unit.text).currency(), s.Currency)
	case s.on != nil && (vague || s.prose.spells(phrase.Name(unit.key), 0, len(s.prose.tokens))):
		s.unsettle(unit.key)
	}
}

// labelledBy reports whether a key such as "encoding" speaks of this field, and not of another beside it.
func (s *surroundings) labelledBy(key string) bool {
	if s.root != s.input || s.suits(key, cueUnitKey) == namesField || s.prose.spells(phrase.Name(key), 0, len(s.prose.tokens)) {
		return true
	}
	holdsBytes := func(n jsontree.Node) bool {
		_, last := s.pack.name(n.Key()).head(s.on)
		return last && n.Kind() == jsontree.String
	}
	for other := range s.member.Parent().Children() {
		if other.Index() > maxSiblings || other != s.member && holdsBytes(other) {
			return false
		}
	}
	return holdsBytes(s.member)
}

// readMoney reads an amount's currency and exponent. A "value" beside a currency is an amount.
func (s *surroundings) readMoney() {
	amounts := s.pack.dimension(amountUnit)
	if amounts == nil || s.on == nil && s.pack.name(s.member.Key()).ending(cueGeneric) != 0 {
		return
	}
	if code, _ := s.find(cueCurrencyKey); len(code.text) == 3 && !decimal.Is(code.text) && s.pack.name(s.member.Key()).currency() == "" && (s.Currency == "" || s.root == s.input || s.prose.currency() == "") {
		s.edit(code.key, "gives the currency")
		s.moveTo(amounts)
		s.Currency, s.CurrencyBeside = strings.ToUpper(code.text), true
	}
	if s.on == nil || len(s.Conventions) > 0 || strings.Contains(s.node.Text(), ".") {
		return
	}
	if places, found := s.find(cueExponentKey); found {
		if i := slices.IndexFunc(amounts.terms, func(t *term) bool { return t.spec.Scale == "1e-"+places.text }); i >= 0 {
			s.state(places.key, statement{terms: amounts.terms[i : i+1]})
		}
	}
}

func (s *surroundings) readZone() {
	name, found := s.find(cueZoneKey)
	if !found {
		return
	}
	s.edit(name.key, "gives the time zone")
	zone, _ := convention.Zone(name.text) // nil if it names none
	if zone != nil && s.Zone != nil && !s.usersZone && s.Zone.String() != zone.String() {
		zone = nil // the words give one zone and the value another, so neither is trusted
	}
	s.Zone, s.LocalZone, s.ZoneBeside = zone, zone, true
}
