package metatools

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/nearest"
	"bulla/proxy"
)

// target is a backend's tool.
type target struct{ server, tool string }

// findTool takes a tool by any name that an agent may know: the server's own, server__tool, the
// shortened form of that, or either behind a client's prefix. The server may then be left out.
func (b *backends) findTool(server, tool string) (target, error) {
	candidates, err := b.findServer(server)
	if err != nil {
		return target{}, err
	}
	if tool == "" {
		return target{}, errors.New("no tool was named")
	}
	var exact, prefixed []target
	var known []string
	for _, backend := range candidates {
		for _, t := range backend.Tools {
			found := target{backend.Server.Name, t.Name}
			long := found.server + "__" + found.tool
			switch {
			case tool == t.Name && server != "":
				return found, nil
			case tool == t.Name || tool == t.Exposed || tool == long:
				exact = append(exact, found)
			case strings.HasSuffix(tool, "__"+t.Exposed):
				prefixed = append(prefixed, found)
			}
			if server != "" {
				known = append(known, t.Name)
			} else {
				known = append(known, t.Exposed)
			}
		}
	}
	if len(exact) == 0 {
		exact = prefixed
	}
	switch len(exact) {
	case 0:
		return target{}, unknown("tool", tool, known)
	case 1:
		return exact[0], nil
	}
	return target{}, fmt.Errorf("both %s and %s have a tool %q: name it as server__tool", name(exact[0].server), name(exact[1].server), name(tool))
}

// findServer returns the server of that name, or all of them for the empty name.
func (b *backends) findServer(server string) ([]proxy.Backend, error) {
	all := b.all()
	if server == "" {
		return all, nil
	}
	var known []string
	for _, backend := range all {
		known = append(known, backend.Server.Name)
	}
	i := slices.Index(known, server)
	switch {
	case i < 0:
		return nil, unknown("server", server, known)
	case all[i].State != proxy.Ready:
		return nil, fmt.Errorf("server %q is not serving (%s), so its tools are not known", name(server), all[i].State)
	}
	return all[i : i+1], nil
}

// exposedNames returns what the client calls each tool.
func (b *backends) exposedNames() map[target]string {
	names := map[target]string{}
	for _, backend := range b.all() {
		for _, t := range backend.Tools {
			names[target{backend.Server.Name, t.Name}] = t.Exposed
		}
	}
	return names
}

func unknown(what, asked string, known []string) error {
	asked = name(asked)
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q, and there are none", what, asked)
	}
	return fmt.Errorf("unknown %s %q: the nearest is %q", what, asked, name(nearest.Names(asked, known, 1)[0]))
}
