package manifests

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/claim"
)

const releasedPack = "testdata/released-pack.yaml"

func TestAPackOfTheFirstReleaseTakesEffect(t *testing.T) {
	p, err := Load(releasedPack)
	require.NoError(t, err)
	helm := tool("", strings.Join([]string{
		property("heading", "number", "In arc degrees"), property("fee", "integer", "In groschen"),
		property("rudder", "number", ""), property("trim_angle", "number", ""), property("heading_kennung", "number", ""),
	}, ","))
	helm.Name = "helm"
	assert.Equal(t, []string{"fee amount_unit cents", "heading angle arc_degrees", "rudder angle revolutions"}, readings(p.Classify(helm, nil)))

	// A word of a renamed cue still keeps a mention from being a declaration.
	for description, declared := range map[string]bool{"Gebühr in cents": true, "Gebühr gespeichert in cents": false, "Gebühr angezeigt in cents": false} {
		assert.True(t, readingOf(t, defaultPack(), "", "fee", "integer", description).Grade >= claim.Declared, description)
		assert.Equal(t, declared, readingOf(t, p, "", "fee", "integer", description).Grade >= claim.Declared, description)
	}
}

// The first release had no patterns, so such a pack brings none.
func TestAPackOfTheFirstReleaseStillDeclaresAlone(t *testing.T) {
	text, err := os.ReadFile(releasedPack)
	require.NoError(t, err)
	p, err := Load(writePack(t, strings.NewReplacer("alone: false", "alone: true", "[rate_scale]", "[]").Replace(string(text))))
	require.NoError(t, err)
	assert.Equal(t, []string{"angle", "amount_unit"}, p.vocabulary.Names())
	for description, declared := range map[string]bool{"In arc degrees": true, "Not in arc degrees": false, "Stored in arc degrees": false} {
		assert.Equal(t, declared, readingOf(t, p, "", "heading", "number", description).Grade >= claim.Declared, description)
	}
}
