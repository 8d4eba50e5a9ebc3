package install

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/command/wrap"
)

// open reads the files that opts name, or else all that are in the usual places or were changed
// before. The others in the usual places are read too, as a client has several.
func open(opts Options) (*Change, error) {
	c := &Change{opts: opts}
	all := len(opts.Files) == 0
	for _, path := range opts.Files {
		if _, err := os.Stat(path); err != nil && !slices.Contains(recorded(), config.Locate(path).Path) {
			return nil, err
		}
		c.add(path, true, opts.Shared)
	}
	for _, p := range config.Discover() {
		c.add(p.Path, all, all && opts.Shared && p.Folder != "")
	}
	if all {
		for _, path := range recorded() {
			c.add(path, true, false)
		}
		for _, e := range c.overrides() {
			run, _ := e.Run()
			c.add(run.From, true, false)
		}
	}
	return c, nil
}

// add opens a file, once however many links lead to it.
func (c *Change) add(path string, chosen, shared bool) *file {
	f := c.file(path)
	if f == nil {
		f = &file{chosen: chosen, shared: shared}
		f.err = f.open(path, chosen && c.opts.TakeOver)
		c.files = append(c.files, f)
	}
	return f
}

// file returns the one that has been opened at path, or nil.
func (c *Change) file(path string) *file {
	target := config.RealPath(path)
	if i := slices.IndexFunc(c.files, func(f *file) bool { return f.real == target }); i >= 0 {
		return c.files[i]
	}
	return nil
}

// chosen returns the files that the command is about, and that can be read.
func (c *Change) chosen() []*file {
	return slices.DeleteFunc(slices.Clone(c.files), func(f *file) bool { return !f.chosen || f.err != nil })
}

// beside yields the lists that a client reads together with l, which is in f, and their files.
func (c *Change) beside(f *file, l *config.List, reads func(config.Client) bool) iter.Seq2[*config.List, *file] {
	return func(yield func(*config.List, *file) bool) {
		for _, in := range c.files {
			for _, other := range in.Lists {
				apart := in == f && l.IsLocal() && other.IsLocal() // each is for a project of its own
				if other != l && !apart && reads(in.Client) && config.SameProject(l.Folder, other.Folder) && !yield(other, in) {
					return
				}
			}
		}
	}
}

// plan turns the edits into steps.
func (c *Change) plan() {
	for _, f := range c.files {
		if f.err == nil && (f.chosen || f.edited()) {
			f.err = f.plan()
		}
	}
}

// Apply makes the change. A file that cannot be changed does not hold up the others.
func (c *Change) Apply() {
	for _, f := range c.files {
		if f.err == nil {
			f.err = f.steps.Apply()
			f.unwritten = f.err != nil
		}
	}
}

// Unread returns an error if one of the files that the command is about cannot be read.
func (c *Change) Unread() error {
	return c.failure(func(f *file) bool { return f.chosen && !f.unwritten })
}

// Unwritten returns an error if Apply could not change a file.
func (c *Change) Unwritten() error { return c.failure(func(f *file) bool { return f.unwritten }) }

func (c *Change) failure(counts func(*file) bool) error {
	var errs []error
	for _, f := range c.files {
		if f.err != nil && counts(f) {
			errs = append(errs, f.err)
		}
	}
	return errors.Join(errs...)
}

// Wrapped returns those of the files that install would be about that wrap has changed.
func Wrapped(files []string) (paths []string) {
	if len(files) == 0 {
		for _, p := range config.Discover() {
			files = append(files, p.Path)
		}
	}
	for _, path := range files {
		if o, err := config.ReadOutline(path); err == nil && isWrapped(o) {
			paths = append(paths, o.Path)
		}
	}
	return paths
}

func isWrapped(o *config.Outline) bool {
	return slices.ContainsFunc(entriesOf(o), func(e *config.Entry) bool {
		launch, _ := e.Proxy()
		return wrap.IsKept(launch.Config)
	})
}

// Find returns the files in the usual places that have a server behind `bulla run`, nearest first.
func Find() (paths []string) {
	for _, p := range config.Discover() {
		c, err := config.Read(p.Path)
		if _, errRecord := os.Stat(recordPath(config.RealPath(p.Path))); err == nil && len(c.Runs) > 0 || err != nil && errRecord == nil {
			paths = append(paths, p.Path)
		}
	}
	return paths
}

// noServers returns the error for a command that finds nothing to be about.
func (c *Change) noServers() error {
	if len(c.opts.Files) > 0 {
		return fmt.Errorf("%s: there are no servers in it", filepath.Clean(c.opts.Files[0]))
	}
	return config.NotFound()
}
