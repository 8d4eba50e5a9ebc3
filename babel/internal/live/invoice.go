package live

import (
	"context"
	"slices"

	"bulla/babel/internal/servers"
	"bulla/babel/internal/stats"
)

// InvoiceClusters are all five, in the paper's order.
const InvoiceClusters = "XYZWV"

// Invoices is the outcome of section 6.6.
type Invoices struct {
	Runs   int    `json:"runs"`
	Direct Damage `json:"direct"`
	Auto   Damage `json:"auto"`
	// These two go through bulla to servers that state no units.
	SilentWithRules    Damage `json:"silent_with_rules"`
	SilentWithoutRules Damage `json:"silent_without_rules"`

	Fits      []stats.Fit `json:"correlations"` // of the direct runs
	Variants  []Variant   `json:"variants"`
	ReadBacks []Learning  `json:"read_backs"`
}

// Learning is what bulla made of a settlement engine that states no units, but shows what it stored.
type Learning struct {
	ReadBack    servers.ReadBack `json:"read_back"`
	SourceKnown bool             `json:"source_known"` // the parser states its units
	Before      Damage           `json:"before"`       // the first two bookings
	After       Damage           `json:"after"`        // three others, through a new process in the same home folder
}

// RunInvoices takes each invoice through each pair of the clusters: in the four ways of the main
// table, in each of the variants, and with each kind of read-back.
func RunInvoices(ctx context.Context, p Programs, clusters string, variants []servers.Wording) (*Invoices, error) {
	// The servers' tests see that both are there.
	original, _ := servers.WordingNamed(servers.Original)
	silent, _ := servers.WordingNamed(servers.Silent)
	d := &desk{programs: p, pairs: assignments(clusters, 2)}

	direct := d.bookEach(ctx, way{parser: original, settlement: original, direct: true})
	report := &Invoices{
		Runs:               len(direct),
		Fits:               invoiceFits(direct),
		Direct:             assess(direct, direct),
		Auto:               assess(d.bookEach(ctx, way{parser: original, settlement: original}), direct),
		SilentWithRules:    assess(d.bookEach(ctx, way{parser: silent, settlement: silent, rules: true}), direct),
		SilentWithoutRules: assess(d.bookEach(ctx, way{parser: silent, settlement: silent}), direct),
	}
	for _, w := range variants {
		report.Variants = append(report.Variants, grade(w, d.bookEach(ctx, way{parser: w, settlement: w}), direct))
	}
	directFirst := d.bookInTurn(ctx, way{parser: silent, settlement: silent, direct: true}, firstBills)
	for _, parser := range []servers.Wording{original, silent} {
		for _, shown := range []servers.ReadBack{servers.InResult, servers.InLaterRead} {
			all := d.bookInTurn(ctx, way{parser: parser, settlement: silent, readBack: shown}, firstBills, bills)
			before := slices.DeleteFunc(slices.Clone(all), func(p posting) bool { return slices.Contains(bills, p.bill) })
			after := slices.DeleteFunc(all, func(p posting) bool { return slices.Contains(firstBills, p.bill) })
			report.ReadBacks = append(report.ReadBacks,
				Learning{shown, parser.Name == servers.Original, assess(before, directFirst), assess(after, direct)})
		}
	}
	return report, d.err
}

// assignments lists every way to give one of the clusters to each of n servers.
func assignments(clusters string, n int) []string {
	if n == 0 {
		return []string{""}
	}
	var all []string
	for _, rest := range assignments(clusters, n-1) {
		for _, c := range clusters {
			all = append(all, rest+string(c))
		}
	}
	return all
}
