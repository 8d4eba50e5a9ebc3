package settings

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/parse/wildcard"
)

// serverPattern is an entry of one of Claude Code's lists. It has one of these keys.
type serverPattern struct {
	ServerName    string
	ServerCommand []string
	ServerURL     string
}

// SwitchedOff returns a reason if the user has told the client not to start the server of that name.
func (all Set) SwitchedOff(name string) string {
	for _, f := range all {
		state, switched := f.switches[strings.ToLower(name)]
		if switched && !state.Enabled || slices.Contains(slices.Concat(f.DisabledMcpServers, f.Mcp.Excluded), name) {
			return "it is switched off in " + f.Path
		}
	}
	return all.Rejects(name)
}

// Rejects returns a reason if the user has refused a server of a project's .mcp.json.
func (all Set) Rejects(name string) string {
	for _, f := range all {
		if slices.Contains(f.DisabledMcpjsonServers, name) {
			return "you have rejected it, in " + f.Path
		}
	}
	return ""
}

// Denies returns a reason if a policy denies the server that e stands for.
func (all Set) Denies(e *config.Entry) string {
	for _, f := range all {
		if slices.ContainsFunc(f.DeniedMcpServers, func(p serverPattern) bool { return p.matches(e) }) {
			return "it is denied in " + f.Path
		}
	}
	return ""
}

// Restricts returns a reason if only listed servers are allowed.
func (all Set) Restricts() string {
	for _, f := range all {
		if f.AllowedMcpServers != nil || len(f.Mcp.Allowed) > 0 || f.pinned {
			return f.Path + " lists the only servers allowed, and the client cannot check those behind bulla"
		}
	}
	return ""
}

// Governs returns a reason if a policy goes by the command or URL of the server that e stands for,
// which the client does not see behind bulla run.
func (all Set) Governs(e *config.Entry) string {
	_, address := e.Target()
	return cmp.Or(all.Denies(e), all.allowsByLaunch(address != ""))
}

func (all Set) allowsByLaunch(remote bool) string {
	for _, f := range all {
		if f.pinned || slices.ContainsFunc(f.AllowedMcpServers, func(p serverPattern) bool { return p.ServerCommand != nil || remote && p.ServerURL != "" }) {
			return f.Path + " allows servers by their command or URL, which the client cannot check behind bulla"
		}
	}
	return ""
}

// Admits reports whether policy would let the client start a new command under that name.
func (all Set) Admits(name string) bool {
	named := func(p serverPattern) bool { return p.ServerName == name }
	allowed := all.Restricts() == ""
	for _, f := range all {
		if slices.ContainsFunc(f.DeniedMcpServers, named) {
			return false
		}
		allowed = allowed || slices.ContainsFunc(f.AllowedMcpServers, named) || slices.Contains(f.Mcp.Allowed, name)
	}
	return allowed && all.allowsByLaunch(false) == ""
}

// Approves reports whether the user has let Claude Code start a server of a project's .mcp.json.
func (all Set) Approves(name string) bool {
	if all.Rejects(name) != "" {
		return false
	}
	trusted := slices.ContainsFunc(all, func(f File) bool { return f.HasTrustDialogAccepted })
	return slices.ContainsFunc(all, func(f File) bool {
		approves := f.EnableAllProjectMcpServers || slices.Contains(f.EnabledMcpjsonServers, name)
		return approves && (trusted || f.isUsersOwn())
	})
}

// isUsersOwn is false for a file that may have come with a clone, which cannot approve its own servers.
func (f File) isUsersOwn() bool {
	if f.folder == "" {
		return true
	}
	tracked, _ := change.Tracked(f.Path)
	return !tracked && filepath.Base(f.Path) == "settings.local.json"
}

// matches fills in the variables of both sides. One that is unset here may be set where the client
// starts, so it matches anything.
func (p serverPattern) matches(e *config.Entry) bool {
	expand := func(text string) string {
		text = e.Expand(text)
		for _, unset := range e.Client().Variables(text) {
			text = strings.ReplaceAll(text, unset.Written, "*")
		}
		return text
	}
	command, address := e.Target()
	switch {
	case p.ServerName == e.Name:
		return true
	case address != "":
		return p.ServerURL != "" && overlap(comparableURL(expand(p.ServerURL), "/*"), comparableURL(expand(address), "/"))
	}
	return command != nil && slices.EqualFunc(p.ServerCommand, command, func(a, b string) bool { return overlap(expand(a), expand(b)) })
}

func overlap(a, b string) bool { return wildcard.Match(a, b) || wildcard.Match(b, a) }

var urlParts = regexp.MustCompile(`(?s)^([^/]*://)(?:[^/?#]*@)?([^/?#]*?)\.?(:[^/?#:\]]*)?([/?#].*)?$`)

// comparableURL spells the scheme, host and port in one way, and gives a path to a URL without one.
func comparableURL(text, anyPath string) string {
	m := urlParts.FindStringSubmatch(text)
	if m == nil {
		return text
	}
	scheme, port := strings.ToLower(m[1]), m[3]
	if port == map[string]string{"http://": ":80", "https://": ":443"}[scheme] {
		port = ""
	}
	return scheme + strings.ToLower(m[2]) + port + "/" + strings.TrimPrefix(cmp.Or(m[4], anyPath), "/")
}
