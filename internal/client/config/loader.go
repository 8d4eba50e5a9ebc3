package config

import (
	"errors"
	"path/filepath"
	"slices"

	"bulla/proxy"
)

// loader gathers a Config from a file and from the files that its bulla entries name.
type loader struct {
	Config
	serving  bool
	folder   string // where the client works; empty for where bulla does
	withhold func(*Entry) string
}

// loadFile reads a file once. Via is the bulla entry that names it, if one does.
func (l *loader) loadFile(path string, via proxy.Server) error {
	if slices.Contains(l.Files, RealPath(path)) {
		return nil
	}
	text, err := ReadFile(path)
	if err != nil {
		return err
	}
	return l.load(path, text, via)
}

func (l *loader) load(path string, text []byte, via proxy.Server) error {
	l.Files = append(l.Files, RealPath(path))
	root, err := parseTree(path, text)
	if err != nil {
		return err
	}
	top, err := root.object("a config")
	if err != nil {
		return err
	}
	s, err := newScope(path, top, via)
	if err != nil {
		return err
	}
	lists, err := l.serverLists(root, top, s)
	if err != nil {
		return err
	}
	if err := l.addRules(top.get("rules")); err != nil {
		return err
	}
	l.warnOfSlips(top)
	var overridden, own []string
	for _, list := range lists {
		before := len(l.Servers)
		for _, m := range list.servers {
			if slices.Contains(overridden, m.name) || via.Name == "" && l.withholds(m, list.scope) {
				continue
			}
			bullas := len(l.Proxies) + len(l.Runs)
			if l.addServer(m, list.scope, slices.Contains(list.disabled, m.name)); len(l.Proxies)+len(l.Runs) == bullas {
				own = append(own, m.name)
			}
		}
		overridden = append(overridden, list.servers.names()...)
		if list.local {
			for _, server := range l.Servers[before:] {
				l.Local = append(l.Local, server.Name)
			}
		}
	}
	if via.Name == "" && len(l.Proxies)+len(l.Runs) > 0 {
		l.Beside = own
	}
	if via.Name == "" && len(l.Proxies) > 0 && !l.serving {
		l.warnOfUnreadRules(top.get("rules"))
	}
	return nil
}

// withholds reports whether the caller keeps an entry out, and notes why.
func (l *loader) withholds(m member, s scope) bool {
	if l.withhold == nil {
		return false
	}
	reason := l.withhold(newEntry(m, s, nil))
	if reason != "" {
		l.Withheld = append(l.Withheld, Pair{m.name, reason})
	}
	return reason != ""
}

// ErrNoServers is the cause of the error for a file that has no list of servers or of rules.
var ErrNoServers = errors.New(`no servers: expected the key "mcpServers" or "servers"`)

const listSubject = "the list of servers, by name,"

// serverList is one object of servers, and what holds for all of them.
type serverList struct {
	servers  object
	scope    scope
	disabled []string
	local    bool
}

// serverLists returns the file's lists of servers. A name in one overrides it in those after.
func (l *loader) serverLists(root node, top object, s scope) ([]serverList, error) {
	var lists []serverList
	project, folder := currentProject(top.get("projects"), l.folder)
	disabled, _ := project.get("disabledMcpServers").texts("")
	add := func(n node, s scope, local bool) error {
		if !n.present() {
			return nil
		}
		servers, err := n.members(listSubject)
		lists = append(lists, serverList{servers, s, disabled, local})
		return err
	}
	err := add(project.get("mcpServers"), s.within(folder), true)
	for _, keys := range s.client.Dialect().listsIn(top) {
		err = errors.Join(err, add(top.at(keys), s, false))
	}
	if err == nil && len(lists) == 0 && !slices.ContainsFunc(top.names(), isTopKey) {
		err = root.errorf("%w", ErrNoServers)
	}
	return lists, err
}

// listsIn returns the ways to the lists that a file has. An object that holds a list is not one itself.
func (d Dialect) listsIn(top object) (found [][]string) {
	for _, keys := range d.lists {
		if top.at(keys).present() && !slices.ContainsFunc(found, func(inner []string) bool { return inner[0] == keys[0] }) {
			found = append(found, keys)
		}
	}
	return found
}

func isTopKey(name string) bool {
	return slices.Contains([]string{"mcpServers", "servers", "projects", "rules"}, name)
}

// warnOfSlips notes keys at the top of a YAML file that nothing reads, such as "rule".
func (l *loader) warnOfSlips(top object) {
	for _, m := range top {
		if isYAML(m.key.file) && !isTopKey(m.name) && !m.value.hasAnchor() {
			l.Warnings = append(l.Warnings, m.key.errorf("the key %q is ignored", m.name).Error())
		}
	}
}

// currentProject finds, among the projects of ~/.claude.json, the one for a folder or for its
// repository.
func currentProject(n node, folder string) (object, string) {
	projects, _ := n.members("")
	dir, err := filepath.Abs(folder)
	if err != nil || len(projects) == 0 {
		return nil, ""
	}
	for _, dir := range upToRepository(RealPath(dir)) {
		for _, p := range projects {
			if filepath.IsAbs(p.name) && RealPath(p.name) == dir {
				project, _ := p.value.members("")
				return project, dir
			}
		}
	}
	return nil, ""
}

func (l *loader) addServer(m member, s scope, disabled bool) {
	e := entry{member: m, scope: s}
	server := e.read()
	if disabled || e.disabled {
		l.Disabled = append(l.Disabled, m.name)
		return
	}
	if e.run != nil {
		e.run.Name = m.name
		if l.Runs = append(l.Runs, *e.run); e.run.Meta {
			return
		}
	}
	if e.definedElsewhere() {
		l.Unseen = append(l.Unseen, m.name)
		return
	}
	if l.serving && s.wrapped {
		// The client would have started it all the same.
		for _, err := range e.unset {
			l.Warnings = append(l.Warnings, err.Error())
		}
		e.unset = nil
	}
	var err error
	if launch, ok := ParseLaunch(server.Command, server.Args); ok && len(e.errs) == 0 {
		if l.serving {
			e.warn(m.key, "it launches bulla, so any servers behind it are served here, in this mode")
		}
		err = e.blame(m.key, l.addBehind(server, launch))
	} else {
		e.check(e.blame(m.key, l.checkName(m.name)))
		if fault := e.fault(); fault != nil {
			err = fault.Err
		} else {
			l.Servers = append(l.Servers, markChild(server, l.Files))
		}
	}
	l.Warnings = append(l.Warnings, e.warnings...)
	switch {
	case err != nil && l.serving && s.wrapped:
		l.Warnings = append(l.Warnings, err.Error()+"; it is left out")
	case err != nil:
		l.Faults = append(l.Faults, Fault{m.name, err, len(e.errs) == 0 && len(e.unset) > 0})
	}
}
