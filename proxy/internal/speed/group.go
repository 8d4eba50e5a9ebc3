package main

import (
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const groupSize = 10

// crowd is a client's connections to a group of backends, each behind a process of its own.
type crowd struct {
	bulla    string // empty for bare relays
	runtime  string
	sessions []*session
	meta     *session // bulla's entry for the meta-tools
	calls    int      // over all the sessions, so that no two see the same values
}

// openCrowd starts all at once, and returns when each has listed its tools.
func openCrowd(bulla, pace string) (*crowd, error) {
	runtime, err := os.MkdirTemp("", "speed")
	if err != nil {
		return nil, err
	}
	c := &crowd{bulla: bulla, runtime: runtime, sessions: make([]*session, groupSize)}
	env := []string{"BULLA_RUNTIME_DIR=" + runtime}
	var opening errgroup.Group
	for i := range c.sessions {
		way := contender{command: []string{self, "relay"}, env: env}
		if bulla != "" {
			way.command = []string{bulla, "run", "--name", fmt.Sprint("s", i), "--mode", "auto", "--"}
		}
		opening.Go(func() (err error) {
			c.sessions[i], err = way.open(1, pace)
			return err
		})
	}
	if bulla != "" {
		opening.Go(func() (err error) {
			c.meta, err = contender{command: []string{bulla, "meta", "--mode", "auto"}, isMeta: true, env: env}.open(0, pace)
			return err
		})
	}
	if err := opening.Wait(); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *crowd) all() []*session {
	return slices.DeleteFunc(append(slices.Clone(c.sessions), c.meta), func(s *session) bool { return s == nil })
}

func (c *crowd) close() {
	for _, s := range c.all() {
		s.close()
	}
	os.RemoveAll(c.runtime)
}

// smallCalls makes runs of calls, each run to the next of the first few backends.
func (c *crowd) smallCalls(runs, length, backends int) (trips []float64, err error) {
	for i := range runs {
		s := c.sessions[i%backends]
		s.calls = max(s.calls, c.calls)
		more, err := s.smallCalls(length, 1)
		if err != nil {
			return nil, err
		}
		trips, c.calls = append(trips, more...), s.calls
	}
	return trips, nil
}

// proportional returns the memory of the processes in front of the backends, in MB, where /proc
// tells it. A page that several have mapped is counted once.
func (c *crowd) proportional() ([]float64, error) {
	time.Sleep(5 * time.Second) // They finish with the last results, and then give memory back.
	var total float64
	for _, s := range c.all() {
		mb, err := s.memory("smaps_rollup", "\nPss:")
		if mb == nil {
			return nil, err
		}
		total += mb[0]
	}
	return []float64{total}, nil
}

func groupFigures(rounds int) []figure[*crowd] {
	memory := func(after string, runs, length, backends int) figure[*crowd] {
		return figure[*crowd]{"PSS of all " + after + ", MB", func(c *crowd) ([]float64, error) {
			if _, err := c.smallCalls(runs, length, backends); err != nil {
				return nil, err
			}
			return c.proportional()
		}, 1}
	}
	return []figure[*crowd]{
		{"start, ms", func(c *crowd) ([]float64, error) {
			began := time.Now()
			another, err := openCrowd(c.bulla, "slow")
			took := time.Since(began)
			if err == nil {
				another.close()
			}
			return []float64{took.Seconds() * 1000}, err
		}, min(rounds, 9)},
		memory("at the start", 0, 0, 1),
		{"small call, among the first 200, µs", func(c *crowd) ([]float64, error) {
			trips, err := c.smallCalls(1, warmUp, 1)
			return trips[:min(len(trips), 200)], err
		}, 1},
		{"small call, to one server, µs", func(c *crowd) ([]float64, error) { return c.smallCalls(1, 300, 1) }, rounds},
		memory("after those", 0, 0, 1),
		memory("after 10 calls to each", 10*groupSize, 1, groupSize),
		{"small call, to each in turn, µs", func(c *crowd) ([]float64, error) { return c.smallCalls(300, 1, groupSize) }, rounds},
		memory("with ten full memories", groupSize, 300, groupSize),
		{"1 MB result, ms", func(c *crowd) ([]float64, error) { return c.sessions[0].largeCall() }, rounds},
	}
}

// runGroup measures ten bulla run processes and their bulla meta against ten bare relays.
func runGroup(bulla string, rounds int) error {
	var crowds []*crowd
	for _, way := range []string{"", bulla} {
		c, err := openCrowd(way, "quick")
		if err != nil {
			return err
		}
		defer c.close()
		crowds = append(crowds, c)
	}
	return compare([]string{"bare relays", "bulla run"}, crowds, 0, groupFigures(rounds))
}
