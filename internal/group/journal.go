package group

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bulla/proxy"
)

// The limits of a journal, which are those of a policy's memory.
const (
	maxResults     = 2048
	maxBytes       = 8 << 20
	maxResultBytes = 4 << 20
	lifetime       = time.Hour

	// maxSpare bounds what a member sends unasked, and what it keeps of that from each other member.
	maxSpare = 128 << 10
)

// stamp says when something happened, in nanoseconds since 1970. A member's stamps only rise.
type stamp = uint64

// result is a call and what it returned. It is never changed.
type result struct {
	Stamp     stamp  `json:"stamp"`
	Tool      string `json:"tool"`
	Arguments []byte `json:"arguments"`
	Result    []byte `json:"result"`
}

func newResult(call proxy.Call, returned []byte) result {
	arguments := call.Arguments
	if len(arguments) > maxResultBytes {
		arguments = []byte("{}")
	}
	both := slices.Concat(arguments, returned)
	return result{Tool: call.Tool, Arguments: both[:len(arguments)], Result: both[len(arguments):]}
}

func (r result) size() int { return len(r.Tool) + len(r.Arguments) + len(r.Result) }

func (r result) expired(now time.Time) bool { return now.Sub(time.Unix(0, int64(r.Stamp))) >= lifetime }

// results holds the newest results that fit, oldest first.
type results struct {
	all   []result
	bytes int
}

func (rs *results) add(r result) { rs.all, rs.bytes = append(rs.all, r), rs.bytes+r.size() }

// trim forgets what has expired or does not fit, and reports whether there was any.
func (rs *results) trim(limit int, now time.Time) (dropped bool) {
	for len(rs.all) > 0 {
		oldest := rs.all[0]
		if len(rs.all) <= maxResults && rs.bytes <= limit && !oldest.expired(now) {
			break
		}
		rs.all[0], rs.all, rs.bytes, dropped = result{}, rs.all[1:], rs.bytes-oldest.size(), true
	}
	return dropped
}

// server is what a member knows of its server, less its environment, URL and headers. It is never changed.
type server struct {
	Stamp        stamp       `json:"stamp"`
	Name         string      `json:"name"`
	Command      string      `json:"command"`
	Args         []string    `json:"args"`
	Dir          string      `json:"dir"`
	Roots        []string    `json:"roots"`
	State        proxy.State `json:"state"`
	OwnName      string      `json:"own_name"`
	Version      string      `json:"version"`
	Protocol     string      `json:"protocol"`
	Instructions string      `json:"instructions"`
	Tools        []tool      `json:"tools"`

	own proxy.Server // as it was given, in the member that has it
}

type tool struct {
	Name       string `json:"name"`
	Definition []byte `json:"definition"`
}

func (s *server) describe(b proxy.Backend) {
	here, _ := os.Getwd() // Without it, a relative folder leads nowhere here either.
	if s.Dir = b.Server.Dir; !filepath.IsAbs(s.Dir) {
		s.Dir = filepath.Join(here, s.Dir)
	}
	s.own, s.Name, s.Command, s.Args, s.State = b.Server, b.Server.Name, b.Server.Command, b.Server.Args, b.State
	s.OwnName, s.Version, s.Protocol, s.Instructions, s.Tools = b.Name, b.Version, b.Protocol, b.Instructions, nil
	for _, t := range b.Tools {
		s.Tools = append(s.Tools, tool{t.Name, t.Definition})
	}
}

func (s *server) backend() proxy.Backend {
	b := proxy.Backend{
		Server: proxy.Server{Name: s.Name, Command: s.Command, Args: s.Args, Dir: s.Dir},
		State:  s.State, Name: s.OwnName, Version: s.Version, Protocol: s.Protocol, Instructions: s.Instructions,
	}
	if s.own.Name != "" {
		b.Server = s.own
	}
	for _, t := range s.Tools {
		// A client puts the server's name before a tool's, and most do so in this way.
		b.Tools = append(b.Tools, proxy.Tool{Name: t.Name, Exposed: s.Name + "__" + t.Name, Definition: t.Definition})
	}
	return b
}

// journal is what a member has to tell the others.
type journal struct {
	latest  stamp
	server  *server
	results results
}

func (j *journal) next(now time.Time) stamp {
	j.latest = max(j.latest+1, stamp(now.UnixNano()))
	return j.latest
}

func (j *journal) changeServer(change func(*server)) {
	changed := *cmp.Or(j.server, new(server))
	change(&changed)
	changed.Stamp, j.server = j.next(time.Now()), &changed
}

func (j *journal) add(r result) {
	now := time.Now()
	r.Stamp = j.next(now)
	j.results.add(r)
	j.results.trim(maxBytes, now)
}

// news is a stretch of a journal.
type news struct {
	After   stamp    `json:"after"`
	UpTo    stamp    `json:"up_to"`
	Server  *server  `json:"server,omitzero"` // if it changed
	Results []result `json:"results"`
	Partial bool     `json:"partial,omitzero"` // some results did not fit
}

// since returns what came after a stamp, with the newest results that fit in so many bytes.
func (j *journal) since(after stamp, room int) *news {
	n := &news{After: after, UpTo: j.latest}
	if j.server != nil && j.server.Stamp > after {
		n.Server = j.server
	}
	for _, r := range slices.Backward(j.results.all) {
		if r.Stamp <= after {
			break
		}
		if r.size() > room {
			n.Partial = true
		} else {
			n.Results, room = append(n.Results, r), room-r.size()
		}
	}
	slices.Reverse(n.Results)
	return n
}
