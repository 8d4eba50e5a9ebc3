package demo

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/output/terminal"
)

// connect starts an MCP server in dir, and shakes hands with it.
func connect(ctx context.Context, dir, command string, args ...string) (*client.Client, error) {
	c, err := client.NewStdioMCPClientWithOptions(command, nil, args,
		transport.WithCommandFunc(func(ctx context.Context, command string, _, args []string) (*exec.Cmd, error) {
			cmd := exec.CommandContext(ctx, command, args...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "BULLA_TOOL_CACHE=off") // The demo leaves nothing behind.
			return cmd, nil
		}))
	if err != nil {
		return nil, err
	}
	var hello mcp.InitializeRequest
	hello.Params.ClientInfo = mcp.Implementation{Name: "demo", Version: "1"}
	if _, err = c.Initialize(ctx, hello); err == nil {
		_, err = c.ListTools(ctx, mcp.ListToolsRequest{})
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("%s %s: %w", command, strings.Join(args, " "), err)
	}
	return c, nil
}

// agent makes calls, and prints each with its result.
type agent struct {
	out   io.Writer
	route func(server, tool string) (c *client.Client, name string)
}

// call returns the first text of the result.
func (a agent) call(ctx context.Context, server, tool string, arguments any) (string, error) {
	c, name := a.route(server, tool)
	shown, err := json.Marshal(arguments)
	if err != nil {
		return "", err
	}
	a.print("→", name+" "+string(shown))
	result, err := c.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: name, Arguments: arguments}})
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if len(result.Content) == 0 {
		return "", fmt.Errorf("%s returned nothing", name)
	}
	for _, item := range result.Content {
		a.print("←", mcp.GetTextFromContent(item))
	}
	return mcp.GetTextFromContent(result.Content[0]), nil
}

func (a agent) print(arrow, text string) {
	fmt.Fprintf(a.out, "     %s %s\n", arrow, strings.ReplaceAll(terminal.Text(text), "\n", "\n       "))
}
