package nearest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNames(t *testing.T) {
	known := []string{"ls", "github__list_issues", "github__get_issue", "files__read_file"}
	assert.Equal(t, []string{"github__get_issue", "github__list_issues"}, Names("GitHub.getIssue", known, 2))
	assert.Equal(t, []string{"files__read_file"}, Names("read_file", known, 1))
	assert.Len(t, Names(strings.Repeat("x", 1<<20), known, 9), len(known))
	assert.Empty(t, Names("any", nil, 3))
}
