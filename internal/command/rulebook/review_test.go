package rulebook

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/rules"
	"bulla/internal/telemetry"
	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/session"
)

// crossed returns calls that carried an amount between two tools, each named as server.tool. The
// source is in cents unless it is a silent one.
func crossed(calls int, from, to string) []*telemetry.Entry {
	fromServer, fromTool, _ := strings.Cut(from, ".")
	server, tool, _ := strings.Cut(to, ".")
	end := manifests.Rule{Server: server, Tool: tool, Argument: "amount", Dimension: "amount_unit", Convention: "<dollars|cents|...>"}
	f := telemetry.Finding{
		Kind: session.Undisclosed, Field: "amount", Dimension: "amount_unit", From: "cents", Rules: []manifests.Rule{end},
		Source: telemetry.Source{Server: fromServer, Tool: fromTool, Field: "total"},
	}
	if fromServer == "silent" {
		end.Server, end.Tool, end.Argument, end.Result = fromServer, fromTool, "", "total"
		f.From, f.Rules = "", append(f.Rules, end)
	}
	return slices.Repeat([]*telemetry.Entry{{Server: server, Tool: tool, Findings: []telemetry.Finding{f, f}}}, calls)
}

func review(t *testing.T, answers string, log ...[]*telemetry.Entry) (questions []string, said string) {
	book, err := Open(nil)
	require.NoError(t, err)
	pack, err := manifests.Load()
	require.NoError(t, err)
	file, err := rules.UserFile()
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, (&Review{In: strings.NewReader(answers), Out: &out, Pack: pack, File: file}).Run(book, slices.Concat(log...)))
	for line := range strings.Lines(out.String()) {
		if subject, ok := strings.CutPrefix(line, "What is the unit of money of "); ok {
			questions = append(questions, strings.TrimSuffix(subject, "?\n"))
		}
	}
	return questions, out.String()
}

func TestReviewAsksTheFewestQuestionsBusiestFirst(t *testing.T) {
	testenv.Home(t)
	log := [][]*telemetry.Entry{
		crossed(1, "pay.get", "books.refund"), crossed(3, "pay.get", "books.record"), crossed(2, "shop.get", "books.record"),
		crossed(5, "silent.get", "tax.file"),
	}
	// With tax skipped, its silent source could settle nothing.
	questions, said := review(t, "\nfurlongs\n1\n", log...)
	assert.Equal(t, []string{"tax__file amount", "books__record amount and books__refund amount"}, questions)
	assert.Contains(t, said, "In 3 calls, pay__get total (cents) went into books__record amount.")
	assert.Contains(t, said, "furlongs")
	assert.Contains(t, said, "books__refund, argument amount, takes dollars")
	assert.Contains(t, said, "Settled 3 of 4 seams.")

	questions, said = review(t, "cents\r\n", log...)
	assert.Equal(t, []string{"tax__file amount", "silent__get total"}, questions)
	assert.Contains(t, said, "Settled 0 of 1 seam.")
	questions, _ = review(t, "i\n", log...)
	assert.Equal(t, []string{"silent__get total"}, questions)
	_, said = review(t, "", log...)
	assert.Contains(t, said, "nothing to ask")
}

func TestNamesakesMayDiffer(t *testing.T) {
	testenv.Home(t)
	_, said := review(t, "d\n1\n2\n", crossed(2, "pay.get", "books.record"), crossed(1, "pay.get", "books.refund"))
	assert.Contains(t, said, "books__record, argument amount, takes dollars")
	assert.Contains(t, said, "books__refund, argument amount, takes cents")
}

func TestIgnoringAnArgumentSettlesItsSeam(t *testing.T) {
	testenv.Home(t)
	questions, said := review(t, "i\n", crossed(1, "silent.get", "tax.file"))
	assert.Equal(t, []string{"tax__file amount"}, questions)
	assert.Contains(t, said, "Settled 1 of 1 seam.")
}
