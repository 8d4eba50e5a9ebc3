// Package audit diagnoses a set of servers from their tool definitions: where they are known to
// disagree, what they leave undisclosed, and what to write down to settle it.
package audit

import (
	"context"
	"errors"
	"slices"
	"sync"

	"bulla/internal/client/config"
	"bulla/internal/rules"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/proxy"
)

// Servers is the input of an audit.
type Servers struct {
	Source  string // the config or the folder
	Found   []Server
	Missing []Missing
}

// Server is one whose tools are known.
type Server struct {
	manifests.Listing
	Version, Protocol string
	File              string // its manifest, or the config that names it
}

// Missing is a server that should have been counted, and could not be.
type Missing struct {
	Server string   `json:"server"`
	Error  string   `json:"error"`
	Stderr []string `json:"stderr,omitempty"`
}

// Start starts all the servers of the config at path, reads their tools and stops them.
// Those that have not answered when ctx ends are missing.
func Start(ctx context.Context, path string, cfg *config.Config) *Servers {
	backends, errs := make([]proxy.Backend, len(cfg.Servers)), make([]error, len(cfg.Servers))
	var group sync.WaitGroup
	for i, server := range cfg.Servers {
		group.Go(func() { backends[i], errs[i] = proxy.Inspect(ctx, server) })
	}
	group.Wait()

	s := &Servers{Source: path}
	for _, fault := range cfg.Faults {
		s.Missing = append(s.Missing, Missing{Server: fault.Server, Error: fault.Err.Error()})
	}
	for i, b := range backends {
		name := cfg.Servers[i].Name
		if errs[i] != nil {
			missing := Missing{Server: name, Error: errs[i].Error()}
			if cause, ok := errors.AsType[*proxy.BackendError](errs[i]); ok {
				missing.Stderr = cause.Stderr
			}
			s.Missing = append(s.Missing, missing)
			continue
		}
		s.Found = append(s.Found, Server{metatools.Listing(b), b.Version, b.Protocol, path})
	}
	return s
}

// Expect counts as missing each server of the config that has no manifest.
func (s *Servers) Expect(cfg *config.Config) {
	var names []string
	for _, server := range cfg.Servers {
		names = append(names, server.Name)
	}
	for _, fault := range cfg.Faults {
		names = append(names, fault.Server)
	}
	for _, name := range names {
		if !slices.ContainsFunc(s.Found, func(found Server) bool { return found.Server == name }) {
			s.Missing = append(s.Missing, Missing{Server: name, Error: "it has no manifest in " + s.Source})
		}
	}
}

// AddRules gives the config at path the rules that the user and the project have for these servers.
// Without a config, the path is empty, and the project is the one that bulla runs in.
func (s *Servers) AddRules(path string, cfg *config.Config) error {
	var names []string
	for _, server := range s.Found {
		names = append(names, server.Server)
	}
	if path == "" {
		return rules.AddTo(cfg, rules.Within(rules.WorkingFolder(), names), names)
	}
	return rules.AddTo(cfg, rules.ScopeOf(path, cfg.Servers), names)
}
