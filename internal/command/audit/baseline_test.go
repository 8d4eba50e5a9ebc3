package audit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"bulla/manifests"
)

func TestTheLastUnstatedFieldIsCounted(t *testing.T) {
	servers, pack := together(server("pay", cents), server("till", silent)), load(t)
	report := Run(servers, pack, nil, 0)
	assert.Equal(t, []int{0, 1}, []int{report.Residual, report.NUnstated})
	assert.Equal(t, "till__t0", report.Unstated[0].Tool)
	assert.ErrorContains(t, report.Gate(Limits{Unstated: new(0)}), "1 unstated field on seams")

	report.Rules[0].Convention = "cents"
	assert.NoError(t, Run(servers, pack, report.Rules, 0).Gate(Limits{Unstated: new(0)}))
}

func TestOnlyWhatIsNewFailsABaseline(t *testing.T) {
	pack := load(t)
	books, pay, till := server("books", dollars, dollars), server("pay", cents), server("till", silent, silent)
	rule := func(server, convention string) []manifests.Rule {
		return []manifests.Rule{{Server: server, Argument: "amount", Dimension: "amount_unit", Convention: convention}}
	}
	for name, c := range map[string]struct {
		now   *Servers
		rules []manifests.Rule
		want  string
	}{
		"the same":                 {now: together(till, pay, books)},
		"a server less":            {now: together(books, pay)},
		"a tool off the seams":     {now: together(books, till, server("pay", cents, `"memo":{"type":"string"}`))},
		"an unstated field":        {now: together(books, pay, till, server("tax", silent)), want: "0 disagreeing fields, 1 unstated field, 0 changed"},
		"a disagreeing field":      {now: together(books, till, server("pay", cents, cents)), want: "1 disagreeing field, 0 unstated fields, 0 changed"},
		"a change that agrees":     {now: together(books, till, server("pay", dollars)), want: "0 disagreeing fields, 0 unstated fields, 1 changed"},
		"a change behind a rule":   {now: together(books, till, server("pay", dollars)), rules: rule("pay", "cents"), want: "1 changed"},
		"a rule for what was said": {now: together(books, till, server("pay", silent)), rules: rule("pay", "cents")},
		"an ignored change":        {now: together(books, till, server("pay", dollars)), rules: []manifests.Rule{{Server: "pay", Argument: "*", Ignore: true}}},
	} {
		report := Run(c.now, pack, c.rules, 0)
		report.Compare(c.now, shop(), pack, c.rules)
		if err := report.Gate(Limits{}); c.want == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, c.want, name)
		}
	}
}
