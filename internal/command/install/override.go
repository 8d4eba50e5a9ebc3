package install

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/client/settings"
)

// A tracked file is left as it is. But Claude Code lets an entry in the user's own list for a
// project outrank the project's, and such an override can have bulla follow the tracked entry.

// launchKeys are those that bulla reads in a tracked entry. The client reads the rest, in the override.
var launchKeys = []string{"type", "command", "args", "env", "envFile", "cwd", "url", "headers", "oauth"}

func isOverride(l *config.List, e *config.Entry) bool {
	run, _ := e.Run()
	return l.IsLocal() && run.From != ""
}

// overridden reports whether the file's servers go behind bulla by overrides.
func (f *file) overridden() bool {
	return !f.writable() && f.Client == config.ClaudeCode && f.Folder != ""
}

// stale reports whether the server of that name in f is not to have an override.
func stale(f *file, name string) bool {
	wanted := func(r *row) bool { return r.name == name && r.state != stays && !isRun(r.entry) }
	return !f.overridden() || !slices.ContainsFunc(f.rows, wanted)
}

// claudeFile returns ~/.claude.json, which need not exist.
func (c *Change) claudeFile() *file {
	f := c.add(config.UserFile(config.ClaudeCode), false, false)
	f.askGit()
	return f
}

// overrides returns those in ~/.claude.json.
func (c *Change) overrides() (found []*config.Entry) {
	if claude := c.file(config.UserFile(config.ClaudeCode)); claude != nil {
		for _, l := range claude.Lists {
			found = append(found, slices.DeleteFunc(slices.Clone(l.Entries), func(e *config.Entry) bool { return !isOverride(l, e) })...)
		}
	}
	return found
}

// sourceOf returns the file that an override follows, if the command is about that file.
func (c *Change) sourceOf(e *config.Entry) *file {
	run, _ := e.Run()
	if f := c.file(run.From); f != nil && f.chosen && f.err == nil {
		return f
	}
	return nil
}

// localList returns the path in ~/.claude.json of the user's own list for the project of f. It
// returns nil for a folder that Claude Code does not know as a project, and would not make one of.
func localList(claude, f *file) []string {
	folder := config.RealPath(f.Folder)
	for _, project := range claude.doc.Names([]string{"projects"}) {
		if filepath.IsAbs(project) && config.RealPath(project) == folder {
			return []string{"projects", project, "mcpServers"}
		}
	}
	if config.Repository(folder) != folder {
		return nil
	}
	return []string{"projects", filepath.ToSlash(folder), "mcpServers"}
}

// whyTracked returns the reason why a server of a tracked file cannot go behind bulla, or "".
func (c *Change) whyTracked(f *file, e *config.Entry, policy settings.Set) string {
	if f.writable() {
		return ""
	}
	if !f.overridden() {
		return f.tracked
	}
	claude := c.claudeFile()
	if !claude.writable() || claude.doc == nil {
		return f.tracked + ", and an override cannot be written to " + claude.Path
	}
	list := localList(claude, f)
	if list == nil {
		return f.tracked + ", and an override would hold for the whole repository"
	}
	if own := claude.Entry(key(list, e.Name)); own != nil && c.sourceOf(own) != f {
		return "your own entry of that name in " + claude.Path + " outranks it"
	}
	if !policy.Approves(e.Name) {
		return "you have not approved it; do that in Claude Code, and install again"
	}
	return ""
}

// override writes or updates one for each server of f that can go behind bulla.
func (c *Change) override(f *file) {
	for _, r := range f.rows {
		if r.state != taken {
			continue
		}
		claude := c.claudeFile()
		path := key(localList(claude, f), r.name)
		old := claude.Entry(path)
		if old != nil {
			r.state = behind
			c.update(claude, old, r)
		} else {
			r.launch = append(c.launch(f, f.Folder, "run", "--name", r.name), "--from", f.Path)
			claude.addEntry(path, r.launch)
		}
		differing := differingKeys(r.entry, old)
		for _, name := range differing {
			if value := r.entry.JSON(name); value != nil {
				claude.doc.Set(key(path, name), json.RawMessage(value))
			} else {
				claude.doc.Delete(key(path, name))
			}
		}
		if r.state == behind && len(differing) > 0 {
			r.state, r.reason = updated, "its "+strings.Join(differing, ", ")
		}
		r.through = claude
	}
}

// differingKeys returns those of the client's keys in which an override, which may be nil, does not
// follow the tracked entry.
func differingKeys(tracked, override *config.Entry) (differing []string) {
	names := tracked.KeyNames()
	if override != nil {
		names = slices.Concat(names, override.KeyNames())
	}
	for _, name := range names {
		var copied []byte
		if override != nil {
			copied = override.JSON(name)
		}
		if !slices.Contains(launchKeys, name) && !slices.Contains(differing, name) && !bytes.Equal(tracked.JSON(name), copied) {
			differing = append(differing, name)
		}
	}
	return differing
}

// dropOverrides deletes those that pass the test, among those that follow a file that the command is about.
func (c *Change) dropOverrides(test func(source *file, name string) bool) {
	for _, e := range c.overrides() {
		if source := c.sourceOf(e); source != nil && test(source, e.Name) && c.claudeFile().writable() {
			c.claudeFile().restore(e)
			source.rows = append(source.rows, &row{name: e.Name, state: removed, reason: "its override", through: c.claudeFile()})
		}
	}
}
