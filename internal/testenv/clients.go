package testenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Clients writes a config of each client into a home folder and its project "shop", and returns
// their texts by path. Every value that stands for a secret starts with "hush". No server exists.
func Clients(t testing.TB, home string) map[string]string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the sample has the clients' folders of Linux")
	}
	sample, texts := os.DirFS(filepath.Join(Root(), "internal", "testenv", "testdata", "clients")), map[string]string{}
	err := fs.WalkDir(sample, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := fs.ReadFile(sample, name)
		// Under their real names, a client that opens the checkout might take them for its own.
		path := filepath.Join(home, strings.ReplaceAll(name, "dot.", "."))
		texts[path] = strings.Replace(string(text), "PROJECT", filepath.Join(home, "shop"), 1)
		Write(t, path, texts[path])
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
