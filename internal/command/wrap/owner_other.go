//go:build !unix

package wrap

import (
	"io/fs"
	"os"
)

// copyOwner does nothing: on Windows, a new file takes its access rights from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
