package group

import (
	"io/fs"
	"os"
	"sync/atomic"
	"unsafe"
)

const (
	boardSize = 32 << 10
	wordSize  = 8
	slots     = boardSize/wordSize - 2
)

// board is a small file of counters, which every member of a group has mapped into its memory.
// Reading it takes no system call and no lock, so a member that is stopped holds nobody up.
type board struct {
	path   string
	file   fs.FileInfo
	memory []byte
}

func openBoard(path string) (*board, error) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	b := &board{path: path}
	if b.file, err = f.Stat(); err == nil && b.file.Size() < boardSize {
		// A write to a mapped hole would be fatal on a full disk, so there must be none. Members that
		// start together may each append, which leaves the counters as they are.
		err = extend(path)
	}
	if err == nil {
		b.memory, err = mapFile(f, boardSize)
	}
	return b, err
}

func extend(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = f.Write(make([]byte, boardSize))
	return err
}

func (b *board) word(i uint64) *atomic.Uint64 {
	return (*atomic.Uint64)(unsafe.Pointer(&b.memory[i*wordSize]))
}

// seats counts the slots that were given out.
func (b *board) seats() *atomic.Uint64 { return b.word(0) }

// roster changes after a member has come or gone.
func (b *board) roster() *atomic.Uint64 { return b.word(1) }

// mark is the latest stamp of the member that has a slot. Once the slots have run out they are given
// again. Two members that share one write later and later stamps, so that costs only a needless fetch.
func (b *board) mark(slot uint64) *atomic.Uint64 { return b.word(2 + slot%slots) }

func (b *board) inPlace() bool {
	info, err := os.Stat(b.path)
	return err == nil && os.SameFile(info, b.file)
}

func (b *board) close() { unmapFile(b.memory) }
