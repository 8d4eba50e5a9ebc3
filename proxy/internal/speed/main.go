// Speed measures bulla against a direct connection and a bare byte relay, in turns, so that the
// machine's load falls on all alike. It is its own backend and its own relay.
//
//	go run ./proxy/internal/speed -bulla ./bulla [-callmux node_modules/.bin/callmux] [-soak N]
//	go run ./proxy/internal/speed -bulla ./bulla -group
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
)

func main() {
	bulla := flag.String("bulla", "./bulla", "the built `binary`")
	callmux := flag.String("callmux", "", "also measure callmux, given its `executable`")
	soak := flag.Int("soak", 1_000_000, "make `N` calls with distinct values before reading the memory")
	rounds := flag.Int("rounds", 20, "give each contender `N` turns")
	group := flag.Bool("group", false, "measure a group of ten bulla run processes, in place of bulla proxy")
	flag.Parse()
	var err error
	switch flag.Arg(0) {
	case "backend":
		err = serve(flag.Arg(1) == "slow")
	case "relay":
		err = relay(flag.Args()[1:])
	default:
		if *group {
			err = runGroup(*bulla, *rounds)
		} else {
			err = run(contenders(*bulla, *callmux), *rounds, *soak)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

// warmUp is how many calls come before the steady figures. A JIT needs them, and bulla looks at less in a flood.
const warmUp = 3000

// figure is one row of the report.
type figure[T any] struct {
	name   string
	sample func(T) ([]float64, error)
	turns  int
}

func run(all []contender, rounds, soak int) error {
	var sessions []*session
	var names []string
	for _, c := range all {
		s, err := c.open(1, "quick")
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		defer s.close()
		if _, err := s.smallCalls(warmUp, 8); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		sessions, names = append(sessions, s), append(names, c.name)
	}
	return compare(names, sessions, 1, figures(rounds, soak))
}

// compare samples each figure from all in turns, and prints them. The bare relay is at this index.
func compare[T any](names []string, all []T, bare int, figures []figure[T]) error {
	header := table.Row{""}
	for _, name := range names {
		header = append(header, name)
	}
	report := table.NewWriter()
	report.AppendHeader(header)
	for _, f := range figures {
		samples := make([][]float64, len(all))
		for turn := range f.turns * len(all) {
			i := (turn + turn/len(all)) % len(all)
			more, err := f.sample(all[i])
			if err != nil {
				return fmt.Errorf("%s, %s: %w", names[i], f.name, err)
			}
			samples[i] = append(samples[i], more...)
		}
		report.AppendRow(row(f.name, samples, bare))
	}
	fmt.Println(report.RenderMarkdown())
	return nil
}

func figures(rounds, soak int) []figure[*session] {
	memory := func(calls, total int) figure[*session] {
		return figure[*session]{fmt.Sprintf("resident after %d calls, MB", total), func(s *session) ([]float64, error) {
			if s.contender.name == direct {
				return nil, nil
			}
			if _, err := s.smallCalls(calls, 32); err != nil {
				return nil, err
			}
			return s.memory("status", "VmRSS:")
		}, 1}
	}
	return []figure[*session]{
		memory(soak/20, soak/20),
		memory(soak-soak/20, soak),
		{"small call, among the first 200, µs", func(s *session) ([]float64, error) {
			fresh, err := s.contender.open(1, "quick")
			if err != nil {
				return nil, err
			}
			defer fresh.close()
			return fresh.smallCalls(200, 1)
		}, min(rounds, 9)},
		{"small call, µs", func(s *session) ([]float64, error) { return s.smallCalls(300, 1) }, rounds},
		{"calls a second, 32 in flight", func(s *session) ([]float64, error) {
			began := time.Now()
			trips, err := s.smallCalls(2000, 32)
			return []float64{float64(len(trips)) / time.Since(began).Seconds()}, err
		}, rounds},
		{"1 MB result, ms", (*session).largeCall, rounds},
		{"start of 10 backends, ms", func(s *session) ([]float64, error) { return s.contender.startup(10) }, min(rounds, 5)},
	}
}

// row gives each contender's median, and its ratio to the bare relay's if it comes after that.
func row(name string, samples [][]float64, bare int) table.Row {
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	cells := table.Row{name}
	for i, values := range samples {
		if len(values) == 0 {
			cells = append(cells, "")
			continue
		}
		m := median(values)
		cell := fmt.Sprintf("%.3g", m)
		if m >= 100 {
			cell = fmt.Sprintf("%.0f", m)
		}
		if i > bare {
			cell += fmt.Sprintf(" (%.2f×)", m/median(samples[bare]))
		}
		cells = append(cells, cell)
	}
	return cells
}
