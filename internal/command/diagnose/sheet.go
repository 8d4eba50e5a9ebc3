package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
)

// Sheet returns the diagnosis as a person reads it.
func (d *Diagnosis) Sheet() *sheet.Sheet {
	c := d.composition
	s := &sheet.Sheet{
		Title:   "bulla diagnose",
		Subject: fmt.Sprintf("%s, %s", cmp.Or(c.name, c.path), terminal.Count(len(c.tools), "tool")),
		Figures: []sheet.Figure{
			{Key: "fee", Label: "fee", Value: d.Fee},
			{Key: "rank_full", Label: "full rank", Value: d.RankFull},
			{Key: "rank_obs", Label: "observable rank", Value: d.RankObs},
			{Key: "n_blind_spots", Label: "blind spots", Value: d.NBlindSpots},
		},
		Note:    "The fee counts conventions that schemas leave undisclosed. It is not a failure rate.",
		Picture: d.picture(),
	}
	if d.Flow != nil {
		s.Sections = []sheet.Section{d.mismatches(), d.cycles(), d.repairs()}
	}
	s.Sections = append(s.Sections, d.blindSpots(), d.disclosures())
	for _, section := range s.Sections {
		for i := range section.Findings {
			section.Findings[i].Files = []string{c.path}
		}
	}
	return s
}

func (s Seam) route() string {
	end := func(tool, field string) string { return strings.TrimSuffix(tool+"."+field, ".") }
	return end(s.FromTool, s.FromField) + " → " + end(s.ToTool, s.ToField)
}

func (m Map) formula() string {
	switch {
	case m == Map{}:
		return "no affine map"
	case m.Offset == "0":
		return "× " + m.Scale
	}
	return "× " + m.Scale + strings.Replace(" + "+m.Offset, "+ -", "− ", 1)
}

func (f *Flow) mismatches() sheet.Section {
	unmapped := ""
	if f.Unmapped > 0 {
		unmapped = fmt.Sprintf(" Left out, with neither a map nor a convention at each end: %s.", terminal.Count(f.Unmapped, "seam"))
	}
	s := sheet.Section{
		Kind: sheet.Disagreement, Title: "Known disagreements", None: "None." + unmapped,
		Meaning: fmt.Sprintf("The severity is %s. The worst seams come first, each with its part of that.%s", f.Severity, unmapped),
	}
	for _, m := range f.WorstSeams {
		rows := [][]string{{"meaning", m.formula()}, {"frustration", m.Frustration.String()}}
		if m.Written != m.Read && m.Written != "" && m.Read != "" {
			rows[0][1] += fmt.Sprintf(" (written as %s, read as %s)", m.Written, m.Read)
		}
		s.Findings = append(s.Findings, sheet.Finding{Title: m.Dimension + ": " + m.route(), Rows: rows})
	}
	return s
}

func (f *Flow) cycles() sheet.Section {
	s := sheet.Section{Kind: sheet.Holonomy, Title: "Holonomy", Meaning: "A value that goes round these cycles comes back changed."}
	if f.NCycles > 0 {
		s.None = fmt.Sprintf("None, on %s. Mismatches that cancel by the end of a cycle still do harm on the way.", terminal.Count(f.NCycles, "cycle"))
	}
	for _, c := range f.Holonomy {
		s.Findings = append(s.Findings, sheet.Finding{
			Title: fmt.Sprintf("%s: %s → %s", c.Dimension, strings.Join(c.Tools, " → "), c.Tools[0]),
			Rows:  [][]string{{"holonomy", c.formula()}},
		})
	}
	return s
}

func (f *Flow) repairs() sheet.Section {
	s := sheet.Section{Kind: sheet.Advice, Title: "Repairs to make first", Meaning: "Bridge the seams of a step together: one alone may undo a cancellation."}
	if f.budget > 0 && len(f.WorstSeams) > 0 {
		s.None = "Found none within this budget that lowers the severity. Try a larger one."
	}
	for _, r := range f.Repairs {
		if len(s.Findings) < r.Set {
			s.Findings = append(s.Findings, sheet.Finding{Title: fmt.Sprint("Step ", r.Set)})
		}
		step := &s.Findings[r.Set-1]
		step.Rows = append(step.Rows, []string{"gains " + r.Gain.String(), r.Dimension, r.route()})
	}
	return s
}

func (d *Diagnosis) blindSpots() sheet.Section {
	s := sheet.Section{Kind: sheet.Undisclosed, Title: "Blind spots", Meaning: "At least one end of these seams is hidden.", None: "None."}
	for i, b := range d.BlindSpots {
		if i == 0 || b.Dimension != d.BlindSpots[i-1].Dimension {
			s.Findings = append(s.Findings, sheet.Finding{Title: cmp.Or(b.Dimension, "(unnamed)")})
		}
		ends := "both hidden"
		if !b.ToHidden {
			ends = "sender hidden"
		} else if !b.FromHidden {
			ends = "receiver hidden"
		}
		last := &s.Findings[len(s.Findings)-1]
		last.Rows = append(last.Rows, []string{ends, b.route()})
	}
	return s
}

func (d *Diagnosis) disclosures() sheet.Section {
	s := sheet.Section{Kind: sheet.Advice, Title: "Fields to disclose", Meaning: "Making these observable takes the fee to 0, and no smaller set does."}
	scores := map[Field]string{}
	for _, l := range d.Leverage {
		scores[l.Field] = l.Score
	}
	var rows [][]string
	for _, f := range d.DisclosureSet {
		rows = append(rows, []string{f.Tool, f.Field, "leverage " + scores[f]})
	}
	if len(rows) > 0 {
		s.Findings = []sheet.Finding{{Title: terminal.Count(len(rows), "field"), Rows: rows}}
	}
	return s
}

// picture draws the rows that are blind spots or have a map.
func (d *Diagnosis) picture() sheet.Picture {
	p := sheet.Picture{Columns: d.composition.toolNames()}
	for _, r := range d.composition.rows {
		kind, ok := sheet.Undisclosed, d.blind(r)
		if d.Flow != nil && d.kinds[r] != "" {
			kind, ok = d.kinds[r], true
		}
		if !ok {
			continue
		}
		if len(p.Bands) == 0 || p.Bands[len(p.Bands)-1].Name != r.Name.text {
			p.Bands = append(p.Bands, &sheet.Band{Name: r.Name.text})
		}
		band := p.Bands[len(p.Bands)-1]
		dot := func(f Field, convention string) sheet.Dot {
			column, _ := slices.BinarySearch(p.Columns, f.Tool)
			if convention == "" && !d.hidden[f] {
				convention = "observable"
			}
			return band.Add(column, convention, f.Field)
		}
		from, to := r.ends()
		written, read := d.composition.conventions(r)
		band.Tie(dot(from, written), dot(to, read), kind)
	}
	return p
}
