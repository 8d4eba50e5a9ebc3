package check

import (
	"net/url"
	"slices"
	"strings"
)

// places are the kinds of thing that a link names in the singular on its way to another.
var places = []string{"project", "team", "workspace", "org", "board", "user", "folder", "issue", "task"}

// linkIn returns the link that a value is, or nil.
func linkIn(a *argument) *url.URL {
	if link, err := url.Parse(a.text); err == nil && link.Host != "" {
		return link
	}
	return nil
}

// linksElsewhere reports whether a value is a link that is not to the repository that the call names,
// where the same number is another thing.
func (p *Pass) linksElsewhere(a *argument) bool {
	link := linkIn(a)
	if link == nil {
		return false
	}
	repository := p.repository(a.node)
	return repository != "" && !strings.Contains(strings.ToLower(link.Path+"/"), "/"+strings.ToLower(repository)+"/")
}

// idsInLink returns the ids that a link gives for the field's kind of thing. If it names no such kind,
// they are those that have the field's form, unless they seem to be of something else.
func (p *Pass) idsInLink(a *argument) []string {
	link := linkIn(a)
	if link == nil {
		return nil
	}
	kind, uuid := p.kindOf(a), takesUUID(a.shape)
	idsIn := func(step string) []string {
		if uuid {
			return inLink.FindAllString(step, -1)
		}
		return []string{step}
	}
	var named, formed []string
	steps := strings.Split(strings.Trim(link.Path, "/"), "/")
	for i, step := range steps {
		before := ""
		if i > 0 {
			before = steps[i-1]
		}
		distinctive := uuid || a.shape.Patterns != nil && !plainInteger.MatchString(step) && hasDigit(step)
		switch {
		case kind != "" && kindIn(before) == kind:
			named = append(named, idsIn(step)...)
		case !distinctive, isPlural(before) && step == strings.Join(idsIn(step), ""), slices.Contains(places, before):
		case !uuid || !slices.ContainsFunc(steps[i+1:], hasDigit) && !hasDigit(link.Fragment): // or it leads on to something inside
			formed = append(formed, idsIn(step)...)
		}
	}
	for key, values := range link.Query() {
		if uuid && (key == "id" || kind != "" && kindIn(key) == kind) {
			formed = append(formed, idsIn(strings.Join(values, " "))...)
		}
	}
	if named != nil || uuid && len(idsIn(a.text)) > 1 {
		return named
	}
	return formed
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
