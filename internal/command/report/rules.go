package report

import (
	"maps"
	"slices"

	"bulla/internal/telemetry"
	"bulla/manifests"
)

// settling returns the rules that would disclose the conventions that were in doubt.
func settling(entries []*telemetry.Entry) []manifests.Rule {
	rules := map[manifests.Rule]bool{}
	for _, e := range entries {
		for _, f := range e.Findings {
			for _, rule := range f.Rules {
				rules[rule] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(rules), byText)
}

// silencing returns a rule for each field on which the agent overruled a hold. One resent call that
// did not work shows that the check is of use, and so does one hold whose advice was taken.
func silencing(entries []*telemetry.Entry) []manifests.Rule {
	overruled, useful := map[manifests.Rule]bool{}, map[manifests.Rule]bool{}
	for _, e := range entries {
		for _, f := range e.Findings {
			if !f.Wrong() || !telemetry.NamesField(f.Field) {
				continue
			}
			rule := manifests.Rule{Server: e.Server, Tool: e.Tool, Argument: f.Field, Ignore: true}
			if e.Action == telemetry.Resent {
				overruled[rule] = true
				useful[rule] = useful[rule] || e.Answer == telemetry.Failed || e.Answer == telemetry.Unanswered
			}
			useful[rule] = useful[rule] || e.Response == telemetry.TookAdvice
		}
	}
	maps.DeleteFunc(overruled, func(rule manifests.Rule, _ bool) bool { return useful[rule] })
	return slices.SortedFunc(maps.Keys(overruled), byText)
}
