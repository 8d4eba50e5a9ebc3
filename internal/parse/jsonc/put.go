package jsonc

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Put gives a member a value that is spelt already, unless it has an equal one. A new member goes
// at index i, on a line of its own unless the object is on one line. Drop undoes that to the byte.
func (o *Object) Put(i int, name, text string) {
	m := &Member{value: text}
	if old := o.Get(name); old != nil {
		if old.Plain() != m.Plain() {
			old.value, old.child = text, nil
		}
		return
	}
	m.Rename(name)
	switch {
	case len(o.Members) > 0 && o.onOneLine():
		m.lead = " "
		o.Members = slices.Insert(o.Members, i, m)
	case len(o.Members) == 0 && o.inline:
		o.Members = []*Member{m}
	default:
		o.insert(i, m)
	}
}

func (o *Object) onOneLine() bool {
	broken := func(m *Member) bool { return strings.Contains(m.lead, "\n") }
	return !slices.ContainsFunc(o.Members, broken) && !strings.Contains(o.closing[:strings.LastIndexByte(o.closing, '}')], "\n")
}

// Drop takes out the member of that name, if there is one. Its comments stay, those within it too.
func (o *Object) Drop(name string) {
	m := o.Get(name)
	if m == nil {
		return
	}
	m.tail = m.key[len(quoted.FindString(m.key)):] + "\n" + m.beforeComma + "\n" + m.tail
	tree, _ := hujson.Parse([]byte(m.Text()))
	for v := range tree.All() {
		m.tail += "\n" + string(v.BeforeExtra) + "\n" + string(v.AfterExtra)
		switch inner := v.Value.(type) {
		case *hujson.Object:
			m.tail += "\n" + string(inner.AfterExtra)
		case *hujson.Array:
			m.tail += "\n" + string(inner.AfterExtra)
		}
	}
	if o.remove(m); len(o.Members) > 0 {
		return
	}
	o.trailingComma = false
	if rest := strings.TrimSpace(o.closing); rest == "}" && strings.HasSuffix(o.opening, "{") {
		o.closing = strings.TrimLeft(o.closing, " \t\r\n")
	}
}
