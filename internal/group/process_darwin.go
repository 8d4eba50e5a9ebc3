package group

import (
	"fmt"

	"golang.org/x/sys/unix"
)

func inspect(pid int) (process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
	}
	name := unix.ByteSliceToString(info.Proc.P_comm[:])
	return process{pid: pid, parent: int(info.Eproc.Ppid), name: name, started: fmt.Sprint(info.Proc.P_starttime.Nano()), wrapper: isWrapper(name)}, true
}
