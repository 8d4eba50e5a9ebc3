package wrap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// clientFile is a client's config, open for editing.
type clientFile struct {
	config.Place
	real    string // where its bytes are, if Path is a link
	text    []byte // as read
	root    *jsonc.Object
	outline *config.Outline
	lists   []*list
}

// list is one object of servers. Most files have one; ~/.claude.json has another for each project.
type list struct {
	*jsonc.Object
	key     string // mcpServers or servers
	project string // its key under "projects", if it is there
	folder  string // the project that it serves; empty for all

	entry *jsonc.Member // the entry that wrap wrote, if any
	kept  *keptFile     // what that entry names
}

// definition is what wrap needs to know of a server. A key of the wrong type reads as empty, and
// is left for package config to report.
type definition struct {
	Command string
	Args    []string
	Env     map[string]json.RawMessage
}

func define(m *jsonc.Member) (d definition) {
	_ = m.Decode(&d)
	return d
}

// launch is empty unless the server is bulla.
func (d definition) launch() config.Launch {
	launch, _ := config.ParseLaunch(d.Command, d.Args)
	return launch
}

// canWrap reports whether the file at a place is in the dialect of the kept files.
func canWrap(p config.Place) bool {
	return !config.IsTOML(p.Path) && p.Client != config.Zed && p.Client != config.Opencode
}

// written returns a server of a list as the file had it when it was opened.
func (f *clientFile) written(l *list, name string) *config.Entry {
	if l.project != "" {
		return f.outline.Entry([]string{"projects", l.project, l.key, name})
	}
	return f.outline.Entry([]string{l.key, name})
}

func openClient(path string) (*clientFile, error) {
	f := &clientFile{Place: config.Locate(path), real: config.RealPath(path)}
	var err error
	if f.text, err = config.ReadFile(path); err != nil {
		return nil, err
	}
	if _, err := config.Parse(path, f.text); err != nil {
		return nil, err
	}
	if !canWrap(f.Place) {
		return nil, fmt.Errorf("%s: wrap cannot edit a config of %s; bulla install can", path, cmp.Or(f.Client, config.Codex))
	}
	if f.root, err = jsonc.ParseObject(string(f.text)); err != nil {
		return nil, fmt.Errorf("%s: a client's config is JSON in UTF-8, and this is not; to serve it, have the client run: bulla proxy --config %s", path, f.Path)
	}
	if header, ok := readHeader(f.root); ok {
		return nil, fmt.Errorf("%s: this is where wrap keeps servers; name the client's file, %s", path, header.From)
	}
	f.addList(f.root, "mcpServers", "")
	f.addList(f.root, "servers", "")
	if projects := f.root.Child("projects"); projects != nil {
		for _, m := range projects.Members {
			if project := projects.Child(m.Name); project != nil && projects.Get(m.Name) == m {
				f.addList(project, "mcpServers", m.Name)
			}
		}
	}
	for _, l := range f.lists {
		if err := l.findEntry(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	f.outline, err = config.ParseOutline(path, f.text)
	return f, err
}

func (f *clientFile) addList(parent *jsonc.Object, key, project string) {
	if servers := parent.Child(key); servers != nil && len(servers.Members) > 0 {
		l := &list{Object: servers, key: key, project: project, folder: f.Folder}
		if project != "" {
			l.folder = filepath.Clean(project)
		}
		f.lists = append(f.lists, l)
	}
}

// findEntry tells the entry that wrap wrote from any other that launches bulla by the file it names.
func (l *list) findEntry() error {
	for _, m := range l.Members {
		if l.Get(m.Name) != m {
			return fmt.Errorf("two servers are named %q; remove or rename one", m.Name)
		}
		path := define(m).launch().Config
		if l.entry != nil || !IsKept(path) {
			continue
		}
		kept, err := openKept(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		l.entry, l.kept = m, kept
	}
	return nil
}

// checkKept returns an error if a bulla entry names a kept file that is gone.
func (f *clientFile) checkKept() error {
	for _, l := range f.lists {
		if l.entry != nil && l.kept == nil {
			return fmt.Errorf("%s: the servers behind %q were kept in %s, which is gone. If the file was wrapped on another machine, unwrap it there; else restore that file, or delete the entry",
				f.Path, l.entry.Name, define(l.entry).launch().Config)
		}
	}
	return nil
}

func (f *clientFile) wrapped() bool {
	return slices.ContainsFunc(f.lists, func(l *list) bool { return l.entry != nil })
}

// behind returns the names of the servers that the list's bulla entry stands for.
func (l *list) behind() []string {
	if l.kept == nil {
		return nil
	}
	return names(l.kept.servers().Members)
}

func names(members []*jsonc.Member) []string {
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	return names
}
