package wrap

import (
	"fmt"
	"slices"

	"bulla/internal/client/config"
)

// A client reads the user's servers together with a project's, and of two with one name it starts
// only one. So two bulla entries must differ in name, and wrapping ends such an override.

// sharesScope reports whether the client reads both lists at once.
func (l *list) sharesScope(other *list) bool {
	return other != l && config.SameProject(l.folder, other.folder)
}

// neighbours returns f and the other files that its client reads: those in the usual places, and those
// that have been wrapped anywhere.
func (f *clientFile) neighbours() []*clientFile {
	places := slices.Concat(config.Discover(), wrappedPlaces())
	for _, l := range f.lists {
		if l.folder != "" {
			places = append(places, config.ProjectPlaces(l.folder)...)
		}
	}
	files, seen := []*clientFile{f}, map[string]bool{f.real: true}
	for _, p := range places {
		if target := config.RealPath(p.Path); p.Client.SharesNames(f.Client) && !seen[target] {
			seen[target] = true
			if file, err := openClient(p.Path); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// warnOfTwoProxies notes each other bulla entry that the client starts beside one of this file's.
func (w *wrapper) warnOfTwoProxies() {
	for _, l := range w.file.lists {
		for _, file := range w.neighbours {
			for _, other := range file.lists {
				if l.entry != nil && other.entry != nil && l.sharesScope(other) {
					w.note("WARNING: the client starts more than one proxy, and none sees the values of another's servers, so a wrong one " +
						"between them is missed. bulla install gives all servers one memory.")
					w.note("One of them is %q in %s.", other.entry.Name, file.Path)
				}
			}
		}
	}
}

// entryName returns "bulla", or if that is taken, a name that says which servers are behind it.
func (w *wrapper) entryName(l *list) string {
	scope := "project"
	switch {
	case w.file.Client == config.ClaudeDesktop:
		scope = "desktop"
	case l.folder == "":
		scope = "user"
	case l.project != "":
		scope = "local"
	}
	name := "bulla"
	for n := 1; l.Get(name) != nil || w.alsoIn(l, name, false) != ""; n++ {
		if name = "bulla-" + scope; n > 1 {
			name += fmt.Sprint(n)
		}
	}
	return name
}

// alsoIn returns a file in which the client finds another server of that name, or "". With behind,
// those behind a bulla entry count too.
func (w *wrapper) alsoIn(l *list, name string, behind bool) string {
	for _, file := range w.neighbours {
		for _, other := range file.lists {
			if l.sharesScope(other) && (other.Get(name) != nil || behind && slices.Contains(other.behind(), name)) {
				return file.Path
			}
		}
	}
	return ""
}
