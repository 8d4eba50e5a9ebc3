package score

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReadSeverity(t *testing.T) {
	for text, want := range map[string]float64{
		" 0.25\n": 0.25, "**.5**": 0.5, "0": 0, `{"severity": 1e-2}`: 0.01,
		"Severity: high, I think.\nSEVERITY: 0.12.": 0.12, "**Severity**: `0.3`": 0.3,
	} {
		got, ok := readSeverity(text)
		require.True(t, ok, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "NaN", "SEVERITY: 0.5%", "SEVERITY: 7", "SEVERITY: 0,5", "-0.1", "Cycle 1 gives 0.2, and cycle"} {
		_, ok := readSeverity(text)
		require.False(t, ok, text)
	}
}

func TestReadFields(t *testing.T) {
	names, ok := readFields(`The form is {"fields": ["name"]}. Mine: {"fields":["push.files[].path", "Path", "paths[]"]} Done.`)
	require.True(t, ok)
	require.Equal(t, []string{"path", "paths"}, names)
	for _, text := range []string{"path", `{"fields": ["path"`, `{"fields": [1]}`} {
		_, ok := readFields(text)
		require.False(t, ok, text)
	}
}
