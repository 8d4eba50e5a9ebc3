package readback

import (
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

const (
	unixSeconds = "epoch_seconds"
	day         = 24 * 60 * 60
	// The calendar repeats itself every 400 years.
	eraYears, eraDays = 400, 146_097
)

// isoTime takes a year of any length, which is what a number in the wrong unit often comes back as.
var isoTime = regexp.MustCompile(`^([+-]?\d{4,11})(-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(Z|UTC|[+-]\d\d:\d\d)?)?$`)

// instant returns the seconds since 1970 of a time, and to how many it is exact. One that has no offset is in zone, if there is one.
func instant(text string, zone *time.Location) (seconds, step int64, ok bool) {
	m := isoTime.FindStringSubmatch(text)
	if m == nil {
		return 0, 1, false
	}
	year, _ := strconv.ParseInt(m[1], 10, 64) // it is a few digits
	eras, clock, step := (year-2000)/eraYears, m[3]+m[4]+":00", int64(1)
	if m[3] == "" {
		clock, step = "00:00:00", day
	}
	if m[5] != "" {
		zone, _ = convention.Zone(m[5])
	}
	if zone == nil {
		return 0, step, false
	}
	t, err := time.ParseInLocation(time.DateTime, strconv.FormatInt(year-eras*eraYears, 10)+m[2]+" "+clock[:len(time.TimeOnly)], zone)
	return t.Unix() + eras*eraDays*day, step, err == nil
}

// wallTime reads a time of day on a date that has no offset, as if it were in UTC.
func wallTime(text string) (seconds int64, ok bool) {
	_, _, placed := instant(text, nil)
	seconds, step, ok := instant(text, time.UTC)
	return seconds, ok && step == 1 && !placed
}

// explainZone finds the zones whose clocks showed the written time at the instant that came back.
func explainZone(v *value, s shown) evidence {
	zones, unix := v.pack().Dimension(pack.Zones), s.on.Term(unixSeconds)
	if zones == nil || unix == nil || len(s.held) != 1 {
		return evidence{}
	}
	toSeconds, ok := between(s.on, s.held[0], unix.Convention, "")
	seconds := cycle{Map: toSeconds}.apply(s.number)
	whole := new(big.Int).Div(seconds.Num(), seconds.Denom())
	if !ok || !whole.IsInt64() {
		return evidence{}
	}
	wall, _ := wallTime(v.text)
	at, e := time.Unix(whole.Int64(), 0), evidence{on: zones}
	for _, name := range zoneNames(zones, v.reading.Zone.Name()) {
		zone, err := convention.Zone(name)
		if err != nil {
			continue
		}
		if _, offset := at.In(zone).Zone(); int64(offset) == wall-at.Unix() {
			e.fits, e.sole = append(e.fits, name), extract.OffsetName(at.In(zone))
		}
	}
	if e.fits == nil {
		return evidence{} // the server has moved it, as to a free slot
	}
	return e
}

// zoneNames returns a zone for each set of clock rules, as Windows lists them, and the field's own.
func zoneNames(zones *pack.Dimension, own string) []string {
	names := append(strings.Fields(own), "UTC")
	if windows := zones.Term("windows"); windows != nil {
		names = slices.AppendSeq(names, maps.Values(windows.Spec.Table))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
