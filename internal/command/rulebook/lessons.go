package rulebook

import (
	"fmt"
	"io"
	"slices"
	"time"

	"bulla/internal/judge/lesson"
	"bulla/internal/output/terminal"
	"bulla/manifests"
)

// Lesson is what read-backs have shown of a field. Its number follows those of the rules.
type Lesson struct {
	Number int `json:"number"`
	manifests.Rule
	Proven   bool      `json:"proven"`
	Evidence string    `json:"evidence"`
	Learned  time.Time `json:"learned"`
	// OutrankedBy is the number of the rule that bulla goes by instead, if there is one.
	OutrankedBy int `json:"outranked_by,omitzero"`
}

// addLessons is called once the book has all its rules.
func (b *Book) addLessons() error {
	var err error
	if b.lessonFile, err = lesson.UserFile(); err != nil {
		return err
	}
	all, err := lesson.Read(b.lessonFile)
	for i, l := range all {
		listed := Lesson{Number: len(b.Rules) + i + 1, Rule: asRule(l), Proven: l.Proven, Evidence: l.Evidence(), Learned: l.Learned}
		for _, e := range b.Rules {
			if settles(e.Rule, listed.Rule) {
				listed.OutrankedBy = e.Number
			}
		}
		b.Lessons = append(b.Lessons, listed)
	}
	return err
}

func asRule(l lesson.Lesson) manifests.Rule {
	return manifests.Rule{Server: l.Server, Tool: l.Tool, Argument: l.Field, Dimension: l.Dimension, Convention: l.Convention}
}

func (b *Book) writeLessons(w io.Writer) {
	if len(b.Lessons) > 0 {
		fmt.Fprintf(w, "What bulla has learned, in %s:\n", terminal.Line(b.lessonFile))
	}
	for _, l := range b.Lessons {
		fmt.Fprintf(w, "%4d  %s\n", l.Number, Describe(l.Rule))
		fmt.Fprintf(w, "      %s: %s.\n", l.Learned.Local().Format(time.DateOnly), terminal.Line(l.Evidence))
		switch {
		case l.OutrankedBy != 0:
			fmt.Fprintf(w, "      Rule %d outranks it.\n", l.OutrankedBy)
		case !l.Proven:
			fmt.Fprintln(w, "      Until another value agrees, it can hold a call but not change one.")
		}
	}
}

func (b *Book) forget(w io.Writer, l Lesson) error {
	removed, err := lesson.Remove(b.lessonFile, func(saved lesson.Lesson) bool { return asRule(saved) == l.Rule })
	if len(removed) > 0 && err == nil {
		fmt.Fprintf(w, "Forgot: %s\n", Describe(l.Rule))
	}
	return err
}

// proven returns the lessons that settle a field as well as a rule would.
func (b *Book) proven() (all []manifests.Rule) {
	for _, l := range slices.DeleteFunc(slices.Clone(b.Lessons), func(l Lesson) bool { return !l.Proven }) {
		all = append(all, l.Rule)
	}
	return all
}
