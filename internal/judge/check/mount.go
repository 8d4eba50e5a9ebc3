package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/pathname"
)

const (
	hostPath      = "a host path"
	containerPath = "a container path"
)

// checkMount carries a path between this machine's folders and a container's, as the rules map them.
func checkMount(p *Pass, a *argument) *Proposal {
	own := p.Tool.Server.Mounts
	if !p.Tool.Server.Mounted {
		return nil
	}
	_, inside := remount(a.text, own, false)
	if _, outside := remount(a.text, own, true); inside > 0 && inside >= outside {
		return nil
	}
	text, from, to := a.text, hostPath, containerPath
	o := p.pathOrigin(a)
	if o != nil && o.server() != p.server() {
		if moved, depth := remount(text, p.Scene.Current(o.Tool).Server.Mounts, false); depth > 0 {
			text, from, to = moved, containerPath, hostPath
		}
	}
	takesAbsolute := a.want.Grade == claim.None || a.want.Find(absolute) != nil
	if moved, depth := remount(text, own, true); depth > 0 && takesAbsolute {
		text, to = moved, containerPath
	}
	if text == a.text {
		return nil
	}
	ruled := []claim.Evidence{{Signal: "rule", Detail: "a rule maps the folder"}}
	pr := propose(a, End{from, claim.Ruled, ruled}, o)
	if takesAbsolute {
		return pr.on(pack.Paths, End{to, claim.Ruled, ruled}).to(a, text, to)
	}
	if err := p.express(a, text, pr); err != nil {
		return pr.but(err.Error())
	}
	return pr
}

// mounts returns the rules that map the folders of the receiving server, and of the one that gave the path.
func (p *Pass) mounts(a *argument) []pack.Rule {
	if !p.Tool.Server.Mounted {
		return nil
	}
	if o := p.pathOrigin(a); o != nil {
		return slices.Concat(p.Tool.Server.Mounts, p.Scene.Current(o.Tool).Server.Mounts)
	}
	return p.Tool.Server.Mounts
}

// remount moves a path into a container or out of it, by the longest folder that holds it. Depth is that folder's length.
func remount(path string, mounts []pack.Rule, inward bool) (moved string, depth int) {
	for _, r := range mounts {
		from, to := r.ContainerFolder, r.HostFolder
		if inward {
			from, to = to, from
		}
		rest, inside := pathname.Under(path, from)
		if !inside || len(from) <= depth {
			continue
		}
		if moved, depth = strings.TrimRight(to, `/\`)+separated(rest, '/'), len(from); strings.Contains(to, `\`) {
			moved = separated(moved, '\\')
		}
	}
	return moved, depth
}
