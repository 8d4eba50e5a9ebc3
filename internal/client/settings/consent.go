package settings

import (
	"cmp"

	"bulla/internal/client/config"
)

// Unapproved returns a reason if a client that works in folder would wait for the user's consent
// before it started the server of that name. A project's file may have come from anyone.
func (r *Reader) Unapproved(at config.Place, folder, name string) string {
	if at.Folder == "" {
		return ""
	}
	switch at.Client {
	case config.ClaudeCode:
		if all := r.For(at, folder); !all.Approves(name) {
			return cmp.Or(all.Rejects(name), "you have not approved it in Claude Code")
		}
	case config.Codex:
		if !codexTrusts(at.Folder) {
			return "you have not trusted its project in Codex"
		}
	default: // bulla cannot see what the others have asked
	}
	return ""
}

// codexTrusts goes by the nearest folder of which the user's config says either way.
func codexTrusts(folder string) bool {
	user, err := config.ReadOutline(config.UserFile(config.Codex))
	if err != nil {
		return false
	}
	for _, near := range around(folder) {
		for _, project := range user.Trust {
			if config.RealPath(project.Name) == near {
				return project.Value == "trusted"
			}
		}
	}
	return false
}
