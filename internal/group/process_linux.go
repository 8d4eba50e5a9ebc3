package group

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func inspect(pid int) (process, bool) {
	folder := fmt.Sprintf("/proc/%d/", pid)
	stat, _ := os.ReadFile(folder + "stat")
	open, shut := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	const parent, started = 1, 19 // among the fields after the name
	fields := strings.Fields(string(stat[shut+1:]))
	if open < 0 || len(fields) <= started {
		return process{}, false
	}
	p := process{pid: pid, name: string(stat[open+1 : shut]), started: fields[started]}
	p.parent, _ = strconv.Atoi(fields[parent]) // The kernel wrote it.
	p.wrapper = wraps(folder, p.name)
	return p, true
}

// wraps reports whether a process only launched this one. A client has the other ends of our pipes,
// and a wrapper has the same ends, unless it is a shell that was told to put us in a pipeline.
func wraps(folder, name string) bool {
	for fd, ours := range []*os.File{os.Stdin, os.Stdout} {
		theirs, err := os.Stat(fmt.Sprint(folder, "fd/", fd))
		if errors.Is(err, fs.ErrPermission) {
			return isWrapper(name)
		}
		if info, _ := ours.Stat(); err == nil && info != nil && isPipe(info) && os.SameFile(info, theirs) {
			return true
		}
	}
	line, _ := os.ReadFile(folder + "cmdline") // Without it, the process is gone.
	return isShell(name) && bytes.Contains(line, []byte(filepath.Base(os.Args[0])))
}

func isPipe(info fs.FileInfo) bool { return info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 }
