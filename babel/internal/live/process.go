package live

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// Programs are the absolute paths of what a run starts.
type Programs struct {
	Babel  string // its serve command is every server but memory
	Bulla  string
	Memory string // the script of the npm memory server; if empty, it is installed for the run
}

// process is a server as a client's config gives it.
type process struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

func (p Programs) server(name, cluster string, flags ...string) process {
	return process{Command: p.Babel, Args: append([]string{"serve", name, cluster}, flags...)}
}

// rule is an operator's rule, as bulla's config takes it.
type rule struct {
	Server     string `json:"server"`
	Argument   string `json:"argument,omitempty"`
	Result     string `json:"result,omitempty"`
	Dimension  string `json:"dimension"`
	Convention string `json:"convention"`
}

// setup is a set of servers, and the way to them.
type setup struct {
	Servers map[string]process `json:"mcpServers"`
	Rules   []rule             `json:"rules,omitempty"`
	bulla   string             // empty to go to them directly
}

const (
	patience = 5 * time.Minute // for one set of processes, so that a hung one fails
	attempts = 3
)

// afresh gives a run an empty home folder, so that bulla knows nothing of the user or of other runs.
// On a busy machine one of bulla's deadlines may pass, so a run that fails is made again from nothing.
func afresh[R any](ctx context.Context, run func(home string) (R, error)) (result R, err error) {
	for range attempts {
		var home string
		if home, err = os.MkdirTemp("", "babel-home-"); err != nil {
			break
		}
		result, err = run(home)
		os.RemoveAll(home)
		if err == nil || ctx.Err() != nil {
			break
		}
	}
	return result, err
}

// with starts fresh processes in a home folder, runs a script against them, and ends them.
func (s setup) with(ctx context.Context, home string, script func(context.Context, *session)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	processes := s.Servers
	if s.bulla != "" {
		config, _ := json.Marshal(s) // it holds only strings
		path := filepath.Join(home, "servers.json")
		if err := os.WriteFile(path, config, 0o600); err != nil {
			return err
		}
		processes = map[string]process{proxyName: {Command: s.bulla, Args: []string{"proxy", "--mode", "auto", "--config", path}}}
	}
	run := &session{clients: map[string]*client.Client{}}
	for name, p := range processes {
		c, err := p.start(ctx, home)
		if err != nil {
			return fmt.Errorf("starting %s: %w", name, err)
		}
		defer c.Close()
		run.clients[name] = c
	}
	if s.bulla != "" {
		run.await(ctx, s.Servers)
	}
	script(ctx, run)
	return run.err
}

// homeVariables are all that may lead a program to the user's own files.
var homeVariables = []string{
	"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
	"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR",
}

func (p process) start(ctx context.Context, home string) (*client.Client, error) {
	cmd := exec.CommandContext(ctx, p.Command, p.Args...)
	cmd.Dir, cmd.Env = home, append(os.Environ(), "BULLA_TOKEN_STORE=file")
	for _, name := range homeVariables {
		cmd.Env = append(cmd.Env, name+"="+home)
	}
	for name, value := range p.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	prepared := func(context.Context, string, []string, []string) (*exec.Cmd, error) { return cmd, nil }
	c, err := client.NewStdioMCPClientWithOptions(p.Command, nil, nil, transport.WithCommandFunc(prepared))
	if err != nil {
		return nil, err
	}
	var hello mcp.InitializeRequest
	hello.Params.ProtocolVersion = mcp.LATEST_LEGACY_PROTOCOL_VERSION
	hello.Params.ClientInfo = mcp.Implementation{Name: "babel", Version: "1.0.0"}
	if _, err = c.Initialize(ctx, hello); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}
