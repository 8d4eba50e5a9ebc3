package login

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/command/wrap"
	"bulla/internal/signin"
	"bulla/proxy"
)

// Target is how the command line names a server. It has a Name, a URL or both.
type Target struct {
	Name, URL string
	Config    string // empty for the usual places
}

// ParseTarget takes an argument that is a name or a URL, and the flags.
func ParseTarget(arg, url, file string) (Target, error) {
	if !strings.Contains(arg, "://") {
		return Target{arg, url, file}, nil
	}
	if url != "" {
		return Target{}, errors.New("give the URL once: as the argument, or with --url")
	}
	return Target{URL: arg, Config: file}, nil
}

// Find returns the remote server of a target. Among the usual configs, the nearest wins. A URL
// needs no config, but takes its settings from one that has it.
func Find(t Target) (proxy.Server, error) {
	paths := []string{t.Config}
	if t.Config == "" {
		paths = usualConfigs()
	}
	s := search{Target: t}
	for _, path := range paths {
		c, err := config.Read(path)
		if err != nil && t.Config != "" {
			return proxy.Server{}, err
		} else if err != nil {
			continue // Most of these files list no server, and one that is broken is for doctor to explain.
		}
		if server, found := s.in(c); found {
			return server, nil
		}
	}
	switch {
	case t.URL != "":
		return bare(t)
	case s.obstacle != nil:
		return proxy.Server{}, s.obstacle
	case len(paths) == 0:
		return proxy.Server{}, fmt.Errorf("found no config that could name %q; give one with --config, or give the server's URL", t.Name)
	case len(s.remote) == 0:
		return proxy.Server{}, fmt.Errorf("there is no remote server in %s; give another config with --config, or give the server's URL", strings.Join(paths, ", "))
	}
	return proxy.Server{}, fmt.Errorf("there is no server %q in %s; remote servers there: %s", t.Name, strings.Join(paths, ", "), strings.Join(s.remote, ", "))
}

func usualConfigs() (paths []string) {
	for _, place := range config.Discover() {
		paths = append(paths, place.Path)
	}
	for _, path := range wrap.Find() {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// search keeps what an error would need to say.
type search struct {
	Target
	remote   []string // the names of the remote servers that it has passed
	obstacle error    // why the first entry of that name will not do
}

func (s *search) in(c *config.Config) (proxy.Server, bool) {
	for _, server := range c.Servers {
		switch {
		case s.matches(server):
			return server, true
		case server.URL != "":
			s.remote = append(s.remote, server.Name)
		case server.Name == s.Name:
			s.note(fmt.Errorf("%q is a command, and only a server with a url is signed in to", s.Name))
		}
	}
	for _, fault := range c.Faults {
		if fault.Server == s.Name {
			s.note(fault.Err)
		}
	}
	if slices.Contains(c.Disabled, s.Name) {
		s.note(fmt.Errorf("%q is disabled; enable it, or give its URL", s.Name))
	}
	return proxy.Server{}, false
}

func (s *search) matches(server proxy.Server) bool {
	if s.URL != "" {
		return signin.SameServer(s.URL, server.URL)
	}
	return server.Name == s.Name && server.URL != ""
}

func (s *search) note(obstacle error) {
	if s.obstacle == nil {
		s.obstacle = obstacle
	}
}

// bare returns the server for a URL that no config has.
func bare(t Target) (proxy.Server, error) {
	var c config.Config
	if err := c.AddCommands([]string{t.URL}); err != nil || c.Servers[0].URL == "" {
		return proxy.Server{}, errors.New("the URL must be an http:// or https:// address")
	}
	if t.Name != "" {
		c.Servers[0].Name = t.Name
	}
	return c.Servers[0], nil
}
