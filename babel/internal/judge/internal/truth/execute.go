package truth

import (
	"math"
	"math/rand/v2"

	"bulla/babel/internal/instance"
)

// operation is the work that a tool does on a value, as it understands it.
type operation func(meant float64) float64

// kinds are the four fields that section 6.1 executes. It says only that the operations have
// thresholds, so these are ordinary ones for each kind.
var kinds = []struct {
	field     instance.Field
	value     func(*rand.Rand) float64
	operation func(*rand.Rand) operation
}{
	{instance.Amount, func(r *rand.Rand) float64 { return logUniform(r, 50, 50000) }, fee},
	{instance.Date, func(r *rand.Rand) float64 { return uniform(r, 1.70e9, 1.80e9) }, cutoff},
	{instance.Rate, func(r *rand.Rand) float64 { return uniform(r, 0.01, 0.12) }, collar},
	{instance.Score, func(r *rand.Rand) float64 { return uniform(r, 0.2, 0.95) }, grade},
}

// fee adds a share of a large amount, and a flat charge to a small one.
func fee(r *rand.Rand) operation {
	large, share, flat := logUniform(r, 100, 10000), uniform(r, 0.01, 0.025), uniform(r, 0.3, 5)
	return func(x float64) float64 {
		if x > large {
			return x * (1 + share)
		}
		return x + flat
	}
}

// cutoff moves what comes late in the day to the next day.
func cutoff(r *rand.Rand) operation {
	closes := uniform(r, 0.5, 0.75)
	return func(x float64) float64 {
		if days := x / day; days-math.Floor(days) > closes {
			return x + day
		}
		return x
	}
}

// collar keeps a rate between a floor and a cap.
func collar(r *rand.Rand) operation {
	floor, limit := uniform(r, 0.001, 0.01), uniform(r, 0.15, 0.3)
	return func(x float64) float64 { return min(max(x, floor), limit) }
}

// grade raises a score that passes, and lowers one that does not.
func grade(r *rand.Rand) operation {
	pass, step := uniform(r, 0.4, 0.7), uniform(r, 0.02, 0.05)
	return func(x float64) float64 {
		if x > pass {
			return x + step
		}
		return x - step
	}
}

func uniform(r *rand.Rand, low, high float64) float64 { return low + (high-low)*r.Float64() }

func logUniform(r *rand.Rand, low, high float64) float64 {
	return math.Exp(uniform(r, math.Log(low), math.Log(high)))
}

// lane is all that the executor knows about one field.
type lane struct {
	index      int // in instance.Fields
	values     [samples]float64
	reads      []codec     // by tool
	writes     []codec     // by tool
	operations []operation // by tool
}

// Executed is the misinterpretation model of section 6.1: each tool reads the number that it is
// handed in its own convention, works on it, and writes it again. The loss is the mean relative
// error of what comes back, over the four kinds. A kind that some edge lacks cannot go round, and adds nothing.
func Executed(in *instance.Instance, seed string) instance.Loss {
	r := instance.Rand("executor", seed, in.ID)
	lanes := make([][]*lane, len(in.Cycles))
	for _, k := range kinds {
		l := &lane{index: k.field.Index()}
		for i := range l.values {
			l.values[i] = k.value(r)
		}
		for _, t := range in.Tools {
			l.reads, l.writes = append(l.reads, codecOf(t.Reading(), k.field)), append(l.writes, codecOf(t.Conventions, k.field))
			l.operations = append(l.operations, k.operation(r))
		}
		for c, cycle := range in.Cycles {
			if in.Carries(cycle, k.field) {
				lanes[c] = append(lanes[c], l)
			}
		}
	}
	return func(cycle int, bridges instance.Bridges) float64 {
		sum := 0.0
		for _, l := range lanes[cycle] {
			sum += l.loss(in.Cycles[cycle], bridges)
		}
		return sum / float64(len(kinds))
	}
}

// loss starts at every tool and goes both ways, so that it does not matter how the cycle is written down.
func (l *lane) loss(c instance.Cycle, bridges instance.Bridges) float64 {
	sum := 0.0
	for start := range c.Tools {
		for _, forward := range [...]bool{true, false} {
			for _, value := range l.values {
				got, want := l.walk(c, bridges, start, forward, value)
				sum += math.Abs(got-want) / value
			}
		}
	}
	return sum / float64(2*len(c.Tools)*samples)
}

// walk returns what the first tool gets back, and what it would get if all read and wrote as it reads.
func (l *lane) walk(c instance.Cycle, bridges instance.Bridges, at int, forward bool, value float64) (got, want float64) {
	n, home := len(c.Tools), l.reads[c.Tools[at]]
	got, want = home.encode(value), home.encode(value)
	for range n {
		in, own, work := l.reads[c.Tools[at]], l.writes[c.Tools[at]], l.operations[c.Tools[at]]
		got = own.round(own.encode(work(in.decode(got))))
		want = home.round(home.encode(work(home.decode(want))))

		next, edge := (at+1)%n, c.Edges[at]
		if !forward {
			next = (at + n - 1) % n
			edge = c.Edges[next]
		}
		if theirs := l.reads[c.Tools[next]]; theirs != own && bridges[edge].Has(l.index) {
			got = theirs.encode(own.decode(got))
		}
		at = next
	}
	return home.decode(got), home.decode(want)
}
