package readback

import (
	"crypto/sha256"
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/pack"
	"bulla/internal/output/plain"
	"bulla/internal/parse/decimal"
)

// Report is what one result has shown of one field.
type Report struct {
	lesson.Lesson      // as it now stands, or as it stood until it lapsed
	News          bool // it is new, or newly proven
	Lapsed        bool // the result contradicts it
	// Stored are the values of the field that no report has named before, whether or not they have come back yet.
	Stored []Stored
}

// Stored is a value that was written.
type Stored struct {
	Record    string // such as id "x1"
	Path      string // in Arguments
	Value     string // JSON
	Shown     string // what came back, if it has
	Arguments string // of the whole call
	Before    uint64 // as Observe was given it
	Doubt     string // why it looks wrong, wherever it came from; it may be empty
}

// field is an argument of one definition of a tool.
type field struct {
	lesson.Key
	definition string
}

// history is what this process has seen of a field.
type history struct {
	first  [sha256.Size]byte // a digest of the first value that came back
	agreed *lesson.Lesson    // one that only bears out the field's own words, and is not worth keeping
	unruly bool              // its read-backs have disagreed, so the server may guess the unit from each value
}

// learn weighs a read-back against those before it, and adds what follows to the reports on its result.
func (l *Ledger) learn(s *server, v *value, e evidence, reports []Report) []Report {
	f, digest := field{v.key(), v.tool.Learning().Digest}, sha256.Sum256([]byte(decimal.Canonical(v.text)))
	old, kept := l.lessonOn(f)
	h := s.fields[f]
	if h == nil {
		if old == nil && e.sole == "" || len(s.fields) == maxFields {
			return reports
		}
		h = &history{first: digest}
		s.fields[f] = h
	}
	if !kept {
		old = h.agreed
	}
	if old != nil && e.contradicts(old) {
		h.unruly, h.agreed = true, nil
		if !kept {
			return reports
		}
		l.lessons.Forget(f.Key)
		reports = slices.DeleteFunc(reports, func(r Report) bool { return r.Key == f.Key })
		return append(reports, Report{Lesson: *old, Lapsed: true, Stored: []Stored{v.stored(e.shown)}})
	}
	if h.unruly || e.sole == "" {
		return reports
	}

	now := lesson.Lesson{
		Key: f.Key, Dimension: e.on.Name(), Convention: e.sole, Parity: digest[0] >> 4,
		ShownBy: e.shownBy, Definition: f.definition, Learned: l.now().UTC(),
	}
	if e.on.Is(pack.Zones) {
		now.Zones = e.fits
	}
	if old == nil {
		h.first = digest
	} else {
		now = confirmed(*old, now, h.first != digest)
	}
	if !kept && v.says(now) {
		h.agreed = &now
		return reports
	}
	r := Report{Lesson: now, News: !kept || now.Proven != old.Proven}
	if r.News || len(now.Zones) != len(old.Zones) {
		l.lessons.Put(now)
	}
	r.Stored = s.unreported(v, e, now, !kept)
	return joined(reports, r)
}

// lessonOn returns the lesson on a field. One on another definition of its tool has lapsed.
func (l *Ledger) lessonOn(f field) (found *lesson.Lesson, ok bool) {
	for _, known := range l.lessons.Of(f.Server, f.Tool) {
		if known.Key == f.Key && known.Definition == f.definition {
			return &known, true
		}
	}
	return nil, false
}

func (e evidence) contradicts(l *lesson.Lesson) bool {
	if e.on.Name() != l.Dimension {
		return e.fits != nil
	}
	if e.on.Is(pack.Zones) {
		return !slices.ContainsFunc(e.fits, func(zone string) bool { return slices.Contains(l.Zones, zone) })
	}
	return !slices.Contains(e.fits, l.Convention)
}

// confirmed returns a lesson as one more read-back that agrees leaves it. The same value twice may be a limit or a default, and proves nothing.
func confirmed(old, now lesson.Lesson, another bool) lesson.Lesson {
	if now.Zones == nil {
		now.Convention = old.Convention
	}
	now.Zones = without(now.Zones, func(zone string) bool { return !slices.Contains(old.Zones, zone) })
	if now.Proven = old.Proven || another || now.Parity != old.Parity; now.Proven {
		now.Parity = 0
	}
	return now
}

// says reports whether the field declares just what a lesson would teach.
func (v *value) says(l lesson.Lesson) bool {
	if r := v.reading; l.Zones == nil {
		return r.Grade >= claim.Declared && r.Name() == l.Convention
	}
	return v.reading.Zone.Grade >= claim.Declared && slices.Contains(l.Zones, v.reading.Zone.Name())
}

// unreported returns the values of the field of one that has come back. First says that nothing was known of it before.
func (s *server) unreported(back *value, e evidence, l lesson.Lesson, first bool) (all []Stored) {
	for _, v := range s.values {
		if v.reported || v.key() != l.Key {
			continue
		}
		stored := v.stored("")
		if v == back {
			stored.Shown = e.shown
		}
		v.reported, stored.Doubt = true, v.doubt(e.on, l, first)
		all = append(all, stored)
	}
	return all
}

func (v *value) stored(shown string) Stored {
	return Stored{Record: v.record(), Path: v.node.Path(), Value: v.node.Raw(), Shown: shown, Arguments: v.root.Raw(), Before: v.before}
}

// doubt says why a value cannot have been meant as a lesson has it. Once the agent has been told
// that a description is wrong, it may mean its values so.
func (v *value) doubt(d *pack.Dimension, l lesson.Lesson, first bool) string {
	said, grade := v.reading.Name(), v.reading.Grade
	if d.Is(pack.Zones) {
		said, grade = v.reading.Zone.Name(), v.reading.Zone.Grade
	}
	switch {
	case first && grade >= claim.Declared && v.reading.Find(l.Convention) == nil:
		return "the tool says that it takes " + plain.Convention(l.Dimension, said)
	case d.Is(pack.Encodings) && l.Convention == plainText:
		if inner := encodingOf(d, v.text); inner != "" {
			return "it was already encoded as " + plain.Convention(l.Dimension, inner) + ", so it is now encoded twice"
		}
	case d.Term(l.Convention).Spec.Whole && !decimal.Whole(v.text):
		return "it has a fraction"
	}
	return ""
}

// joined keeps one report for each field.
func joined(reports []Report, r Report) []Report {
	i := slices.IndexFunc(reports, func(earlier Report) bool { return earlier.Key == r.Key })
	if i < 0 {
		return append(reports, r)
	}
	r.News, r.Stored = r.News || reports[i].News, append(reports[i].Stored, r.Stored...)
	reports[i] = r
	return reports
}
