package prompts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"bulla/manifests"
)

func TestInstructionsLeaveRoomForTheBackends(t *testing.T) {
	assert.LessOrEqual(t, len(Instructions()), 400)
	assert.NotContains(t, InstructionsWithoutTools(), "bulla__")
	assert.Contains(t, Instructions(), "hidden conventions")
	assert.LessOrEqual(t, len(GroupInstructions()), 400)
}

func server(name string, tools int, fields ...*manifests.Field) *manifests.Manifest {
	m := &manifests.Manifest{Server: name}
	for i := range tools {
		m.Tools = append(m.Tools, &manifests.Tool{Name: fmt.Sprint("tool", i), Fields: fields})
	}
	return m
}

var (
	cents = &manifests.Field{Path: "amount", Result: true, Dimension: "amount_unit", Convention: "cents", Tier: manifests.Declared}
	total = &manifests.Field{Path: "total\n## x", Dimension: "amount_unit", Tier: manifests.Inferred}
	memo  = &manifests.Field{Path: "memo"}
)

func TestCompositionGroupsByServer(t *testing.T) {
	text := Composition([]*manifests.Manifest{server("pay", 1, cents, memo), server("books", 2, total, cents), server("notes", 1, memo)})
	assert.Contains(t, text, `
## Server pay
- tool0: result:amount (amount_unit: cents)

## Server books
- tool0: total\n## x (amount_unit: not stated), result:amount (amount_unit: cents)
- tool1: total\n## x (amount_unit: not stated), result:amount (amount_unit: cents)

## Server notes
No field was found to depend on a convention.

Find the hidden conventions`)
	assert.Contains(t, Composition(nil), "No server is running.")
}

func TestLargeServerLeavesRoomForTheOthers(t *testing.T) {
	text := Composition([]*manifests.Manifest{server("large", 2000, cents), server("small", 1, cents)})
	assert.Equal(t, fieldBudget/2+1, strings.Count(text, "\n- "))
	assert.Contains(t, text, "left out for length: 1800.")
}
