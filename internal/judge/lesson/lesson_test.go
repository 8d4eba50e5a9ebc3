package lesson

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/errand"
)

func cents(field string) Lesson {
	return Lesson{
		Key: Key{"books", "add", field}, Dimension: "amount_unit", Convention: "cents", Proven: true,
		ShownBy: "get", Definition: "0123456789abcdef", Learned: time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC),
	}
}

func open(t *testing.T, path string) *Store {
	return patient(Open(path, func(err error) { t.Error(err) }))
}

// patient has a store wait for its disk, however busy the machine is.
func patient(s *Store) *Store {
	s.looking, s.saving = errand.New(time.Hour, s.look), errand.New(time.Hour, s.save)
	return s
}

func known(s *Store) []Lesson { return s.Of("books", "add") }

func TestStoresShareAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bulla", "lessons.json")
	one, other := open(t, path), open(t, path)
	assert.Empty(t, known(other))
	one.Put(cents("amount"))
	assert.Equal(t, []Lesson{cents("amount")}, known(other))
	assert.Empty(t, other.Of("pay", "add"))
	if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.EqualValues(t, 0o600, info.Mode().Perm())
	}

	removed, err := Remove(path, func(l Lesson) bool { return l.Field == "amount" })
	require.NoError(t, err)
	assert.Equal(t, []Lesson{cents("amount")}, removed)
	assert.Empty(t, known(one))
}

func TestNoWriterLosesAnothersLesson(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.json")
	stores := []*Store{open(t, path), open(t, path), open(t, path)}
	var writers sync.WaitGroup
	for i := range 12 {
		writers.Go(func() { stores[i%3].Put(cents(fmt.Sprint("field", i))) })
	}
	writers.Wait()
	assert.Len(t, known(stores[0]), 12)
}

func TestVersionOneIsRead(t *testing.T) {
	all, err := parse("f", []byte(`{"version": 1, "lessons": [{"server": "books", "tool": "add", "argument": "amount", "dimension": "amount_unit",
		"convention": "cents", "proven": true, "shown_by": "get", "definition": "0123456789abcdef", "learned": "2026-12-01T00:00:00Z"}]}`))
	require.NoError(t, err)
	assert.Equal(t, []Lesson{cents("amount")}, all)
}

func TestAFileThatCannotBeReadIsReportedAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1, "lessons": [`:    "is damaged",
		`{"lessons": []}`:                "it has no version",
		`{"version": 2, "lessons": "a"}`: "is of version 2",
	} {
		path := filepath.Join(t.TempDir(), "lessons.json")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		var warnings []error
		s := patient(Open(path, func(err error) { warnings = append(warnings, err) }))
		assert.Empty(t, known(s))
		s.Put(cents("amount"))
		assert.Len(t, known(s), 1)
		require.Len(t, warnings, 1)
		assert.ErrorContains(t, warnings[0], want)
		_, err := Remove(path, func(Lesson) bool { return true })
		assert.ErrorContains(t, err, want)
		after, _ := os.ReadFile(path)
		assert.Equal(t, text, string(after))
	}
}

func TestALockThatIsNeverReleasedStopsNoCaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.json")
	lock, err := lockedfile.Create(path + ".lock")
	require.NoError(t, err)
	s := Open(path, func(err error) { t.Error(err) })
	s.Put(cents("amount"))
	s.Put(cents("tip"))
	assert.Len(t, s.Of("books", "add"), 2)
	require.NoError(t, lock.Close())
	assert.Eventually(t, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return len(s.unsaved) == 0
	}, time.Minute, time.Millisecond)
	all, err := Read(path)
	require.NoError(t, err)
	assert.Len(t, all, 2)
}

func TestTheZeroStoreKeepsLessonsInMemory(t *testing.T) {
	var s Store
	s.Put(cents("amount"))
	s.Put(cents("amount"))
	assert.Len(t, s.Of("books", "add"), 1)
	s.Forget(cents("amount").Key)
	assert.Empty(t, s.Of("books", "add"))
}
