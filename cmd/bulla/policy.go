package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/footprint"
	"bulla/internal/group"
	"bulla/internal/judge/lesson"
	"bulla/internal/output/spool"
	"bulla/internal/output/terminal"
	"bulla/internal/rules"
	"bulla/internal/telemetry"
	"bulla/metatools"
)

// policyFlags say how calls are judged and logged. proxy, run and meta all have them.
type policyFlags struct {
	modeFlags
	askFlags
	config       string
	packs        *[]string
	log          bool
	telemetryOut string
	telemetryMB  uint16
}

func (f *policyFlags) add(cmd *cobra.Command, configUsage string) {
	flags := cmd.Flags()
	f.addMode(cmd, metatools.Observe)
	f.addAsk(cmd)
	flags.StringVar(&f.config, "config", "", configUsage)
	flags.BoolVar(&f.log, "log", false, "log calls and verdicts, without their values, where bulla report looks for them")
	flags.StringVar(&f.telemetryOut, "telemetry-out", "", "log calls and verdicts, without their values, to `FILE`")
	flags.Uint16Var(&f.telemetryMB, "telemetry-max-mb", telemetry.DefaultMaxMB, "keep the log within `N` MiB")
	f.packs = packFlag(cmd)
}

func (f *policyFlags) check() error {
	switch {
	case f.telemetryMB == 0:
		return errors.New("--telemetry-max-mb must be at least 1")
	case config.SameFile(f.telemetryOut, os.Stdout.Name()):
		return errors.New("--telemetry-out cannot be stdout, which carries the protocol")
	case f.config != "" && config.SameFile(f.telemetryOut, f.config):
		return errors.New("--telemetry-out names the config")
	}
	return errors.Join(f.checkMode(), f.checkAsk(f.mode))
}

// judging is what the policyFlags come to.
type judging struct {
	config  *config.Config
	live    *rules.Live
	options metatools.Options
	log     zerolog.Logger
	stderr  *spool.Writer
}

// open starts the logs, and reads the packs, the config and the rules. The caller says in sources how
// the config is read, and whose servers it has.
func (f *policyFlags) open(cmd *cobra.Command, sources rules.Sources) (j *judging, err error) {
	// A client may leave stderr unread, or close it. Neither may stop the proxy.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	j = &judging{stderr: spool.New(cmd.ErrOrStderr(), 1<<20, func(error) {})}
	log := newLogger(j.stderr)
	sources.Packs, sources.Config, sources.Warn = *f.packs, f.config, func(err error) { log.Warn().Msg(err.Error()) }
	if j.live, err = rules.Open(sources); err != nil {
		j.stderr.Close()
		return nil, badInput(err)
	}
	cfg, pack, applying := j.live.Start()
	j.config, j.log = cfg, log
	j.options = metatools.Options{
		Servers: cfg.Servers, Pack: pack, Rules: applying, Mode: f.mode, Strict: f.strict, MendProbable: f.mend == "probable",
		Log: j.log, Telemetry: f.openTelemetry(j.log), Ask: f.asking(),
	}
	if path, err := lesson.UserFile(); err == nil { // A user with no home keeps lessons in memory.
		j.options.Lessons = path
	}
	return j, nil
}

func (f *policyFlags) openTelemetry(log zerolog.Logger) *telemetry.Log {
	warn := func(err error) { log.Warn().Msgf("telemetry is being lost: %v", err) }
	path := f.telemetryOut
	if path == "" && f.log {
		var err error
		if path, err = telemetry.DefaultPath(); err != nil {
			warn(err)
			return nil
		}
	}
	if path == "" {
		return nil
	}
	events := telemetry.Open(path, int64(f.telemetryMB)<<20, warn)
	events.Start(buildVersion(), f.mode.String(), f.strict)
	return events
}

// policy returns one that each edit to the rules or packs reconfigures.
func (j *judging) policy() *metatools.Policy {
	policy := metatools.New(j.options)
	j.live.OnRules = policy.Reconfigure
	return policy
}

// join returns the policy as a member of this process's group.
func (j *judging) join(ctx context.Context, opts group.Options) *group.Member {
	footprint.Keep(ctx)
	opts.Mode, opts.Version, opts.Log, opts.Refresh = j.options.Mode.String(), buildVersion(), j.log, j.live.Refresh
	return group.Join(j.policy(), opts)
}

// close writes what the logs still hold.
func (j *judging) close() {
	j.options.Telemetry.Close()
	j.stderr.Close()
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
