package extract

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// fromSchema reads the keywords format, minimum and maximum.
func fromSchema(p *place, _, d *pack.Dimension) (claims []claim.Claim) {
	by := speaker{p, p.description, d, "schema", claim.Proven}
	for _, format := range p.shape.Formats {
		if name := d.Spec.Formats[format]; name != "" {
			claims = append(claims, by.claim(claim.Is, d.Term(name), "the format "+format))
		}
	}
	return append(claims, by.bounds()...)
}

// fromPattern reads the keyword pattern.
func fromPattern(p *place, _, d *pack.Dimension) (claims []claim.Claim) {
	by, patterned := speaker{p, p.description, d, "schema", claim.Proven}, p.patterned(d)
	for _, t := range patterned {
		c := by.claim(claim.Is, t, "the pattern")
		c.Admits = func(other *convention.Convention) bool {
			term := d.Term(other.Name())
			return term.Spec.Sample == "" || slices.Contains(patterned, term)
		}
		claims = append(claims, c)
	}
	return claims
}

// fromRepository takes the one path beside a hosted repository and a revision to be a path in it.
func fromRepository(p *place, _, d *pack.Dimension) []claim.Claim {
	if !d.Is(pack.Paths) || d.Term("repo_relative") == nil || !p.hosted(d) {
		return nil
	}
	by := speaker{p, p.description, d, "sibling", claim.Hinted}
	return []claim.Claim{by.claim(claim.Also, d.Term("repo_relative"), "a hosted repository and a revision")}
}

// patterned returns the conventions whose values the field's pattern takes, unless it takes most text.
func (p *place) patterned(d *pack.Dimension) (terms []*pack.Term) {
	if p.shape.Matches("any-thing-1") {
		return nil
	}
	for _, t := range d.Terms {
		withFraction := strings.Replace(t.Spec.Sample, ":30Z", ":30.000Z", 1)
		if t.Spec.Sample != "" && slices.ContainsFunc([]string{t.Spec.Sample, withFraction}, p.shape.Matches) {
			terms = append(terms, t)
		}
	}
	return terms
}

// hosted reports whether the field is the one path of a tool that works on a revision of a hosted repository.
func (p *place) hosted(d *pack.Dimension) bool {
	beside := func(c pack.Cue) bool {
		return slices.ContainsFunc(p.siblings, func(s sibling) bool { return s.name.IsAll(c) })
	}
	otherPath := slices.ContainsFunc(p.siblings, func(s sibling) bool {
		_, last := head(s.name, d)
		return last && !s.name.IsAll(pack.OwnerKey)
	})
	if p.result || otherPath || p.says(pack.Local) || p.says(pack.Transfers) {
		return false
	}
	repository := beside(pack.ProjectKey) || beside(pack.RepoKey) && beside(pack.OwnerKey)
	return repository && beside(pack.RevisionKey) && slices.Contains([]string{"path", "filepath"}, strings.Join(p.words(), ""))
}
