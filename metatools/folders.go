package metatools

import (
	"net/url"
	"path/filepath"
	"strings"

	"bulla/internal/judge/world"
	"bulla/proxy"
)

// argumentPaths returns the paths that a server's command line may name, bare or as --flag=path.
// The engine finds out which are folders when a call needs that.
func argumentPaths(s proxy.Server, w *world.World) (paths []string) {
	start := s.Dir
	if !filepath.IsAbs(start) {
		start = filepath.Join(w.Dir, start)
	}
	for _, arg := range s.Args {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		// No shell stands between a client and a server, so servers expand ~ themselves.
		switch {
		case arg == "":
		case arg == "~", strings.HasPrefix(arg, "~/"):
			paths = append(paths, filepath.Join(w.Home, arg[1:]))
		case filepath.IsAbs(arg):
			paths = append(paths, filepath.Clean(arg))
		default:
			paths = append(paths, filepath.Join(start, arg))
		}
	}
	return paths
}

// rootPaths returns the local paths among a client's roots.
func rootPaths(uris []string) (paths []string) {
	for _, uri := range uris {
		u, err := url.Parse(uri)
		if err != nil || u.Scheme != "file" || u.Path == "" || u.Host != "" && u.Host != "localhost" {
			continue
		}
		path := u.Path
		if drive := path[1:]; filepath.VolumeName(drive) != "" {
			path = drive
		}
		paths = append(paths, filepath.Clean(path))
	}
	return paths
}
