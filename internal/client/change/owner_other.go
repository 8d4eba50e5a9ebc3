//go:build !unix

package change

import (
	"io/fs"
	"os"
)

// copyOwner does nothing: on Windows, a new file takes its access rights from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
