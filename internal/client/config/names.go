package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"

	"bulla/internal/parse/lazy"
)

var illegal = lazy.Regexp(`[^A-Za-z0-9_-]`)

// Legal returns name as it is spelt within the name of a tool.
func Legal(name string) string { return illegal().ReplaceAllString(name, "_") }

// checkName refuses a name whose tools could not be told from another server's, or from bulla's.
func (c *Config) checkName(name string) error {
	prefix := Legal(name)
	switch prefix {
	case "":
		return errors.New("a server needs a name")
	case "bulla":
		return errors.New("that name is taken by bulla's own tools; rename the server")
	}
	for _, other := range c.Servers {
		if Legal(other.Name) == prefix {
			return fmt.Errorf("its name collides with that of %q, as the tools of both would start with %s__; rename one", other.Name, prefix)
		}
	}
	return nil
}

func (c *Config) freeName(base string) string {
	name := base
	for n := 2; c.checkName(name) != nil; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

var (
	// runner matches programs, and their subcommands, that only launch what comes next.
	runner = lazy.Regexp(`^(npx|npm|pnpm|pnpx|yarn|bunx?|deno|node|tsx|uvx?|pipx|python[\d.]*|py|ruby|java|dotnet|go|cargo|docker|podman|env|cmd|/c|(ba|z)?sh|run|exec|dlx|tool)$`)
	// takesValue lists the options of runners whose value is not what they launch.
	takesValue = []string{
		"-e", "--env", "--env-file", "-v", "--volume", "--mount", "--name", "--network", "-p", "--package", "-w", "-u", "--user",
		"--platform", "--entrypoint", "--from", "--with", "--python", "--directory", "--project", "--registry", "-r", "--require", "-cp",
	}
	version   = lazy.Regexp(`(.)(@|==|:)[^/]*$`)
	extension = lazy.Regexp(`\.([cm]?[jt]s|py|rb|sh|go|jar|dll|exe|cmd|bat)$`)
	separator = lazy.Regexp(`[^a-z0-9]+`)
	// Fillers say nothing of what a server is for.
	fillers = []string{"mcp", "server", "modelcontextprotocol", "index", "main", "cli", "dist", "build", "src", "bin", "lib"}
)

// commandName names a server after the package, script or image that its command launches.
func commandName(command string, args []string) string {
	words := append([]string{command}, args...)
	for i := 0; i < len(words); i++ {
		word := strings.ToLower(strings.ReplaceAll(words[i], `\`, "/"))
		switch {
		case slices.Contains(takesValue, words[i]):
			i++
		case strings.HasPrefix(word, "-"), assignment().MatchString(word) && !strings.Contains(word, "=="):
		case word == "/c", runner().MatchString(extension().ReplaceAllString(path.Base(word), "")):
		default:
			return packageName(word)
		}
	}
	return "server"
}

// packageName returns the last part of a path or package that says something: filesystem for
// @modelcontextprotocol/server-filesystem@1.2, and playwright for @playwright/mcp.
func packageName(word string) string {
	word = extension().ReplaceAllString(version().ReplaceAllString(word, "$1"), "")
	for _, part := range slices.Backward(strings.Split(word, "/")) {
		if name := withoutFillers(part); name != "" {
			return name
		}
	}
	return "server"
}

func withoutFillers(text string) string {
	words := slices.DeleteFunc(separator().Split(text, -1), func(w string) bool { return w == "" || slices.Contains(fillers, w) })
	return strings.Join(words, "-")
}

// hostName returns the label before the last: linear for mcp.linear.app.
func hostName(address *url.URL) string {
	labels := strings.Split(strings.ToLower(address.Hostname()), ".")
	if net.ParseIP(address.Hostname()) != nil {
		return "remote"
	}
	return cmp.Or(withoutFillers(labels[max(len(labels)-2, 0)]), "remote")
}
