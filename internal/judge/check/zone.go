package check

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/results"
)

// localTime stands for a zone in proposals, which go to the log and so hold no values.
const localTime = "local time"

// placeTime returns the zone in which a time is held. A conversion that needs a zone at either
// end is no surer than that zone.
func placeTime(a *argument, held claim.Belief, pr *Proposal, fallback *time.Location) *time.Location {
	if a.want.Zone.Location != nil && a.want.Zone.Location != time.UTC {
		pr.Wanted.Grade = min(pr.Wanted.Grade, a.want.Zone.Grade)
	}
	o := pr.Source
	if o == nil || o.Reading.Zone.Location == nil {
		return fallback
	}
	if held.Conventions[0].Floats(a.text) {
		pr.Held.Grade = min(pr.Held.Grade, o.Reading.Zone.Grade)
	}
	return o.Reading.Zone.Location
}

func zoneEnd(z extract.Zone) End {
	if z.Location == time.UTC {
		return End{"UTC", z.Grade, z.Evidence}
	}
	return End{localTime, z.Grade, z.Evidence}
}

// isTime also takes in a field that states its zone, and no layout.
func isTime(a *argument) bool {
	return a.want.On.Is(pack.Dates) && isText(a) && (settled(a) || a.want.Zone.Grade >= claim.Declared && !a.want.Open)
}

// floating returns the convention in which the field takes the argument, if that is a time with no offset.
func floating(a *argument) *convention.Convention {
	fits := a.want.Fitting(a.text)
	if a.want.Grade == claim.None {
		fits = shown(a.want.On, a.text)
	}
	if fits.Grade > claim.None && fits.Conventions[0].Floats(a.text) {
		return fits.Conventions[0]
	}
	return nil
}

func checkWallTime(p *Pass, a *argument) *Proposal {
	layout := floating(a)
	if layout == nil {
		return nil
	}
	o := p.trace(a).source
	if o == nil {
		return nil
	}
	mine, theirs := a.want.Zone, o.Reading.Zone
	switch {
	case mine.Name() == theirs.Name(), mine.Beside && (theirs.Location == nil || !sameEvent(p, a, o)):
		return nil // a call that chooses its zone may mean the same hour in another place
	case mine.Location == nil && !a.want.Has(pack.Local):
		return ofZone(p.unstated(a, o, localTime, ""))
	case mine.Location == nil:
		return nil
	case theirs.Location == nil:
		return ofZone(p.unstated(a, o, "", localTime))
	}
	return p.moveTime(a, layout, o, theirs, mine, fmt.Sprintf("was copied from %s, where it is a time in %s, but this tool reads it in %s", o.name(), theirs.Name(), mine.Name()))
}

// moveTime proposes the time that the argument shows on another zone's clocks.
func (p *Pass) moveTime(a *argument, layout *convention.Convention, o *Origin, from, to extract.Zone, reason string) *Proposal {
	bare := strings.TrimSuffix(a.text, "Z")
	got, err := convention.Convert(bare, facts{Zone: from.Location}.in(layout), facts{Zone: to.Location}.in(layout))
	before, _ := convention.Convert(bare, facts{Zone: to.Location}.in(layout), facts{Zone: from.Location}.in(layout))
	if got == bare || p.Memory.Find(before) != nil || p.Memory.Find(memory.WallClock(before)) != nil {
		return nil // it needs no moving, or is what another time rightly becomes
	}
	pr := propose(a, zoneEnd(from), o).on(pack.Zones, zoneEnd(to))
	pr.plausible = true
	if err != nil {
		return pr.because(reason).but(err.Error())
	}
	return pr.to(a, got+a.text[len(bare):], pr.Wanted.Name).because(reason)
}

func ofZone(pr *Proposal) *Proposal {
	if pr == nil {
		return nil
	}
	for i := range pr.Rules {
		pr.Rules[i].Dimension, pr.Rules[i].Convention = pack.Zones, "<UTC|Europe/Paris|...>"
	}
	return pr.on(pack.Zones, pr.Wanted)
}

var clockTime = regexp.MustCompile(`\d\d:\d\d`)

