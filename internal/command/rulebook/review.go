package rulebook

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"bulla/internal/output/plain"
	"bulla/internal/output/terminal"
	"bulla/internal/telemetry"
	"bulla/manifests"
)

// Review is a talk with the user about the seams that calls have crossed.
type Review struct {
	In   io.Reader
	Out  io.Writer
	Pack *manifests.Pack
	File string // where the answers go, each as soon as it is given

	lines     *bufio.Scanner
	crossings []*crossing
	answered  map[manifests.Rule]bool // false for a field that was skipped
}

// ignore is the answer that switches a field off.
const ignore = "i"

var errQuit = errors.New("the user quit")

// Run asks about the undisclosed seams of a log that the book has no rules for.
func (r *Review) Run(b *Book, entries []*telemetry.Entry) error {
	r.lines, r.crossings, r.answered = bufio.NewScanner(r.In), b.crossings(entries), map[manifests.Rule]bool{}
	if len(r.crossings) == 0 {
		_, err := fmt.Fprintln(r.Out, "There is nothing to ask: the log shows no seam that a rule could still settle.")
		return err
	}
	fmt.Fprintf(r.Out, "Calls crossed %s on which a convention is not stated.\n", terminal.Count(len(r.crossings), "seam"))
	if err := r.askAll(); err != nil && !errors.Is(err, errQuit) {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(r.crossings), func(c *crossing) bool {
		return !slices.ContainsFunc(c.ends, func(end manifests.Rule) bool { return !r.answered[end] })
	})
	_, err := fmt.Fprintf(r.Out, "\nSettled %d of %s.\n", len(r.crossings)-len(open), terminal.Count(len(r.crossings), "seam"))
	return err
}

func (r *Review) askAll() error {
	for _, c := range r.crossings {
		for _, end := range c.ends {
			if !r.worthAsking(c, end) {
				continue
			}
			if err := r.ask(r.withNamesakes(end)); err != nil {
				return err
			}
		}
	}
	return nil
}

// worthAsking is false once a field has been asked about, and for a seam that a skip has left open anyway.
func (r *Review) worthAsking(c *crossing, end manifests.Rule) bool {
	_, asked := r.answered[end]
	return !asked && slices.Contains(c.ends, end) && !slices.ContainsFunc(c.ends, func(other manifests.Rule) bool {
		answered, asked := r.answered[other]
		return asked && !answered
	})
}

func (r *Review) withNamesakes(first manifests.Rule) []manifests.Rule {
	ends := []manifests.Rule{first}
	for _, c := range r.crossings {
		for _, end := range c.ends {
			if namesakes(first, end) && r.worthAsking(c, end) && !slices.Contains(ends, end) {
				ends = append(ends, end)
			}
		}
	}
	return ends
}

// ask puts one question about some fields, until it has an answer that makes a rule.
func (r *Review) ask(ends []manifests.Rule) error {
	choices := r.choices(ends[0])
	r.show(ends, choices)
	for {
		fmt.Fprint(r.Out, "> ")
		if !r.lines.Scan() {
			fmt.Fprintln(r.Out)
			return cmp.Or(r.lines.Err(), errQuit)
		}
		answer := strings.TrimSpace(r.lines.Text())
		if n, err := strconv.Atoi(answer); err == nil && n >= 1 && n <= len(choices) {
			answer = choices[n-1]
		}
		switch {
		case answer == "q":
			return errQuit
		case answer == "" || answer == "s":
			for _, end := range ends {
				r.answered[end] = false
			}
			return nil
		case answer == "d" && len(ends) > 1:
			return r.askEach(ends)
		}
		if err := r.Pack.Check(answerFor(ends[0], answer)); err != nil {
			fmt.Fprintln(r.Out, terminal.Line(err.Error()))
			continue
		}
		return r.save(ends, answer)
	}
}

func (r *Review) askEach(ends []manifests.Rule) error {
	for i := range ends {
		if err := r.ask(ends[i : i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Review) save(ends []manifests.Rule, answer string) error {
	for _, end := range ends {
		if err := Add(r.Out, r.File, answerFor(end, answer)); err != nil {
			return err
		}
		r.answered[end] = true
	}
	// No value crosses into or out of a field that is never checked, so its seams need no more answers.
	for _, c := range r.crossings {
		if i := slices.IndexFunc(c.ends, func(end manifests.Rule) bool { return slices.Contains(ends, end) }); i >= 0 && answer == ignore {
			c.ends = c.ends[i : i+1]
		}
	}
	return nil
}

func answerFor(end manifests.Rule, answer string) manifests.Rule {
	if end.Convention = answer; answer == ignore {
		end.Dimension, end.Convention, end.Ignore = "", "", true
	}
	return end
}

// choices returns the conventions that a suggested rule offers, or else the first of its dimension's.
func (r *Review) choices(end manifests.Rule) []string {
	offered := slices.DeleteFunc(strings.Split(strings.Trim(end.Convention, "<>"), "|"), func(name string) bool {
		return r.Pack.Check(answerFor(end, name)) != nil
	})
	if d, err := r.Pack.Dimension(end.Dimension); err == nil && len(offered) == 0 {
		const most = 8
		return d.Conventions()[:min(len(d.Conventions()), most)]
	}
	return offered
}

func (r *Review) show(ends []manifests.Rule, choices []string) {
	say := func(format string, args ...any) { fmt.Fprintln(r.Out, terminal.Line(fmt.Sprintf(format, args...))) }
	dimension := ends[0].Dimension
	var subjects []string
	for _, end := range ends {
		subjects = append(subjects, end.Server+"__"+end.Tool+" "+end.Argument+end.Result)
	}
	say("")
	say("What is the %s of %s?", plain.Dimension(dimension), strings.Join(subjects, " and "))
	for _, c := range r.crossings {
		if slices.ContainsFunc(c.ends, func(end manifests.Rule) bool { return slices.Contains(ends, end) }) {
			say("  In %s, %s__%s %s%s went into %s__%s %s%s.", terminal.Count(c.calls, "call"),
				c.Source.Server, c.Source.Tool, c.Source.Field, known(dimension, c.From), c.server, c.tool, c.Field, known(dimension, c.To))
		}
	}
	for i, name := range choices {
		say("%4d  %s", i+1, plain.Convention(dimension, name))
	}
	if len(ends) > 1 {
		say("   d  they differ, so ask about each")
	}
	say("   i  it is no such value, so never check it")
	say("Give a number or a convention's name, Enter to skip, or q to quit.")
}

func known(dimension, convention string) string {
	if convention == "" {
		return ""
	}
	return " (" + plain.Convention(dimension, convention) + ")"
}
