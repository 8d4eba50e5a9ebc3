package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The filesystem server drops a key that it does not know, and so would edit the file.
func TestAMisspelledDryRunLeavesTheFileAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.connect(t, "", "bulla", "run", "--name", "files", "--mode", "auto", "--", "../node_modules/.bin/mcp-server-filesystem", ".")
	require.Contains(t, c.tools(), "edit_file")
	tax := filepath.Join(w.shop, "src", "tax.py")
	edit := func(flag string) (answer, file string) {
		answer = c.call("edit_file", object{"path": tax, "edits": []object{{"oldText": "7", "newText": "8"}}, flag: true}).text()
		data, err := os.ReadFile(tax)
		require.NoError(t, err)
		return answer, string(data)
	}

	answer, file := edit("dry_run")
	assert.Equal(t, "RATE = 7\n", file)
	assert.Contains(t, answer, "+RATE = 8")
	assert.Contains(t, answer, "dry_run → dryRun")

	answer, file = edit("preview")
	assert.Equal(t, "RATE = 8\n", file)
	assert.Contains(t, answer, "may have ignored")
}
