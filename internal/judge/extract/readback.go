package extract

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// ReadBack is the signal of a claim that comes from a lesson.
const ReadBack = "read-back"

// readingVerbs begin the names of tools that store nothing, whether or not they say so.
var readingVerbs = []string{"get", "list", "search", "read", "find", "fetch", "query"}

// Learning is what read-backs need to know of a tool.
type Learning struct {
	Writes   bool   // it may store what it is given
	Measures bool   // and some argument may be a quantity, a time or encoded text
	Digest   string // of its definition, whatever the order of its keys
}

// Learning is worked out once.
func (t *Tool) Learning() Learning { return t.learning() }

func (t *Tool) findLearning() Learning {
	definition, _ := jsontext.AppendFormat(nil, t.Definition, jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true))
	sum := sha256.Sum256(definition)
	l := Learning{Digest: hex.EncodeToString(sum[:8])}
	l.Writes = !t.ReadOnly && !slices.Contains(readingVerbs, t.Server.Pack.Name(t.Name).Word(0))
	for _, r := range t.reader().declared {
		if l.Writes && !r.place.result && r.mayMeasure() {
			l.Measures = true
		}
	}
	return l
}

func (r *Reading) mayMeasure() bool {
	if r.On == nil {
		return r.place.types.Has(schema.Integer|schema.Number) && r.Measurable()
	}
	return r.On.Counts || r.On.Is(pack.Encodings)
}

// Teachable reports whether a read-back could show how the field takes this argument. A rule
// outranks it, and a unit that the call itself gives holds only for that call.
func (r *Reading) Teachable(n jsontree.Node) bool {
	if !n.Scalar() || r.Ignored || r.Open || r.Grade == claim.Ruled || r.RestsOn("sibling") {
		return false
	}
	if r.On == nil && n.Kind() == jsontree.String {
		return strings.Contains(n.Raw(), "%")
	}
	return r.mayMeasure()
}

// Assuming returns the reading of an argument on a dimension that its read-back is on.
func (r *Reading) Assuming(d *pack.Dimension, n jsontree.Node) *Reading {
	if r.On == d {
		return r
	}
	return r.moveTo(d).among(n, r.place.input)
}

// Taught is the extractor of read-backs. It returns the reading that the lessons on a tool make of
// a Teachable argument.
func (r *Reading) Taught(n jsontree.Node, lessons []lesson.Lesson) *Reading {
	i := slices.IndexFunc(lessons, func(l lesson.Lesson) bool { return l.Field == r.Path() })
	if i < 0 || lessons[i].Definition != r.place.Learning().Digest || n.Field() != r.Path() {
		return r
	}
	l, d := lessons[i], r.place.pack.Dimension(lessons[i].Dimension)
	// What was proven holds only until somebody sets other units.
	l.Proven = l.Proven && r.place.Server.unitSetter == ""
	switch {
	case d == nil, d.Term(l.Convention) == nil:
		return r // it was learned with another pack
	case d.Is(pack.Zones):
		return r.inZone(n.Text(), l)
	}
	if on := r.Assuming(d, n); on.Teachable(n) {
		return on.inConvention(d.Term(l.Convention), l)
	}
	return r
}

func evidenceOf(l lesson.Lesson) claim.Evidence {
	return claim.Evidence{Signal: ReadBack, Detail: l.Evidence()}
}

// inConvention lets proof displace the field's own words. One read-back is a hint, and puts them in doubt.
func (r *Reading) inConvention(t *pack.Term, l lesson.Lesson) *Reading {
	next := *r
	next.Tier = max(r.Tier, Inferred)
	said := claim.Claim{Convention: t.Convention, Grade: claim.Hinted, Evidence: evidenceOf(l)}
	if !l.Proven {
		doubt := said
		doubt.Stance, doubt.Grade = claim.Varies, claim.Proven
		return next.With(said, doubt)
	}
	if r.Name() != t.Name() {
		next.Most = nil // it is in the unit that has been disproved
	}
	next.claims, said.Grade = nil, claim.Proven
	return next.With(said)
}

// inZone places a time, if all the zones that fit the read-backs agree on it. An offset seen in
// January says nothing of July.
func (r *Reading) inZone(text string, l lesson.Lesson) *Reading {
	if !r.On.Is(pack.Dates) || !r.Zone.Teachable() || decimal.Is(text) {
		return r
	}
	next := *r
	zone := Zone{Location: agreedZone(l.Zones, text), Grade: claim.Hinted, Evidence: []claim.Evidence{evidenceOf(l)}}
	zone.Local = zone.Location
	switch {
	case slices.Contains(l.Zones, r.Zone.Name()) && l.Proven:
		next.Zone.Grade = claim.Proven
	case slices.Contains(l.Zones, r.Zone.Name()):
	case l.Proven:
		zone.Grade = claim.Proven
		next.Zone = zone
	case r.Zone.Location == nil:
		next.Zone = zone
	default:
		next.Zone.Grade = claim.Hinted
	}
	if local := r.On.Term("local_datetime"); r.Grade == claim.None && local != nil && local.Floats(text) {
		return next.With(claim.Claim{Convention: local.Convention, Grade: claim.Hinted, Evidence: evidenceOf(l)})
	}
	return &next
}

// Teachable reports whether neither a rule nor the call itself gives the zone.
func (z Zone) Teachable() bool { return !z.Beside && z.Grade < claim.Ruled }

// agreedZone returns the one offset that all the zones have around the day with which a time begins, or nil.
func agreedZone(names []string, text string) *time.Location {
	day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	if err != nil {
		return nil
	}
	var offsets []string
	for _, name := range names {
		zone := location(name)
		if zone == nil {
			return nil
		}
		offsets = append(offsets, OffsetName(day.AddDate(0, 0, -1).In(zone)), OffsetName(day.AddDate(0, 0, 2).In(zone)))
	}
	if offsets = slices.Compact(offsets); len(offsets) != 1 {
		return nil
	}
	return location(offsets[0])
}

// OffsetName names a time's offset as a zone, such as UTC-05:00.
func OffsetName(t time.Time) string {
	return strings.TrimSuffix("UTC"+t.Format("-07:00"), "+00:00")
}
