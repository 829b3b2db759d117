// Package escape makes users' text safe to display: it neutralizes control characters and Markdown syntax, and bounds its length.
package escape

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal replaces the characters that a terminal would interpret, other than line breaks and tabs.
func Terminal(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~': // skips the table lookups for most of the text
			return r
		case r == '\r':
			return -1
		case r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// isPrintableASCII is true of most text, and is several times faster than decoding it.
func isPrintableASCII(text string) bool {
	for _, c := range []byte(text) {
		if c-' ' > '~'-' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

// Line is Terminal for text that must stay on one line.
func Line(text string) string {
	return Terminal(strings.Join(strings.Fields(text), " "))
}

// MarkdownCode returns text as a code span.
func MarkdownCode(text string) string {
	text = Line(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Truncate returns the first maxRunes runes of text, and an ellipsis if it has more.
func Truncate(text string, maxRunes int) string {
	if utf8.RuneCountInString(text) <= maxRunes {
		return text
	}
	return string([]rune(text)[:maxRunes]) + "…"
}
