package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bulla/metatools"
)

const modesHelp = `What becomes of a call depends on the mode. In observe, every call is forwarded. In auto:
  proven wrong, with one exact fix   it is mended, and the agent is told
  proven wrong, with no exact fix    it is held, and the agent is told why
  probably wrong                     it is held with both readings, or noted if the tool only reads
  only against its schema            it is forwarded; if it fails, it is retried once or explained
  in a convention nobody states      it is forwarded, with a note the first time
advise is the same, but never changes a call: it tells the agent what to send.
A held call goes through if it is sent again, except with --strict.`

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
