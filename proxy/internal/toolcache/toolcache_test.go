package toolcache

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

const sample = `{"version":1,"slow":true,"stateless":false,"capabilities":{"tools":{}},"instructions":"Hi.","tools":[{"name":"a","n":0.10}]}`

func TestTheFormat(t *testing.T) {
	f := For(filepath.Join(t.TempDir(), "new"), []byte("server"))
	entry := Entry{Slow: true, Capabilities: wire.ParseObject([]byte(`{"tools":{}}`)), Instructions: "Hi.", Tools: [][]byte{[]byte(`{"name":"a","n":0.10}`)}}
	require.NoError(t, f.Write(entry))
	text, err := os.ReadFile(string(f))
	require.NoError(t, err)
	assert.Equal(t, sample, string(text))
	if info, _ := os.Stat(string(f)); runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}

	for text, readable := range map[string]bool{
		sample: true, "\ufeff" + strings.Replace(sample, ",", ",\r\n", 2) + "\r\n": true,
		sample[:len(sample)-1]: false, strings.Replace(sample, `"version":1`, `"version":2`, 1): false, "": false,
	} {
		require.NoError(t, os.WriteFile(string(f), []byte(text), 0o600))
		got, ok := f.Read()
		if assert.Equal(t, readable, ok, text); ok {
			assert.Equal(t, entry, got)
		}
	}
}

func TestOnlyUnusedEntriesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	unused, used, foreign := For(dir, []byte("a")), For(dir, []byte("b")), File(filepath.Join(dir, "notes.json"))
	for _, f := range []File{unused, used, foreign} {
		require.NoError(t, f.Write(Entry{}))
	}
	for _, f := range []File{unused, used, foreign} {
		require.NoError(t, os.Chtimes(string(f), time.Time{}, time.Now().Add(-2*lifetime)))
	}
	require.NoError(t, used.Write(Entry{}))
	require.NoError(t, For(dir, []byte("c")).Write(Entry{}))
	assert.NoFileExists(t, string(unused))
	assert.FileExists(t, string(used))
	assert.FileExists(t, string(foreign))
}
