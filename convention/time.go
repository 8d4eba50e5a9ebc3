package convention

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the same zones on every machine that has none

	"bulla/internal/parse/decimal"
)

const secondsPerDay = 86400

// grain is how much a time says.
type grain uint8

const (
	instant grain = iota
	wall          // a date and a time of day
	day           // a date
)

// moment is a time. The fields of a wall time or a day are held as if in UTC.
type moment struct {
	at     time.Time
	grain  grain
	zone   *time.Location // of a wall time or a day, if known
	layout string         // that it was read with
}

var timeForms = map[string]form{
	"epoch":  {fits: isNumber, read: readEpoch, write: writeEpoch},
	"layout": {fits: fitsLayout, read: readLayout, write: writeLayout},
	"dotnet": {read: readDotNet, write: writeDotNet},
	"zone":   {read: readZoned, write: writeZoned},
}

// instant places m on the timeline.
func (m moment) instant(to End) (time.Time, error) {
	zone := m.zone
	if m.grain == day && to.Zone != nil {
		zone = to.Zone
	}
	switch {
	case m.grain == instant:
		return m.at, nil
	case m.grain == day && !to.Midnight:
		return time.Time{}, errors.New("a date alone names no instant")
	case zone == nil:
		return time.Time{}, fmt.Errorf("%w: the time zone", ErrUndecided)
	}
	// No zone changes its offset twice in two days, so these are the only two that can apply.
	var found []time.Time
	for _, near := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, offset := m.at.Add(near).In(zone).Zone()
		t := m.at.Add(-time.Duration(offset) * time.Second).In(zone)
		if wallOf(t).Equal(m.at) && !slices.ContainsFunc(found, t.Equal) {
			found = append(found, t)
		}
	}
	if len(found) != 1 {
		return time.Time{}, fmt.Errorf("%s %s in %s, where the clocks change", m.at.Format(time.DateTime),
			[]string{"never happens", "", "happens twice"}[len(found)], zone)
	}
	return found[0], nil
}

// as returns m for a receiver that takes the given grain.
func (m moment) as(g grain, to End) (time.Time, error) {
	moves := m.grain == wall && m.zone != nil && to.Zone != nil && m.zone.String() != to.Zone.String()
	switch {
	case g == instant || moves && g == wall:
		t, err := m.instant(to)
		if err == nil && to.Zone != nil {
			t = t.In(to.Zone)
		}
		return t, err
	case m.grain == instant && to.Zone != nil:
		return m.at.In(to.Zone), nil
	case m.grain == instant && g == wall:
		return time.Time{}, fmt.Errorf("%w: the receiver's time zone", ErrUndecided)
	case m.grain == day && g == wall && !to.Midnight:
		return time.Time{}, errors.New("a date alone names no time of day")
	}
	return m.at, nil
}

