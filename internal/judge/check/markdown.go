package check

import (
	"path"
	"regexp"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
)

// linkedPath matches a path that is a link, or whose last step is.
var linkedPath = regexp.MustCompile("^((?:[^\\[\\]]*/)?)\\[`?([^\\[\\]`]+)`?\\]\\(<?([^()<>]+)>?\\)$")

// checkLinkedPath acts only where a link's text and its target name one file.
func checkLinkedPath(p *Pass, a *argument) *Proposal {
	if !strings.HasSuffix(a.text, ")") {
		return nil
	}
	m := linkedPath.FindStringSubmatch(a.text)
	if m == nil || p.disk().Exists(a.text) {
		return nil
	}
	folder, text, target := m[1], m[2], strings.TrimPrefix(m[3], "file://")
	switch {
	case target == text, target == "http://"+text, target == "https://"+text: // a chat window takes notes.md for a site
		text = folder + text
	case folder == "" && !strings.Contains(target, "://") && strings.HasSuffix(target, "/"+path.Clean(text)):
		text = target
	default:
		return nil
	}
	pr := slip(a.node, pack.Paths, "a Markdown link", "a bare path", "is a Markdown link, and not a path")
	pr.Fix, _ = jsontree.Quote(text)
	pr.Noise = Silent
	return pr
}

var (
	proseKeys = []string{"body", "description", "content", "text", "message", "comment", "markdown", "note", "summary"}
	// spans are the places in which an escape is spoken of, and not used.
	spans = regexp.MustCompile("`[^`]*`|\"[^\"]*\"|\\B'[^']*'\\B")
	// escapedBreak matches backslash-n where only a line break makes sense: before a heading, an item or a paragraph.
	escapedBreak = regexp.MustCompile(`\\n(#{1,6} |[-*] |\d+\. |\\n\pL)`)
)

// checkEscapedLines finds prose on one line that was escaped once too often. It cannot be sure.
func checkEscapedLines(_ *Pass, a *argument) *Proposal {
	breaks := strings.Count(a.text, `\n`)
	if breaks < 2 || breaks != strings.Count(a.text, `\`) || strings.Contains(a.text, "\n") || !hasWord(a.node.Name(), proseKeys...) {
		return nil
	}
	bare := spans.ReplaceAllString(a.text, " ")
	if strings.Count(bare, `\n`) != breaks || len(escapedBreak.FindAllString(bare, 2)) < 2 || strings.Contains(a.shape.Description, `\n`) {
		return nil
	}
	pr := slip(a.node, escaping, "backslash-n", "line breaks", "has a backslash and an n wherever a line should end")
	pr.Fix, _ = jsontree.Quote(strings.ReplaceAll(a.text, `\n`, "\n"))
	pr.Noise, pr.Sureness, pr.Wanted.Grade = Silent, Likely, claim.Contextual
	return pr
}
