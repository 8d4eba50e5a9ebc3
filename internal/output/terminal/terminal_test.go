package terminal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ in, line, text string }{
		{`café 東京 "C:\x"`, `café 東京 "C:\x"`, `café 東京 "C:\x"`},
		{"\x1b[2Jgone", `\x1b[2Jgone`, `\x1b[2Jgone`},
		{"a\r\nb\tc\rd", `a\r\nb\tc\rd`, "a\nb\tc\\rd"},
		{"\u202egnp.exe\u009b", `\u202egnp.exe\u009b`, `\u202egnp.exe\u009b`},
		{"\x9b31m", `\x9b31m`, `\x9b31m`},
	} {
		assert.Equal(t, c.line, Line(c.in))
		assert.Equal(t, c.text, Text(c.in))
	}
}

func TestClip(t *testing.T) {
	assert.Equal(t, "東京都", Clip("東京都", 9))
	assert.Equal(t, "東…", Clip("東京都", 8))
}
