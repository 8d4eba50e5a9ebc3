package install

import (
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/client/edit"
)

// key returns the path of something within an entry.
func key(entry []string, names ...string) []string { return slices.Concat(entry, names) }

// front makes an entry launch bulla, with the command line given, in front of its server. It
// returns that command line as it has become.
func (f *file) front(e *config.Entry, launch []string) []string {
	if e.URL != "" {
		return f.frontRemote(e, launch)
	}
	launch = append(launch, "--")
	f.relaunch(e, 1, append(launch, e.Command[0]))
	return launch
}

// restore undoes front. An entry that stands for no server of its own is deleted.
func (f *file) restore(e *config.Entry) {
	run, _ := e.Run()
	before := f.record.before.Entry(e.Keys)
	if before == nil { // It may have been renamed or copied since.
		before = f.record.before.Entry(key(e.Keys[:len(e.Keys)-1], run.Name))
	}
	switch {
	case run.Meta || run.From != "":
		f.delete(e.Keys)
	case len(run.Command) == 0:
		f.restoreRemote(e, run, before)
	default:
		f.relaunch(e, len(e.Command)-len(run.Command)+1, run.Command[:1])
		if len(run.Command) == 1 && before != nil && before.JSON("args") == nil {
			f.doc.Delete(argsKey(e))
		}
	}
}

// whyKept returns a reason if an entry that launches bulla run cannot be turned into one that the
// client would start itself.
func whyKept(e *config.Entry) string {
	run, _ := e.Run()
	needed := slices.Clone(run.HeaderVariables)
	if run.URLVariable != "" {
		needed = append(needed, config.Pair{Value: run.URLVariable})
	}
	inherits := slices.ContainsFunc(needed, func(p config.Pair) bool {
		_, given := config.Lookup(e.Env, p.Value)
		return !given
	})
	onlyCodex := run.BearerVariable != "" || len(run.OptionalHeaders) > 0
	if inherits || onlyCodex && e.Client() != config.Codex || run.From != "" && e.Keys[0] != "projects" {
		return "bulla install did not write this entry, and it does not hold all of its server; edit it by hand"
	}
	return ""
}

func argsKey(e *config.Entry) []string { return key(e.CommandKey[:len(e.CommandKey)-1], "args") }

// relaunch replaces the first n words of an entry's command line.
func (f *file) relaunch(e *config.Entry, n int, words []string) {
	// A word that stays keeps its spelling and its comment.
	for n > 1 && len(words) > 1 && e.Command[n-1] == words[len(words)-1] {
		n, words = n-1, words[:len(words)-1]
	}
	if e.Client().Dialect().CommandList {
		if e.Command[n-1] == words[len(words)-1] {
			n, words = n-1, words[:len(words)-1]
		}
		f.doc.Splice(e.CommandKey, n, words)
		return
	}
	f.doc.Set(e.CommandKey, words[0])
	if e.JSON("args") == nil {
		f.doc.SetAfter(e.CommandKey, "args", words[1:])
	} else {
		f.doc.Splice(argsKey(e), n-1, words[1:])
	}
}

// addEntry makes a new entry at path, with that command line.
func (f *file) addEntry(path, words []string) {
	dialect := f.Client.Dialect()
	if dialect.NeedsType {
		f.doc.Set(key(path, "type"), dialect.Local)
	}
	if f.Client == config.Copilot {
		f.doc.Set(key(path, "tools"), []string{"*"})
	}
	setCommand(f.doc, dialect, key(path, "command"), words)
}

func setCommand(doc edit.Document, dialect config.Dialect, path, words []string) {
	if dialect.CommandList {
		doc.Set(path, words)
		return
	}
	doc.Set(path, words[0])
	doc.SetAfter(path, "args", words[1:])
}

// delete takes out an entry, and the tables around it that install made for it alone.
func (f *file) delete(path []string) {
	f.doc.Delete(path)
	if f.record.keys == nil {
		return
	}
	for n := len(path) - 1; n > 0 && len(f.doc.Names(path[:n])) == 0; n-- {
		if !slices.Contains(f.record.keys.Names(path[:n-1]), path[n-1]) {
			f.doc.Delete(path[:n])
		}
	}
}
