package instance

// Loss gives the error on one cycle of an instance, with some bridges in place.
type Loss func(cycle int, bridges Bridges) float64

// Mean returns the loss over all cycles, after some repairs.
func (in *Instance) Mean(loss Loss, repairs []Repair) float64 {
	bridges, sum := in.Bridge(repairs), 0.0
	for c := range in.Cycles {
		sum += loss(c, bridges)
	}
	return sum / float64(len(in.Cycles))
}

// Greedy makes the best repair again and again, until the budget is spent or none helps.
func (in *Instance) Greedy(loss Loss, budget int) []Repair {
	made := []Repair{}
	for range budget {
		next, found := in.best(loss, made)
		if !found {
			break
		}
		made = append(made, next)
	}
	return made
}

// best tries every single further repair, and returns the one that lowers the loss most.
func (in *Instance) best(loss Loss, made []Repair) (best Repair, found bool) {
	bridges, before, most := in.Bridge(made), make([]float64, len(in.Cycles)), 0.0
	for c := range before {
		before[c] = loss(c, bridges)
	}
	for e, cycles := range in.Through() {
		kept := bridges[e]
		for _, f := range in.Edges[e].Fields {
			bridges[e] = kept.With(f)
			gain := 0.0
			for _, c := range cycles {
				gain += before[c] - loss(c, bridges)
			}
			if gain > most {
				best, most = Repair{Edge: e, Field: f}, gain
			}
		}
		bridges[e] = kept
	}
	return best, most > 0
}

// Bridge returns the instance's own bridges, and those of some repairs.
func (in *Instance) Bridge(repairs []Repair) Bridges {
	bridges := make(Bridges, len(in.Edges))
	for i, e := range in.Edges {
		for _, f := range e.Bridged {
			bridges[i] = bridges[i].With(f)
		}
	}
	for _, r := range repairs {
		bridges[r.Edge] = bridges[r.Edge].With(r.Field)
	}
	return bridges
}
