package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/command/login"
	"bulla/internal/signin"
	"bulla/proxy"
)

func loginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login NAME|URL",
		Short: "Sign in to a remote server",
		Long: `Sign in to a remote server with OAuth. It opens the browser, or prints the page's address and takes
the pasted reply where there is none. A bulla that is running picks the sign-in up by itself.

NAME is looked for in --config, or else in this project's configs and then the user's.
BROWSER names the program that opens the page. BULLA_TOKEN_STORE=file leaves the keychain alone.`,
		Example: `  bulla login linear
  bulla login billing --config servers.yaml
  bulla login https://mcp.example.com/mcp --no-browser`,
	}
	find := serverArgument(cmd)
	noBrowser := cmd.Flags().Bool("no-browser", false, "only print the page's address, and take the pasted reply")
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "how long to wait for the sign-in")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *timeout <= 0 {
			return badInput(errors.New("--timeout must be above zero"))
		}
		server, err := find(args[0])
		if err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		return login.In(ctx, server, login.Options{Browser: !*noBrowser, Timeout: *timeout, In: cmd.InOrStdin(), Out: cmd.OutOrStdout()})
	}
	return cmd
}

func logoutCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "logout NAME|URL",
		Short:   "Remove and revoke the tokens of a remote server",
		Long:    `Remove the tokens of a remote server, and ask its authorization server to revoke them.`,
		Example: `  bulla logout linear`,
	}
	find := serverArgument(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		server, err := find(args[0])
		if err != nil {
			return err
		}
		return login.Out(cmd.Context(), server, cmd.OutOrStdout())
	}
	return cmd
}

// serverArgument has a command take one remote server, and returns the function that finds it.
func serverArgument(cmd *cobra.Command) func(arg string) (proxy.Server, error) {
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("name one server: by its NAME in a config, or by its URL")
		}
		return signin.CheckStore()
	}
	file := cmd.Flags().String("config", "", "look for the server in `FILE`")
	url := cmd.Flags().String("url", "", "the server's `URL`, if NAME is in no config")
	return func(arg string) (proxy.Server, error) {
		target, err := login.ParseTarget(arg, *url, *file)
		if err != nil {
			return proxy.Server{}, badInput(err)
		}
		server, err := login.Find(target)
		return server, badInput(err)
	}
}
