package admit

import (
	"cmp"
	"fmt"

	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/proxy"
)

// Follow returns the server that a config now has under that name, for `bulla run --from`. The
// client does not see that entry, so bulla makes the checks that the client would have made. unset
// names any variables without a value, which do not stop a client either.
func Follow(path, name string) (server proxy.Server, unset, err error) {
	outline, err := config.ReadOutline(path)
	if err != nil {
		return server, nil, dropIt(err)
	}
	e, err := outline.Named(name)
	if err != nil {
		return server, nil, dropIt(err)
	}
	if reason := unfollowable(outline.Place, e); reason != "" {
		return server, nil, dropIt(fmt.Errorf("%s: the server %q is not started, as %s", path, name, reason))
	}
	server, fault := e.ServerInPlace()
	server.Include, server.Exclude, server.Timeout = nil, nil, 0 // those are the client's to apply
	switch {
	case fault == nil:
		return server, nil, nil
	case fault.Unset:
		return server, fault.Err, nil
	}
	return server, nil, fault.Err
}

// unfollowable looks for what would keep the client from starting an entry of the file at a place.
func unfollowable(at config.Place, e *config.Entry) string {
	if e.Disabled {
		return "it is disabled"
	}
	var r settings.Reader
	return cmp.Or(r.Unapproved(at, at.Folder, e.Name), r.For(at, at.Folder).Governs(e), Features(e))
}

// Lapsed looks for what would keep an entry that follows another, with --from, from starting it.
func Lapsed(e *config.Entry) string {
	if at, followed := e.Followed(); followed != nil {
		return unfollowable(at, followed)
	}
	return ""
}

func dropIt(err error) error {
	return fmt.Errorf("%w; if bulla install made this entry, run that again to drop it", err)
}
