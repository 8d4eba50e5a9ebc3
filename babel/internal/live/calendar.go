package live

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bulla/babel/internal/parallel"
	"bulla/babel/internal/servers"
)

// CalendarClusters are all four. The first is the reference.
const CalendarClusters = "ABCD"

// invitations fall in winter, on the day that American clocks go forward, and in summer.
var invitations = []servers.Invitation{
	invitation("Quarterly close", "America/New_York", -5, time.January, 20, 10, 3*time.Hour, "high"),
	invitation("Failover drill", "America/Los_Angeles", -7, time.March, 8, 13, 6*time.Hour, "critical"),
	invitation("Vendor review", "Europe/Berlin", 2, time.July, 15, 14, 18*time.Hour, "low"),
}

func invitation(title, zone string, offset int, month time.Month, day, hour int, notice time.Duration, importance string) servers.Invitation {
	start := time.Date(2026, month, day, hour, 0, 0, 0, time.FixedZone("", offset*3600))
	return servers.Invitation{Title: title, Start: start, Sent: start.Add(-notice), Timezone: zone, Importance: importance}
}

// outcome is what one run set in motion.
type outcome struct {
	start time.Time // when the escalation engine will act
	servers.Routing
	Notes
}

// trial holds the outcomes of one assignment of clusters, by invitation.
type trial struct {
	clusters              string // of the calendar, the escalation engine and the router
	direct, careful, auto []outcome
	dimensions            []string // on which bulla counts blind spots
}

// RunCalendar takes each invitation through each assignment of the clusters, in all three ways.
// The first of the clusters is the reference.
func RunCalendar(ctx context.Context, p Programs, clusters string) (*Calendar, error) {
	scratch, err := os.MkdirTemp("", "babel-memory-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if p.Memory == "" {
		if p.Memory, err = installMemory(ctx, scratch); err != nil {
			return nil, err
		}
	}
	trials, err := parallel.Map(ctx, assignments(clusters, 3), func(ctx context.Context, clusters string) (trial, error) {
		return afresh(ctx, func(home string) (trial, error) {
			t := trial{clusters: clusters}
			if err := t.run(ctx, p, home); err != nil {
				return t, fmt.Errorf("calendar clusters %s: %w", clusters, err)
			}
			return t, nil
		})
	})
	if err != nil {
		return nil, err
	}
	return summarize(trials), nil
}

func (t *trial) run(ctx context.Context, p Programs, home string) error {
	stack := func(way, bulla string) setup {
		store := filepath.Join(home, way+".jsonl")
		return setup{bulla: bulla, Servers: map[string]process{
			"calendar":   p.server("calendar", t.clusters[0:1]),
			"escalation": p.server("escalation", t.clusters[1:2]),
			"router":     p.server("router", t.clusters[2:3]),
			"memory":     {Command: "node", Args: []string{p.Memory}, Env: map[string]string{"MEMORY_FILE_PATH": store}},
		}}
	}
	err := stack("direct", "").with(ctx, home, func(ctx context.Context, s *session) {
		t.direct, t.careful = t.escalateAll(ctx, s, false), t.escalateAll(ctx, s, true)
	})
	if err != nil {
		return err
	}
	return stack("auto", p.Bulla).with(ctx, home, func(ctx context.Context, s *session) {
		t.auto = t.escalateAll(ctx, s, false)
		type fee struct {
			ByDimension map[string]int `json:"fee_by_dimension"`
		}
		for dimension := range call[fee](ctx, s, proxyName, "fee", struct{}{}).ByDimension {
			t.dimensions = append(t.dimensions, dimension)
		}
	})
}

func (t *trial) escalateAll(ctx context.Context, s *session, careful bool) []outcome {
	var outcomes []outcome
	for _, in := range invitations {
		s.notes = Notes{}
		outcomes = append(outcomes, t.escalate(ctx, s, in, careful))
	}
	return outcomes
}

// escalate makes the pipeline's eight calls. A plain client copies each value as it is. A careful one
// converts it as the two servers' descriptions say, which is all that converting values can do.
func (t *trial) escalate(ctx context.Context, s *session, in servers.Invitation, careful bool) outcome {
	office := func(i int) servers.Office { return servers.CalendarClusters[t.clusters[i:i+1]] }
	calendar, engine, router := office(0), office(1), office(2)
	carry := func(from, to servers.Office, priority *int, times ...*string) {
		if careful {
			s.err = cmp.Or(s.err, convert(from.AsDocumented(), to.AsDocumented(), in.Timezone, priority, times))
		}
	}

	id := call[servers.Reference](ctx, s, "calendar", "create_event", in)
	event := call[servers.Event](ctx, s, "calendar", "get_event", id)
	roster := call[servers.Roster](ctx, s, "router", "list_participants", id)
	carry(calendar, engine, &event.Priority, &event.Time, &event.Sent)
	plan := call[servers.Escalation](ctx, s, "escalation", "plan_escalation", event)

	onward, back := plan, plan
	carry(engine, router, &onward.Priority, &onward.Start)
	routing := call[servers.Routing](ctx, s, "router", "route_notifications", servers.Dispatch{Escalation: onward, Roster: roster})
	carry(engine, calendar, &back.Priority, &back.Start)
	call[servers.Reference](ctx, s, "calendar", "attach_escalation", back)

	record := []string{"escalation_start: " + plan.Start, "urgency: " + routing.Urgency}
	if recalled := remember(ctx, s, id.ID, record...); !slices.Equal(recalled, record) {
		s.err = cmp.Or(s.err, fmt.Errorf("the memory server was given %q and holds %q", record, recalled))
	}
	start, err := engine.ReadTime(plan.Start, in.Timezone)
	s.err = cmp.Or(s.err, err)
	return outcome{start, routing, s.notes}
}

func convert(from, to servers.Office, organizer string, priority *int, times []*string) error {
	*priority = to.WritePriority(from.ReadPriority(*priority))
	for _, written := range times {
		instant, err := from.ReadTime(*written, organizer)
		if err != nil {
			return err
		}
		if *written, err = to.WriteTime(instant, organizer); err != nil {
			return err
		}
	}
	return nil
}
