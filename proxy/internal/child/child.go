// Package child runs a server as a subprocess, and ends it together with all that it started.
package child

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"bulla/internal/secret"
	"bulla/proxy/internal/wire"
)

// Command says what to run.
type Command struct {
	Name   string
	Args   []string
	Env    map[string]string // added to this process's own
	Dir    string
	Stderr func(line string) // given each line, made safe to print and without secrets
	// StderrFile is the command's own stderr, if Stderr is nil. With neither, that is discarded.
	StderrFile *os.File
}

// Mask returns a function that hides the command's secrets. It looks for them on its first call.
func (c Command) Mask() func(string) string {
	mask := sync.OnceValue(func() *secret.Mask { return secret.ForCommand(c.Args, c.Env) })
	return func(text string) string { return mask().Text(text) }
}

// Process is a running Command. Reading gives its stdout, and writing feeds its stdin.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	cmd    *exec.Cmd
	tree   *tree
	stderr *os.File
	tail   *tail
	exited chan struct{}
}

// patience is how long each step of Stop waits. Clients allow about 2 s for all of them.
const patience = 700 * time.Millisecond

var (
	spared   sync.Map     // the ids of this process's children that are no orphans
	starting sync.RWMutex // held for reading while a new child is not yet among them
)

// Start starts a command. If there is no such command, the error is exec.ErrNotFound.
func Start(c Command) (*Process, error) {
	cmd, err := c.prepare()
	if err != nil {
		return nil, err
	}
	// These pipes are not exec's, which closes them on exit with output still unread.
	var ours, theirs [3]*os.File
	defer func() { closeAll(theirs[:]) }()
	for i := range ours {
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			closeAll(ours[:])
			return nil, err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	cmd.Stdin, cmd.Stdout = theirs[0], theirs[1]
	if c.Stderr != nil {
		cmd.Stderr = theirs[2]
	} else if c.StderrFile != nil {
		cmd.Stderr = c.StderrFile
	}
	p := &Process{cmd: cmd, stderr: ours[2], exited: make(chan struct{})}
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		closeAll(ours[:])
		return nil, err
	}
	p.Stdin, p.Stdout, p.tail = nonBlocking(ours[0]), nonBlocking(ours[1]), follow(p.stderr, c.Mask(), c.Stderr)
	return p, nil
}

func (p *Process) run(started chan<- error) {
	// Linux sends the parent-death signal when the thread that forked ends, so keep that thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var err error
	starting.RLock()
	if p.tree, err = startTree(p.cmd); err == nil {
		spared.Store(p.cmd.Process.Pid, nil)
	}
	starting.RUnlock()
	if started <- err; err == nil {
		_ = p.cmd.Wait() // ProcessState has the outcome.
		spared.Delete(p.cmd.Process.Pid)
		close(p.exited)
	}
}

// Exited is closed when the command itself has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// State says how the command ended, once it has.
func (p *Process) State() *os.ProcessState { return p.cmd.ProcessState }

// Signal sends a signal to the command itself, where the system can.
func (p *Process) Signal(s os.Signal) {
	p.survey()
	_ = p.cmd.Process.Signal(s) // It may be gone.
}

// HangUp closes the command's stdin, which asks a server to end.
func (p *Process) HangUp() {
	p.survey()
	p.Stdin.Close()
}

func (p *Process) survey() {
	if !within(0, p.exited) {
		p.tree.survey()
	}
}

// Stop ends the process: by closing its stdin, then by asking, then by force. Whatever it started
// is killed. Stop returns how it ended, and its last lines on stderr. Stdout stays open.
func (p *Process) Stop() (status string, stderr []string) {
	p.HangUp()
	if !within(patience, p.exited) {
		p.tree.terminate()
		within(patience, p.exited)
	}
	p.tree.kill()
	_ = p.cmd.Process.Kill() // It may have left its own group.
	<-p.exited
	within(patience, p.tail.done)
	p.stderr.Close()
	return p.cmd.ProcessState.String(), p.tail.lines()
}

func (c Command) prepare() (*exec.Cmd, error) {
	if c.Dir != "" {
		if _, err := os.Stat(c.Dir); err != nil {
			return nil, fmt.Errorf("working directory: %w", err)
		}
	}
	path, err := c.find()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{Path: path, Args: append([]string{c.Name}, c.Args...), Dir: c.Dir}
	cmd.Env = cmd.Environ()
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		cmd.Env = append(cmd.Env, name+"="+c.Env[name])
	}
	return cmd, nil
}

// find looks for the command as the server itself would: from its directory, and on its own PATH.
func (c Command) find() (string, error) {
	if filepath.Base(c.Name) != c.Name {
		path, err := executable(c.Dir, c.Name)
		if errors.Is(err, fs.ErrNotExist) {
			err = exec.ErrNotFound
		}
		return path, err
	}
	for name, value := range c.Env {
		if name != "PATH" && (runtime.GOOS != "windows" || !strings.EqualFold(name, "PATH")) {
			continue
		}
		for _, dir := range filepath.SplitList(value) {
			if path, err := executable(c.Dir, filepath.Join(dir, c.Name)); err == nil {
				return path, nil
			}
		}
	}
	return exec.LookPath(c.Name)
}

func executable(dir, path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return exec.LookPath(path)
}

func nonBlocking(f *os.File) io.ReadWriteCloser {
	if p := wire.OpenPipe(f); p != nil {
		f.Close()
		return p
	}
	return f
}

func closeAll(files []*os.File) {
	for _, f := range files {
		f.Close() // This is safe on nil.
	}
}

func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
	}
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
