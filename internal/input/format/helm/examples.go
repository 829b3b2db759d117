package helm

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/lazyregexp"
)

var (
	// yamlLinePattern matches a key that starts like an identifier, unlike "Note:" or "For example:".
	yamlLinePattern = lazyregexp.New(`^\s*(- +)*(["']?[a-z][\w./-]*["']?|[A-Z_]+_[A-Z_]+):( |$)`)
	labelPattern    = lazyregexp.New(`^\s*(?i:refs?|see|docs?|e\.?g\.?|i\.e\.?|ex|examples?|note|default|info|todo|warning):`)
)

func isYAMLLine(line string) bool {
	return yamlLinePattern().MatchString(line) && !labelPattern().MatchString(line)
}

func isListItem(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "- ") }

// countYAMLLines returns how many of the first lines are commented-out YAML.
func countYAMLLines(lines []string) int {
	if len(lines) == 0 || !isYAMLLine(lines[0]) && (!isListItem(lines[0]) || len(strings.Fields(lines[0])) > 2) {
		return 0
	}
	count := 1
	for count < len(lines) && (isYAMLLine(lines[count]) || isListItem(lines[count]) || countIndent(lines[count]) > countIndent(lines[0])) {
		count++
	}
	return count
}

// fenceExamples puts commented-out YAML in code fences, so that it is not rendered as a paragraph.
func fenceExamples(lines []string) (fenced []string) {
	if slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "```") }) {
		return lines
	}
	for len(lines) > 0 {
		count := countYAMLLines(lines)
		// A single line of several words is more likely a sentence, such as "replicas: the number of pods".
		if count == 0 || count == 1 && len(strings.Fields(lines[0])) > 3 {
			fenced, lines = append(fenced, lines[0]), lines[1:]
			continue
		}
		fenced = append(fenced, "```yaml")
		for _, line := range lines[:count] {
			fenced = append(fenced, line[min(countIndent(line), countIndent(lines[0])):])
		}
		fenced, lines = append(fenced, "```"), lines[count:]
	}
	return fenced
}
