// Command bulla is an MCP proxy that catches values in the wrong convention, and mends them.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set for releases, with -ldflags "-X main.version=...".
var version string

func main() { os.Exit(execute(rootCommand())) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "bulla",
		Short: "An MCP proxy that catches values in the wrong convention, and mends them",
		Long: `bulla stands between an MCP client and its servers. It sees what one server returned and
what the next is about to be sent, so it can tell when a value is in the wrong convention:
dollars for cents, an absolute path for one relative to a repository.

Exit status: 0 for success, 1 for a failed gate or run, 2 for bad usage or input.`,
		Example: `  bulla replay      see what bulla would have done in your past conversations
  bulla install     put it in front of your clients' servers
  bulla status      see what is behind it, and what it did last
  bulla report      see all that it has mended, held and noted
  bulla uninstall   take it out again

  bulla demo        watch a wrong call being mended, with no setup
  bulla audit       find where your servers disagree, before any call`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlag)
	for _, command := range []func() *cobra.Command{
		// Each has a file of its own.
		demoCommand,
		proxyCommand,
		runCommand,
		metaCommand,
		auditCommand,
		diagnoseCommand,
		translateCommand,
		installCommand,
		uninstallCommand,
		statusCommand,
		wrapCommand,
		unwrapCommand,
		doctorCommand,
		loginCommand,
		logoutCommand,
		reportCommand,
		replayCommand,
		rulesCommand,
	} {
		root.AddCommand(command())
	}
	return root
}

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// interruptible returns a context that ends on a signal to stop, for commands that must then
// end the processes that they started.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), stopSignals...)
}

// buildVersion falls back on the version that the go command derives from the repository.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
