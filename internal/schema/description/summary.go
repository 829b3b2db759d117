package description

import (
	"strings"
	"unicode/utf8"
)

const maxSummaryBytes = 140

// Summarize returns the first sentence as plain text on one line of at most 140 bytes. A tag such as
// "Optional." is joined with the next sentence.
func Summarize(description string) string {
	text, _ := SplitNotes(description)
	var summary string
	for sentence := range iterateSentences(strings.TrimPrefix(text, "- ")) {
		if summary != "" {
			summary += " "
		}
		summary += sentence
		if !isTag(sentence) || len(summary) > maxSummaryBytes {
			break
		}
	}
	return truncateSummary(stripMarkup(summary))
}

func isTag(sentence string) bool {
	const maxLength = 24
	if len(sentence) > maxLength {
		return false
	}
	switch strings.ToLower(strings.TrimRight(sentence, ".:")) {
	case "optional", "required", "immutable", "output only", "input only", "read-only", "deprecated":
		return true
	}
	return sentence[0] == '(' && sentence[len(sentence)-1] == ')'
}

// stripMarkup replaces code spans, links and strong text with their content.
func stripMarkup(line string) string {
	if !strings.ContainsAny(line, "`[*") {
		return line
	}
	var out strings.Builder
	for i := 0; i < len(line) && out.Len() <= maxSummaryBytes; {
		words, length := "", 0
		switch line[i] {
		case '`':
			if end := findCloser(line[i:], '`'); end > 1 {
				words, length = line[i+1:i+end], end+1
			}
		case '[':
			words, _, length = parseLink(line[i:])
		case '*':
			words, length = parseStrong(line, i)
		}
		if length == 0 {
			words, length = line[i:i+1], 1
		}
		out.WriteString(words)
		i += length
	}
	return out.String()
}

func truncateSummary(line string) string {
	if len(line) <= maxSummaryBytes {
		return line
	}
	end := maxSummaryBytes - len("…")
	for !utf8.RuneStart(line[end]) {
		end--
	}
	// Text without spaces, such as Chinese or a long URL, is cut at the limit.
	if space := strings.LastIndexByte(line[:end+1], ' '); space > maxSummaryBytes/3 {
		end = space
	}
	return strings.TrimRight(line[:end], " ,;:(") + "…"
}
