package session

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/manifests"
)

var loadDefault = sync.OnceValues(func() (*manifests.Pack, error) { return manifests.Load() })

func defaultPack(t testing.TB) *manifests.Pack {
	pack, err := loadDefault()
	require.NoError(t, err)
	return pack
}

func kinds(j Judgement) []Kind {
	var all []Kind
	for _, f := range j.Findings {
		all = append(all, f.Kind)
	}
	return all
}

func layOut(t *testing.T, root string, files map[string]string) {
	for name, content := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

func outcome(j Judgement) string {
	for _, kind := range []Kind{Unfixable, Probable, Mismatch, Invalid, Undisclosed} {
		if slices.Contains(kinds(j), kind) {
			return string(kind)
		}
	}
	return "agree"
}
