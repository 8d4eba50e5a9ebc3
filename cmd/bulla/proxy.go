package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/footprint"
	"bulla/internal/rules"
	"bulla/metatools"
	"bulla/prompts"
	"bulla/proxy"
)

// deedFlags belong to the signed deeds of the Python bulla.
var deedFlags = []string{"key", "registry", "enforce", "shadow"}

type proxyFlags struct {
	policyFlags
	injectPrompt bool
	noMetaTools  bool
}

func proxyCommand() *cobra.Command {
	var f proxyFlags
	cmd := &cobra.Command{
		Use:   `proxy [flags] [-- "COMMAND"...]`,
		Short: "Serve several MCP servers as one, and check each call",
		Long: `Start the servers of a config, or those given as commands or URLs, and serve their tools on
stdio as server__tool. An MCP client launches this in place of the servers.

` + modesHelp,
		Example: `  bulla proxy --mode auto -- "npx -y @modelcontextprotocol/server-filesystem ." "npx -y @modelcontextprotocol/server-github"
  bulla proxy --config servers.yaml --mode advise --telemetry-out calls.jsonl`,
		PreRunE: f.validate,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	f.add(cmd, "read servers and rules from `FILE`: a client's config, or YAML")
	flags.BoolVar(&f.noMetaTools, "no-meta-tools", false, "hide the five bulla__ tools; calls are checked as ever")
	flags.BoolVar(&f.injectPrompt, "inject-prompt", false, "print the instructions for agents, and exit")
	for _, name := range deedFlags {
		flag := flags.VarPF(new(refusedFlag), name, "", "")
		flag.Hidden, flag.NoOptDefVal = true, "true"
	}
	return cmd
}

// refusedFlag takes any value, or none, so that validate can say why the flag is refused.
type refusedFlag struct{}

func (refusedFlag) Set(string) error { return nil }
func (refusedFlag) String() string   { return "" }
func (refusedFlag) Type() string     { return "" }

func (f *proxyFlags) validate(cmd *cobra.Command, commands []string) error {
	for _, name := range deedFlags {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is not supported: it belongs to signed deeds, which this bulla does not have. "+
				"To hold wrong calls use --mode advise, and to log calls use --telemetry-out", name)
		}
	}
	switch {
	case f.injectPrompt:
		return nil
	case f.config == "" && len(commands) == 0:
		return errors.New(`no servers: give --config FILE, or commands after --, as in -- "npx -y my-server"`)
	}
	return f.check()
}

func (f *proxyFlags) run(cmd *cobra.Command, commands []string) error {
	if f.injectPrompt {
		text := prompts.Instructions()
		if f.noMetaTools {
			text = prompts.InstructionsWithoutTools()
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
		return err
	}
	footprint.LimitGrowth()
	judge, err := f.open(cmd, rules.Sources{
		Load: func(path string) (cfg *config.Config, err error) {
			if cfg = new(config.Config); path != "" {
				if cfg, err = config.Load(path); err != nil {
					return nil, err
				}
			}
			return cfg, cfg.AddCommands(commands)
		},
		Scope: func(cfg *config.Config) rules.Scope { return rules.ScopeOf(f.config, cfg.Servers) },
	})
	if err != nil {
		return err
	}
	defer judge.close()
	go judge.options.Pack() // The servers need not wait for it.
	judge.options.Unmatched, judge.options.Refresh = judge.live.Unmatched, judge.live.Refresh
	judge.options.NoMetaTools = f.noMetaTools
	ctx, stop := interruptible(cmd)
	defer stop()
	defer proxy.AdoptOrphans()()
	policy := judge.policy()
	go judge.live.Follow(ctx)
	return proxy.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), proxy.Options{
		Servers: judge.config.Servers, Updates: judge.live.Servers(), Hooks: policy, Notes: f.mode != metatools.Observe,
		Version: buildVersion(), Log: judge.log, Stderr: cmd.ErrOrStderr(), CacheDir: toolCache(),
	})
}

// toolCache returns the folder in which the servers' tools are remembered, or "" for none.
func toolCache() string {
	dir, err := os.UserCacheDir()
	if err != nil || os.Getenv("BULLA_TOOL_CACHE") == "off" {
		return ""
	}
	return filepath.Join(dir, "bulla", "tools")
}
