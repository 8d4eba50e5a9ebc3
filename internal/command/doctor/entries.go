package doctor

import (
	"cmp"
	"fmt"
	"os/exec"

	"bulla/internal/client/admit"
	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/internal/command/wrap"
)

// checkEntries looks at what lies between the client and the servers.
func (r *Report) checkEntries(cfg *config.Config) {
	for _, entry := range cfg.Proxies {
		if r.canLaunch(entry.Name, entry.Command, "wrap") && entry.Config != "" {
			r.add(finding{status: ok, subject: entry.Name, text: "reads servers and rules from " + entry.Config})
		}
	}
	for _, entry := range cfg.Runs {
		if r.canLaunch(entry.Name, entry.Program, "install") && entry.Meta {
			r.add(finding{status: ok, subject: entry.Name, text: "serves bulla's own tools"})
		}
	}
	for _, rule := range wrap.Lapsed(r.path) {
		r.add(finding{status: failed, subject: rule.Kind + " rule", text: rule.Old + " does not match the tools behind bulla",
			remedy: fmt.Sprintf("Add %s beside it in %s.", rule.New, rule.File)})
	}
	if len(cfg.Runs)+len(cfg.Withheld) > 0 {
		r.checkPolicy()
	}
}

// canLaunch reports whether the program of an entry is there. command is the one that writes such entries.
func (r *Report) canLaunch(name, program, command string) bool {
	_, err := exec.LookPath(program)
	if err != nil {
		r.add(finding{status: failed, subject: name, text: "the client cannot launch " + program,
			remedy: `Correct its "command". For an entry that bulla ` + command + ` wrote, run that again.`})
	}
	return err == nil
}

// checkPolicy finds the servers behind bulla run that the client would not start if it saw them.
func (r *Report) checkPolicy() {
	outline, err := config.ReadOutline(r.path)
	if err != nil {
		return // it is no client's file
	}
	var reader settings.Reader
	for _, l := range outline.Lists {
		for _, e := range l.Entries {
			run, ok := e.Run()
			if !ok || run.Meta {
				continue
			}
			if reason := cmp.Or(admit.Lapsed(e), reader.For(outline.Place, l.Folder).Governs(e)); reason != "" {
				r.add(finding{status: failed, subject: e.Name, text: reason, remedy: "bulla install takes it out from behind bulla."})
			}
		}
	}
}
