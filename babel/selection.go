package babel

import (
	"fmt"

	"github.com/spf13/cobra"

	"bulla/babel/internal/exchange"
	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/method"
)

const (
	paperSet       = "paper"
	uncancelledSet = "uncancelled"
)

// selection says which instances to use.
type selection struct {
	set, split string
	seed       uint64
	limit      uint16
	file       string // in place of a set
}

// selectionFlags chooses among the paper's instances.
func selectionFlags(cmd *cobra.Command) *selection {
	s := &selection{set: paperSet}
	cmd.Flags().StringVar(&s.split, "split", "test", "dev, test or hidden")
	seedFlag(cmd, &s.seed)
	limitFlag(cmd, &s.limit)
	return s
}

func limitFlag(cmd *cobra.Command, limit *uint16) {
	cmd.Flags().Uint16Var(limit, "limit", 0, "use only the first `N` instances of each family")
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "draws the instances, and the executor's values and thresholds")
}

// sourceFlags also offers the other set, and the user's own instances.
func sourceFlags(cmd *cobra.Command) *selection {
	s := selectionFlags(cmd)
	cmd.Flags().StringVar(&s.set, "set", paperSet, "paper, or uncancelled for instances that have holonomy")
	cmd.Flags().StringVar(&s.file, "instances", "", "use the instances in this `FILE`")
	for _, other := range []string{"set", "split", "limit"} {
		cmd.MarkFlagsMutuallyExclusive("instances", other)
	}
	return s
}

// withBulla returns the instances, and the methods to run on them.
func (s *selection) withBulla() ([]*instance.Instance, *method.Bulla, error) {
	instances, err := s.instances()
	if err != nil {
		return nil, nil, err
	}
	ours, err := method.Load()
	return instances, ours, failed(err)
}

func (s *selection) instances() ([]*instance.Instance, error) {
	switch {
	case s.file != "":
		return load(s.file, exchange.ReadInstances)
	case s.set == paperSet:
		return generate.Split(s.seed, s.split, int(s.limit))
	case s.set == uncancelledSet:
		return generate.Uncancelled(s.seed, s.split, int(s.limit))
	}
	return nil, fmt.Errorf("unknown set %q: the sets are %s and %s", s.set, paperSet, uncancelledSet)
}
