package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bulla/proxy"
)

// parentsVariable lists the configs that the bulla processes above this one are serving. It stops
// a loop that ParseLaunch cannot see, such as one through a shell script.
const parentsVariable = "BULLA_PARENT_CONFIGS"

func markChild(server proxy.Server, files []string) proxy.Server {
	if server.Command != "" {
		server.Env[parentsVariable] = strings.Join(append(filepath.SplitList(os.Getenv(parentsVariable)), files...), string(filepath.ListSeparator))
	}
	return server
}

func refuseLoop(path string) error {
	const sep = string(filepath.ListSeparator) // which a path may hold too
	if strings.Contains(sep+os.Getenv(parentsVariable)+sep, sep+RealPath(path)+sep) {
		return fmt.Errorf("%s: a server of this config launches bulla on it again, which would never end", path)
	}
	return nil
}