func wallOf(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

func readEpoch(text string, from End) (quantity, error) {
	q, err := readNumber(text, from)
	if err != nil {
		return q, err
	}
	nanos := new(big.Rat).Mul(q.number, big.NewRat(1e9, 1))
	seconds, rest := new(big.Int).DivMod(nanos.Num(), big.NewInt(1e9), new(big.Int))
	const firstSecond, lastSecond = -62135596800, 253402300799 // the years 1 to 9999
	if !nanos.IsInt() || !seconds.IsInt64() || seconds.Int64() < firstSecond || seconds.Int64() > lastSecond {
		return q, fmt.Errorf("%s %s is no time that a calendar can spell", text, from.Convention.Name())
	}
	q.at = time.Unix(seconds.Int64(), rest.Int64()).UTC()
	if from.Convention.spec.Days {
		if q.grain, q.zone = wall, from.Zone; decimal.Whole(text) {
			q.grain = day
		}
	}
	return q, nil
}

func writeEpoch(q quantity, to End) (string, error) {
	g := instant
	if to.Convention.spec.Days {
		if g = max(q.grain, wall); to.Zone == nil && q.grain == instant {
			to.Zone = time.UTC
		}
	}
	t, err := q.as(g, to)
	if err != nil {
		return "", err
	}
	if g != instant {
		t = wallOf(t)
	}
	seconds := big.NewRat(int64(t.Nanosecond()), 1e9)
	return writeNumber(quantity{number: seconds.Add(seconds, big.NewRat(t.Unix(), 1))}, to)
}

// dotNetDate is milliseconds since 1970. The offset says only where it was written.
var dotNetDate = regexp.MustCompile(`^/Date\((-?\d{1,15})(?:[+-]\d{4})?\)/$`)

func readDotNet(text string, from End) (quantity, error) {
	m := dotNetDate.FindStringSubmatch(text)
	if m == nil {
		return quantity{}, notIn(text, from.Convention)
	}
	millis, err := strconv.ParseInt(m[1], 10, 64)
	return quantity{moment: moment{at: time.UnixMilli(millis).UTC()}}, err
}

func writeDotNet(q quantity, to End) (string, error) {
	t, err := q.instant(to)
	if err == nil && t.Nanosecond()%1e6 != 0 {
		err = errors.New("it is not a whole number of milliseconds")
	}
	return fmt.Sprintf("/Date(%d)/", t.UnixMilli()), err
}

func grainOf(layout string) grain {
	switch {
	case strings.Contains(layout, "07") || inUTC(layout):
		return instant
	case strings.Contains(layout, "04"):
		return wall
	}
	return day
}

func inUTC(layout string) bool {
	return strings.HasSuffix(layout, "Z") || strings.HasSuffix(layout, "GMT") || strings.HasSuffix(layout, "UTC")
}

var (
	zoneName    = regexp.MustCompile(` \([A-Za-z ]+\)$`)
	subNanosecs = regexp.MustCompile(`[.,]\d{9}0*[1-9]`)
)

func readLayout(text string, from End) (quantity, error) {
	if len(text) < 4 || len(text) > 100 {
		return quantity{}, notIn(text, from.Convention)
	}
	bare := text
	if strings.HasSuffix(text, ")") {
		bare = zoneName.ReplaceAllString(text, "") // a comment, as in mail headers and JavaScript
	}
	yearFirst := decimal.Is(text[:4]) && !strings.Contains(text[:4], ".")
	for _, layout := range from.Convention.spec.Layouts {
		if yearFirst && !strings.HasPrefix(layout, "2006") && !strings.HasPrefix(layout, "0102") && !strings.HasPrefix(layout, "0201") {
			continue // a failed parse costs far more than this
		}
		// Parsing in UTC keeps the offset as written, whatever zone this machine is in.
		if t, err := time.ParseInLocation(layout, bare, time.UTC); err == nil && (len(text) < 30 || !subNanosecs.MatchString(text)) {
			return quantity{moment: moment{t, grainOf(layout), from.Zone, layout}}, nil
		}
	}
	return quantity{}, notIn(text, from.Convention)
}

func fitsLayout(c *Convention, text string) bool {
	_, err := readLayout(text, End{Convention: c})
	return err == nil && (!c.spec.Exact || !strings.Contains(text, "."))
}

// Floats reports whether text is a time of day on a date with no offset, which only a zone can place.
func (c *Convention) Floats(text string) bool {
	q, err := readLayout(text, End{Convention: c})
	return err == nil && q.grain == wall
}

// writeLayout prefers the layout that the value came in, then one of its grain.
// A wall time whose zone is known counts as an instant.
func writeLayout(q quantity, to End) (string, error) {
	// A wall time that moves to UTC says so if it can.
	marked := q.grain == wall && q.zone != nil && q.zone != time.UTC && to.Zone == time.UTC && grainOf(to.Convention.spec.Layouts[0]) == instant
	if slices.Contains(to.Convention.spec.Layouts, q.layout) && !marked {
		return q.format(q.layout, to)
	}
	own := q.grain
	if own == wall && q.zone != nil {
		own = instant
	}
	var failure error
	for _, preferred := range []bool{true, false} {
		for _, layout := range to.Convention.spec.Layouts {
			if (grainOf(layout) == own) != preferred {
				continue
			}
			text, err := q.format(layout, to)
			if err == nil {
				return text, nil
			}
			if failure == nil {
				failure = err
			}
		}
	}
	return "", failure
}

func (m moment) format(layout string, to End) (string, error) {
	g := grainOf(layout)
	t, err := m.as(g, to)
	if err != nil {
		return "", err
	}
	if inUTC(layout) {
		t = t.UTC()
	} else if g != instant {
		t = wallOf(t)
	}
	text := t.Format(layout)
	if back, err := time.Parse(layout, text); err != nil || !back.Equal(t) {
		return "", fmt.Errorf("%s cannot hold all of %s", to.Convention.Name(), t.Format("2006-01-02 15:04:05.999999999"))
	}
	return text, nil
}

var zones sync.Map // names that loaded, of which there are some hundreds

// Zone returns the time zone with an IANA name, or with a fixed offset such as +05:30.
func Zone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	if strings.EqualFold(name, "utc") || name == "Z" || name == "GMT" || name == "Etc/UTC" {
		return time.UTC, nil
	}
	if t, err := time.Parse("-07:00", strings.TrimPrefix(name, "UTC")); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset), nil
	}
	// Names without an area, such as EST or CET, are used for zones that they do not denote.
	// They are told apart first, since the look-up of an unknown name reads every database on disk.
	if strings.Contains(name, "/") && !strings.Contains(name, "//") && !strings.Contains(name, ".") {
		if zone, err := time.LoadLocation(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	return nil, fmt.Errorf("%.60q is not an IANA time zone, such as Europe/Paris", name)
}

func readZoneName(text string, _ End) (quantity, error) {
	_, err := time.LoadLocation(text)
	return quantity{text: text}, err
}

func coinZone(name string) (Spec, bool) {
	_, err := Zone(name)
	return Spec{Name: name, Form: "zone"}, err == nil
}

var isoTimes = &Convention{spec: Spec{Name: "ISO 8601", Layouts: []string{
	time.RFC3339Nano, "2006-01-02T15:04:05.999999999", "2006-01-02 15:04:05", "2006-01-02T15:04", "2006-01-02 15:04",
}}}

func readZoned(text string, from End) (quantity, error) {
	zone, _ := Zone(from.Convention.Name()) // it loaded when the convention was made
	return readLayout(text, End{Convention: isoTimes, Zone: zone})
}

func writeZoned(q quantity, to End) (string, error) {
	to.Zone, _ = Zone(to.Convention.Name())
	return q.format(time.RFC3339Nano, to)
}
