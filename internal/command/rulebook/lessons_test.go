package rulebook

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/lesson"
	"bulla/internal/rules"
	"bulla/internal/testenv"
	"bulla/manifests"
)

func TestLessonsAreListedWithTheirEvidenceAndForgotten(t *testing.T) {
	testenv.Home(t)
	path, err := lesson.UserFile()
	require.NoError(t, err)
	store := lesson.Open(path, func(err error) { t.Error(err) })
	for _, tool := range []string{"record", "refund", "void"} {
		store.Put(lesson.Lesson{
			Key:       lesson.Key{Server: "books", Tool: tool, Field: "amount"},
			Dimension: "amount_unit", Convention: "cents", Proven: tool == "record", ShownBy: "get_entry",
		})
	}
	require.Eventually(t, func() bool {
		saved, _ := lesson.Read(path)
		return len(saved) == 3
	}, time.Minute, time.Millisecond)
	own, err := rules.UserFile()
	require.NoError(t, err)
	require.NoError(t, rules.Add(own, manifests.Rule{Tool: "void", Argument: "*", Ignore: true}))

	book, err := Open(nil)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, book.WriteText(&out))
	for _, want := range []string{"books__record, argument amount, takes cents", "came back from get_entry as cents", "Until another value agrees", "Rule 1 outranks it."} {
		assert.Contains(t, out.String(), want)
	}
	questions, _ := review(t, "", crossed(2, "pay.get", "books.record"), crossed(1, "pay.get", "books.refund"))
	assert.Equal(t, []string{"books__refund amount"}, questions)

	require.NoError(t, book.Remove(&out, book.Select(manifests.Rule{Server: "books", Convention: "cents"})))
	book, err = Open(nil)
	require.NoError(t, err)
	assert.Empty(t, book.Lessons)
	assert.Len(t, book.Rules, 1)
}
