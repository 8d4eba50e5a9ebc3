package bench

import (
	"time"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/method"
)

// CostSizes are the numbers of tools at which methods are timed.
var CostSizes = [...]int{5, 20, 50}

// Cost is the mean time that a method takes on one instance of each of CostSizes, for all its tracks.
type Cost struct {
	Method       string                  `json:"method"`
	Milliseconds [len(CostSizes)]float64 `json:"milliseconds"`
}

// Costs times the methods one after another. Of three runs on an instance it takes the fastest,
// which other work on the machine has disturbed least.
func Costs(instances [len(CostSizes)][]*instance.Instance, methods []method.Method) (costs []Cost) {
	for _, m := range methods {
		c := Cost{Method: m.Name}
		for size, group := range instances {
			for _, in := range group {
				c.Milliseconds[size] += 1000 * min(timed(m, in), timed(m, in), timed(m, in)).Seconds() / float64(len(group))
			}
		}
		costs = append(costs, c)
	}
	return costs
}

func timed(m method.Method, in *instance.Instance) time.Duration {
	start := time.Now()
	m.Predict(in)
	return time.Since(start)
}
