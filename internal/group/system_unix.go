//go:build unix

package group

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

const errRefused = syscall.ECONNREFUSED

func defaultRuntimeFolder() string { return "/tmp" }

func rootName() string { return fmt.Sprint("bulla-", os.Geteuid()) }

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o077 == 0
}

func mapFile(f *os.File, size int) ([]byte, error) {
	return syscall.Mmap(int(f.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
}

func unmapFile(memory []byte) { _ = syscall.Munmap(memory) } // It fails only on what was not mapped.
