// Package terminal makes text from users and servers safe to print: it cannot move the cursor,
// recolour the screen or reorder what stands beside it. It also has a few aids to layout.
package terminal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Line returns s on one line. Whatever is not graphic, line breaks and invalid UTF-8 included,
// is spelled out as a Go escape.
func Line(s string) string { return escape(s, "") }

// Text is like Line, but keeps line feeds and tabs, and turns CRLF into a line feed.
func Text(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

func escape(s, keep string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		invalid := r == utf8.RuneError && size == 1
		if !invalid && strconv.IsGraphic(r) || strings.ContainsRune(keep, r) {
			b.WriteString(s[:size])
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// JSON is like Text for valid JSON, which keeps its meaning.
func JSON(s string) string {
	var b strings.Builder
	done := 0
	for i, r := range s {
		// JSON may hold these unescaped, and a terminal would obey them.
		if r < 0x7f || !unicode.In(r, unicode.Cc, unicode.Cf) {
			continue
		}
		b.WriteString(s[done:i])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
		done = i + utf8.RuneLen(r)
	}
	return b.String() + s[done:]
}

// Clip cuts s to at most n bytes, between characters, and ends it with an ellipsis if it did.
func Clip(s string, n int) string {
	const ellipsis = "…"
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:max(n-len(ellipsis), 0)], "") + ellipsis
}
