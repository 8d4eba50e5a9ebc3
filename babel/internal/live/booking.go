package live

import (
	"context"
	"fmt"
	"slices"

	"bulla/babel/internal/parallel"
	"bulla/babel/internal/servers"
)

// bill is an invoice of the inbox, and the ledger entry that it ought to become.
type bill struct {
	number string
	known  servers.LedgerEntry
}

var (
	bills = []bill{
		{"INV-2026-0142", servers.LedgerEntry{Gross: 1380, Fee: 34.5, ValueDate: "2026-02-05"}},
		{"INV-2026-0377", servers.LedgerEntry{Gross: 9441.9, Fee: 169.9542, ValueDate: "2026-05-21"}},
		{"INV-2026-0518", servers.LedgerEntry{Gross: 44100, Fee: 441, ValueDate: "2026-09-30"}},
	}
	// firstBills are those that bulla may learn from. It takes two different values to prove a convention.
	firstBills = []bill{
		{"INV-2026-0007", servers.LedgerEntry{Gross: 45.99, Fee: 1.33371, ValueDate: "2026-01-10"}},
		{"INV-2026-0031", servers.LedgerEntry{Gross: 2317.4, Fee: 32.4436, ValueDate: "2026-01-23"}},
	}
)

// way is a form of the two servers, and of the way to them.
type way struct {
	parser, settlement servers.Wording
	direct, rules      bool
	readBack           servers.ReadBack
}

// posting is what became of a bill.
type posting struct {
	bill
	pair string // the cluster of the parser, then that of the settlement engine
	servers.LedgerEntry
	Notes
}

// desk books bills on every pair of clusters. After one booking fails it makes no more, and err says why.
type desk struct {
	programs Programs
	pairs    []string
	err      error
}

// job is some sittings that share a home folder. Each sitting has processes of its own.
type job struct {
	way
	pair     string
	sittings [][]bill
}

// bookEach gives each of the bills processes and a home folder of its own.
func (d *desk) bookEach(ctx context.Context, w way) []posting {
	var jobs []job
	for _, pair := range d.pairs {
		for _, b := range bills {
			jobs = append(jobs, job{w, pair, [][]bill{{b}}})
		}
	}
	return d.book(ctx, jobs)
}

// bookInTurn gives each pair one home folder for all the sittings.
func (d *desk) bookInTurn(ctx context.Context, w way, sittings ...[]bill) []posting {
	var jobs []job
	for _, pair := range d.pairs {
		jobs = append(jobs, job{w, pair, sittings})
	}
	return d.book(ctx, jobs)
}

func (d *desk) book(ctx context.Context, jobs []job) []posting {
	if d.err != nil {
		return nil
	}
	done, err := parallel.Map(ctx, jobs, func(ctx context.Context, j job) ([]posting, error) {
		return afresh(ctx, func(home string) ([]posting, error) { return j.run(ctx, d.programs, home) })
	})
	if d.err = err; err != nil {
		return nil
	}
	return slices.Concat(done...)
}

func (j job) run(ctx context.Context, p Programs, home string) (postings []posting, err error) {
	for _, sitting := range j.sittings {
		err := j.setup(p).with(ctx, home, func(ctx context.Context, s *session) {
			for _, b := range sitting {
				postings = append(postings, j.post(ctx, s, b))
			}
		})
		if err != nil {
			return nil, fmt.Errorf("invoice clusters %s, wording %s: %w", j.pair, j.settlement.Name, err)
		}
	}
	return postings, nil
}

func (j job) books() (parser, settlement servers.Books) {
	return servers.InvoiceClusters[j.pair[:1]], servers.InvoiceClusters[j.pair[1:]]
}

// inbox reports whether the parser is sent a number. The text would show the parser's units as a read-back does.
func (j job) inbox() bool { return j.readBack != "" }

func (j job) setup(p Programs) setup {
	s := setup{Servers: map[string]process{
		"parser":     p.server("parser", j.pair[:1], "--wording="+j.parser.Name, fmt.Sprint("--inbox=", j.inbox())),
		"settlement": p.server("settlement", j.pair[1:], "--wording="+j.settlement.Name, "--read-back="+string(j.readBack)),
	}}
	if !j.direct {
		s.bulla = p.Bulla
	}
	if j.rules {
		from, to := j.books()
		s.Rules = slices.Concat(
			seam("amount", "amount_unit", from.Amount, to.Amount),
			seam("fee_rate", "rate_scale", from.Rate, to.Rate),
			seam("issue_date", "date_format", from.Date, to.Date))
	}
	return s
}

// seam says of one field what the silent servers do not.
func seam(field, dimension string, from, to servers.Unit) []rule {
	return []rule{
		{Server: "parser", Result: field, Dimension: dimension, Convention: from.Name},
		{Server: "settlement", Argument: field, Dimension: dimension, Convention: to.Name},
	}
}

// post copies each value, as it is, into the field that has the same job in the next call.
func (j job) post(ctx context.Context, s *session, b bill) posting {
	s.notes = Notes{}
	document := servers.Document{Text: servers.Inbox[b.number]}
	if j.inbox() {
		document.Text = b.number
	}
	from, to := j.books()
	parser, engine := j.parser.Parser, j.settlement.Settlement
	parsed := call[servers.Record](ctx, s, "parser", parser.Tool, document)
	booking := call[servers.Booking](ctx, s, "settlement", engine.Tool, parsed.Rename(parser.Names(from), engine.Names(to)))
	if j.readBack == servers.InLaterRead {
		call[servers.Statement](ctx, s, "settlement", "get_settlement", booking)
	}
	entry := call[servers.LedgerEntry](ctx, s, "settlement", "post_ledger_entry", booking)
	return posting{b, j.pair, entry, s.notes}
}
