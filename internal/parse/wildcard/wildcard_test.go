package wildcard

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMatch(t *testing.T) {
	for c, want := range map[[2]string]bool{
		{"", ""}: true, {"*", ""}: true, {"a", "ab"}: false, {"a*", "a/b"}: true, {"*b", "ab"}: true, {"a*a", "a"}: false,
		{"a*b*c", "a-b-b-c"}: true, {"a*b*c", "a-c"}: false, {"[a]?", "[a]?"}: true, {"a**", "a"}: true,
	} {
		assert.Equal(t, want, Match(c[0], c[1]), c)
	}
}
