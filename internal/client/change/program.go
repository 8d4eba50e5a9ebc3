package change

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"bulla/internal/client/config"
)

// goRun matches where `go run` leaves a program: in a temporary folder, or in the build cache.
var goRun = regexp.MustCompile(`/go-build\d+/b\d+/exe/[^/]+$|/[0-9a-f]{64}-d/[^/]+$`)

// Program returns a path of the running program that a client can go on launching. It prefers the
// name in PATH, as package managers keep that while they move the file behind it.
func Program() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("bulla"); err == nil && filepath.IsAbs(found) && config.RealPath(found) == config.RealPath(self) {
		return found, nil
	}
	if goRun.MatchString(filepath.ToSlash(self)) {
		return self, errors.New(`the client needs a bulla that lasts, and "go run" deletes its own: run "go install ./cmd/bulla", and then the bulla that it installs`)
	}
	return self, nil
}
