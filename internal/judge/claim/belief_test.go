package claim

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/convention"
)

func TestWeigh(t *testing.T) {
	money, err := convention.NewDimension("money", "", []convention.Spec{{Name: "dollars"}, {Name: "cents", Scale: "1/100"}})
	require.NoError(t, err)
	say := func(signal string, grade Grade, stance Stance, name string) Claim {
		c, _ := money.Convention(name) // nil for no name
		return Claim{Stance: stance, Convention: c, Grade: grade, Evidence: Evidence{Signal: signal}}
	}
	declared, vague := say("description", Declared, Is, "dollars"), say("description", Declared, Is, "dollars")
	vague.Admits = func(*convention.Convention) bool { return true }
	for name, c := range map[string]struct {
		claims []Claim
		want   string
	}{
		"nothing":                     {nil, " none"},
		"the best grade wins":         {[]Claim{say("tool", Hinted, Is, "cents"), declared}, "dollars declared"},
		"disagreement lowers it":      {[]Claim{say("tool", Contextual, Is, "cents"), declared}, "dollars hinted"},
		"but not from far below":      {[]Claim{say("tool", Contextual, Is, "cents"), say("sibling", Proven, Is, "dollars")}, "dollars proven"},
		"equals that differ":          {[]Claim{declared, say("name", Declared, Is, "cents")}, "dollars|cents hinted"},
		"one source may offer two":    {[]Claim{declared, say("description", Declared, Is, "cents")}, "dollars|cents declared"},
		"the exact refines the vague": {[]Claim{vague, say("name", Declared, Is, "cents")}, "cents declared"},
		"a hint refines nothing":      {[]Claim{vague, say("tool", Hinted, Is, "cents")}, "dollars declared"},
		"a doubt lowers it":           {[]Claim{declared, say("description", Declared, Varies, "")}, "dollars hinted"},
		"but not the schema's word":   {[]Claim{say("schema", Proven, Is, "cents"), say("description", Declared, Varies, "")}, "cents proven"},
		"a denial of it lowers it":    {[]Claim{declared, say("description", Declared, IsNot, "dollars")}, "dollars hinted"},
		"a denial of another":         {[]Claim{declared, say("description", Declared, IsNot, "cents")}, "dollars declared"},
		"an example alone":            {[]Claim{say("example", Hinted, Also, "cents")}, "cents hinted"},
		"nothing bears on a rule":     {[]Claim{declared, say("sibling", Proven, Varies, ""), say("rule", Ruled, Is, "cents")}, "cents ruled"},
	} {
		b := Weigh(c.claims)
		assert.Equal(t, c.want, b.Name()+" "+b.Grade.String(), name)
	}
	assert.True(t, Weigh([]Claim{declared, say("description", Declared, Also, "")}).Open)
}
