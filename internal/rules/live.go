package rules

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"bulla/internal/client/config"
	"bulla/internal/errand"
	"bulla/manifests"
	"bulla/proxy"
)

// pollInterval is how soon an edit is noticed if no call is made.
const pollInterval = 500 * time.Millisecond

// patience is how long a call waits for an edit to apply.
const patience = 2 * time.Second

// Sources says where a proxy's packs, rules and servers come from.
type Sources struct {
	Packs  []string
	Config string // may be empty
	// Load reads the config, and is called again whenever its file changes.
	Load  func(path string) (*config.Config, error)
	Scope func(*config.Config) Scope
	Warn  func(error)
	// Late leaves each bulla.yaml for the first Refresh. Checking a rule takes the pack, which a
	// process that is never called can then do without.
	Late bool
}

// Live keeps packs, rules and servers in step with their files. A file whose edit is broken is
// reported, and counts as it last did. It is safe for concurrent use.
type Live struct {
	// OnRules may be set before the first Refresh. It is called with every change, in order.
	OnRules func(*manifests.Pack, []manifests.Rule)

	sources Sources
	servers chan []proxy.Server
	looking *errand.Errand

	mu                     sync.Mutex // held through a refresh
	packFiles, configFiles watchList
	ruleFiles              watchList
	read                   bool // the rule files have been
	packStale, configStale bool // its files hold an edit that has not been taken
	pack                   func() *manifests.Pack
	config                 *config.Config
	good                   map[string][]config.PlacedRule // by file
	complaints             []string                       // of the last reading

	placesMu  sync.Mutex
	rules     []config.PlacedRule
	unmatched []manifests.Rule // those that have had their warning
}

// Open reads everything. A fault in the packs or the config is an error. One in a bulla.yaml is only
// a warning, since many proxies share that file, and their servers should start all the same.
func Open(s Sources) (*Live, error) {
	l := &Live{sources: s, servers: make(chan []proxy.Server, 1), packFiles: watchAll(s.Packs), good: map[string][]config.PlacedRule{}}
	l.looking = errand.New(patience, l.refresh)
	load := sync.OnceValues(func() (*manifests.Pack, error) { return manifests.Load(s.Packs...) })
	// The default pack alone cannot be at fault, so it is not read before it is needed.
	if len(s.Packs) > 0 {
		if _, err := load(); err != nil {
			return nil, err
		}
	}
	l.pack = func() *manifests.Pack {
		pack, _ := load()
		return pack
	}
	if s.Config != "" {
		l.configFiles = watchList{watch(s.Config)}
	}
	if err := l.readConfig(); err != nil {
		return nil, err
	}
	if l.rules = l.config.PlacedRules(); !s.Late {
		l.complain(l.readRules())
	}
	return l, nil
}

// Start returns the config, the pack and the rules as Open read them. It is not for use after Refresh.
func (l *Live) Start() (*config.Config, func() *manifests.Pack, []manifests.Rule) {
	return l.config, l.pack, Bare(l.rules)
}

// Servers gives the config's whole list of servers whenever that has changed.
func (l *Live) Servers() <-chan []proxy.Server { return l.servers }

// Unmatched warns, once, that one of the current rules matches no field, unless it is one of the user's own,
// most of which are about the servers of other projects.
func (l *Live) Unmatched(i int) {
	l.placesMu.Lock()
	defer l.placesMu.Unlock()
	if i >= len(l.rules) || slices.Contains(l.unmatched, l.rules[i].Rule) {
		return
	}
	l.unmatched = append(l.unmatched, l.rules[i].Rule)
	if own, _ := UserFile(); FileOf(l.rules[i]) != own && Unused(l.rules, []int{i}) != nil {
		l.sources.Warn(fmt.Errorf("%s: this rule matches no field", l.rules[i].Place))
	}
}

// Follow refreshes now and then until ctx ends, so that servers start and faults are reported
// while no call is made.
func (l *Live) Follow(ctx context.Context) {
	for tick := time.Tick(pollInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			l.Refresh()
		}
	}
}

// Refresh applies whatever has been edited. If nothing has, it costs a stat of each file at most.
// It does not hang with the disk.
func (l *Live) Refresh() { l.looking.Poll() }

