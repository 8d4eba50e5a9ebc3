// Package config turns a client's config, a YAML list of servers, or command lines into the
// servers to start and the operator's rules.
package config

import (
	"errors"
	"fmt"

	"bulla/manifests"
	"bulla/proxy"
)

// Config is what a file asks for. The zero value is an empty config.
type Config struct {
	Servers  []proxy.Server // in the file's order, with variables expanded
	Rules    []manifests.Rule
	Faults   []Fault  // servers that cannot be started as written; they are not in Servers
	Disabled []string // the names of servers that are switched off
	Withheld []Pair   // the entries that the caller of ReadIn kept out, each with its reason
	Proxies  []Proxy  // entries that launch bulla proxy; the servers behind them stand in their place
	Runs     []Run    // entries that launch bulla run or bulla meta, under the entries' names
	Beside   []string // the names of the servers that the client starts itself, if either kind is there
	Unseen   []string // the names of servers that the client defines elsewhere, as an extension does
	Local    []string // the names of the servers that ~/.claude.json keeps for this project alone
	Files    []string // those that were read, by RealPath, starting with the one that was asked for
	Warnings []string // for the user, each with its place

	rulePlaces []string
}

// Fault says why one server cannot be started as written.
type Fault struct {
	Server string
	Err    error // one *Error, or several joined
	Unset  bool  // all that it lacks is the value of a variable
}

// Load reads a config for the proxy. A server that cannot be started as written is an error,
// unless wrap moved it: there it is a warning, as the client would have run the others.
func Load(path string) (*Config, error) {
	if err := refuseLoop(path); err != nil {
		return nil, err
	}
	forgotten.Clear()
	l := &loader{serving: true}
	if err := l.loadFile(path, proxy.Server{}); err != nil {
		return nil, err
	}
	forgetForwarded()
	var errs []error
	for _, fault := range l.Faults {
		errs = append(errs, fault.Err)
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return &l.Config, nil
}

// Read is like Load, but fails only if the file as a whole is bad. It lists bad servers in Faults.
func Read(path string) (*Config, error) { return ReadIn(path, "", nil) }

// ReadIn is like Read for a client that works in another folder than this process does. It leaves
// out each entry of the file for which withhold gives a reason, with any servers behind it. withhold may be nil.
func ReadIn(path, folder string, withhold func(*Entry) string) (*Config, error) {
	l := &loader{folder: folder, withhold: withhold}
	if err := l.loadFile(path, proxy.Server{}); err != nil {
		return nil, err
	}
	return &l.Config, nil
}

// Parse is like Read for a file that would hold text.
func Parse(path string, text []byte) (*Config, error) {
	l := new(loader)
	if err := l.load(path, text, proxy.Server{}); err != nil {
		return nil, err
	}
	return &l.Config, nil
}

// CheckRules passes each rule to check, and returns the errors, each after its rule's place.
func (c *Config) CheckRules(check func(manifests.Rule) error) error {
	var errs []error
	for i, rule := range c.Rules {
		if err := check(rule); err != nil {
			errs = append(errs, fmt.Errorf("%s: rule: %w", c.rulePlaces[i], err))
		}
	}
	return errors.Join(errs...)
}

// RulePlace returns the file, line and column of Rules[i].
func (c *Config) RulePlace(i int) string { return c.rulePlaces[i] }
