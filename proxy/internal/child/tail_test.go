package child

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheTailDropsColoursAndDisarmsOtherEscapes(t *testing.T) {
	last := follow(strings.NewReader("\x1b[1;31mno token\x1b[0m\n\x1b[0m\n\x1b]0;title\n"), Command{}.Mask(), func(string) {})
	<-last.done
	assert.Equal(t, []string{"no token", `\x1b]0;title`}, last.lines())
}
