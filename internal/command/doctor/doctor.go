// Package doctor starts each server of a config, and says what is wrong and what to do about it.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/internal/output/terminal"
	"bulla/proxy"
)

// atOnce keeps a long list of servers from timing out on each other's account.
const atOnce = 16

// Options configures Check.
type Options struct {
	Timeout  time.Duration // for each server to list its tools
	Packs    []string      // beyond those that the config's bulla entries name
	Progress io.Writer     // a terminal, or nil
}

type status string

const (
	ok      status = "ok"
	skipped status = "skip"
	warning status = "warn"
	failed  status = "FAIL"
)

// finding is the state of one server, or of something else in the config.
type finding struct {
	status  status
	subject string
	text    string
	stderr  []string
	remedy  string
}

// Report is all that Check found.
type Report struct {
	path     string
	findings []finding
}

// Check examines the config at path. An error means that the file as a whole is bad, or that ctx
// ended. No server is left running.
func Check(ctx context.Context, path string, opts Options) (*Report, error) {
	at := config.Locate(path)
	policy := new(settings.Reader).For(at, at.Folder)
	cfg, err := config.ReadIn(path, "", func(e *config.Entry) string {
		if admit.Lapsed(e) != "" {
			return "its override is out of date" // checkPolicy says why
		}
		if at.Client == "" {
			return policy.Rejects(e.Name) // no client's policy is known to hold for this file
		}
		return cmp.Or(policy.Rejects(e.Name), policy.Denies(e))
	})
	if err != nil {
		return nil, err
	}
	r := &Report{path: path}
	backends := r.checkServers(ctx, cfg, opts)
	for _, fault := range cfg.Faults {
		if errors.Is(fault.Err, config.ErrClientOnly) && clientFillsIn(cfg, fault.Server) {
			r.add(finding{status: skipped, subject: fault.Server, text: "the client starts it, with values that only it has"})
		} else {
			r.add(finding{status: failed, subject: fault.Server, text: fault.Err.Error()})
		}
	}
	for _, name := range cfg.Disabled {
		r.add(finding{status: skipped, subject: name, text: "disabled"})
	}
	for _, entry := range cfg.Withheld {
		r.add(finding{status: skipped, subject: entry.Name, text: entry.Value})
	}
	for _, name := range cfg.Unseen {
		r.add(finding{status: skipped, subject: name, text: "it has no command or URL here, as when an extension or another file defines it"})
	}
	if len(cfg.Servers)+len(cfg.Faults)+len(cfg.Runs) == 0 {
		r.add(finding{status: failed, subject: "config", text: "there is no server to start",
			remedy: "Add one. For a project's servers in .claude.json, run this in that project."})
	}
	for _, text := range cfg.Warnings {
		r.add(finding{status: warning, subject: "config", text: text})
	}
	r.checkEntries(cfg)
	r.checkRules(cfg, opts.Packs, backends)
	return r, ctx.Err()
}

// clientFillsIn reports whether the client itself gives values to the variables of a server.
func clientFillsIn(cfg *config.Config, name string) bool {
	return slices.Contains(cfg.Beside, name) || slices.ContainsFunc(cfg.Runs, func(run config.Run) bool { return run.Name == name })
}

func (r *Report) add(f finding) { r.findings = append(r.findings, f) }

// checkServers returns the backends that are ready.
func (r *Report) checkServers(ctx context.Context, cfg *config.Config, opts Options) []proxy.Backend {
	backends, findings := make([]proxy.Backend, len(cfg.Servers)), make([]finding, len(cfg.Servers))
	progress := showProgress(opts.Progress, cfg.Servers)
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, server := range cfg.Servers {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
			defer cancel()
			defer progress.done(server.Name)
			var err error
			switch backends[i], err = proxy.Inspect(ctx, server); {
			case err == nil:
				findings[i] = describe(server, backends[i])
			case errors.Is(err, proxy.ErrOAuth) && slices.Contains(cfg.Beside, server.Name):
				findings[i] = finding{status: skipped, subject: server.Name, text: "the client signs in to it"}
			default:
				findings[i] = diagnose(server, err, opts.Timeout)
			}
			return nil
		})
	}
	_ = group.Wait()
	progress.stop()
	r.findings = append(r.findings, findings...)
	return slices.DeleteFunc(backends, func(b proxy.Backend) bool { return b.State != proxy.Ready })
}

func describe(server proxy.Server, b proxy.Backend) finding {
	f := finding{status: ok, subject: server.Name, text: terminal.Count(len(b.Tools), "tool")}
	if name := strings.TrimSpace(b.Name + " " + b.Version); name != "" {
		f.text += ", from " + terminal.Line(terminal.Clip(name, 120))
	}
	if len(b.Tools) == 0 && len(server.Include)+len(server.Exclude) > 0 {
		f.status, f.remedy = warning, `Its "include" and "exclude" leave no tool. They take names without the server's prefix.`
	}
	return f
}
