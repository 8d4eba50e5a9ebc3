package group

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A connection carries requests and their replies in turns, each a message in JSON.

const (
	// protocol is the version of messages and of the board. Members that differ in it share nothing.
	// Every version must reply to any other with "v" and "member".
	protocol = 1

	maxMessage = 256 << 20
	// replyLimit is how long a member that has asked something is given to take the reply.
	replyLimit = 30 * time.Second
)

// What a request can ask for.
const (
	askInfo     = "info"     // Member alone
	askNews     = "news"     // News, from After on
	askTake     = "take"     // that it keep the News of the member From
	askVerdicts = "verdicts" // its latest verdicts, as Data
	askTool     = "tool"     // the result of the meta-tool Tool, for the arguments in Data, as Data
)

type message struct {
	Version int    `json:"v"`
	Member  Info   `json:"member,omitzero"`
	Ask     string `json:"ask,omitzero"`
	From    string `json:"from,omitzero"`
	After   stamp  `json:"after,omitzero"`
	News    *news  `json:"news,omitzero"`
	Tool    string `json:"tool,omitzero"`
	Data    []byte `json:"data,omitzero"`
}

var (
	errGone    = errors.New("the member has ended")
	errForeign = errors.New("the member is of another version")
)

func send(conn net.Conn, m message) error {
	m.Version = protocol
	text, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = conn.Write(text)
	}
	return err
}

// receive returns errForeign for a message of another version, with as much as could be read of it.
func receive(conn net.Conn) (m message, err error) {
	text, err := jsontext.NewDecoder(io.LimitReader(conn, maxMessage)).ReadValue()
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil || m.Version != protocol {
		return message{Member: m.Member}, errForeign
	}
	return m, nil
}

func dial(ctx context.Context, at address) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", at.path)
	if errors.Is(err, errRefused) || errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: %w", errGone, err)
	}
	return conn, err
}

// request makes one request, on a connection of its own.
func request(ctx context.Context, at address, m message) (message, error) {
	var l line
	defer l.close()
	return l.request(ctx, at, m)
}

// line is a connection that is kept for the next request. It takes one at a time.
type line struct {
	conn    net.Conn
	release func() bool
}

// request connects if it has to. The connection ends with ctx.
func (l *line) request(ctx context.Context, at address, m message) (reply message, err error) {
	if l.conn != nil {
		if reply, err = l.exchange(m); err == nil {
			return reply, nil
		}
	}
	conn, err := dial(ctx, at)
	if err != nil {
		return message{}, err
	}
	l.conn, l.release = conn, context.AfterFunc(ctx, func() { conn.Close() })
	return l.exchange(m)
}

func (l *line) exchange(m message) (reply message, err error) {
	if err = send(l.conn, m); err == nil {
		reply, err = receive(l.conn)
	}
	if err != nil {
		l.close()
	}
	return reply, err
}

func (l *line) close() {
	if l.conn != nil {
		l.release()
		l.conn.Close()
		l.conn = nil
	}
}

// serve answers the other members until the listener is closed.
func (m *Member) serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // Descriptors may have run out.
			time.Sleep(m.timing.pause)
			continue
		}
		m.tasks.Go(func() { m.answer(conn) })
	}
}

func (m *Member) answer(conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(m.ctx, func() { conn.Close() })()
	for {
		asked, err := receive(conn)
		if err != nil && !errors.Is(err, errForeign) {
			return
		}
		_ = conn.SetWriteDeadline(time.Now().Add(replyLimit)) // It fails only once it is closed.
		if send(conn, m.reply(asked)) != nil {
			return
		}
	}
}

func (m *Member) reply(asked message) (reply message) {
	switch asked.Ask {
	case askVerdicts:
		reply.Data = m.Verdicts()
	case askTool:
		m.catchUp()
		reply.Data = m.Policy.CallLocal(asked.Tool, asked.Data)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch asked.Ask {
	case askNews:
		reply.News = m.journal.since(asked.After, maxBytes)
	case askTake:
		if m.findPeers(); m.peers[asked.From] != nil && asked.News != nil {
			m.peers[asked.From].takeSpare(asked.News)
		}
	}
	if asked.Ask != askInfo && asked.Version == protocol {
		return reply
	}
	reply.Member = Info{Group: m.group.label, Name: m.opts.Name, Meta: m.opts.Meta, PID: os.Getpid(), Mode: m.opts.Mode, Version: m.opts.Version}
	if s := m.journal.server; s != nil {
		reply.Member.Tools = len(s.Tools)
	}
	return reply
}
