package session

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/manifests"
)

// workshop has git itself make a clone with a worktree, a submodule, a nested clone and links.
func workshop(t *testing.T) string {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	testenv.Home(t)
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	git := func(dir string, args ...string) {
		settings := []string{"-C", filepath.Join(root, dir), "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}
		out, err := exec.Command("git", append(settings, args...)...).CombinedOutput()
		require.NoError(t, err, string(out))
	}
	for dir, remote := range map[string]string{
		"shop": "git@github.com:Acme/Shop.git", "lib": "https://github.com/acme/lib", "shop/vendor/glyphs": "ssh://git@github.com:22/acme/glyphs.git/",
	} {
		layOut(t, root, map[string]string{dir + "/src/tax.py": ""})
		git(dir, "init", "-q")
		git(dir, "remote", "add", "origin", remote)
		git(dir, "add", "src")
		git(dir, "commit", "-qm", "start")
	}
	git("shop", "remote", "add", "fork", "https://github.com/me/shop.git")
	git("shop", "worktree", "add", "-q", "../shop-fix")
	git("shop", "submodule", "add", "-q", filepath.Join(root, "lib"), "deps/lib")
	git("shop/deps/lib", "remote", "set-url", "origin", "https://github.com/acme/lib")
	layOut(t, root, map[string]string{"notes/todo.md": ""})
	for link, target := range map[string]string{"current": "shop", "shop/latest.py": "src/tax.py", "shop/out": "../notes", "notes/tax.py": "../shop/src/tax.py"} {
		require.NoError(t, os.Symlink(target, filepath.Join(root, link)))
	}
	return root
}

func TestPathsIntoARepository(t *testing.T) {
	root := workshop(t)
	d := newDesk(t)
	d.serve("forge", "", `"owner":{"type":"string"},"repo":{"type":"string"},"path":{"type":"string","description":"Relative to the repository root"}`, "")
	d.SetFolders("disk", []string{root})
	for _, c := range [][3]string{
		{"acme/shop", "ROOT/shop/src/tax.py", "src/tax.py"},
		{"acme/shop", "ROOT/shop/src/new/file.py", "src/new/file.py"},
		{"acme/shop", "ROOT/shop/src/../src//tax.py", "src/tax.py"},
		{"acme/shop", "file://ROOT/shop/src/a%20b.py", "src/a b.py"},
		{"acme/shop", "/src/tax.py", "src/tax.py"},
		{"acme/shop", `src\\tax.py`, "src/tax.py"},
		{"me/shop", "ROOT/shop/src/tax.py", "src/tax.py"},
		{"acme/shop", "ROOT/shop-fix/src/tax.py", "src/tax.py"},
		{"acme/lib", "ROOT/shop/deps/lib/src/tax.py", "src/tax.py"},
		{"acme/glyphs", "ROOT/shop/vendor/glyphs/src/tax.py", "src/tax.py"},
		{"acme/shop", "ROOT/current/src/tax.py", "src/tax.py"},
		{"acme/shop", "ROOT/shop/latest.py", "latest.py"},
		{"acme/shop", "ROOT/notes/tax.py", "src/tax.py"},
		{"acme/shop", "src/tax.py", "agree"},
		{"acme/shop", "/", "agree"},
		{"acme/shop", "ROOT/shop/deps/lib/src/tax.py", "unfixable"},
		{"acme/shop", "ROOT/shop/out/todo.md", "unfixable"},
		{"acme/shop", "ROOT/shop/../notes/todo.md", "unfixable"},
		{"acme/shop", "ROOT/shop/.git/config", "unfixable"},
		{"other/shop", "ROOT/shop/src/tax.py", "unfixable"},
		{"acme/shop", `C:\\work\\shop\\src\\tax.py`, "probable"},
		{"acme/shop", "file://host/share/tax.py", "unfixable"},
	} {
		owner, repo, _ := strings.Cut(c[0], "/")
		call := func(path string) string {
			return `{"owner":"` + owner + `","repo":"` + repo + `","path":"` + path + `"}`
		}
		want := c[2]
		if strings.Contains(want, ".") {
			want = call(want)
		}
		assert.Equal(t, want, d.judge("forge", call(strings.Replace(c[1], "ROOT", root, 1))), c[:2])
	}
}

func TestPathsBackToTheDisk(t *testing.T) {
	root := workshop(t)
	for _, c := range []struct{ folder, repo, path, want string }{
		{"shop/vendor", "glyphs", "src/tax.py", "shop/vendor/glyphs/src/tax.py"},
		{"shop", "shop", "src/tax.py", "agree"}, // the server starts in the clone
		{".", "shop", "src/tax.py", "agree"},    // the clone or its worktree: no telling which
		{".", "unknown", "src/tax.py", "agree"},
		{".", "shop", "file://" + root + "/notes/todo.md", "notes/todo.md"},
	} {
		d := newDesk(t, manifests.Rule{Server: "disk", Argument: "path", Dimension: "path_convention", Convention: "absolute|home|relative"})
		d.serve("forge", "Paths are relative to the repository root.", "", "")
		d.serve("disk", "", `"path":{"type":"string"}`, "")
		d.SetFolders("disk", []string{filepath.Join(root, c.folder)})
		d.answer("forge", `{"owner":"acme","repo":"`+c.repo+`"}`, `{"filename":"src/tax.py"}`)
		if c.want != "agree" {
			c.want = `{"path":"` + filepath.Join(root, c.want) + `"}`
		}
		assert.Equal(t, c.want, d.judge("disk", `{"path":"`+c.path+`"}`), c)
	}
}
