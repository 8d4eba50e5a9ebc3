package edit

import (
	"regexp"
	"slices"

	"github.com/tailscale/hujson"

	"bulla/internal/parse/jsonc"
)

type jsonDocument struct{ root *jsonc.Object }

var jsonComment = regexp.MustCompile(`//[^\r\n]*|(?s:/\*.*?\*/)`)

// object returns nil unless there is one at path.
func (d jsonDocument) object(path []string) *jsonc.Object {
	o := d.root
	for _, name := range path {
		if o = o.Child(name); o == nil {
			break
		}
	}
	return o
}

func (d jsonDocument) Names(path []string) (names []string) {
	if o := d.object(path); o != nil {
		for _, m := range o.Members {
			names = append(names, m.Name)
		}
	}
	return names
}

func (d jsonDocument) Set(path []string, value any) {
	table, name := split(path)
	if d.object(table) == nil {
		d.Set(table, struct{}{})
	}
	o := d.object(table)
	o.Put(len(o.Members), name, format(value))
}

func (d jsonDocument) SetAfter(path []string, name string, value any) {
	table, before := split(path)
	o := d.object(table)
	o.Put(slices.Index(o.Members, o.Get(before))+1, name, format(value))
}

func (d jsonDocument) Splice(path []string, n int, words []string) {
	table, name := split(path)
	o := d.object(table)
	text := o.Get(name).Text()
	value, _ := jsonc.Parse([]byte(text)) // it has parsed once, as part of o
	l := list{span: span{0, len(text)}, comment: jsonComment}
	for _, element := range value.Value.(*hujson.Array).Elements {
		l.elements = append(l.elements, span{element.StartOffset, element.EndOffset})
	}
	o.Put(0, name, l.splice(text, n, words))
}

func (d jsonDocument) Rename(path []string, name string) {
	table, old := split(path)
	d.object(table).Get(old).Rename(name)
}

func (d jsonDocument) Delete(path []string) {
	table, name := split(path)
	if o := d.object(table); o != nil {
		o.Drop(name)
	}
}

func (d jsonDocument) Bytes() []byte { return []byte(d.root.String()) }
