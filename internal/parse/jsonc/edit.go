package jsonc

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Set gives a member a new value, or adds it at the end. An equal value keeps its spelling.
func (o *Object) Set(name string, value any) {
	m := o.Get(name)
	switch {
	case m == nil:
		o.Add(len(o.Members), name, value)
	case m.Plain() != (Style{}).Format(value, ""):
		m.value, m.child = o.style.Format(value, lastLine(m.lead)), nil
	}
}

// Add puts a new member at index i.
func (o *Object) Add(i int, name string, value any) {
	m := &Member{value: o.style.Format(value, "")}
	m.Rename(name)
	o.insert(i, m)
}

// Append adds a copy of m at the end.
func (o *Object) Append(m *Member) { o.insert(len(o.Members), m) }

// Clear makes the value of a member an empty object, without even comments.
func (o *Object) Clear(name string) {
	m := o.Get(name)
	m.value, m.child = "{}", nil
}

// Rename changes the name of m, and keeps what stands between that and the value.
func (m *Member) Rename(name string) {
	m.Name, m.key = name, Style{}.Format(name, "")+cmp.Or(m.key[len(quoted.FindString(m.key)):], ": ")
}

var quoted = regexp.MustCompile(`^"(?:\\.|[^"\\])*"`)

// Delete takes out the member of that name, with its comments.
func (o *Object) Delete(name string) {
	if m := o.Get(name); m != nil {
		m.lead, m.tail = comment.ReplaceAllString(m.lead, ""), ""
		o.remove(m)
	}
}

// insert puts a copy of m, with its comments, at index i, and indents it like its neighbours.
func (o *Object) insert(i int, m *Member) {
	line := o.newLine()
	reindent := strings.NewReplacer("\r\n"+lastLine(m.lead), line, "\n"+lastLine(m.lead), line)
	inserted := &Member{Name: m.Name, key: m.key, value: reindent.Replace(m.Text()), beforeComma: m.beforeComma, tail: m.tail}
	if o.style.Newline != "" || m.comments() != nil || strings.Contains(o.textBefore(i), "//") {
		inserted.lead = o.lines(comment.FindAllString(m.lead, -1)) + line
		o.breakAt(i)
	}
	o.Members = slices.Insert(o.Members, i, inserted)
}

// Move takes members out, and adds to the end of another object those whose names it lacks.
func (o *Object) Move(members []*Member, to *Object) {
	// All are copied first, as each removal hands comments on to the next member.
	for _, m := range members {
		if to.Get(m.Name) == nil {
			to.Append(m)
		}
	}
	for _, m := range members {
		o.remove(m)
	}
}

// remove takes m out. The comments above it and on its line stay, on lines of their own.
func (o *Object) remove(m *Member) {
	i, left := slices.Index(o.Members, m), o.lines(m.comments())
	o.Members = slices.Delete(o.Members, i, i+1)
	o.leave(i, left, strings.Contains(m.lead, "\n"))
}

// Splice puts the members and comments of from in the place of m. A comment that Move once left
// behind, and that now comes back with its member, is not doubled.
func (o *Object) Splice(m *Member, from *Object) {
	i := slices.Index(o.Members, m)
	o.remove(m)
	loose := comment.FindAllString(from.opening+"\n"+from.closing, -1)
	o.dropComments(loose, i)
	for _, member := range from.Members {
		o.dropComments(member.comments(), i)
	}
	for n, member := range from.Members {
		o.insert(i+n, member)
	}
	o.leave(i+len(from.Members), o.lines(loose), false)
}

// leave puts lines of comments before the member at index i.
func (o *Object) leave(i int, lines string, broken bool) {
	if lines != "" || broken {
		o.breakAt(i)
	}
	*o.spaceAt(i) = lines + *o.spaceAt(i)
}

func (o *Object) dropComments(texts []string, near int) {
	for _, text := range texts {
		o.dropComment(text, near)
	}
}

// dropComment deletes a comment that ends a line between members, looking first before index near.
func (o *Object) dropComment(text string, near int) {
	for n := range len(o.Members) + 1 {
		space := o.spaceAt((near + n) % (len(o.Members) + 1))
		for _, at := range comment.FindAllStringIndex(*space, -1) {
			before, after := (*space)[:at[0]], (*space)[at[1]:]
			if (*space)[at[0]:at[1]] == text && startsLine(after) {
				*space = strings.TrimRight(before, " \t\r\n") + after
				return
			}
		}
	}
}

// spaceAt returns the text that leads to the member at index i, or to the end.
func (o *Object) spaceAt(i int) *string {
	if i < len(o.Members) {
		return &o.Members[i].lead
	}
	return &o.closing
}

// textBefore returns the comments, if any, that end the line before index i.
func (o *Object) textBefore(i int) string {
	if i == 0 {
		return o.opening
	}
	return o.Members[i-1].tail
}

// breakAt makes what stands at index i start a line, so that no comment before it can swallow it.
func (o *Object) breakAt(i int) {
	space, line := o.spaceAt(i), o.newLine()
	if i == len(o.Members) {
		line = o.newline() + o.indent
	}
	if rest := strings.TrimLeft(*space, " \t"); !startsLine(rest) {
		*space = line + rest
	}
}

func startsLine(text string) bool { return strings.HasPrefix(strings.TrimPrefix(text, "\r"), "\n") }

func (o *Object) newline() string { return cmp.Or(o.style.Newline, "\n") }

// newLine returns the text that starts a member's line.
func (o *Object) newLine() string {
	if len(o.Members) > 0 && strings.Contains(o.Members[0].lead, "\n") {
		return o.newline() + lastLine(o.Members[0].lead)
	}
	return o.newline() + o.indent + o.style.Indent
}

func (o *Object) lines(comments []string) string {
	var b strings.Builder
	for _, text := range comments {
		b.WriteString(o.newLine() + text)
	}
	return b.String()
}

func (m *Member) comments() []string {
	return comment.FindAllString(m.lead+"\n"+m.tail, -1)
}
