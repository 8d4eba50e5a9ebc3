package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"bulla/proxy"
)

// installers says what provides the commands that most servers start with.
var installers = map[string]string{"npx": "Node.js", "node": "Node.js", "uvx": "uv", "uv": "uv", "docker": "Docker", "bunx": "Bun"}

func diagnose(server proxy.Server, err error, timeout time.Duration) finding {
	f := finding{status: failed, subject: server.Name, text: err.Error()}
	if backend, ok := errors.AsType[*proxy.BackendError](err); ok {
		f.stderr = backend.Stderr
	}
	switch {
	case errors.Is(err, proxy.ErrNotFound) && filepath.IsAbs(server.Command):
		f.remedy = `Correct the path in "command".`
	case errors.Is(err, proxy.ErrNotFound):
		what, known := installers[server.Command]
		if !known {
			what = server.Command
		}
		f.remedy = fmt.Sprintf(`Install %s, or give the full path in "command".`, what)
	case server.URL == "" && !canEnter(server.Dir):
		f.remedy = `Make that folder, or correct "cwd".`
	case server.URL == "" && errors.Is(err, fs.ErrPermission):
		f.remedy = `Make it executable, or put its interpreter in "command" and it in "args".`
	case errors.Is(err, proxy.ErrOAuth):
		// The error says what to do.
	case server.URL != "":
		f.remedy = `Check that it is running, and its "url", "type" and "headers".`
	case errors.Is(err, proxy.ErrTimeout):
		f.remedy = fmt.Sprintf("If it was downloading, try --timeout %s. Else check that it speaks MCP on stdio, and waits for no input.", 4*timeout)
	default:
		f.remedy = `Check its "command", "args", "env" and "cwd".`
	}
	return f
}

func canEnter(dir string) bool {
	info, err := os.Stat(cmp.Or(dir, "."))
	return err == nil && info.IsDir()
}
