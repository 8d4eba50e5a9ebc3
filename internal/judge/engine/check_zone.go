package engine

import (
	"fmt"
	"strings"
	"time"

	"bulla/convention"
	"bulla/manifests"
)

// checkWallTime compares the zones of a time that carries none.
func (c *call) checkWallTime(a argument, fits []*convention.Convention) *fault {
	o, agreed := c.trace(a, false)
	switch {
	case agreed:
		return nil
	case o == nil:
		return c.checkStripped(a, fits)
	case !sameOrder(a, o, fits):
		return c.checkDayOrder(a, fits)
	}
	var f *fault
	switch mine, theirs := a.want.Zone, o.reading.Zone; {
	case zoneName(mine) == zoneName(theirs):
	case a.want.ZoneBeside && (o.ties == 0 && roundTime(a.text) || c.retitled(a, o.value)):
		// The call chose its zone, and may mean the same hour in another place.
	case mine != nil && theirs != nil:
		if f = c.compare(a, fits[:1], o, true); f != nil && f.kind == Mismatch {
			f.reason = fmt.Sprintf("was copied from %s, where it is a time in %s, but this tool reads it in %s", o.name(), theirs, mine)
		}
	case o.server == c.server || a.want.ZoneBeside || mine == nil && a.want.Local:
	case mine == nil:
		f = undisclosed(a, localTime, "", o)
	default:
		f = undisclosed(a, "", localTime, o)
	}
	return onZone(f)
}

// localTime stands for a zone in findings, which go to the log and so hold no values.
const localTime = "local time"

func zoneName(zone *time.Location) string {
	if zone == nil {
		return ""
	}
	return zone.String()
}

func onZone(f *fault) *fault {
	if f != nil {
		f.dimension = timezone
	}
	return f
}

// checkInstant handles a time whose form leaves no doubt of what it says.
func (c *call) checkInstant(a argument, fit *convention.Convention) *fault {
	if strings.HasSuffix(a.text, "Z") {
		return c.checkStamped(a)
	}
	if !a.want.OnlyUTC {
		return nil
	}
	own, errOwn := convention.Convert(a.text, convention.End{Convention: fit}, convention.End{Convention: fit})
	utc, errUTC := convention.Convert(a.text, convention.End{Convention: fit}, end(fit, a.want))
	if errOwn != nil || errUTC != nil || own == utc {
		return nil
	}
	return onZone(mend(a, utc, "another offset", "UTC", nil))
}

// checkStamped finds a local time that was given a Z without being moved to UTC.
func (c *call) checkStamped(a argument) *fault {
	local := a
	local.text = strings.TrimSuffix(strings.TrimSuffix(a.text, "Z"), ".000")
	if !c.memory.elsewhere(local.text, c.server, c.now) {
		return nil
	}
	o, _ := c.trace(local, true)
	if o == nil || len(c.memory.find(a.text, c.now)) > 0 || len(o.held) == 0 || o.reading.Zone == nil || !o.held[0].Floats(local.text) || !c.sameEvent(local, o) {
		return nil
	}
	utc := *a.want
	utc.Zone = time.UTC
	local.want = &utc
	got, err := convert(local, o.held[:1], o.reading)
	if err != nil || strings.HasPrefix(got.text, local.text) || c.mayBeConverted(a, o.held, o.reading, o) {
		return nil
	}
	f := mend(a, got.text, localTime, "UTC", o)
	if f != nil {
		f.dimension, f.reason = timezone, fmt.Sprintf("is marked as UTC, but %s gave it as a time in %s", o.name(), o.reading.Zone)
	}
	return f
}

func roundTime(text string) bool {
	return strings.HasSuffix(text, ":00") && strings.Contains(text[:len(text)-3]+":", ":00:")
}

// sameEvent reports whether a time that was respelled is surely o's. Midnights are the bounds of days everywhere.
func (c *call) sameEvent(a argument, o *origin) bool {
	return o.ties > 0 && !c.retitled(a, o.value) && !strings.Contains(a.text, "T00:00")
}

// checkStripped finds a time in UTC that lost its Z, and would be read in another zone.
func (c *call) checkStripped(a argument, fits []*convention.Convention) *fault {
	utc := a
	if utc.text += "Z"; a.want.Zone == nil || !c.memory.elsewhere(utc.text, c.server, c.now) {
		return nil
	}
	o, _ := c.trace(utc, true)
	if o == nil || len(o.held) == 0 || !c.sameEvent(a, o) {
		return nil
	}
	source := &manifests.Reading{Zone: time.UTC}
	got, err := convention.Convert(a.text, end(fits[0], source), end(fits[0], a.want))
	before, _ := convention.Convert(a.text, end(fits[0], a.want), end(o.held[0], source))
	if err != nil || got == a.text || len(c.memory.find(strings.TrimSuffix(before, "Z")+"Z", c.now)) > 0 {
		return nil
	}
	f := mend(a, got, "UTC", localTime, o)
	if f != nil {
		f.dimension, f.reason = timezone, fmt.Sprintf("is a time that %s gave in UTC, but this tool reads it in %s", o.name(), a.want.Zone)
	}
	return f
}

// checkZoneName looks at the name of a zone where only an IANA name is taken. An abbreviation or
// an offset stands for several zones, so neither is converted.
func checkZoneName(a argument) *fault {
	iana := a.wants("iana")
	if a.want.Convention() != "iana" ||
		a.want.Open || iana.Fits(a.text) || strings.Contains(a.text, "/") || strings.EqualFold(a.text, "utc") ||
		a.want.Offers(a.text) || a.text == a.shape.Default {
		return nil
	}
	for _, held := range shownBy(a.want.Dimension, a.text) {
		if name, err := convention.Convert(a.text, convention.End{Convention: held}, convention.End{Convention: iana}); err == nil {
			return mend(a, name, held.Name(), iana.Name(), nil)
		}
	}
	return refuse(a, "", nil, "it names no one zone of the IANA database")
}