func (l *Live) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	packEdited, configEdited, rulesEdited := l.packFiles.changed(), l.configFiles.changed(), l.ruleFiles.changed()
	if edited := packEdited || configEdited || rulesEdited; !edited && l.read {
		return
	}
	// An edit that was refused may only have been waiting for this one.
	l.packStale, l.configStale = l.packStale || packEdited, l.configStale || configEdited
	pack, rules, servers := l.pack(), Bare(l.rules), l.config.Servers
	var faults []error
	if l.packStale {
		faults = append(faults, kept(l.readPack()))
	}
	if l.configStale {
		faults = append(faults, kept(l.readConfig()))
	}
	l.complain(append(faults, l.readRules()...))
	if l.OnRules != nil && (l.pack() != pack || !slices.Equal(Bare(l.rules), rules)) {
		l.OnRules(l.pack(), Bare(l.rules))
	}
	if !reflect.DeepEqual(l.config.Servers, servers) {
		select {
		case <-l.servers: // nobody took the last list, so this one replaces it
		default:
		}
		l.servers <- l.config.Servers
	}
}

// readPack refuses a pack that lacks what a rule still needs.
func (l *Live) readPack() error {
	pack, err := manifests.Load(l.sources.Packs...)
	if err != nil {
		return err
	}
	var written []config.PlacedRule
	if cfg, err := l.sources.Load(l.sources.Config); err == nil {
		written = cfg.PlacedRules()
	} else {
		written = l.config.PlacedRules()
	}
	for path, good := range l.good {
		if rules, err := Read(path); err == nil {
			good = rules
		}
		written = append(written, good...)
	}
	for _, rule := range written {
		if err := check(pack, rule); err != nil && check(l.pack(), rule) == nil {
			return err
		}
	}
	l.pack, l.packStale = func() *manifests.Pack { return pack }, false
	return nil
}

func (l *Live) readConfig() error {
	cfg, err := l.sources.Load(l.sources.Config)
	if cfg != nil {
		err = errors.Join(err, cfg.CheckRules(func(r manifests.Rule) error { return l.pack().Check(r) }))
	}
	if err != nil {
		return err
	}
	for _, warning := range cfg.Warnings {
		if l.config == nil || !slices.Contains(l.config.Warnings, warning) {
			l.sources.Warn(errors.New(warning))
		}
	}
	l.config, l.configStale = cfg, false
	if len(cfg.Files) > 0 {
		l.configFiles = append(l.configFiles[:1], watchAll(cfg.Files[1:])...)
	}
	return nil
}

// readRules gathers the rules of all files.
func (l *Live) readRules() (faults []error) {
	scope := l.sources.Scope(l.config)
	var rules []config.PlacedRule
	l.ruleFiles, l.read = nil, true
	for _, file := range scope.Files(l.config) {
		l.ruleFiles = append(l.ruleFiles, watch(file.Path))
		usable, err := l.readFile(file.Path)
		rules, faults = append(rules, scope.narrow(file, usable)...), append(faults, err)
	}
	l.placesMu.Lock()
	defer l.placesMu.Unlock()
	l.rules = slices.Concat(rules, l.config.PlacedRules())
	return faults
}

// readFile returns the rules of a bulla.yaml that can be used. A rule that was already unusable at the
// start, as one that needs another proxy's pack is, does not keep later edits out.
func (l *Live) readFile(path string) (usable []config.PlacedRule, err error) {
	last, seen := l.good[path]
	rules, err := Read(path)
	for _, rule := range rules {
		if seen && !slices.Contains(Bare(last), rule.Rule) {
			err = errors.Join(err, check(l.pack(), rule))
		}
	}
	switch {
	case err != nil && seen:
		rules, err = last, kept(err)
	case err != nil:
		err = fmt.Errorf("%w; its rules are left out", err)
	}
	l.good[path] = rules
	for _, rule := range rules {
		if fault := check(l.pack(), rule); fault != nil {
			err = errors.Join(err, fmt.Errorf("%w; it is left out", fault))
		} else {
			usable = append(usable, rule)
		}
	}
	return usable, err
}

// complain reports each fault once, for as long as it lasts.
func (l *Live) complain(faults []error) {
	before := l.complaints
	l.complaints = nil
	for _, err := range faults {
		if err == nil {
			continue
		}
		if l.complaints = append(l.complaints, err.Error()); !slices.Contains(before, err.Error()) {
			l.sources.Warn(err)
		}
	}
}

func kept(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; the last good version stays in force", err)
}

func check(pack *manifests.Pack, rule config.PlacedRule) error {
	if err := pack.Check(rule.Rule); err != nil {
		return fmt.Errorf("%s: rule: %w", rule.Place, err)
	}
	return nil
}
