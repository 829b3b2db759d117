package description

import "strings"

const (
	tabWidth = 4
	fence    = "```"
	// maxLookahead bounds, in bytes, every search for a closing or matching delimiter, which keeps parsing linear.
	maxLookahead = 1000
)

// readLine returns the line at offset start, without its newline, and the offset of the next line.
func readLine(text string, start int) (line string, next int) {
	if length := strings.IndexByte(text[start:], '\n'); length >= 0 {
		return text[start : start+length], start + length + 1
	}
	return text[start:], len(text)
}

// getPreviousLine returns the line before the one at offset start, or "".
func getPreviousLine(text string, start int) string {
	previousLine := text[:max(0, start-1)]
	return previousLine[strings.LastIndexByte(previousLine, '\n')+1:]
}

func truncate(text string, limit int) string { return text[:min(len(text), limit)] }

func trimLine(line string) string { return strings.TrimRight(trimIndent(line), " \t") }

func trimIndent(line string) string {
	for line != "" && (line[0] == ' ' || line[0] == '\t') {
		line = line[1:]
	}
	return line
}

func isBlank(line string) bool { return trimIndent(line) == "" }

// measureIndent returns the width in columns of a line's leading white space.
func measureIndent(line string) (columns int) {
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		columns++
		if line[i] == '\t' {
			columns += (tabWidth - columns%tabWidth) % tabWidth
		}
	}
	return columns
}

// endsWith reports whether the last non-space character of line is in characters.
func endsWith(line, characters string) bool {
	line = trimLine(line)
	return line != "" && strings.IndexByte(characters, line[len(line)-1]) >= 0
}

// measureWord returns the length of the prefix of text that consists of letters, digits and extraCharacters.
func measureWord(text, extraCharacters string) (length int) {
	for length < len(text) && (isAlnum(text[length]) || strings.IndexByte(extraCharacters, text[length]) >= 0) {
		length++
	}
	return length
}

// getListMarker returns the "-", "*", "+", "•", "2." or "2)" that an unindented line starts with, or "".
func getListMarker(line string) string {
	length := 0
	for length < len(line) && length < 2 && isDigit(line[length]) {
		length++
	}
	switch {
	case length == len(line), length == 2 && line[0] == '0':
		return ""
	case length > 0 && (line[length] == '.' || line[length] == ')'):
		length++
	case length == 0 && (line[0] == '-' || line[0] == '*' || line[0] == '+'):
		length++
	case strings.HasPrefix(line, "•"):
		length = len("•")
	default:
		return ""
	}
	rest := line[length:]
	content := trimIndent(rest)
	if len(content) == len(rest) || content == "" || content[0] == '\n' || strings.HasPrefix(content, "* ") {
		return "" // "-1", a dash alone, or a cron schedule
	}
	return line[:length]
}

// hasLabel reports whether an unindented line starts like "More info: …" or "`Never`: …".
func hasLabel(line string) bool {
	const maxLength = 40
	if line == "" || !isUpper(line[0]) && line[0] != '`' && line[0] != '"' && line[0] != '\'' {
		return false
	}
	length := measureWord(truncate(line, maxLength), " `\"'-_/")
	return strings.Count(line[:length], " ") < 3 && strings.HasPrefix(line[length:], ":") &&
		(length+1 == len(line) || isSpace(line[length+1]))
}

// isYAMLKey reports whether an unindented line starts like "replicas:" or "- name: web".
func isYAMLKey(line string) bool {
	line = strings.TrimPrefix(line, "- ")
	length := measureWord(line, "-_./")
	return length > 0 && isLower(line[0]) && (line[length:] == ":" || strings.HasPrefix(line[length:], ": "))
}

// fenceState tracks whether a line is inside a fenced code block.
type fenceState struct{ open bool }

// consumeLine advances by one line, and reports whether that line is part of a fenced code block.
func (f *fenceState) consumeLine(line string) bool {
	if f.open {
		f.open = !closesFence(line)
		return true
	}
	f.open = opensFence(line)
	return f.open
}

func opensFence(line string) bool {
	line = trimIndent(line)
	return strings.HasPrefix(line, fence) && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// closesFence accepts a fence after text, where Kubernetes' generator puts it by joining lines.
func closesFence(line string) bool { return strings.HasSuffix(trimLine(line), fence) }
