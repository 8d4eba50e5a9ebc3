// Package signin tests the sign-in of the built command from outside, with the official Go client in front.
package signin

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bulla/internal/testenv/hosted"
)

// TestMain doubles as the browser, and as the client that the conformance suite launches.
func TestMain(m *testing.M) {
	var err error
	switch {
	case len(os.Args) == 3 && os.Args[1] == "browser":
		_, err = hosted.Visit(os.Args[2])
	case len(os.Args) == 3 && os.Args[1] == "driver":
		err = drive(os.Args[2])
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// user has a home folder with a config, and a browser that agrees to everything.
type user struct {
	bulla, home string
	seen        transcript // all that bulla has printed or answered
}

type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (u *user) config() string { return filepath.Join(u.home, ".mcp.json") }

func (u *user) command(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(u.bulla, args...)
	cmd.Dir, cmd.Stderr = u.home, &u.seen
	cmd.Env = []string{"HOME=" + u.home, "TMPDIR=" + u.home, "BULLA_TOKEN_STORE=file", "BROWSER=" + self + " browser", "GORACE=atexit_sleep_ms=0"}
	return cmd
}

func (u *user) run(args ...string) (output string, err error) {
	cmd := u.command(args...)
	cmd.Stderr = nil
	text, err := cmd.CombinedOutput()
	fmt.Fprintf(&u.seen, "%s", text)
	return string(text), err
}

// agent is a client of bulla.
type agent struct {
	*mcp.ClientSession
	user *user
}

func (u *user) connect(version string, opts *mcp.ClientOptions, args ...string) (agent, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, opts)
	session, err := client.Connect(context.Background(), &mcp.CommandTransport{Command: u.command(args...)}, &mcp.ClientSessionOptions{ProtocolVersion: version})
	return agent{session, u}, err
}

// call returns the text of a tool's result, or of its error.
func (a agent) call(tool string) (text string) {
	defer func() { fmt.Fprintln(&a.user.seen, text) }()
	result, err := a.CallTool(context.Background(), &mcp.CallToolParams{Name: tool})
	if err != nil {
		return err.Error()
	}
	for _, content := range result.Content {
		text += content.(*mcp.TextContent).Text
	}
	return text
}

func (a agent) tools() (names []string) {
	for tool, err := range a.Tools(context.Background(), nil) {
		if err != nil {
			return []string{err.Error()}
		}
		names = append(names, tool.Name)
	}
	return names
}
