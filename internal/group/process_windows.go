package group

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

func inspect(pid int) (process, bool) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return process{}, false
	}
	defer windows.CloseHandle(snapshot)
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		if int(entry.ProcessID) == pid {
			name := windows.UTF16ToString(entry.ExeFile[:])
			return process{pid: pid, parent: int(entry.ParentProcessID), name: name, started: startTime(pid), wrapper: isWrapper(name)}, true
		}
	}
	return process{}, false
}

func startTime(pid int) string {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(handle)
	var created, other windows.Filetime
	_ = windows.GetProcessTimes(handle, &created, &other, &other, &other) // It then fails for every member alike.
	return fmt.Sprint(created.Nanoseconds())
}
