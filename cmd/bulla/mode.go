package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bulla/metatools"
)

// modeFlags say what becomes of a wrong call, in a proxy or in a replay.
type modeFlags struct {
	mode   metatools.Mode
	strict bool
	mend   string
}

func (f *modeFlags) addMode(cmd *cobra.Command, usual metatools.Mode) {
	flags := cmd.Flags()
	f.mode = usual
	flags.Var(&f.mode, "mode", "observe, advise or auto")
	flags.BoolVar(&f.strict, "strict", false, "hold every call in doubt that is not mended, however often it is sent")
	flags.StringVar(&f.mend, "mend", "proven", "what auto mends: what is proven wrong, or also what is probable, for scripts with no model to ask")
	completeWith(cmd, "mode", "observe", "advise", "auto")
	completeWith(cmd, "mend", "proven", "probable")
}

func (f *modeFlags) checkMode() error {
	switch {
	case f.strict && f.mode == metatools.Observe:
		return errors.New("--strict needs --mode advise or --mode auto, as observe holds no call")
	case f.mend != "proven" && f.mend != "probable":
		return fmt.Errorf("--mend takes proven or probable, not %q", f.mend)
	case f.mend == "probable" && f.mode != metatools.Auto:
		return errors.New("--mend probable needs --mode auto, as no other mode mends")
	}
	return nil
}
