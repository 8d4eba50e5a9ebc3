package demo

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// backends are small, ordinary MCP servers. Each is right by its own schema, and knows nothing
// of bulla or of the others.
func backends() map[string]server.ServerTool {
	return map[string]server.ServerTool{
		"payments": {
			Tool: mcp.NewTool("get_charge",
				mcp.WithDescription("Look up a card charge."),
				mcp.WithString("id", mcp.Required()),
				mcp.WithOutputSchema[charge]()),
			Handler: getCharge,
		},
		"ledger": {
			Tool: mcp.NewTool("record_income",
				mcp.WithDescription("Book income in the ledger."),
				mcp.WithString("charge_id", mcp.Required()),
				mcp.WithNumber("amount", mcp.Required(), mcp.Description("Amount in dollars"))),
			Handler: recordIncome,
		},
		"disk": {
			Tool: mcp.NewTool("find_file",
				mcp.WithDescription("Find files by name. Prints one absolute path per line."),
				mcp.WithString("name", mcp.Required())),
			Handler: findFile,
		},
		"forge": {
			Tool: mcp.NewTool("commit_file",
				mcp.WithDescription("Commit a file to a hosted repository."),
				mcp.WithString("owner", mcp.Required()),
				mcp.WithString("repo", mcp.Required()),
				mcp.WithString("path", mcp.Required(), mcp.Description("Path relative to the repository root"))),
			Handler: commitFile,
		},
	}
}

// Serve runs one of the demo's backends until in ends.
func Serve(ctx context.Context, name string, in io.Reader, out io.Writer) error {
	tool, ok := backends()[name]
	if !ok {
		return fmt.Errorf("the demo has no backend %q", name)
	}
	s := server.NewMCPServer(name, "1")
	s.AddTools(tool)
	return server.NewStdioServer(s).Listen(ctx, in, out)
}

type charge struct {
	ID     string `json:"id"`
	Amount int64  `json:"amount" jsonschema:"Amount in cents"`
}

func getCharge(_ context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultStructuredOnly(charge{ID: call.GetString("id", ""), Amount: 4599}), nil
}

func recordIncome(_ context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText(fmt.Sprintf("Booked $%.2f for %s.", call.GetFloat("amount", 0), call.GetString("charge_id", ""))), nil
}

// findFile searches the working directory.
func findFile(_ context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var found []string
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == call.GetString("name", "") {
			found = append(found, path)
		}
		return err
	})
	return mcp.NewToolResultText(strings.Join(found, "\n")), err
}

// commitFile drops a leading slash, as GitHub's own server does.
func commitFile(_ context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	file := strings.TrimPrefix(call.GetString("path", ""), "/")
	repo := path.Join(call.GetString("owner", ""), call.GetString("repo", ""))
	return mcp.NewToolResultText(fmt.Sprintf("Committed %s to %s.", file, repo)), nil
}
