package manifests

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

func (p *Pack) readZone(r *Reading, at *place) {
	r.Local = at.description.says("local", 0, len(at.description.tokens))
	zones := p.dimension(timezone)
	if zones == nil {
		return
	}
	st := at.state(zones)
	st.terms = slices.DeleteFunc(st.terms, func(t *term) bool { _, err := convention.Zone(t.Name()); return err != nil })
	// "In the store's time zone, or UTC if it has none" leaves the zone open.
	if len(st.terms) == 1 && (!st.loose || !at.description.has(cueZoneKey)) {
		r.Zone, _ = convention.Zone(st.terms[0].Name())
		r.Evidence = append(r.Evidence, st.evidence...)
		if r.Zone != time.UTC {
			r.LocalZone = r.Zone
		}
		if len(r.Conventions) == 0 && at.types&^schema.Null == schema.String && st.evidence[0].Signal != "tool" && r.on.term("iso8601") != nil && r.on.term("local_datetime") != nil {
			// A zone means little to other forms.
			r.Conventions, r.Certainty = []*convention.Convention{r.on.term("iso8601").Convention, r.on.term("local_datetime").Convention}, Guessed
		}
		r.ownZone = (st.evidence[0].Signal == "description" || st.evidence[0].Signal == "name") && !at.description.has(cueCondition)
		// A tool's "times are in UTC" says how it reads bare times, not that it refuses offsets.
		r.OnlyUTC = r.ownZone && !st.loose && r.Zone == time.UTC && !at.description.has(cueAnyOffset) && !at.description.has(cueAutomatic) &&
			!slices.ContainsFunc(slices.Concat(at.shape.Examples, at.description.examples), hasOffset)
	}
}

// standardOffset reports whether an offset in brackets follows a zone's name, as in "Eastern Time (UTC-5)".
// It may then hold for only part of the year.
func (s *passage) standardOffset(m mention) bool {
	if t := s.tokens[m.Start]; t.Before != '(' || !utcOffset.MatchString(t.Text) {
		return false
	}
	return slices.ContainsFunc(s.tokens[max(m.Start-2, min(1, m.Start)):m.Start], func(t phrase.Token) bool {
		return t.Kind == phrase.Word && capitalised(t) && t.Text != "iso"
	})
}

var utcOffset = regexp.MustCompile(`^(?:utc|gmt)([-+−])(\d\d?):?(\d\d)?$`)

// offsetName spells what utcOffset matched as the name of a zone.
func offsetName(parts []string) string {
	name := fmt.Sprintf("UTC%s%02s:%02s", strings.Replace(parts[1], "−", "-", 1), parts[2], parts[3])
	if strings.HasSuffix(name, "00:00") {
		return "UTC"
	}
	return name
}

func hasOffset(example string) bool {
	t, err := time.Parse(time.RFC3339, example)
	_, offset := t.Zone()
	return err == nil && offset != 0
}
