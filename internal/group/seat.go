package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A group has a folder, with its board and a socket for each member. No file holds a value.

const socketSuffix = ".sock"

// address is where a member listens.
type address struct {
	path string
	id   string // its process id, a hyphen and some random letters
	slot uint64 // on the board
}

// addresses returns those in a group's folder.
func addresses(folder string) (all []address) {
	entries, _ := os.ReadDir(folder) // The group may just have ended.
	for _, entry := range entries {
		name, isSocket := strings.CutSuffix(entry.Name(), socketSuffix)
		if id, slot, _ := strings.Cut(name, "."); isSocket {
			at := address{path: filepath.Join(folder, entry.Name()), id: id}
			at.slot, _ = strconv.ParseUint(slot, 10, 64) // Another version may have no slot.
			all = append(all, at)
		}
	}
	return all
}

func boardPath(folder string) string { return filepath.Join(folder, fmt.Sprint("board", protocol)) }

// rootFolder returns the folder of this user's groups. Clients give their servers different
// environments, so it depends on none of the usual variables.
func rootFolder() string {
	return filepath.Join(cmp.Or(os.Getenv("BULLA_RUNTIME_DIR"), defaultRuntimeFolder()), rootName())
}

// checkRoot makes sure that no other user can reach a socket in the folder, or put one there.
func checkRoot(root string) error {
	info, err := os.Lstat(root)
	if err == nil && (!info.IsDir() || !isPrivate(info)) {
		return fmt.Errorf("%s is not a folder that only this user can open: remove it, or set BULLA_RUNTIME_DIR", root)
	}
	return err
}

// seat is a member's place in its group. A nil seat has none.
type seat struct {
	address
	folder   string
	board    *board
	listener net.Listener
}

func takeSeat(group identity, id string) (*seat, error) {
	root := rootFolder()
	s := &seat{folder: filepath.Join(root, group.key)}
	if err := os.MkdirAll(filepath.Dir(root), 0o700); err != nil {
		return nil, err
	}
	if err := os.Mkdir(root, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	err := checkRoot(root)
	if err == nil {
		err = os.MkdirAll(s.folder, 0o700)
	}
	if err == nil {
		s.board, err = openBoard(boardPath(s.folder))
	}
	if err != nil {
		return nil, err
	}
	s.id, s.slot = id, s.board.seats().Add(1)
	s.path = filepath.Join(s.folder, fmt.Sprintf("%s.%d%s", id, s.slot, socketSuffix))
	if s.listener, err = net.Listen("unix", s.path); err == nil {
		err = os.Chmod(s.path, 0o600)
	}
	if err == nil && !s.intact() {
		err = fs.ErrNotExist
	}
	if err != nil {
		s.vacate()
		return nil, err
	}
	s.board.roster().Add(1)
	return s, nil
}

// intact reports whether the others can find the seat. A cleaner of old files may have removed it,
// or a member that took itself for the last.
func (s *seat) intact() bool {
	_, err := os.Lstat(s.path)
	return err == nil && s.board.inPlace()
}

func (s *seat) mark(latest stamp) {
	if s != nil {
		s.board.mark(s.slot).Store(latest)
	}
}

func (s *seat) markOf(slot uint64) stamp {
	if s == nil {
		return 0
	}
	return s.board.mark(slot).Load()
}

func (s *seat) vacate() {
	if s == nil {
		return
	}
	if s.listener != nil {
		s.listener.Close() // This removes the socket.
	}
	s.board.roster().Add(1)
	s.board.close()
	sweep(s.folder)
}

// sitDown gives the member a seat, in place of any that it had.
func (m *Member) sitDown() error {
	s, err := takeSeat(m.group, m.id)
	for range 3 {
		if errors.Is(err, fs.ErrNotExist) { // The group's last member may have been leaving.
			s, err = takeSeat(m.group, m.id)
		}
	}
	if err != nil {
		return err
	}
	m.mu.Lock()
	if m.ctx.Err() == nil {
		s.mark(m.journal.latest)
		listener := s.listener
		m.spawn(func() { m.serve(listener) })
		s, m.seat, m.roster = m.seat, s, 0
	}
	m.mu.Unlock()
	s.vacate()
	return nil
}

// keepSeat sees to it that the member can be found, and forgets results as they expire.
func (m *Member) keepSeat() {
	for swept := false; sleep(m.ctx, m.timing.check); swept = true {
		m.mu.Lock()
		s := m.seat
		m.journal.results.trim(maxBytes, time.Now())
		for _, p := range m.peers {
			p.fetched.trim(maxBytes, time.Now())
			p.spare.trim(maxSpare, time.Now())
		}
		m.mu.Unlock()
		if s == nil || !s.intact() {
			_ = m.sitDown() // The log has had the cause, or this is tried again soon.
		} else if !swept && s.slot == 1 {
			for _, folder := range groupFolders(filepath.Dir(s.folder)) {
				sweep(folder)
			}
		}
	}
}

func groupFolders(root string) (folders []string) {
	entries, _ := os.ReadDir(root) // Then there are none.
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, filepath.Join(root, entry.Name()))
		}
	}
	return folders
}

// sweep removes the sockets of members that were killed, and the folder if no member is left.
// Whoever loses a file to this by a race notices, and makes it again.
func sweep(folder string) {
	empty := true
	for _, at := range addresses(folder) {
		if dead(at) {
			_ = os.Remove(at.path)
		} else {
			empty = false
		}
	}
	if !empty {
		return
	}
	_ = os.Remove(boardPath(folder))
	_ = os.Remove(folder)
}

func dead(at address) bool {
	conn, err := dial(context.Background(), at)
	if err == nil {
		conn.Close()
	}
	return errors.Is(err, errGone)
}
