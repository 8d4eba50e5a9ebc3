package wrap

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"bulla/internal/client/change"
	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// keptFile holds the servers that wrap took from one list, as they were written. It is a config
// in its own right, which the user may edit.
type keptFile struct {
	path   string
	text   []byte // as read; nil for a new one
	root   *jsonc.Object
	header config.Wrapped
}

// store returns the folder of kept files.
func store() (string, error) { return change.Store("wrapped") }

// IsKept reports whether path is that of a kept file. It goes by name alone, so that it also knows
// those of another user or machine.
func IsKept(path string) bool {
	return strings.Contains(strings.ReplaceAll(path, `\`, "/"), "/bulla/wrapped/")
}

// ownPath returns the path for the kept file of a list, such as shop-cursor-1a2b3c4d.json.
func (f *clientFile) ownPath(l *list) (string, error) {
	if l.kept != nil && f.owns(l.kept) {
		return l.kept.path, nil
	}
	label := filepath.Base(cmp.Or(l.folder, "user")) + "-" + cmp.Or(string(f.Client), "config")
	label = config.Legal(strings.ToLower(strings.ReplaceAll(label, " ", "-")))
	dir, err := store()
	return filepath.Join(dir, fmt.Sprintf("%.40s-%.8s.json", label, change.Digest(f.real+"\n"+l.key+"\n"+l.project))), err
}

// owns is false for a copy of a wrapped file, whose entry names the kept file of the original.
func (f *clientFile) owns(k *keptFile) bool { return config.RealPath(k.header.From) == f.real }

func openKept(path string) (*keptFile, error) {
	text, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	k := &keptFile{path: path, text: text}
	if k.root, err = jsonc.ParseObject(string(text)); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	if _, err := config.Parse(path, text); err != nil {
		return nil, err
	}
	var ok bool
	if k.header, ok = readHeader(k.root); !ok || k.servers() == nil {
		return nil, errors.New(path + `: a kept file needs its keys "wrapped" and "mcpServers"`)
	}
	return k, nil
}

func readHeader(root *jsonc.Object) (header config.Wrapped, ok bool) {
	m := root.Get("wrapped")
	return header, m != nil && m.Decode(&header) == nil
}

const keptTemplate = `// The servers that "bulla wrap" took from a client's config. Edit them here, add rules below,
// and check the result with "bulla doctor". "bulla unwrap" puts them back.
{
	"wrapped": {},
	"mcpServers": {},
	"rules": []
}
`

func newKept(path string, style jsonc.Style) *keptFile {
	layout := strings.NewReplacer("\n", cmp.Or(style.Newline, "\n"), "\t", cmp.Or(style.Indent, "  "))
	root, _ := jsonc.ParseObject(layout.Replace(keptTemplate))
	return &keptFile{path: path, root: root}
}

func (k *keptFile) servers() *jsonc.Object { return k.root.Child("mcpServers") }

func (k *keptFile) bytes() []byte { return []byte(k.root.String()) }

func (k *keptFile) setHeader(header config.Wrapped) {
	k.header = header
	k.root.Set("wrapped", header)
}

// hasAdditions reports whether the user has put anything but servers into the file, such as rules.
func (k *keptFile) hasAdditions() bool {
	for _, m := range k.root.Members {
		if m.Name != "wrapped" && m.Name != "mcpServers" && strings.Trim(m.Text(), "[] \t\r\n") != "" {
			return true
		}
	}
	return false
}

// allIn reports whether the list has each of the kept servers, just as it is kept.
func (k *keptFile) allIn(l *list) bool {
	for _, m := range k.servers().Members {
		if !same(m, l.Get(m.Name)) {
			return false
		}
	}
	return true
}

func same(a, b *jsonc.Member) bool { return b != nil && a.Plain() == b.Plain() }
