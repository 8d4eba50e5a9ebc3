// Package rules finds the rules that apply to a set of servers, follows changes to them, and edits
// them. They come from the user's own bulla.yaml, from that of the servers' project, and from the
// config. Of two rules on one field, the one that is later in this order wins.
package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"bulla/internal/client/config"
)

// FileName is that of the user's file, and of a project's.
const FileName = "bulla.yaml"

// maxFile is room for some ten thousand rules.
const maxFile = 1 << 20

// UserFile returns the path of the user's own rules. The file need not exist.
func UserFile() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "bulla", FileName), nil
}

// Read returns the rules of a bulla.yaml. One that does not exist has none.
func Read(path string) ([]config.PlacedRule, error) {
	if exists, err := checkFile(path); !exists {
		return nil, err
	}
	text, err := lockedfile.Read(path)
	if err != nil {
		return nil, err
	}
	file, err := config.ParseRuleFile(path, text)
	if err != nil {
		return nil, err
	}
	return file.Rules, nil
}

// checkFile refuses what could not be read quickly, since a project's file comes with its clone.
func checkFile(path string) (exists bool, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFile:
		return false, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, maxFile>>20)
	}
	return true, nil
}

// AddTo gives a config the rules of the user and of its project that are about any of these servers.
func AddTo(cfg *config.Config, scope Scope, servers []string) error {
	var all []config.PlacedRule
	for _, file := range scope.Files(cfg) {
		rules, err := Read(file.Path)
		if err != nil {
			return err
		}
		all = append(all, scope.narrow(file, rules)...)
	}
	cfg.PrependRules(slices.DeleteFunc(all, func(r config.PlacedRule) bool { return !slices.ContainsFunc(servers, r.Covers) }))
	return nil
}

var lineAndColumn = regexp.MustCompile(`:\d+:\d+$`)

// FileOf returns the file that a rule stands in.
func FileOf(rule config.PlacedRule) string { return lineAndColumn.ReplaceAllString(rule.Place, "") }

// Unused returns those of the rules that match no field which are worth a warning, each once. A
// project's rule stands once for each server that it covers, and need not fit them all. The user's own
// are for all projects, so they are only expected to fit if they name a server.
func Unused(all []config.PlacedRule, unmatched []int) (unused []int) {
	own, _ := UserFile()
	copies := map[string]int{}
	for _, rule := range all {
		copies[rule.Place]++
	}
	for _, i := range unmatched {
		general := all[i].Server == "" && FileOf(all[i]) == own
		if copies[all[i].Place]--; copies[all[i].Place] == 0 && !general {
			unused = append(unused, i)
		}
	}
	return unused
}
