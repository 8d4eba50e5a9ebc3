package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"

	"bulla/internal/parse/lazy"
	"bulla/proxy"
)

// AddCommands adds a server for each command line or URL, under a name drawn from it. Variables
// are left alone: the shell or the client has had its turn.
func (c *Config) AddCommands(lines []string) error {
	for _, line := range lines {
		server, err := fromCommand(line, "")
		if err != nil {
			return err
		}
		server.Name = c.freeName(server.Name)
		c.Servers = append(c.Servers, server)
	}
	return nil
}

func fromCommand(line, dir string) (proxy.Server, error) {
	line = strings.TrimSpace(line)
	if address, ok := parseURL(line); ok {
		return proxy.Server{Name: hostName(address), URL: line, SSE: looksLikeSSE(address)}, nil
	}
	if strings.HasPrefix(line, "-") {
		return proxy.Server{}, fmt.Errorf(`%q is not a command; quote each server's whole command, as in -- "npx -y my-server"`, strings.Fields(line)[0])
	}
	server := proxy.Server{Dir: dir, Env: map[string]string{}}
	if err := setCommand(&server, line, func(word string) string { return word }); err != nil {
		return server, fmt.Errorf("a server on the command line: %w", err)
	}
	server.Name = commandName(server.Command, server.Args)
	return server, nil
}

var assignment = lazy.Regexp(`^[A-Za-z_]\w*=`)

// setCommand sets the program and first arguments of a server from line, which is a path, spaces
// and all, or else words as a shell reads them. A variable never makes more words than one.
func setCommand(server *proxy.Server, line string, expand func(string) string) error {
	whole := inFolder(server.Dir, expandTilde(expand(line)))
	if strings.Contains(line, "\u00a0") && !isProgram(whole) {
		return errors.New("the command holds a no-break space, as text from a web page may; type a plain one")
	}
	if line != "" && !strings.ContainsAny(line, " \t\n'\"") || isProgram(whole) {
		server.Command = whole
		return nil
	}
	words, err := splitWords(line, runtime.GOOS == "windows")
	if err != nil {
		return fmt.Errorf("the command cannot be split into words: %s", strings.ToLower(err.Error()))
	}
	for len(words) > 1 && assignment().MatchString(words[0]) {
		name, value, _ := strings.Cut(words[0], "=")
		server.Env[name], words = expand(value), words[1:]
	}
	if len(words) == 0 || words[0] == "" {
		return errors.New("the command is empty")
	}
	for i, word := range words {
		words[i] = expandTilde(expand(word))
	}
	server.Command, server.Args = inFolder(server.Dir, words[0]), words[1:]
	return nil
}

// splitWords keeps each variable in one piece, and on Windows keeps the backslashes of paths.
func splitWords(line string, windows bool) ([]string, error) {
	var hidden []string
	hide := func(text string) string {
		mark := fmt.Sprintf("\x00%d\x00", len(hidden))
		hidden = append(hidden, mark, text)
		return mark
	}
	line = variablePattern.ReplaceAllStringFunc(line, hide)
	if windows {
		line = strings.ReplaceAll(line, `\`, hide(`\`))
	}
	words, err := shellquote.Split(line)
	restore := strings.NewReplacer(hidden...)
	for i, word := range words {
		words[i] = restore.Replace(word)
	}
	return words, err
}

func isProgram(path string) bool {
	return isFile(path) || runtime.GOOS == "windows" && (isFile(path+".exe") || isFile(path+".cmd"))
}

// inFolder makes a command such as ./server independent of where bulla runs.
func inFolder(dir, command string) string {
	if dir == "" || filepath.IsAbs(command) || filepath.Base(command) == command {
		return command
	}
	return filepath.Join(dir, command)
}
