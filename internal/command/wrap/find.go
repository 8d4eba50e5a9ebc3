package wrap

import (
	"os"
	"path/filepath"
	"slices"

	"bulla/internal/client/config"
)

// Find returns the wrapped files in the usual places, nearest first. After them come any wrapped
// under another name in the working directory. A file that can no longer be read counts, lest a
// command pass it over in silence and change another.
func Find() []string {
	places := config.Discover()
	for _, p := range wrappedPlaces() {
		if _, err := os.Stat(p.Path); err == nil && config.RealPath(filepath.Dir(p.Path)) == config.RealPath(".") {
			places = append(places, p)
		}
	}
	var paths []string
	for _, p := range places {
		f, err := openClient(p.Path)
		if wrapped := err == nil && f.wrapped() || err != nil && len(keptFor(p.Path)) > 0; wrapped && !slices.Contains(paths, p.Path) {
			paths = append(paths, p.Path)
		}
	}
	return paths
}

// Candidates returns the files in the usual places that wrap could change, nearest first.
func Candidates() []string {
	paths, _ := config.Find() // the caller asks again, for the error
	return slices.DeleteFunc(paths, func(path string) bool { return !canWrap(config.Locate(path)) })
}

// stored returns the kept files that can be read.
func stored() (all []*keptFile) {
	dir, _ := store()
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if k, err := openKept(filepath.Join(dir, file.Name())); err == nil {
			all = append(all, k)
		}
	}
	return all
}

// wrappedPlaces returns the clients' files for which there is a kept file.
func wrappedPlaces() (places []config.Place) {
	for _, k := range stored() {
		places = append(places, config.Place{Path: k.header.From, Client: k.header.Client})
	}
	return places
}

// keptFor returns the paths of the kept files that hold servers from a client's file.
func keptFor(path string) (paths []string) {
	for _, k := range stored() {
		if config.RealPath(k.header.From) == config.RealPath(path) && len(k.servers().Members) > 0 {
			paths = append(paths, k.path)
		}
	}
	return paths
}
