// Package replay plays recorded calls to the proxy's own policy, and tells what it would have done.
// It calls no tool: the answers are the recorded ones.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bulla/internal/client/config"
	"bulla/internal/client/settings"
	"bulla/internal/client/transcript"
	"bulla/manifests"
	"bulla/metatools"
)

// Options configures Run.
type Options struct {
	Mode         metatools.Mode
	Strict       bool
	MendProbable bool
	Pack         *manifests.Pack
	// Config, if set, gives the servers and rules in place of the clients' own files.
	Config     *config.Config
	ConfigPath string
	Manifests  string        // a folder of saved tool lists, in place of live servers
	Timeout    time.Duration // for a server to list its tools
	Since      time.Time
	Only       string // play only the episodes whose id, or the conversations whose path, holds this

	Progress io.Writer // may be nil
	Terminal bool      // Progress can overwrite its line
}

// replayer is the state of one Run.
type replayer struct {
	Options
	report   *Report
	progress *progress
	tools    toolSource
	settings settings.Reader
	projects map[projectKey]*project
	seen     map[callID]string // the file in which each call was first met
}

// Run replays files of conversations or of episodes, and those in folders. With no path, it replays
// the user's own conversations.
func Run(ctx context.Context, paths []string, opts Options) (*Report, error) {
	files, err := findFiles(paths)
	if err != nil {
		return nil, err
	}
	r := &replayer{
		Options: opts, report: newReport(opts.Mode), progress: showProgress(opts.Progress, opts.Terminal, files),
		projects: map[projectKey]*project{}, seen: map[callID]string{},
	}
	defer r.progress.stop()
	if opts.Manifests != "" {
		if _, err := r.tools.saved(opts.Manifests); err != nil {
			return nil, err
		}
	}
	for _, f := range files {
		if err := r.file(ctx, f); err != nil {
			return nil, err
		}
	}
	return r.report, nil
}

type file struct {
	path  string
	size  int64
	named bool // by the user, so that it must be readable
}

var recording = regexp.MustCompile(`(?i)\.jsonl(\.gz|\.zst)?$`)

func findFiles(paths []string) ([]file, error) {
	named := len(paths) > 0
	if !named {
		paths = transcript.Folders()
	}
	var files []file
	for _, root := range paths {
		info, err := os.Stat(root)
		switch {
		case err != nil && named:
			return nil, err
		case err != nil:
		case !info.IsDir():
			files = append(files, file{root, info.Size(), true})
		default:
			files = append(files, recordingsIn(root)...)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("found no conversation of Claude Code or Codex, and no episodes. Looked for .jsonl files in:\n  %s\n"+
			"To see what bulla does without any, run: bulla demo", strings.Join(paths, "\n  "))
	}
	return files, nil
}

// recordingsIn lists a folder that cannot be read as if it were a file, so that it is reported as skipped.
func recordingsIn(root string) (files []file) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, failure error) error {
		path := filepath.Join(root, name)
		if failure != nil {
			files = append(files, file{path: path})
		} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && recording.MatchString(name) {
			files = append(files, file{path: path, size: info.Size()})
		}
		return nil
	})
	return files
}

// linePlayer plays the lines of one file.
type linePlayer interface {
	// play returns errUnreadable for a line that is to be skipped. Any other error ends the run.
	play(ctx context.Context, line []byte) error
	end()
}

var errUnreadable = errors.New("unreadable line")

func (r *replayer) file(ctx context.Context, f file) error {
	var player linePlayer
	var good, bad int
	var broken error
	for line, err := range lines(f.path, r.progress) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if broken = err; broken != nil {
			break
		}
		if good == 0 {
			player = r.playerFor(f.path, line)
		}
		switch err := player.play(ctx, line); {
		case errors.Is(err, errUnreadable):
			bad++
		case err != nil:
			return err
		default:
			good++
		}
	}
	if good > 0 {
		player.end()
	} else if bad > 0 {
		broken = cmp.Or(broken, errors.New("no line of it is from a conversation of Claude Code or Codex, or an episode"))
	}
	if broken != nil && good == 0 && f.named {
		return fmt.Errorf("%s: %w", f.path, broken)
	}
	if broken != nil {
		r.report.Skipped.Files = append(r.report.Skipped.Files, SkippedFile{f.path, broken.Error()})
	}
	r.report.Files++
	r.report.Skipped.Lines += bad
	return nil
}

// playerFor tells by a line what kind of file it is from.
func (r *replayer) playerFor(path string, line []byte) linePlayer {
	if isEpisode(line) {
		return &episodes{replayer: r, path: path}
	}
	return &conversation{replayer: r, path: path}
}
