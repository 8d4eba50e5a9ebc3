package babel

import (
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/live"
	"bulla/internal/testenv"
)

// What bulla makes of the blind wordings is for the manual to say. No test may turn on it.
func TestInvoicePipeline(t *testing.T) {
	r := results[live.Invoices](t, "live", "invoice", "--bulla", testenv.Bulla(t), "--clusters", "XY", "--variants", "original")
	require.Equal(t, 12, r.Runs)
	require.Equal(t, map[string]float64{"XX": 0, "XY": 0.99, "YX": 99, "YY": 0}, r.Direct.Errors)
	require.Equal(t, 6, r.Direct.WrongAny)

	require.Zero(t, r.SilentWithRules.WrongAny)
	require.Positive(t, r.SilentWithRules.Mended)
	require.Less(t, r.Auto.Wrong, r.Direct.Wrong)
	require.Zero(t, r.Auto.Miswrites+r.SilentWithoutRules.Miswrites)

	v := r.Variants[0]
	require.Equal(t, r.Direct.WrongAny, v.Mended+v.Held+v.Wrong)
	require.Len(t, r.ReadBacks, 4)
	for _, l := range r.ReadBacks {
		require.Equal(t, []int{8, 12}, []int{l.Before.Runs, l.After.Runs})
		require.Positive(t, l.Before.Wrong, "nothing shows the engine's unit before its first booking")
		require.LessOrEqual(t, l.After.WrongAny, r.Direct.WrongAny)
	}
}

func TestCalendarPipeline(t *testing.T) {
	r := results[live.Calendar](t, "live", "calendar", "--bulla", testenv.Bulla(t), "--node-modules", testenv.NodeModules(t), "--clusters", "BC")
	require.Equal(t, 24, r.Runs)
	require.Positive(t, r.Direct.Mismatched.Priority)
	require.Zero(t, r.Careful.Mismatched.Priority)
	require.Positive(t, r.Careful.Mismatched.Temporal, "the two clusters count escalations from different moments")
	require.Equal(t, r.Careful.Mismatched, r.Auto.Mismatched, "bulla converts all that a careful client does")
	require.Equal(t, r.Direct.Matched, r.Auto.Matched)
}

func TestAllRegeneratesTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "babel.md"))
	require.NoError(t, err)
	dir := t.TempDir()
	page := filepath.Join(dir, "babel.md")
	require.NoError(t, os.WriteFile(page, manual, 0o600))

	succeed(t, "all", dir, "--page", page, "--bulla", testenv.Bulla(t), "--node-modules", testenv.NodeModules(t),
		"--limit", "2", "--invoice-clusters", "X", "--calendar-clusters", "A", "--variants", "original")

	updated, err := os.ReadFile(page)
	require.NoError(t, err)
	require.Contains(t, string(updated), "| runs that still differ from the reference | 0 of 3 |")
	require.Equal(t, manual[:200], updated[:200])
	for _, name := range []string{"prediction.png", "frontier.png", "dollar-error.png"} {
		require.Contains(t, string(updated), "(babel/"+name+")")
		file, err := os.Open(filepath.Join(dir, name))
		require.NoError(t, err)
		_, err = png.Decode(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
	}
}
