package install

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/group"
	"bulla/internal/output/terminal"
	"bulla/internal/telemetry"
)

// recentEvents is how many of the last things that bulla did are shown.
const recentEvents = 5

// Status writes which servers are behind bulla, what is running, and what bulla did last. It
// starts no server, and connects to none. An error comes after all that could be told.
func Status(ctx context.Context, w io.Writer) error {
	c, err := open(Options{})
	if err != nil {
		return err
	}
	c.survey()
	c.dropOverrides(stale)
	p := terminal.Printer{Writer: w}
	c.printServers(p)
	if err := printRunning(ctx, p); err != nil {
		return err
	}
	return cmp.Or(printRecent(p), c.Unread())
}

func (c *Change) printServers(p terminal.Printer) {
	shown := false
	for _, f := range c.chosen() {
		for _, r := range f.rows {
			if r.state == taken && f.overridden() {
				claude := c.claudeFile()
				if override := claude.Entry(key(localList(claude, f), r.name)); override != nil {
					if differing := differingKeys(r.entry, override); len(differing) > 0 {
						r.reason = "its override differs in " + strings.Join(differing, ", ") + "; run bulla install again"
					}
					r.state, r.entry, r.through = behind, override, claude
				}
			}
		}
		if len(f.rows) > 0 {
			shown = true
			f.print(p, (*row).standing)
		}
	}
	if !shown {
		p.Line("No client's config here lists a server.")
		p.Line("")
	}
}

func (r *row) standing() (label, text string) {
	if r.state == removed {
		return "stale", "its override is out of date; run bulla install again"
	}
	run, _ := r.entry.Run()
	mode := cmp.Or(run.Mode, "observe")
	switch {
	case r.state == meta:
		return "bulla", metaReason
	case r.state == merged:
		return "bulla", r.reason
	case r.state == taken && admit.NeedsProbe(r.entry, r.server):
		return "direct", "bulla install takes it in, unless it wants a sign-in"
	case r.state == taken:
		return "direct", "bulla install takes it in"
	case r.state == stays:
		return "direct", r.reason
	case r.reason != "":
		return "behind bulla", mode + "; but " + r.reason
	case r.misnamed:
		return "behind bulla", mode + "; but it has the --name of another server, so the two share nothing; run bulla install again"
	case !canLaunch(run):
		return "broken", run.Program + " is gone; run bulla install again"
	}
	return "behind bulla", mode
}

func canLaunch(run config.Run) bool {
	_, err := exec.LookPath(run.Program)
	return err == nil
}

func printRunning(ctx context.Context, p terminal.Printer) error {
	groups, err := group.List(ctx)
	if err != nil {
		return err
	}
	if len(groups) == 0 {
		p.Line("Nothing is running. A client starts bulla along with its servers.")
		p.Line("")
	}
	for _, g := range groups {
		p.Line("Running for %s", g.Name)
		width := 0
		for _, m := range g.Members {
			width = max(width, terminal.Width(terminal.Line(m.Name)))
		}
		for _, m := range g.Members {
			p.Line("  %s  pid %d, %s", terminal.Pad(terminal.Line(m.Name), width), m.PID, describeMember(m))
		}
		p.Line("")
	}
	return nil
}

func describeMember(m group.Info) string {
	switch {
	case m.Silent:
		return "does not answer"
	case m.Foreign:
		return "another version of bulla, which shares nothing with this one"
	case m.Meta:
		return metaReason
	}
	return fmt.Sprintf("%s, %s", m.Mode, terminal.Count(m.Tools, "tool"))
}

func printRecent(p terminal.Printer) error {
	path, err := telemetry.DefaultPath()
	if err != nil {
		return err
	}
	events, err := telemetry.Recent(path, recentEvents)
	if err != nil {
		return err
	}
	if len(events) == 0 {
		p.Line("bulla has not had to mend or hold a call yet.")
		return nil
	}
	p.Line("Last done (bulla report has more)")
	for _, e := range events {
		p.Line("  %s  %s", e.Time.Local().Format(time.DateTime), e)
	}
	return nil
}
