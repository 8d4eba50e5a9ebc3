package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/output/spool"
	"bulla/internal/output/terminal"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/prompts"
	"bulla/proxy"
)

// deedFlags belong to the signed deeds of the Python bulla.
var deedFlags = []string{"key", "registry", "enforce", "shadow"}

type proxyFlags struct {
	config       string
	mode         metatools.Mode
	strict       bool
	packs        *[]string
	telemetryOut string
	telemetryMB  uint16
	injectPrompt bool
}

func proxyCommand() *cobra.Command {
	f := proxyFlags{mode: metatools.Observe}
	cmd := &cobra.Command{
		Use:   `proxy [flags] [-- "COMMAND"...]`,
		Short: "Serve several MCP servers as one, and check each call",
		Long: `Start the servers of a config, or those given as commands or URLs, and serve their tools on
stdio as server__tool. An MCP client launches this in place of the servers.

What becomes of a call with a value in the wrong convention depends on the mode:
  observe  it is forwarded
  advise   it is held, and the agent is told what to send
  auto     it is mended and the agent is told, or held if no exact conversion exists
A held call goes through if it is sent again.`,
		Example: `  bulla proxy --mode auto -- "npx -y @modelcontextprotocol/server-filesystem ." "npx -y @modelcontextprotocol/server-github"
  bulla proxy --config servers.yaml --mode advise --telemetry-out calls.jsonl`,
		PreRunE: f.validate,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.config, "config", "", "read servers and rules from `FILE`: a client's config, or YAML")
	flags.Var(&f.mode, "mode", "observe, advise or auto")
	flags.BoolVar(&f.strict, "strict", false, "hold a call however often it is sent, and also if a convention is unknown")
	flags.StringVar(&f.telemetryOut, "telemetry-out", "", "log calls and verdicts, without their values, to `FILE`")
	flags.Uint16Var(&f.telemetryMB, "telemetry-max-mb", telemetry.DefaultMaxMB, "keep the log within `N` MiB")
	flags.BoolVar(&f.injectPrompt, "inject-prompt", false, "print the instructions for agents, and exit")
	f.packs = packFlag(cmd)
	completeWith(cmd, "mode", "observe", "advise", "auto")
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
	case f.strict && f.mode == metatools.Observe:
		return errors.New("--strict needs --mode advise or --mode auto, as observe holds no call")
	case f.telemetryMB == 0:
		return errors.New("--telemetry-max-mb must be at least 1")
	case sameFile(f.telemetryOut, os.Stdout.Name()):
		return errors.New("--telemetry-out cannot be stdout, which carries the protocol")
	case sameFile(f.telemetryOut, f.config):
		return errors.New("--telemetry-out names the config")
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (f *proxyFlags) run(cmd *cobra.Command, commands []string) error {
	if f.injectPrompt {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), prompts.Instructions())
		return err
	}
	// A client may leave stderr unread, or close it. Neither may stop the proxy.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	stderr := spool.New(cmd.ErrOrStderr(), 1<<20, func(error) {})
	defer stderr.Close()
	log := newLogger(stderr)
	cfg, pack, err := f.load(commands)
	if err != nil {
		return badInput(err)
	}
	for _, warning := range cfg.Warnings {
		log.Warn().Msg(warning)
	}
	var events *telemetry.Log
	if f.telemetryOut != "" {
		events = telemetry.Open(f.telemetryOut, int64(f.telemetryMB)<<20, func(err error) {
			log.Warn().Msgf("telemetry is being lost: %v", err)
		})
		defer events.Close()
		events.Start(buildVersion(), f.mode.String(), f.strict)
	}
	policy := metatools.New(metatools.Options{
		Servers: cfg.Servers, Pack: pack, Rules: cfg.Rules, Mode: f.mode, Strict: f.strict, Log: log, Telemetry: events,
		Unmatched: func(rule int) { log.Warn().Msgf("%s: this rule matches no field", cfg.RulePlace(rule)) },
	})
	ctx, stop := interruptible(cmd)
	defer stop()
	defer proxy.AdoptOrphans()()
	return proxy.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), proxy.Options{
		Servers: cfg.Servers, Hooks: policy, Notes: f.mode != metatools.Observe,
		Version: buildVersion(), Log: log, Stderr: cmd.ErrOrStderr(),
	})
}

// load reads the config and the packs. The servers need not wait for the default pack alone, which
// cannot be at fault, unless there are rules to check against it.
func (f *proxyFlags) load(commands []string) (cfg *config.Config, pack func() *manifests.Pack, err error) {
	loaded := sync.OnceValues(func() (*manifests.Pack, error) { return manifests.Load(*f.packs...) })
	pack = func() *manifests.Pack {
		p, _ := loaded()
		return p
	}
	go pack()
	if len(*f.packs) > 0 {
		if _, err := loaded(); err != nil {
			return nil, nil, err
		}
	}
	cfg = new(config.Config)
	if f.config != "" {
		if cfg, err = config.Load(f.config); err != nil {
			return nil, nil, err
		}
	}
	return cfg, pack, errors.Join(cfg.AddCommands(commands), cfg.CheckRules(func(r manifests.Rule) error { return pack().Check(r) }))
}

// newLogger writes plain lines: clients keep a server's stderr in a log, and add the time.
func newLogger(stderr io.Writer) zerolog.Logger {
	return zerolog.New(zerolog.ConsoleWriter{
		Out:           stderr,
		NoColor:       true,
		PartsOrder:    []string{zerolog.LevelFieldName, zerolog.MessageFieldName},
		FormatLevel:   func(level any) string { return fmt.Sprintf("bulla: %s:", level) },
		FormatMessage: func(message any) string { return terminal.Text(fmt.Sprint(message)) },
	}).Level(zerolog.InfoLevel)
}
