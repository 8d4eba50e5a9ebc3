package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
	"bulla/internal/seam"
	"bulla/session"
)

// Sheet returns the audit as a person reads it. Gate is why it fails, if it does.
func (r *Report) Sheet(gate error) *sheet.Sheet {
	tools := 0
	for _, server := range r.Servers {
		tools += server.Tools
	}
	return &sheet.Sheet{
		Title:   "bulla audit",
		Subject: fmt.Sprintf("%s with %s, from %s", terminal.Count(len(r.Servers), "server"), terminal.Count(tools, "tool"), r.source),
		Sections: []sheet.Section{
			r.missing(), r.news(), r.disagreements(), r.repairs(), r.unstated(), r.rules(), r.homonyms(), r.failed(gate),
		},
		Lead: []sheet.Figure{
			{Key: "n_disagreements", Label: "known disagreements", Value: r.NDisagreements},
			{Key: "n_unstated_fields", Label: "unstated fields on seams", Value: r.NUnstated},
		},
		Figures: []sheet.Figure{
			{Key: "fee", Label: "fee", Value: r.Fee.Fee},
			{Key: "residual_fee", Label: "residual fee", Value: r.Residual},
			{Key: "boundary_fee", Label: "boundary fee", Value: r.Boundary},
			{Key: "n_blind_spots", Label: "blind spots", Value: r.Fee.BlindSpots},
		},
		Note:    r.note(),
		Picture: r.picture(),
	}
}

func (r *Report) note() string {
	var parts []string
	for _, dimension := range slices.Sorted(maps.Keys(r.ByDimension)) {
		parts = append(parts, fmt.Sprint(dimension, " ", r.ByDimension[dimension]))
	}
	note := "The fee counts conventions that schemas leave undisclosed, and is not a failure rate. Rules lower the residual fee."
	if len(parts) > 0 {
		note += " By dimension: " + strings.Join(parts, ", ") + "."
	}
	return note
}

func (r *Report) missing() sheet.Section {
	s := sheet.Section{Kind: sheet.Missing, Title: "Not counted", Meaning: "The tools of these servers could not be read, so the rest of this report is incomplete."}
	for _, m := range r.Missing {
		f := sheet.Finding{Title: m.Server, Files: []string{r.source}}
		for line := range strings.SplitSeq(m.Error, "\n") {
			f.Rows = append(f.Rows, []string{"cause", line})
		}
		for _, line := range m.Stderr {
			f.Rows = append(f.Rows, []string{"stderr", line})
		}
		s.Findings = append(s.Findings, f)
	}
	return s
}

func (r *Report) failed(gate error) sheet.Section {
	s := sheet.Section{Kind: sheet.FailedGate, Title: "Failed gate", Meaning: "The audit does not meet what was asked of it."}
	if gate != nil {
		for cause := range strings.SplitSeq(gate.Error(), "\n") {
			s.Findings = append(s.Findings, sheet.Finding{Title: cause, Files: []string{r.source}})
		}
	}
	return s
}

func (r *Report) disagreements() sheet.Section {
	s := sheet.Section{
		Kind: sheet.Disagreement, Title: "Known disagreements", None: "None.",
		Meaning: "A value copied between these conventions is wrong. bulla proxy --mode auto converts it where that is exact.",
	}
	for _, d := range r.Disagreements {
		s.Findings = append(s.Findings, r.finding(d.Dimension, d.Sides))
	}
	return s
}

func (r *Report) unstated() sheet.Section {
	s := sheet.Section{
		Kind: sheet.Undisclosed, Title: "Unstated fields", None: "None between servers.",
		Meaning: "These fields share a dimension with another server and state no convention, so bulla cannot check a value that crosses.",
	}
	var choiceless []string
	for _, on := range r.Seams {
		switch {
		case !on.HasChoices():
			choiceless = append(choiceless, on.Dimension)
		case on.Undisclosed:
			// What the others state is of help here, unless the section above has shown it.
			shown := slices.DeleteFunc(slices.Clone(on.Sides), func(side *seam.Side) bool { return side.Convention != "" && on.Disagrees })
			s.Findings = append(s.Findings, r.finding(on.Dimension, shown))
		}
	}
	if len(choiceless) > 0 {
		aside := terminal.Line(" Left out, as the pack names no conventions for them: " + strings.Join(choiceless, ", ") + ".")
		s.None, s.Meaning = s.None+aside, s.Meaning+aside
	}
	return s
}

