package config

import (
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"bulla/proxy"
)

// Launch is what the command line of `bulla proxy` says about its servers.
type Launch struct {
	Config   string
	Packs    []string
	Commands []string
}

// Proxy is an entry of a config that launches bulla.
type Proxy struct {
	Name, Command string
	Launch
}

// ParseLaunch reports whether a command runs `bulla proxy`, directly or through `go run`.
func ParseLaunch(command string, args []string) (Launch, bool) {
	if programName(command) == "go" && len(args) > 1 && args[0] == "run" {
		command, args = args[1], args[2:]
	}
	var launch Launch
	if len(args) == 0 || args[0] != "proxy" || !isBulla(command) {
		return launch, false
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true // each takes the next word with it
	flags.StringVar(&launch.Config, "config", "", "")
	flags.StringArrayVar(&launch.Packs, "pack", nil, "")
	flags.Bool("strict", false, "")
	_ = flags.Parse(args[1:]) // what precedes a fault still counts
	launch.Commands = flags.Args()
	return launch, true
}

// WithFlag gives a flag a value among the arguments of bulla, which start with a command's name.
func WithFlag(args []string, flag, value string) []string {
	for i, arg := range args {
		switch {
		case arg == flag && i+1 < len(args):
			return slices.Replace(args, i+1, i+2, value)
		case strings.HasPrefix(arg, flag+"="):
			return slices.Replace(args, i, i+1, flag+"="+value)
		}
	}
	return slices.Insert(args, 1, flag, value)
}

func programName(command string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(command, `\`, "/"))), ".exe")
}

func isBulla(command string) bool {
	self, err := os.Executable()
	return strings.HasPrefix(programName(command), "bulla") || err == nil && RealPath(command) == RealPath(self)
}

// addBehind adds the servers behind a bulla entry in its place, so that bulla never launches itself.
func (l *loader) addBehind(entry proxy.Server, launch Launch) error {
	for i, pack := range launch.Packs {
		if file := filepath.Join(entry.Dir, pack); !filepath.IsAbs(pack) && isFile(file) {
			launch.Packs[i] = file
		}
	}
	if launch.Config != "" && !filepath.IsAbs(launch.Config) {
		launch.Config = filepath.Join(entry.Dir, launch.Config)
	}
	l.Proxies = append(l.Proxies, Proxy{entry.Name, entry.Command, launch})
	if launch.Config != "" {
		if err := l.loadFile(launch.Config, entry); err != nil {
			return err
		}
	}
	for _, line := range launch.Commands {
		server, err := fromCommand(line, entry.Dir)
		if err != nil {
			return err
		}
		env := maps.Clone(entry.Env)
		maps.Copy(env, server.Env)
		server.Name, server.Env = l.freeName(server.Name), env
		l.Servers = append(l.Servers, markChild(server, l.Files))
	}
	return nil
}
