package replay

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/config"
	"bulla/internal/command/audit"
	"bulla/proxy"
)

// toolSource gets the tools of servers, each once.
type toolSource struct {
	folders map[string]*audit.Servers
	started map[string]proxy.Backend
}

// saved returns the manifests in a folder.
func (s *toolSource) saved(dir string) (*audit.Servers, error) {
	if s.folders[dir] == nil {
		servers, err := audit.Open(dir)
		if err != nil {
			return nil, err
		}
		if s.folders == nil {
			s.folders = map[string]*audit.Servers{}
		}
		s.folders[dir] = servers
	}
	return s.folders[dir], nil
}

// manifest returns the one of a name, which a client may have changed to fit it into a tool's.
func (s *toolSource) manifest(dir, name string) (audit.Server, error) {
	servers, err := s.saved(dir)
	if err != nil {
		return audit.Server{}, err
	}
	i := slices.IndexFunc(servers.Found, func(found audit.Server) bool { return config.Legal(found.Server) == config.Legal(name) })
	if i < 0 {
		return audit.Server{}, fmt.Errorf("%s has no manifest %s.json", dir, name)
	}
	return servers.Found[i], nil
}

// inspect starts a server, lists its tools and stops it. A server that many projects share, and
// that therefore has no folder of its own, is started in the first one's.
func (r *replayer) inspect(ctx context.Context, server proxy.Server, project string) proxy.Backend {
	key := fmt.Sprint(server)
	if backend, ok := r.tools.started[key]; ok {
		return backend
	}
	if info, err := os.Stat(project); server.Dir == "" && err == nil && info.IsDir() {
		server.Dir = project
	}
	r.progress.starting.Store(&server.Name)
	defer r.progress.starting.Store(nil)
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	backend, _ := proxy.Inspect(ctx, server) // the backend has the error too
	if r.tools.started == nil {
		r.tools.started = map[string]proxy.Backend{}
	}
	r.tools.started[key] = backend
	return backend
}

// serving returns a backend that is ready with these tools.
func serving(server proxy.Server, definitions []jsontext.Value) proxy.Backend {
	backend := proxy.Backend{Server: server, State: proxy.Ready}
	for _, definition := range definitions {
		var tool struct {
			Name string `json:"name"`
		}
		if json.Unmarshal(definition, &tool, lenient) == nil && tool.Name != "" {
			backend.Tools = append(backend.Tools, proxy.Tool{Name: tool.Name, Exposed: proxy.ToolName(server.Name, tool.Name), Definition: definition})
		}
	}
	return backend
}
