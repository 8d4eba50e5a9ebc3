package audit

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
	"bulla/manifests"
)

const formatVersion = 1

// saved is a manifest file. But for its version, its keys are those of the results of initialize
// and tools/list, so a bare tools/list result reads as one too.
type saved struct {
	FormatVersion int    `json:"format_version"`
	Protocol      string `json:"protocolVersion,omitempty"`
	ServerInfo    struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
	Instructions string           `json:"instructions,omitempty"`
	Tools        []jsontext.Value `json:"tools"`
}

// asSent keeps whatever the relay would have let through.
var asSent = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Save writes a manifest for each server that was found, and leaves other files in dir alone.
func (s *Servers) Save(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, server := range s.Found {
		file := saved{FormatVersion: formatVersion, Protocol: server.Protocol, Instructions: server.Instructions, Tools: server.Tools}
		file.ServerInfo.Name, file.ServerInfo.Version = server.Name, server.Version
		text, err := json.Marshal(file, asSent, jsontext.PreserveRawStrings(true), jsontext.WithIndent("  "))
		if err != nil {
			return fmt.Errorf("%s: %w", server.Server, err)
		}
		if err := maybe.WriteFile(filepath.Join(dir, fileName(server.Server)), append(text, '\n'), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// unfit matches what would hide a file, move it out of its folder, or be refused on Windows.
var unfit = regexp.MustCompile(`^\.|[\x00-\x1f"%*/:<>?\\|]`)

func fileName(server string) string {
	return unfit.ReplaceAllStringFunc(server, func(c string) string { return fmt.Sprintf("%%%02X", c) }) + ".json"
}

// Open reads the manifests in dir: each NAME.json is the server NAME.
func Open(dir string) (*Servers, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	s, files := &Servers{Source: dir}, map[string]string{}
	for _, entry := range entries {
		ext := filepath.Ext(entry.Name())
		if !strings.EqualFold(ext, ".json") || strings.HasPrefix(entry.Name(), ".") || entry.IsDir() {
			continue
		}
		path, name := filepath.Join(dir, entry.Name()), strings.TrimSuffix(entry.Name(), ext)
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		if other, taken := files[name]; taken {
			return nil, fmt.Errorf("%s and %s both name the server %q", other, path, name)
		}
		file, err := readSaved(path)
		if err != nil {
			return nil, err
		}
		listing := manifests.Listing{Server: name, Name: file.ServerInfo.Name, Instructions: file.Instructions, Tools: file.Tools}
		s.Found, files[name] = append(s.Found, Server{listing, file.ServerInfo.Version, file.Protocol, path}), path
	}
	if len(s.Found) == 0 {
		return nil, fmt.Errorf("%s holds no manifests: they are files named SERVER.json, as --save writes them", dir)
	}
	return s, nil
}

func readSaved(path string) (*saved, error) {
	text, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !jsontext.Value(text).IsValid(asSent) {
		tree, err := jsonc.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
		tree.Standardize()
		text = tree.Pack()
	}
	file, err := decodeSaved(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func decodeSaved(text jsontext.Value) (*saved, error) {
	var file saved
	var err error
	if text.Kind() == '[' {
		err = json.Unmarshal(text, &file.Tools, asSent)
	} else {
		err = json.Unmarshal(text, &file, asSent)
	}
	if file.FormatVersion > formatVersion {
		return nil, fmt.Errorf("its format_version is %d, and this bulla reads up to %d: upgrade it", file.FormatVersion, formatVersion)
	}
	if fault, ok := errors.AsType[*json.SemanticError](err); ok && fault.JSONPointer != "" {
		return nil, fmt.Errorf("not a manifest: %s has the wrong type", fault.JSONPointer)
	}
	if err != nil || file.Tools == nil {
		return nil, errors.New(`not a manifest: expected an object with a list of "tools"`)
	}
	if i := slices.IndexFunc(file.Tools, unnamed); i >= 0 {
		return nil, fmt.Errorf(`tool %d has no "name"`, i+1)
	}
	return &file, nil
}

func unnamed(definition jsontext.Value) bool {
	var tool struct {
		Name string `json:"name"`
	}
	return json.Unmarshal(definition, &tool, asSent) != nil || tool.Name == ""
}
