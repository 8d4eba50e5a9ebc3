package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/command/audit"
	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
	"bulla/internal/rules"
	"bulla/manifests"
	"bulla/proxy"
)

type auditFlags struct {
	*findingsFlags
	manifests, save, baseline string
	maxFee, maxUnstated       int
	timeout                   time.Duration
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [CONFIG]",
		Short: "Show where a set of servers will disagree, before anything runs",
		Long: `Start the servers of a config and read their tools, without calling any. Report where they are
known to disagree, which fields state no convention, and the rules that would settle it.

Without CONFIG, use the first that is found in the clients' usual places. With --manifests, start
nothing: a CONFIG then gives the rules, and the servers that must have a manifest.`,
		Example: `  bulla audit
  bulla audit .mcp.json --save manifests --format html > audit.html
  bulla audit --manifests manifests --max-unstated 0 --format sarif
  bulla audit --baseline manifests`,
		Args: atMostOne("CONFIG"),
	}
	f := &auditFlags{findingsFlags: addFindingsFlags(cmd)}
	folderFlag(cmd, &f.manifests, "manifests", "read each SERVER.json in `DIR` in place of live servers")
	folderFlag(cmd, &f.save, "save", "write each server's manifest to `DIR`")
	folderFlag(cmd, &f.baseline, "baseline", "exit with 1 if a disagreement, an unstated field or a convention is new since the manifests in `DIR`")
	cmd.Flags().IntVar(&f.maxUnstated, "max-unstated", 0, "exit with 1 if more than `N` fields on seams state no convention, or if a server is missing")
	cmd.Flags().IntVar(&f.maxFee, "max-fee", 0, "exit with 1 if the fee is above `N`, or if a server is missing")
	cmd.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "how long to wait for the servers")
	cmd.RunE = f.run
	return cmd
}

func (f *auditFlags) run(cmd *cobra.Command, args []string) error {
	if min(f.maxFee, f.maxUnstated) < 0 || f.timeout <= 0 {
		return badInput(errors.New("--max-fee and --max-unstated must be 0 or more, and --timeout above 0"))
	}
	if err := f.check(); err != nil {
		return badInput(err)
	}
	path, cfg, err := f.config(cmd, args)
	if err != nil {
		return badInput(err)
	}
	if len(*f.packs) == 0 && len(cfg.Proxies) > 0 {
		f.packs = &cfg.Proxies[0].Packs // see the servers as the proxy in front of them does
	}
	pack, err := manifests.Load(*f.packs...)
	if err != nil {
		return badInput(err)
	}
	if err := cfg.CheckRules(pack.Check); err != nil {
		return badInput(err)
	}
	var baseline *audit.Servers
	if f.baseline != "" {
		if baseline, err = audit.Open(f.baseline); err != nil {
			return badInput(fmt.Errorf("--baseline: %w", err))
		}
	}
	servers, err := f.servers(cmd, path, cfg)
	if err != nil {
		return err
	}
	if err := servers.AddRules(path, cfg); err != nil {
		return badInput(err)
	}
	if err := cfg.CheckRules(pack.Check); err != nil {
		return badInput(err)
	}

	report := audit.Run(servers, pack, cfg.Rules, f.budget)
	report.RulesFile = cfg.RulesFile()
	if baseline != nil {
		report.Compare(servers, baseline, pack, cfg.Rules)
	}
	for _, i := range rules.Unused(cfg.PlacedRules(), report.UnmatchedRules) {
		cfg.Warnings = append(cfg.Warnings, cfg.RulePlace(i)+": this rule matches no field")
	}
	for _, warning := range cfg.Warnings {
		cmd.PrintErrln("bulla:", terminal.Line(warning))
	}
	gate := report.Gate(f.limits(cmd))
	var unsaved error
	if f.save != "" {
		unsaved = cmp.Or(servers.Save(f.save), report.Incomplete())
	}
	if err := f.write(cmd.OutOrStdout(), report, func() *sheet.Sheet { return report.Sheet(gate) }); err != nil {
		return err
	}
	if len(servers.Found) == 0 {
		return report.Incomplete()
	}
	return cmp.Or(gate, unsaved)
}

func (f *auditFlags) limits(cmd *cobra.Command) (limits audit.Limits) {
	if cmd.Flags().Changed("max-fee") {
		limits.Fee = &f.maxFee
	}
	if cmd.Flags().Changed("max-unstated") {
		limits.Unstated = &f.maxUnstated
	}
	return limits
}

func (f *auditFlags) config(cmd *cobra.Command, args []string) (path string, cfg *config.Config, err error) {
	if len(args) == 0 && f.manifests != "" {
		return "", new(config.Config), nil
	}
	if path, err = chooseConfig(cmd, args, nil); err != nil {
		return "", nil, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", nil, fmt.Errorf("%[1]s is a folder, and not a config; if it holds manifests, give --manifests %[1]s", path)
	}
	cfg, err = config.Read(path)
	if err == nil && f.manifests == "" && len(cfg.Servers)+len(cfg.Faults) == 0 {
		err = fmt.Errorf("%s has no servers to audit", path)
	}
	return path, cfg, err
}

func (f *auditFlags) servers(cmd *cobra.Command, path string, cfg *config.Config) (*audit.Servers, error) {
	if f.manifests != "" {
		servers, err := audit.Open(f.manifests)
		if err != nil {
			return nil, badInput(err)
		}
		servers.Expect(cfg)
		return servers, nil
	}
	interrupted, stop := interruptible(cmd)
	defer stop()
	ctx, cancel := context.WithTimeout(interrupted, f.timeout)
	defer cancel()
	defer proxy.AdoptOrphans()()
	return audit.Start(ctx, path, cfg), context.Cause(interrupted)
}
