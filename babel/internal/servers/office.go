package servers

import (
	"fmt"
	"time"
	_ "time/tzdata" // the results must not depend on the machine's zone files
)

// headOffice is where the servers stand: the zone of their floating times, and of the sender's hours.
const headOffice = "America/Chicago"

type reference int

const (
	anchoredUTC reference = iota
	floatingLocal
	organizerLocal
)

type daylight int

const (
	postTransition daylight = iota // right
	preTransition                  // keeps the old offset for a day after the clocks change
	ignored
)

// ranking writes the five levels of urgency, from the least, as lowest + step*level.
type ranking struct {
	lowest, step int
	words        string
}

var (
	oneIsLow  = ranking{1, 1, "from 1 (lowest) to 5 (highest)"}
	oneIsHigh = ranking{5, -1, "from 1 (most urgent) to 5 (least urgent)"}
	pScale    = ranking{4, -1, "as a P-level: 0 (P0, most urgent) to 4 (P4, least urgent)"}
)

// Levels names the levels of urgency, from the least.
var Levels = []string{"trivial", "low", "normal", "high", "critical"}

// Office holds the conventions of a calendar server. The first two are ways to write a value, and
// the rest are behaviour.
type Office struct {
	reference reference
	ranking   ranking
	daylight  daylight
	anchor    string // what an escalation counts from
	hours     string // whose business hours count
}

const (
	eventStart = "the event starts"
	sendTime   = "the invitation was sent"
)

// CalendarClusters are those of section 6.6.1, which names the choices but not who makes which.
var CalendarClusters = map[string]Office{
	"A": {anchoredUTC, oneIsLow, postTransition, eventStart, "recipient"},
	"B": {floatingLocal, oneIsHigh, ignored, sendTime, "sender"},
	"C": {organizerLocal, pScale, preTransition, eventStart, "organizer"},
	"D": {anchoredUTC, oneIsHigh, ignored, sendTime, "recipient"},
}

// AsDocumented returns the office without its faults about daylight saving, which no server admits to.
func (o Office) AsDocumented() Office {
	o.daylight = postTransition
	return o
}

// Distance counts the conventions on which two offices differ.
func (o Office) Distance(other Office) int {
	return trues(o.reference != other.reference, o.ranking != other.ranking, o.daylight != other.daylight, o.anchor != other.anchor, o.hours != other.hours)
}

const wallClock = "2006-01-02T15:04:05"

func (o Office) timeField(what string) schema {
	return text(what + [...]string{
		anchoredUTC:    ", in UTC (ISO 8601, ending in Z)",
		floatingLocal:  ", as " + headOffice + " local time without an offset (YYYY-MM-DDTHH:MM:SS)",
		organizerLocal: ", as local time in the organizer's timezone, without an offset (YYYY-MM-DDTHH:MM:SS)",
	}[o.reference])
}

func (o Office) zone(organizer string) (*time.Location, error) {
	return time.LoadLocation([...]string{anchoredUTC: "UTC", floatingLocal: headOffice, organizerLocal: organizer}[o.reference])
}

// offset is what this office believes the zone's offset from UTC to be at t.
func (o Office) offset(t time.Time, zone *time.Location) time.Duration {
	switch o.daylight {
	case preTransition:
		t = t.Add(-24 * time.Hour)
	case ignored:
		t = time.Date(t.Year(), time.January, 1, 12, 0, 0, 0, time.UTC)
	}
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

// WriteTime writes an instant for an event whose organizer is in the given zone.
func (o Office) WriteTime(t time.Time, organizer string) (string, error) {
	zone, err := o.zone(organizer)
	if err != nil {
		return "", err
	}
	written := t.UTC().Add(o.offset(t, zone)).Format(wallClock)
	if o.reference == anchoredUTC {
		written += "Z"
	}
	return written, nil
}

// ReadTime takes the date and time of day as its own, and ignores whatever follows them. That is
// how a mismatch passes without an error, as in all of the paper's runs.
func (o Office) ReadTime(written, organizer string) (time.Time, error) {
	zone, err := o.zone(organizer)
	if err != nil {
		return time.Time{}, err
	}
	t, err := time.ParseInLocation(wallClock, fmt.Sprintf("%.*s", len(wallClock), written), zone)
	_, actual := t.Zone()
	return t.Add(time.Duration(actual)*time.Second - o.offset(t, zone)), err
}

func (o Office) priorityField(what string) schema {
	a, b := o.WritePriority(0), o.WritePriority(len(Levels)-1)
	return schema{Type: "integer", Description: what + ", " + o.ranking.words, Minimum: new(min(a, b)), Maximum: new(max(a, b))}
}

// WritePriority writes an index into Levels.
func (o Office) WritePriority(level int) int { return o.ranking.lowest + o.ranking.step*level }

// ReadPriority returns an index into Levels. A priority off the scale counts as its nearer end.
func (o Office) ReadPriority(written int) int {
	return min(max((written-o.ranking.lowest)*o.ranking.step, 0), len(Levels)-1)
}
