package group

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
)

// identity says which group a process belongs to.
type identity struct {
	key   string // the name of its folder
	label string // for people
}

func newIdentity(label, distinction string) identity {
	return identity{key: fmt.Sprintf("%.8x", sha256.Sum256([]byte(label+"\x00"+distinction))), label: label}
}

// process is an ancestor of this one.
type process struct {
	pid, parent int
	name        string
	started     string // with the pid, this tells it from any other process
	wrapper     bool   // it only launched this one for the client
}

// identify returns the group that BULLA_GROUP names, or else that of the client.
func identify() identity {
	if name := os.Getenv("BULLA_GROUP"); name != "" {
		return newIdentity(name, "")
	}
	client := findClient(os.Getppid(), inspect)
	// A process may change its name, so that is no part of the key.
	id := newIdentity(fmt.Sprint("pid ", client.pid), client.started)
	id.label = strings.TrimSpace(fmt.Sprintf("%s (pid %d)", client.name, client.pid))
	return id
}

// findClient returns the nearest process, from pid upwards, that is no wrapper.
func findClient(pid int, inspect func(pid int) (process, bool)) process {
	const deepest = 16
	client, _ := inspect(pid)
	client.pid = pid
	for range deepest {
		if !client.wrapper {
			break
		}
		above, ok := inspect(client.parent)
		if !ok {
			break
		}
		client = above
	}
	return client
}

var (
	shells = []string{"sh", "bash", "dash", "ash", "zsh", "ksh", "fish", "busybox", "cmd", "powershell", "pwsh"}
	// launchers stay as the parent of what they run. Claude Desktop has disclaimer on macOS.
	launchers = []string{"disclaimer", "go", "npx", "uv", "uvx", "op", "doppler", "dotenvx", "direnv", "mise", "sudo", "timeout", "time", "caffeinate"}
)

func isShell(name string) bool { return slices.Contains(shells, programName(name)) }

// isWrapper goes by the name alone, for systems that do not show what a process has open.
func isWrapper(name string) bool {
	return isShell(name) || slices.Contains(launchers, programName(name))
}

func programName(name string) string { return strings.TrimSuffix(strings.ToLower(name), ".exe") }