func (r *Report) finding(dimension string, sides []*seam.Side) sheet.Finding {
	f := sheet.Finding{Title: dimension}
	for _, side := range sides {
		r.addRow(&f, cmp.Or(side.Convention, sheet.NotStated), side.Places)
	}
	return f
}

// clip keeps a name from a server from filling the page. The JSON and the rules have it whole.
func clip(name string) string { return terminal.Clip(name, 120) }

// addRow names the commonest fields of some places on one server. The JSON has them all.
func (r *Report) addRow(f *sheet.Finding, heading string, places []session.Place) {
	const most = 4
	var byLabel [][]session.Place
	for _, alike := range seam.Groups(places, labelOf) {
		byLabel = append(byLabel, alike)
	}
	slices.SortStableFunc(byLabel, func(a, b []session.Place) int { return len(b) - len(a) })
	var names []string
	for _, alike := range byLabel[:min(len(byLabel), most)] {
		where := alike[0].Tool
		if len(alike) > 1 {
			where = terminal.Count(len(alike), "tool")
		}
		names = append(names, fmt.Sprintf("%s (%s)", clip(labelOf(alike[0])), clip(where)))
	}
	if len(byLabel) > most {
		names = append(names, fmt.Sprintf("and %d more", len(byLabel)-most))
	}
	server := places[0].Server
	f.Rows = append(f.Rows, []string{heading, server, strings.Join(names, ", ")})
	if !slices.Contains(f.Files, r.files[server]) {
		f.Files = append(f.Files, r.files[server])
	}
}

func (r *Report) rules() sheet.Section {
	return sheet.Section{
		Kind: sheet.Advice, Title: "Rules to paste", Block: config.FormatRules(slices.Values(r.Rules)),
		Meaning: fmt.Sprintf("Put these in a bulla.yaml, or at the top level of %s. Fill in each convention that you know, and delete the other lines.", cmp.Or(r.RulesFile, "the config")),
	}
}

func (r *Report) homonyms() sheet.Section {
	s := sheet.Section{Kind: sheet.Homonym, Title: "Homonyms", Meaning: "One name, with types on two servers that have no value in common."}
	for _, h := range r.Homonyms {
		f := sheet.Finding{Title: clip(h.Field)}
		var all []session.Place
		for _, use := range h.Uses {
			all = append(all, use.place)
		}
		for types, alike := range seam.Groups(all, typeOf) {
			for _, own := range seam.Groups(alike, seam.ServerOf) {
				r.addRow(&f, types, own)
			}
		}
		s.Findings = append(s.Findings, f)
	}
	return s
}

func (p *Plan) repairs() sheet.Section {
	s := sheet.Section{Kind: sheet.Advice, Title: "Repairs to make first"}
	if p == nil {
		return s
	}
	s.None = "None: the severity is 0."
	s.Meaning = fmt.Sprintf("The severity is %s: the mean relative error of a value copied between two servers' fields whose conventions are known.", p.Severity)
	seams, repairs := sheet.Finding{Title: "The worst seams, and their parts of the severity"}, sheet.Finding{Title: "The fields to convert, and what each gains"}
	for _, c := range p.WorstSeams[:min(len(p.WorstSeams), 10)] {
		about := fmt.Sprintf("%s against %s, %s", c.Conventions[0], c.Conventions[1], terminal.Count(c.Links, "pair"))
		seams.Rows = append(seams.Rows, []string{c.Frustration.String(), c.Dimension, about})
	}
	for _, r := range p.Repairs {
		repairs.Rows = append(repairs.Rows, []string{r.Gain.String(), r.Dimension, fmt.Sprintf("%s of %s, which is in %s", clip(r.Field.Field), clip(r.Tool), r.Convention)})
	}
	if len(p.Repairs) > 0 {
		s.Findings = []sheet.Finding{seams, repairs}
	}
	return s
}
