package group

import (
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

const errRefused = windows.WSAECONNREFUSED

func defaultRuntimeFolder() string {
	folder, err := windows.KnownFolderPath(windows.FOLDERID_LocalAppData, 0)
	if err != nil {
		return os.TempDir()
	}
	return folder
}

func rootName() string { return "bulla-groups" }

// isPrivate relies on the user's profile, whose access list a new folder inherits.
func isPrivate(fs.FileInfo) bool { return true }

func mapFile(f *os.File, size int) ([]byte, error) {
	mapping, err := windows.CreateFileMapping(windows.Handle(f.Fd()), nil, windows.PAGE_READWRITE, 0, uint32(size), nil)
	if err != nil {
		return nil, err
	}
	defer windows.CloseHandle(mapping)
	start, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size), nil
}

func unmapFile(memory []byte) {
	_ = windows.UnmapViewOfFile(uintptr(unsafe.Pointer(&memory[0]))) // It fails only on what was not mapped.
}
