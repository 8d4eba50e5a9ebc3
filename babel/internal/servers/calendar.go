package servers

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/server"
)

// Invitation asks the calendar for an event.
type Invitation struct {
	Title      string    `json:"title"`
	Start      time.Time `json:"start"`
	Sent       time.Time `json:"invited_at"`
	Timezone   string    `json:"timezone"`
	Importance string    `json:"importance"`
}

// Reference names an event.
type Reference struct {
	ID string `json:"event_id"`
}

// Event is what the calendar gives and the escalation engine takes.
type Event struct {
	Reference
	Time     string `json:"event_time"`
	Sent     string `json:"sent_at"`
	Timezone string `json:"timezone"`
	Priority int    `json:"priority"`
}

// Escalation is what the escalation engine gives, and the router and the calendar take.
type Escalation struct {
	Reference
	Start    string `json:"escalation_start"`
	Timezone string `json:"timezone"`
	Priority int    `json:"priority"`
}

var (
	eventID       = text("Identifies the event")
	organizerZone = text("The organizer's IANA time zone")
)

func (o Office) eventFields() properties {
	return properties{
		"event_id":   eventID,
		"event_time": o.timeField("When the event starts"),
		"sent_at":    o.timeField("When the invitation was sent"),
		"timezone":   organizerZone,
		"priority":   o.priorityField("Priority of the event"),
	}
}

func (o Office) escalationFields() properties {
	return properties{
		"event_id":         eventID,
		"escalation_start": o.timeField("When the escalation begins"),
		"timezone":         organizerZone,
		"priority":         o.priorityField("Priority of the escalation"),
	}
}

// diary is the calendar's store.
type diary struct {
	Office
	created atomic.Int64
	events  store[Event]
}

func (o Office) calendar() []server.ServerTool {
	d, id := &diary{Office: o}, properties{"event_id": eventID}
	return []server.ServerTool{
		tool("create_event", "Add an event to the calendar.", properties{
			"title":      text("What the event is about"),
			"start":      text("Start of the event, RFC 3339 with any offset"),
			"invited_at": text("When the invitation went out, RFC 3339 with any offset"),
			"timezone":   organizerZone,
			"importance": {Type: "string", Enum: Levels},
		}, id, d.create),
		tool("get_event", "Fetch an event.", id, o.eventFields(), d.get),
		tool("attach_escalation", "Show a planned escalation on its event.", o.escalationFields(), id, func(e Escalation) (Reference, error) {
			_, missing := d.get(e.Reference)
			_, unreadable := o.ReadTime(e.Start, e.Timezone)
			return e.Reference, errors.Join(missing, unreadable)
		}),
	}
}

func (d *diary) create(in Invitation) (Reference, error) {
	level := slices.Index(Levels, in.Importance)
	if level < 0 {
		return Reference{}, fmt.Errorf("unknown importance %q", in.Importance)
	}
	start, errStart := d.WriteTime(in.Start, in.Timezone)
	sent, errSent := d.WriteTime(in.Sent, in.Timezone)
	if err := errors.Join(errStart, errSent); err != nil {
		return Reference{}, err
	}
	id := Reference{fmt.Sprintf("evt-%04d", d.created.Add(1))}
	d.events.put(id.ID, Event{id, start, sent, in.Timezone, d.WritePriority(level)})
	return id, nil
}

func (d *diary) get(id Reference) (Event, error) { return d.events.find(id.ID) }
