package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/group"
	"bulla/internal/output/terminal"
	"bulla/internal/rules"
	"bulla/metatools"
	"bulla/proxy"
)

type runFlags struct {
	policyFlags
	name              string
	url               string
	urlEnv            string
	sse               bool
	headerEnv         []string
	optionalHeaderEnv []string
	bearerEnv         string
	from              string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run --name NAME [flags] (-- COMMAND [ARG...] | --url URL | --from FILE)",
		Short: "Stand in for one MCP server, under its own name, and check each call",
		Long: `Start one server, or connect to it, and serve it on stdio as it is: its names, capabilities,
stderr and exit status all pass unchanged. Only tool calls are judged.

The run processes that one client launches form a group, in which a value that one server
returned is known when another is called. BULLA_GROUP names a group in place of the client.

` + modesHelp,
		Example: `  bulla run --name files --mode auto -- npx -y @modelcontextprotocol/server-filesystem .
  bulla run --name ledger --mode auto --url https://example.com/mcp --header-env Authorization=LEDGER_AUTH`,
		PreRunE: f.validate,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&f.name, "name", "", "the server's `NAME` in the client's config")
	flags.StringVar(&f.url, "url", "", "connect to the remote server at `URL`")
	flags.StringVar(&f.urlEnv, "url-env", "", "like --url, with the URL in the environment `VARIABLE`")
	flags.BoolVar(&f.sse, "sse", false, "use the older HTTP+SSE transport")
	flags.StringArrayVar(&f.headerEnv, "header-env", nil, "send a header whose value is in the environment, given as `HEADER=VARIABLE` (repeatable)")
	flags.StringArrayVar(&f.optionalHeaderEnv, "optional-header-env", nil, "like --header-env, but leave the header out if `HEADER=VARIABLE` is unset")
	flags.StringVar(&f.bearerEnv, "bearer-env", "", "send the bearer token in the environment `VARIABLE`")
	flags.StringVar(&f.from, "from", "", "launch the server NAME as it now stands in a client's config `FILE`")
	f.add(cmd, rulesUsage)
	return cmd
}

func (f *runFlags) validate(_ *cobra.Command, command []string) error {
	remote := f.url != "" || f.urlEnv != ""
	switch {
	case strings.TrimSpace(f.name) == "":
		return errors.New("--name is missing: give the server's name in the client's config")
	case f.url != "" && f.urlEnv != "":
		return errors.New("give --url or --url-env, not both")
	case remote && len(command) > 0:
		return errors.New("give a command or a URL, not both")
	case f.from != "" && (remote || len(command) > 0):
		return errors.New("--from takes the command or URL from the file, so give neither")
	case !remote && len(command) == 0 && f.from == "":
		return errors.New("no server: give its command after --, as in -- npx -y my-server, or give --url")
	case !remote && (f.sse || f.bearerEnv != "" || len(f.headerEnv)+len(f.optionalHeaderEnv) > 0):
		return errors.New("--sse, --bearer-env and --header-env need --url or --url-env")
	}
	return f.check()
}

// server returns the server that the command line describes.
func (f *runFlags) server(cmd *cobra.Command, command []string) (proxy.Server, error) {
	switch {
	case len(command) > 0:
		return config.CommandServer(f.name, command)
	case f.from == "":
		return f.remote()
	}
	s, unset, err := admit.Follow(f.from, f.name)
	if unset != nil {
		cmd.PrintErrln("bulla: warn:", terminal.Text(unset.Error()))
	}
	return s, err
}

func (f *runFlags) remote() (proxy.Server, error) {
	s, source := proxy.Server{Name: f.name, URL: f.url, SSE: f.sse, Headers: map[string]string{}}, "--url"
	if f.urlEnv != "" {
		if s.URL, source = os.Getenv(f.urlEnv), f.urlEnv; s.URL == "" {
			return s, fmt.Errorf("--url-env: the variable %s is not set", f.urlEnv)
		}
	}
	if u, err := url.Parse(s.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return s, fmt.Errorf("%s is not an http or https address", source) // It may hold a key, so it is not shown.
	}
	for i, pair := range slices.Concat(f.headerEnv, f.optionalHeaderEnv) {
		header, variable, _ := strings.Cut(pair, "=")
		value, set := os.LookupEnv(variable)
		switch {
		case header == "" || variable == "" || strings.ContainsAny(header, ": "):
			return s, errors.New("--header-env takes HEADER=VARIABLE, as in Authorization=MY_TOKEN")
		case set:
			s.Headers[header] = strings.TrimSpace(value)
		case i < len(f.headerEnv):
			return s, fmt.Errorf("--header-env: the variable for %s is not set", header)
		}
	}
	if f.bearerEnv != "" {
		token := strings.TrimSpace(os.Getenv(f.bearerEnv))
		if token == "" {
			return s, errors.New("--bearer-env: its variable is not set")
		}
		s.Headers["Authorization"] = "Bearer " + token
	}
	return s, nil
}

const rulesUsage = "read rules from `FILE`: a client's config, or YAML"

// groupSources are those of a process that judges for some servers of a group, or for none.
func groupSources(servers ...proxy.Server) rules.Sources {
	return rules.Sources{Load: readRules, Late: true, Scope: func(*config.Config) rules.Scope { return rules.ScopeOf("", servers) }}
}

// readRules reads a config for its rules alone.
func readRules(path string) (*config.Config, error) {
	if path == "" {
		return new(config.Config), nil
	}
	cfg, err := config.Read(path)
	if err == nil {
		cfg.Servers, cfg.Warnings = nil, nil
	}
	return cfg, err
}

func (f *runFlags) run(cmd *cobra.Command, command []string) error {
	server, err := f.server(cmd, command)
	if err != nil {
		return badInput(err)
	}
	judge, err := f.open(cmd, groupSources(server))
	if err != nil {
		return err
	}
	defer judge.close()
	judge.options.Servers = []proxy.Server{server}
	member := judge.join(cmd.Context(), group.Options{Name: server.Name})
	defer member.Leave()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals...)
	if server.Command != "" {
		defer proxy.AdoptOrphans()()
	}
	state, err := proxy.StandIn(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), proxy.StandInOptions{
		Server: server, Hooks: member, Answering: member.Answering,
		Notes: f.mode != metatools.Observe, Log: judge.log, Stderr: os.Stderr, Signals: signals,
	})
	if state != nil && !state.Success() {
		return serverExit{state}
	}
	return err
}
