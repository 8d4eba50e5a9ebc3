package group

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Group is a group that is running.
type Group struct {
	Name    string // what BULLA_GROUP said, or the client's name and process id
	Members []Info // by name
}

// Info is what a member says of itself. Its text may come from a config, and is not yet safe to print.
type Info struct {
	Group   string `json:"group"`
	Name    string `json:"name"`
	Meta    bool   `json:"meta"` // it serves the meta-tools, and has no server
	PID     int    `json:"pid"`
	Mode    string `json:"mode"`
	Version string `json:"version"`
	Tools   int    `json:"tools"` // its server's

	Silent  bool `json:"-"` // it did not answer, so only its PID is known
	Foreign bool `json:"-"` // it is of a version that shares nothing with this one
}

// List returns this user's running groups, by name. It waits only a moment for a member that hangs.
func List(ctx context.Context) ([]Group, error) {
	root := rootFolder()
	if err := checkRoot(root); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*defaultTiming.moment)
	defer cancel()
	folders := groupFolders(root)
	groups := make([]Group, len(folders))
	var asking sync.WaitGroup
	for i, folder := range folders {
		asking.Go(func() { groups[i] = survey(ctx, folder) })
	}
	asking.Wait()
	groups = slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) == 0 })
	slices.SortFunc(groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	return groups, nil
}

func survey(ctx context.Context, folder string) (g Group) {
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, at := range addresses(folder) {
		asking.Go(func() {
			reply, err := request(ctx, at, message{Ask: askInfo})
			if errors.Is(err, errGone) {
				return
			}
			info := reply.Member
			if info.Foreign = errors.Is(err, errForeign); info.PID == 0 {
				pid, _, _ := strings.Cut(at.id, "-")
				info.PID, _ = strconv.Atoi(pid) // Then it stays unknown.
				info.Silent = !info.Foreign
			}
			mu.Lock()
			defer mu.Unlock()
			g.Name, g.Members = cmp.Or(g.Name, info.Group), append(g.Members, info)
		})
	}
	asking.Wait()
	g.Name = cmp.Or(g.Name, filepath.Base(folder))
	slices.SortFunc(g.Members, func(a, b Info) int { return cmp.Or(strings.Compare(a.Name, b.Name), a.PID-b.PID) })
	return g
}
