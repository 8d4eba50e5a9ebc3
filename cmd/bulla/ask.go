package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/rules"
	"bulla/manifests"
	"bulla/metatools"
)

// askFlags say whether the user is asked about undisclosed seams.
type askFlags struct {
	ask        bool
	askTimeout time.Duration
}

func (f *askFlags) addAsk(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.ask, "ask", false, "ask the user once about a value whose convention nobody states, and keep the answer as a rule")
	cmd.Flags().DurationVar(&f.askTimeout, "ask-timeout", metatools.DefaultAskTimeout, "forward a call whose question has no answer after this `TIME`")
}

func (f *askFlags) checkAsk(mode metatools.Mode) error {
	switch {
	case f.ask && mode == metatools.Observe:
		return errors.New("--ask needs --mode advise or --mode auto, as observe holds no call")
	case f.askTimeout <= 0:
		return errors.New("--ask-timeout must be more than zero")
	}
	return nil
}

func (f *askFlags) asking() *metatools.Ask {
	if !f.ask {
		return nil
	}
	return &metatools.Ask{Timeout: f.askTimeout, Keep: func(rule manifests.Rule) error {
		path, err := rules.UserFile()
		if err != nil {
			return err
		}
		return rules.Add(path, rule)
	}}
}
