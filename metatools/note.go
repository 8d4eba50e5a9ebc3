package metatools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/gate"
	"bulla/internal/telemetry"
	"bulla/proxy"
	"bulla/session"
)

const heldHeadline = "bulla held this call, so the server did not get it."

// note is what goes under _bulla.
type note struct {
	Action    telemetry.Action `json:"action"`
	Verdict   session.Verdict  `json:"verdict,omitempty"` // empty if the call could not be judged
	Message   string           `json:"message"`
	Findings  []finding        `json:"findings"`
	NFindings int              `json:"n_findings"`
}

// newNote discloses the findings on a call that was forwarded.
func newNote(verdict session.Verdict, action telemetry.Action, findings []session.Finding) proxy.Note {
	message := "bulla converted arguments of this call before forwarding it."
	if slices.ContainsFunc(findings, changesKey) {
		message = "bulla corrected arguments of this call before forwarding it."
	}
	switch {
	case action == telemetry.Noted && gate.Has(findings, session.Probable):
		message = "bulla forwarded this call unchanged, but a value in it is probably in the wrong convention, so this answer may not be the one that you meant."
	case action == telemetry.Noted:
		message = "bulla forwarded this call unchanged, but cannot tell whether a value from another server is in the right convention. Check it."
	case gate.Has(findings, session.Undisclosed, session.Probable):
		message += " It left one or more others unchanged, as it cannot tell their convention. Check those."
	}
	return noteSaying(message, verdict, action, findings)
}

func noteSaying(message string, verdict session.Verdict, action telemetry.Action, findings []session.Finding) proxy.Note {
	shown := newFindings(findings)
	var told proxy.Note
	largest(func(n int) bool {
		told = proxy.Note{
			Text: strings.TrimSpace(message + "\n" + listFindings(first(shown, n), len(findings))),
			JSON: encode(note{action, verdict, message, first(shown, n), len(findings)}),
		}
		return len(encode(told.Text))+len(told.JSON) <= maxReply
	})
	return told
}

// heldResult says why a call was held, and what to send.
func (p *Policy) heldResult(j session.Judgement) jsontext.Value {
	shown, next := newFindings(gate.GravestFirst(j.Findings)), p.nextSteps(j)
	var result jsontext.Value
	largest(func(n int) bool {
		result = errorResult(heldHeadline + "\n" + listFindings(first(shown, n), len(j.Findings)) + "\n" + next)
		return len(result) <= maxReply
	})
	return result
}

func (p *Policy) nextSteps(j session.Judgement) string {
	var steps []string
	doubtful := p.opts.Strict && gate.Has(j.Findings, session.Undisclosed)
	switch {
	case j.Otherwise != nil && len(j.Otherwise) <= smallArguments && !gate.Has(j.Findings, session.Unfixable):
		steps = append(steps, "If that reading is right, send these arguments instead: "+string(j.Otherwise))
	case j.Verdict != session.Advise || doubtful:
		// No arguments are known to pass.
	case len(j.Arguments) <= smallArguments:
		steps = append(steps, "Send these arguments instead: "+string(j.Arguments))
	default:
		steps = append(steps, "Send the call with those values changed."+p.offerBridge("returns the whole arguments"))
	}
	if doubtful && slices.ContainsFunc(j.Findings, needsRule) {
		steps = append(steps, "A rule in bulla's config must state the unknown convention."+p.offerBridge("gives the rule, for the user to add"))
	} else if doubtful {
		steps = append(steps, `Check the value. If it is right, the user can exempt its field with an "ignore" rule in bulla's config.`)
	}
	if p.opts.Strict {
		return strings.Join(append(steps, "bulla is in strict mode, so the same call will be held again."), "\n")
	}
	return strings.Join(append(steps, "If you are sure that the call was right, send it again unchanged and it will go through."), "\n")
}

// offerBridge returns a sentence on what bulla__bridge does, or "" if the agent does not have that tool.
func (p *Policy) offerBridge(does string) string {
	if p.opts.NoMetaTools {
		return ""
	}
	return " bulla__bridge " + does + "."
}

func listFindings(shown []finding, total int) string {
	var lines []string
	for _, f := range shown {
		lines = append(lines, "- "+f.String())
	}
	if more := total - len(shown); more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}

func uncheckedResult(err error) jsontext.Value {
	return errorResult(heldHeadline + " Strict mode forwards only what was checked, and the check failed: " + sentence(err.Error()))
}

// uncheckedNote keeps the agent from taking silence for a safe verdict.
func uncheckedNote(err error) proxy.Note {
	message := "bulla forwarded this call unchanged, but could not check it: " + sentence(err.Error())
	return proxy.Note{Text: message, JSON: encode(note{Action: telemetry.Noted, Message: message})}
}
