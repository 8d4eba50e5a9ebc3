package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"bulla/proxy/internal/wire"
)

const direct = "direct"

// contender is a way to reach backends.
type contender struct {
	name    string
	command []string // followed by a config if it is a proxy, and else by one backend's command
	isProxy bool
	isMeta  bool // it is followed by nothing
	env     []string
}

var self, _ = os.Executable() // Without it, starting a backend fails and says so.

func contenders(bulla, callmux string) []contender {
	all := []contender{{name: direct}, {name: "bare relay", command: []string{self, "relay"}},
		{name: "bulla", command: []string{bulla, "proxy", "--mode", "auto", "--config"}, isProxy: true}}
	if callmux != "" {
		all = append(all, contender{name: "callmux", command: []string{callmux, "--config"}, isProxy: true})
	}
	return all
}

func config(backends int, pace string) []byte {
	backend, _ := json.Marshal(self) // A string always encodes.
	var servers wire.Object
	for i := range backends {
		servers = servers.With(fmt.Sprint("s", i), fmt.Appendf(nil, `{"command":%s,"args":["backend",%q]}`, backend, pace))
	}
	// These are for callmux: it is not to cut large results, nor to queue any of 32 calls.
	return fmt.Appendf(nil, `{"mcpServers":%s,"responseShield":{"enabled":false},"maxConcurrency":64}`, servers.JSON())
}

// session is a client's connection to a contender.
type session struct {
	contender    contender
	cmd          *exec.Cmd
	home         string
	in           io.WriteCloser
	out          *bufio.Reader
	echo, export string // the tools' names there
	calls        int
}

// open returns once the tools of all the backends are listed.
func (c contender) open(backends int, pace string) (*session, error) {
	home, err := os.MkdirTemp("", "speed")
	if err != nil {
		return nil, err
	}
	s, path := &session{contender: c, home: home}, filepath.Join(home, "mcp.json")
	command := slices.Concat(c.command, []string{self, "backend", pace})
	if c.isProxy {
		command = slices.Concat(c.command, []string{path})
	} else if c.isMeta {
		command = c.command
	}
	s.cmd = exec.Command(command[0], command[1:]...)
	s.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + home}, c.env...)
	var out io.Reader
	var inErr, outErr error
	s.in, inErr = s.cmd.StdinPipe()
	out, outErr = s.cmd.StdoutPipe()
	s.out = bufio.NewReaderSize(out, 4<<20)
	if err = errors.Join(inErr, outErr, os.WriteFile(path, config(backends, pace), 0o600)); err == nil {
		err = s.cmd.Start()
	}
	if err == nil {
		err = s.greet(backends)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) greet(backends int) error {
	s.send(0, "initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"speed","version":"1"}}`)
	if _, _, err := s.receive(); err != nil {
		return err
	}
	fmt.Fprintln(s.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		s.calls++
		s.send(s.calls, "tools/list", "{}")
		m, _, err := s.receive()
		if err != nil {
			return err
		}
		found := 0
		for _, tool := range wire.Elements(m.Body.Get("tools")) {
			if prefix, ok := strings.CutSuffix(wire.Text(wire.Get(tool, "name")), "echo"); ok {
				s.echo, s.export, found = prefix+"echo", prefix+"export", found+1
			}
		}
		if found == backends {
			return nil
		}
	}
	return errors.New("the tools were never all listed")
}

// send leaves a failure for receive to find.
func (s *session) send(id int, method, params string) {
	fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":%d,"method":"%s","params":%s}`+"\n", id, method, params)
}

// receive returns the next result, and when its last byte came.
func (s *session) receive() (m wire.Message, arrived time.Time, err error) {
	for m.ID == nil || m.Method != "" {
		line, err := s.out.ReadSlice('\n')
		if arrived = time.Now(); err == nil {
			err = m.Parse(line)
		}
		if err != nil {
			return m, arrived, err
		}
	}
	if m.Error != nil {
		err = fmt.Errorf("%.200s", m.Error)
	}
	return m, arrived, err
}

// smallCalls makes calls with distinct values, some in flight at once, and returns their round
// trips in microseconds. Each must come back as it was sent.
func (s *session) smallCalls(n, inFlight int) ([]float64, error) {
	first, sent, trips := s.calls+1, make([]time.Time, 0, n), make([]float64, 0, n)
	s.calls += n
	for len(trips) < n {
		for len(sent) < min(n, len(trips)+inFlight) {
			id := first + len(sent)
			params := `{"name":"` + s.echo + `","arguments":` + invoice(id) + `}`
			sent = append(sent, time.Now())
			s.send(id, "tools/call", params)
		}
		m, arrived, err := s.receive()
		if err != nil {
			return nil, err
		}
		id, _ := strconv.Atoi(string(m.ID)) // A bad id fails the next test.
		if id < first || id >= first+len(sent) || !bytes.Contains(m.Result, wire.Quote(invoice(id))) {
			return nil, fmt.Errorf("not the echo that was asked for: %.300s", m.Result)
		}
		trips = append(trips, float64(arrived.Sub(sent[id-first]))/float64(time.Microsecond))
	}
	return trips, nil
}

func (s *session) largeCall() ([]float64, error) {
	time.Sleep(20 * time.Millisecond) // The last contender may still be at work on its result.
	s.calls++
	began := time.Now()
	s.send(s.calls, "tools/call", `{"name":"`+s.export+`","arguments":{}}`)
	m, arrived, err := s.receive()
	if err == nil && !bytes.Contains(m.Result, megabyte()) {
		err = errors.New("the result was altered")
	}
	return []float64{arrived.Sub(began).Seconds() * 1000}, err
}

// startup times the way from launch to a full tool list. What is no proxy starts its backends at once.
func (c contender) startup(backends int) ([]float64, error) {
	sessions := make([]*session, backends)
	if c.isProxy {
		sessions = sessions[:1]
	}
	var opening errgroup.Group
	began := time.Now()
	for i := range sessions {
		opening.Go(func() (err error) {
			sessions[i], err = c.open(backends/len(sessions), "slow")
			return err
		})
	}
	err := opening.Wait()
	took := time.Since(began)
	for _, s := range sessions {
		if s != nil {
			s.close()
		}
	}
	return []float64{took.Seconds() * 1000}, err
}

// memory returns a figure of the contender's own in MB, where a file in /proc has it under this key.
func (s *session) memory(file, key string) ([]float64, error) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.cmd.Process.Pid, file))
	_, rest, found := strings.Cut(string(status), key)
	if !found {
		return nil, nil
	}
	var kB float64
	_, err := fmt.Sscan(rest, &kB)
	return []float64{kB / 1024}, err
}

func (s *session) close() {
	if s.cmd.Process != nil {
		s.in.Close()
		kill := time.AfterFunc(3*time.Second, func() { _ = s.cmd.Process.Kill() })
		_ = s.cmd.Wait() // How it ends is not measured.
		kill.Stop()
	}
	os.RemoveAll(s.home)
}
