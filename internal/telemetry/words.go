package telemetry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bulla/internal/output/plain"
	"bulla/internal/output/terminal"
	"bulla/session"
)

var actionWords = map[Action]string{
	Forwarded: "let through a call to",
	Noted:     "put a note on a call to",
	Mended:    "mended a call to",
	Held:      "held a call to",
	Resent:    "let through a repeated call to",
	Retried:   "mended and retried a failed call to",
	Explained: "explained an error from",
	Learned:   "learned about",
}

var responseWords = map[Response]string{
	TookAdvice: "The agent took the advice",
	Changed:    "The agent sent another value",
	SentAgain:  "The agent sent it again unchanged",
}

// slipWords are for the faults that are not in a value's convention.
var slipWords = map[string]string{
	"argument_name": "is not the name that the tool's schema has",
	"absent_value":  "was empty, where the tool takes a value or none at all",
}

var answerWords = map[Answer]string{Worked: "worked", Failed: "failed", Unanswered: "got no answer"}

// String tells all of an entry but its time and project, on one line that is safe to print.
func (e *Entry) String() string {
	const most = 2
	details := e.Details()
	if more := len(details) - most; more > 0 {
		details = append(details[:most], fmt.Sprintf("and %d more", more))
	}
	text := e.Headline()
	if len(details) > 0 {
		text += ": " + strings.Join(details, "; ")
	}
	return strings.TrimSpace(text + ". " + e.Outcome())
}

// Headline says what bulla did, such as "held a call to books__record".
func (e *Entry) Headline() string {
	return terminal.Line(cmp.Or(actionWords[e.Action], string(e.Action)) + " " + e.Server + "__" + e.Tool)
}

// Details says why, once for each field at fault.
func (e *Entry) Details() []string {
	var details []string
	if l := e.Lesson; l != nil {
		text := l.Field + " takes " + plain.Convention(l.Dimension, l.Convention)
		if l.Wrong > 0 {
			text += ", so " + terminal.Count(l.Wrong, "record") + " had been stored wrong"
		}
		details = append(details, terminal.Line(text))
	}
	for _, f := range e.Findings {
		if text := terminal.Line(cmp.Or(f.Field, "its arguments")) + " " + f.Problem(); !slices.Contains(details, text) {
			details = append(details, text)
		}
	}
	return details
}

// Outcome says what came of it, in a sentence. It is empty if the log does not tell.
func (e *Entry) Outcome() string {
	response, answer := responseWords[e.Response], answerWords[e.Answer]
	switch {
	case response != "" && answer != "":
		return response + ", and that call " + answer + "."
	case response != "":
		return response + "."
	case answer != "":
		return "The call " + answer + "."
	}
	return ""
}

// Problem says what is the matter with a field, in words that follow its name.
func (f Finding) Problem() string {
	from, to := plain.Convention(f.Dimension, f.From), plain.Convention(f.Dimension, f.To)
	var text string
	switch {
	case f.Kind == session.Undisclosed:
		text = f.doubt(from, to)
	case f.Kind == session.Invalid:
		text = "did not fit the tool's schema"
	case slipWords[f.Dimension] != "":
		text = slipWords[f.Dimension]
	case from == "" && to == "":
		text = "had a fault in its " + plain.Dimension(f.Dimension)
	case to == "":
		text = "had " + from + ", which the tool does not take"
	case from == "":
		text = "did not have what the tool takes: " + to
	case f.Kind == session.Probable:
		text = "probably had " + from + ", but the tool takes " + to
	default:
		text = "had " + from + ", but the tool takes " + to
	}
	if f.Kind == session.Unfixable {
		text += ", and no exact conversion exists"
	}
	return terminal.Line(text)
}

func (f Finding) doubt(from, to string) string {
	what := plain.Dimension(f.Dimension)
	switch {
	case from == "" && to == "":
		return "was copied from another tool, and neither states its " + what
	case to == "":
		return "had " + from + ", and the tool does not state its " + what
	case from == "":
		return "takes " + to + ", and the value's source does not state its " + what
	}
	return "had " + from + ", and may have needed " + to
}
