package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/output/terminal"
)

// chooseConfig returns the file that args name, or else the first that preferred finds, or else
// the first in the usual places. It names those that it passed over. preferred may be nil.
func chooseConfig(cmd *cobra.Command, args []string, preferred func() []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	var candidates []string
	if preferred != nil {
		candidates = preferred()
	}
	if len(candidates) == 0 {
		var err error
		if candidates, err = config.Find(); err != nil {
			return "", badInput(err)
		}
	}
	for _, other := range candidates[1:] {
		fmt.Fprintf(cmd.ErrOrStderr(), "bulla: there is also %s; name it to use that one\n", terminal.Line(other))
	}
	return candidates[0], nil
}
