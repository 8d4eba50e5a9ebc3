// Package rulebook is the command bulla rules: it lists and removes rules and lessons, adds rules, and
// asks for those that real calls needed.
package rulebook

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/command/sheet"
	"bulla/internal/output/plain"
	"bulla/internal/output/terminal"
	"bulla/internal/rules"
	"bulla/manifests"
)

// formatVersion is that of the JSON.
const formatVersion = 1

// Origin says whose a rule is.
type Origin string

// The origins, the weakest first.
const (
	User    Origin = "user"
	Project Origin = "project"
	Config  Origin = "config"
)

var originWords = map[Origin]string{User: "Your rules", Project: "This project's rules", Config: "The rules of a config"}

// Book is the rules that apply in the working folder, and the user's lessons.
type Book struct {
	Version int      `json:"version"`
	Rules   []Entry  `json:"rules"`
	Lessons []Lesson `json:"lessons"`

	lessonFile string
}

// Entry is a rule, with the number by which it can be removed.
type Entry struct {
	Number int `json:"number"`
	manifests.Rule
	Origin Origin `json:"origin"`
	Place  string `json:"place"`

	file string
}

// Open reads the user's rules, the project's, and those of some configs. With no config named, it reads
// those of the clients, and passes over any that is broken.
func Open(configs []string) (*Book, error) {
	named := len(configs) > 0
	if !named {
		for _, place := range config.Discover() {
			configs = append(configs, place.Path)
		}
	}
	read := new(config.Config)
	var written []config.PlacedRule
	for _, path := range configs {
		cfg, err := config.Read(path)
		switch {
		case err == nil:
			written, read.Files = append(written, cfg.PlacedRules()...), append(read.Files, cfg.Files...)
		case named:
			return nil, err
		}
	}
	b := &Book{Version: formatVersion}
	for _, file := range (rules.Scope{Folder: rules.WorkingFolder()}).Files(read) {
		placed, err := rules.Read(file.Path)
		if err != nil {
			return nil, err
		}
		b.add(map[bool]Origin{false: User, true: Project}[file.Project], placed)
	}
	b.add(Config, written)
	return b, b.addLessons()
}

// add passes over a rule that it has, since several clients' files may lead to one config.
func (b *Book) add(origin Origin, placed []config.PlacedRule) {
	for _, rule := range placed {
		if !slices.ContainsFunc(b.Rules, func(e Entry) bool { return e.Place == rule.Place }) {
			b.Rules = append(b.Rules, Entry{len(b.Rules) + 1, rule.Rule, origin, rule.Place, rules.FileOf(rule)})
		}
	}
}

// WriteJSON writes the book for a program.
func (b *Book) WriteJSON(w io.Writer) error { return sheet.WriteJSON(w, b) }

// WriteText writes the book for a terminal.
func (b *Book) WriteText(out io.Writer) error {
	w := bufio.NewWriter(out)
	for i, e := range b.Rules {
		if i == 0 || e.file != b.Rules[i-1].file {
			fmt.Fprintf(w, "%s, in %s:\n", originWords[e.Origin], terminal.Line(e.file))
		}
		fmt.Fprintf(w, "%4d  %s (at %s)\n", e.Number, Describe(e.Rule), e.Place[len(e.file)+1:])
	}
	if len(b.Rules) == 0 {
		fmt.Fprintln(w, `There are no rules. Add one with "bulla rules add", or answer "bulla rules review".`)
	}
	b.writeLessons(w)
	return w.Flush()
}

// Describe puts a rule into words that are safe to print.
func Describe(r manifests.Rule) string {
	var says []string
	if r.Ignore {
		says = append(says, "is not checked")
	}
	if r.Dimension != "" {
		says = append(says, map[bool]string{true: "takes ", false: "gives "}[r.Argument != ""]+plain.Convention(r.Dimension, r.Convention))
	}
	if r.Timezone != "" {
		says = append(says, "has its times in "+r.Timezone)
	}
	if r.HostFolder != "" {
		says = append(says, "sees "+r.HostFolder+" as "+r.ContainerFolder)
	}
	return terminal.Line(subjectOf(r) + " " + strings.Join(says, " and "))
}

// subjectOf names what a rule is about, such as "books__record, argument amount,".
func subjectOf(r manifests.Rule) string {
	subject := cmp.Or(r.Server, "every server")
	if r.Tool != "" {
		subject = cmp.Or(r.Server, "*") + "__" + r.Tool
	}
	var fields []string
	if r.Argument != "" {
		fields = append(fields, "argument "+r.Argument)
	}
	if r.Result != "" {
		fields = append(fields, "result "+r.Result)
	}
	if len(fields) == 0 {
		return subject
	}
	return subject + ", " + strings.Join(fields, " and ") + ","
}