// sameEvent reports whether a time is o's, and not just the same hour. Hours and midnights recur everywhere.
func sameEvent(p *Pass, a *argument, o *Origin) bool {
	clock := clockTime.FindString(a.text)
	if clock == "00:00" || p.retitled(a, o) {
		return false
	}
	return o.ties > 0 || !strings.HasSuffix(clock, ":00")
}

// retitled reports whether the call and the origin's record each have a title, and the two are unrelated.
func (p *Pass) retitled(a *argument, o *Origin) bool {
	for _, mine := range p.marks(a.node) {
		for _, theirs := range p.marks(o.Node) {
			if p.pack().Plays(mine.Key(), pack.TitleKey) && p.pack().Plays(theirs.Key(), pack.TitleKey) {
				return !mine.points(theirs)
			}
		}
	}
	return false
}

func checkLostZone(p *Pass, a *argument) *Proposal {
	bare, stamped := strings.CutSuffix(a.text, "Z")
	local := a.want.On.Term("local_datetime")
	if local == nil || !local.Fits(bare) {
		return nil
	}
	to := a.want.Zone
	if stamped {
		to = fixedZone("Z")
	}
	o, from := p.sameClock(a, strings.TrimSuffix(bare, ".000"))
	if from.Location == nil || to.Location == nil || p.Memory.Find(a.text) != nil || !sameEvent(p, a, o) {
		return nil
	}
	pr := p.moveTime(a, local.Convention, o, from, to, fmt.Sprintf("is a time that %s gave in %s, but here it stands for one in %s", o.name(), from.Name(), to.Name()))
	if pr != nil && o.ties == 0 {
		pr.Sureness = Likely
	}
	return pr
}

// sameClock returns the latest time from another server that shows this date and time, and its zone.
func (p *Pass) sameClock(a *argument, clock string) (*Origin, extract.Zone) {
	for _, text := range []string{memory.WallClock(clock), clock} {
		if !p.Memory.Elsewhere(text, p.server()) {
			continue
		}
		for _, o := range p.origins(text, a.want.On) {
			if o.ties, _ = p.ties(a, o.Value); p.justCopied(a, o) {
				o.ties++
			}
			if _, offset, ok := results.WallClock(o.Node.Text()); ok {
				return o, fixedZone(offset)
			}
			return o, o.Reading.Zone
		}
	}
	return nil, extract.Zone{}
}

// fixedZone returns the zone of a time that is written with its offset.
func fixedZone(offset string) extract.Zone {
	zone, _ := convention.Zone("UTC" + strings.TrimPrefix(offset, "Z")) // nil if no place has it
	return extract.Zone{Location: zone, Grade: claim.Proven, Evidence: byForm("").Evidence}
}

func checkUTC(_ *Pass, a *argument) *Proposal {
	fits := a.want.Fitting(a.text)
	if !a.want.Zone.OnlyUTC || fits.Grade == claim.None || a.number || floating(a) != nil {
		return nil
	}
	layout := fits.Conventions[0]
	own, errOwn := recode(a.text, layout, layout)
	utc, errUTC := convention.Convert(a.text, facts{}.in(layout), context(a.want).in(layout))
	if errOwn != nil || errUTC != nil || own == utc {
		return nil
	}
	pr := propose(a, byForm("another offset"), nil).on(pack.Zones, zoneEnd(a.want.Zone)).to(a, utc, "UTC")
	if a.want.Zone.Grade < claim.Declared {
		pr.Noise = Loud
	}
	return pr.because("has an offset, but this tool takes only UTC")
}

// checkZoneName converts no abbreviation and no offset, as each stands for several zones.
func checkZoneName(_ *Pass, a *argument) *Proposal {
	iana := a.want.Find("iana")
	if a.want.Name() != "iana" || iana.Fits(a.text) || strings.Contains(a.text, "/") || strings.EqualFold(a.text, "utc") {
		return nil
	}
	pr := propose(a, byForm(""), nil).because("names no one zone of the IANA database")
	for _, held := range shown(a.want.On, a.text).Conventions {
		if name, err := recode(a.text, held, iana); err == nil {
			pr = propose(a, byForm(held.Name()), nil).to(a, name, iana.Name())
			break
		}
	}
	if a.want.Grade == claim.Hinted {
		pr.Noise = max(pr.Noise, Loud)
	}
	return pr
}
