package live

import (
	"fmt"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/restriction"
	"bulla/babel/internal/servers"
	"bulla/babel/internal/stats"
)

// predictors holds, for each run, the two figures that the paper sets against its error.
type predictors struct{ holonomy, distance []float64 }

// add takes a run's servers as a complete graph. Distance says on how many conventions two of them differ.
func (p *predictors) add(clusters string, distance func(a, b string) int) {
	in := new(instance.Instance)
	var distances []int
	sum := 0
	for to := range clusters {
		in.Tools = append(in.Tools, instance.Tool{Name: fmt.Sprint(to, clusters[to:to+1])})
		for from := range to {
			d := distance(clusters[from:from+1], clusters[to:to+1])
			in.Edges, distances, sum = append(in.Edges, instance.Edge{From: from, To: to, Fields: instance.Fields[:]}), append(distances, d), sum+d
		}
	}
	_ = in.FindCycles() // a complete graph of three or more has some
	maps := restriction.WithDistances(in, func(edge int) int { return distances[edge] })
	p.holonomy, p.distance = append(p.holonomy, in.Mean(maps.Frustration, nil)), append(p.distance, float64(sum)/float64(len(distances)))
}

func (p *predictors) against(target string, errors []float64) []stats.Fit {
	return []stats.Fit{stats.Correlate("holonomy", target, p.holonomy, errors), stats.Correlate("distance", target, p.distance, errors)}
}

// invoiceFits closes the chain with the ledger, which is of the settlement engine's cluster.
func invoiceFits(direct []posting) []stats.Fit {
	var p predictors
	var errors []float64
	for _, run := range direct {
		p.add(run.pair+run.pair[1:], func(a, b string) int { return servers.InvoiceClusters[a].Distance(servers.InvoiceClusters[b]) })
		errors = append(errors, relative(run.Gross, run.known.Gross))
	}
	return p.against("dollar error", errors)
}

// calendarFits adds the memory server, which keeps any text as it is and so differs from none.
func calendarFits(trials []trial) []stats.Fit {
	const memory = "-"
	var p predictors
	var scores, temporal []float64
	for _, t := range trials {
		for i, got := range t.direct {
			p.add(t.clusters+memory, func(a, b string) int {
				if b == memory {
					return 0
				}
				return servers.CalendarClusters[a].Distance(servers.CalendarClusters[b])
			})
			off := compare(got, trials[0].direct[i])
			scores, temporal = append(scores, off.Score), append(temporal, off.Temporal)
		}
	}
	return append(p.against("inconsistency", scores), p.against("temporal error", temporal)...)
}
