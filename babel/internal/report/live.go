package report

import (
	"fmt"
	"strings"

	"bulla/babel/internal/live"
	"bulla/babel/internal/servers"
)

// Invoices returns the table of the invoice pipeline.
func Invoices(r *live.Invoices) []*Table {
	t := newTable("invoice", fmt.Sprintf("Invoice pipeline (%d runs each way)", r.Runs),
		"", "wrong amounts", "largest error", "wrong fees", "wrong dates", "values mended", "runs with a note", "runs unlike direct")
	for _, way := range []struct {
		name string
		live.Damage
	}{
		{"direct", r.Direct},
		{"through bulla", r.Auto},
		{"silent servers, with rules", r.SilentWithRules},
		{"silent servers, no rules", r.SilentWithoutRules},
	} {
		t.add(way.name, way.Wrong, way.MaxError, way.WrongFee, way.WrongDate, way.Mended, way.Noted, way.Changed)
	}
	t.add("the paper, direct", "48 of 75", 9999)
	if len(r.Variants) == 0 {
		return []*Table{t, fits("invoice-fits", r.Fits), readBacks(r)}
	}
	return []*Table{t, fits("invoice-fits", r.Fits), variants(r), readBacks(r)}
}

func variants(r *live.Invoices) *Table {
	t := newTable("variants", fmt.Sprintf("Invoice pipeline in other words (%d of %d runs go wrong without bulla)", r.Direct.WrongAny, r.Runs),
		"wording", "style", "mended", "held", "wrong", "of those, the amount", "needless holds", "wrong rewrites")
	for _, v := range r.Variants {
		name := v.Name
		if !v.Blind {
			name += " (not blind)"
		}
		t.add(name, v.Style, v.Mended, v.Held, v.Wrong, v.WrongAmounts, v.NeedlessHolds, v.Miswrites)
	}
	return t
}

func readBacks(r *live.Invoices) *Table {
	t := newTable("read-back", "Invoice pipeline: a silent settlement engine that can be read back, and no rules",
		"the parser's units", "read back in", "wrong bookings before", "after", "wrong amounts before", "after", "calls held", "wrong rewrites")
	for _, l := range r.ReadBacks {
		source := "cannot be known"
		if l.SourceKnown {
			source = "are stated"
		}
		place := map[servers.ReadBack]string{servers.InResult: "the booking's result", servers.InLaterRead: "a later read"}[l.ReadBack]
		t.add(source, place, share(l.Before.WrongAny, l.Before.Runs), share(l.After.WrongAny, l.After.Runs),
			share(l.Before.Wrong, l.Before.Runs), share(l.After.Wrong, l.After.Runs), l.Before.Held+l.After.Held, l.Before.Miswrites+l.After.Miswrites)
	}
	return t
}

// Calendar returns the tables of the calendar pipeline.
func Calendar(r *live.Calendar) []*Table {
	t := newTable("calendar", fmt.Sprintf("Calendar pipeline (%d runs each way)", r.Runs),
		"", "mismatched", "its temporal part", "priority part", "routing part", "matched")
	for _, way := range []struct {
		name string
		live.Drift
	}{{"direct", r.Direct}, {"through bulla", r.Auto}, {"careful client", r.Careful}} {
		m := way.Mismatched
		t.add(way.name, fine(m.Score), fine(m.Temporal), fine(m.Priority), fine(m.Routing), fine(way.Matched.Score))
	}
	t.add("the paper, direct", "0.311", "", "", "", "0.042")

	left := newTable("left", "What bulla did in the calendar pipeline", "through bulla", "")
	left.add("values mended", r.Auto.Mended)
	left.add("calls held", r.Auto.Held)
	left.add("runs that end as the careful client's do", share(r.AsCareful, r.Runs))
	left.add("runs that still differ from the reference", share(r.Left, r.Runs))
	left.add("of those, runs with a hold or a note of something undisclosed", r.PointedAt)
	left.add("dimensions on which it counts blind spots", strings.Join(r.Dimensions, ", "))
	return []*Table{t, left, fits("calendar-fits", r.Fits)}
}

func fine(x float64) string { return fmt.Sprintf("%.3f", x) }
