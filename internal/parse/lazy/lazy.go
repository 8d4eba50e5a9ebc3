// Package lazy compiles regular expressions when they are first used. A client starts one bulla
// for each of its servers, and none of them should pay for what it never reads.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression, and panics if it is not valid.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
