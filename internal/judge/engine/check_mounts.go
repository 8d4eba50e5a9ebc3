package engine

import (
	"errors"
	"slices"
	"strings"

	"bulla/manifests"
)

// checkMounts carries a path between this machine's folders and a container's, as the rules map them.
func (c *call) checkMounts(a argument) *fault {
	text, from, to := a.text, "a host path", "a container path"
	var o *origin
	mounted := func(r manifests.Rule) bool { return r.HostFolder != "" }
	if !slices.ContainsFunc(c.rules, mounted) {
		return nil
	}
	for _, r := range c.rules {
		if _, inside := under(a.text, r.ContainerFolder); mounted(r) && r.Covers(c.server) && inside {
			if _, both := under(a.text, r.HostFolder); !both || len(r.ContainerFolder) >= len(r.HostFolder) {
				return nil
			}
		}
	}
	if o = c.pathOrigin(a); o != nil && o.server != c.server {
		if moved, ok := c.remount(text, o.server, false); ok {
			text, from, to = moved, to, from
		}
	}
	if len(a.want.Conventions) == 0 || a.wants(absolute) != nil {
		if moved, ok := c.remount(text, c.server, true); ok {
			text, to = moved, "a container path"
		}
	}
	if text == a.text {
		return nil
	}
	if len(a.want.Conventions) > 0 && a.wants(absolute) == nil {
		var err error
		if text, to, err = c.wantedPath(a, text); errors.Is(err, errLeave) {
			return nil
		} else if err != nil {
			return refuse(a, from, o, err.Error())
		}
	}
	return mend(a, text, from, to, o)
}

// remount moves a path into a server's container or out of it, by the longest folder that holds it.
func (c *call) remount(path, server string, inward bool) (moved string, ok bool) {
	longest := -1
	for _, r := range c.rules {
		from, to := r.ContainerFolder, r.HostFolder
		if inward {
			from, to = to, from
		}
		if rest, inside := under(path, from); from != "" && r.Covers(server) && inside && len(from) > longest {
			if longest, moved = len(from), strings.TrimRight(to, `/\`)+strings.ReplaceAll(rest, `\`, "/"); strings.Contains(to, `\`) {
				moved = strings.ReplaceAll(moved, "/", `\`)
			}
		}
	}
	return moved, longest >= 0
}

// under returns what follows folder in path, if path lies in it.
func under(path, folder string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, strings.TrimRight(folder, `/\`))
	return rest, ok && (rest == "" || rest[0] == '/' || rest[0] == '\\') && !strings.Contains(strings.ReplaceAll(rest, `\`, "/")+"/", "/../")
}
