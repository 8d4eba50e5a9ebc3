package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	packVersion = 1
	maxPackSize = 4 << 20
)

// Load returns the default pack with the named ones laid over it. A name is that of a pack in
// builtin's folder "packs", or of a file.
func Load(builtin fs.FS, names ...string) (*Pack, error) {
	var merged file
	var cues []Cue // the default pack's, which are all that there are
	for _, name := range slices.Concat([]string{"default"}, names) {
		if name == "default" && cues != nil {
			continue
		}
		files, err := readPack(builtin, name)
		for _, f := range files {
			err = errors.Join(err, f.adoptCues(cues))
			merged.add(f)
		}
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", name, err)
		}
		if cues == nil {
			cues = slices.Sorted(maps.Keys(merged.Cues))
		}
	}
	pack, err := compile(merged)
	if err != nil {
		return nil, fmt.Errorf("pack %s: %w", strings.Join(names, ", "), err)
	}
	return pack, nil
}

// readPack reads a built-in pack, which is one file or a folder of them, or else a file on disk.
func readPack(builtin fs.FS, name string) ([]file, error) {
	paths := []string{"packs/" + name + ".yaml"}
	if entries, err := fs.ReadDir(builtin, "packs/"+name); err == nil {
		paths = nil
		for _, e := range entries {
			paths = append(paths, "packs/"+name+"/"+e.Name())
		}
	}
	var files []file
	for _, path := range paths {
		data, err := fs.ReadFile(builtin, path)
		if err != nil {
			data, err = readLimited(name)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("there is no such file, and the built-in packs are default and paper")
		}
		if err != nil {
			return nil, err
		}
		f, err := parsePack(data)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxPackSize+1))
	if len(data) > maxPackSize {
		return nil, fmt.Errorf("a pack may be at most %d MB", maxPackSize>>20)
	}
	return data, err
}

func parsePack(data []byte) (file, error) {
	var f file
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&f); errors.Is(err, io.EOF) {
		return f, errors.New("it is empty")
	} else if err != nil {
		return f, fmt.Errorf("not a pack: %s", inPlainWords(err))
	}
	if f.Version != packVersion {
		return f, fmt.Errorf("it must say \"version: %d\", the pack format that this bulla reads", packVersion)
	}
	return f, nil
}

// inPlainWords rewords the decoder's errors, which speak of Go's types.
func inPlainWords(err error) string {
	text := strings.TrimPrefix(err.Error(), "yaml: construct errors: ")
	const misfit = `cannot construct !!\w+ (?:\x60.*?\x60 )?into `
	for _, words := range [][2]string{
		{`field (\S+) not found in type [\w.]+`, "there is no key $1 here"},
		{misfit + `\[\][\w.[\]]+`, "a list must stand here, as in [a, b]"},
		{misfit + `int`, "a whole number must stand here"},
		{misfit + `bool`, "true or false must stand here"},
		{misfit + `string`, "one word or phrase must stand here"},
		{misfit + `[\w.[\]]+`, "keys with their values must stand here"},
	} {
		text = regexp.MustCompile(words[0]).ReplaceAllString(text, words[1])
	}
	return text
}
