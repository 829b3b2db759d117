package deprecation

import (
	"strings"
	"unicode"

	"example.com/fieldguide/internal/lazyregexp"
)

var (
	bareMarkerPattern      = lazyregexp.New(`(?i)^\W*(\w+, )*(deprecated|obsoleted?)( field)?\W*$`)
	generatorMarkerPattern = lazyregexp.New(`(?m)^\+(k8s:)?deprecated([=:].*)?$`)
	chineseMarkerPattern   = lazyregexp.New(`(^[\[(（【]?|[该此本](字段|参数|属性))已?经?被?(废弃|弃用)($|[\])）】，。：,.: ])`)

	// markerPrefixPattern matches the text allowed before a marker that starts its sentence.
	markerPrefixPattern = lazyregexp.New(`(?i)^([^\pL\pN"'` + "`" + `]|\b(note|notice|warning|important|caution|attention|optional|required|output|only|computed|beta|alpha|now|currently|being|marked as|string|number|boolean)\b|<\w+>)*$`)
	// markerEndPattern matches the text after a marker, as opposed to the noun in "Deprecated values are…".
	markerEndPattern = lazyregexp.New(`(?i)^[*_]*($|\s*[^\pL\pN\s"'` + "`" + `*_/]|\s(in|since|as|from|at|on|after|starting|with|by|for|and|but|because|due|to|now|` +
		`use|please|prefer|see|do|don't|not|no|will|this|the|it|kept|ignored|unused|instead|replaced|superseded|v?\d\S*|alias|` + fieldNouns + `)\b)`)
	// clauseEndPattern is the stricter markerEndPattern for a marker in the middle of a sentence.
	clauseEndPattern = lazyregexp.New(`(?i)^([:,;]? (use|please|prefer|see|will be|do not|replaced)\b| (in favou?r of|since|as of|in v?\d|and (will|ignored|unused)))`)

	// valueListPattern matches words that introduce a list of values.
	valueListPattern = lazyregexp.New(`(?i)\b(values?|one of|options|modes|types|either|can be|may be|valid|supported|supports|allowed|defaults?)\b`)
	// functionWordPattern matches a word that cannot end a sentence, so the next word is not a marker.
	functionWordPattern = lazyregexp.New(`(?i)(^|\s)(a|an|the|is|are|was|were|be|been|being|now|also|as|or|and|not|to|of|in|if|when|state|status|marked)$`)
)

// findMarker reports whether the keyword is a marker, and the offset at which the marked text starts.
func (s subject) findMarker(occurrence keywordMatch) (start int, found bool) {
	word := occurrence.getKeyword()
	switch {
	case occurrence.context == contextListItem: // only if the item itself is the marker
		return 0, word == "deprecated" && listItemPattern().MatchString(occurrence.before) && markerPrefixPattern().MatchString(occurrence.before) && clauseEndPattern().MatchString(occurrence.after)
	case occurrence.context == contextInlineListItem && !strings.HasPrefix(occurrence.after, ":"):
		return 0, false
	case word == "no longer":
		return 0, markerPrefixPattern().MatchString(occurrence.before) && unusedPattern().MatchString(occurrence.after) && !conditionPattern().MatchString(occurrence.after)
	case word == "superseded" || word == "replaced":
		return 0, occurrence.isFirst && occurrence.before == "" && strings.HasPrefix(occurrence.after, " by ") && !conditionPattern().MatchString(occurrence.after)
	case word == "removed" || word == "dropped":
		return 0, false
	case strings.HasPrefix(word, "deprecation"):
		// A notice that names what is deprecated is parsed as a statement.
		return 0, markerPrefixPattern().MatchString(occurrence.before) && strings.HasPrefix(strings.TrimLeft(occurrence.after, "*"), ":") &&
			!strings.Contains(occurrence.after, "deprecated") && !strings.HasPrefix(s.name, "deprecation")
	case word == s.name && occurrence.isFirst:
		return 0, false // a field that is itself named "deprecated"
	case markerPrefixPattern().MatchString(occurrence.before):
		return 0, markerEndPattern().MatchString(occurrence.after) || isUpper(occurrence.word) && !strings.HasPrefix(occurrence.after, " means ") ||
			s.startsWithName(occurrence.after) || s.isAdjective(occurrence)
	case strings.EqualFold(occurrence.before, "the "):
		return 0, s.hasAlternative && s.isAdjective(occurrence)
	}
	before := strings.TrimRight(occurrence.before, " *_")
	if opening := strings.TrimRight(before, " ([:,-–—"); s.matchesName(opening) && !strings.Contains(opening, " ") {
		return 0, markerEndPattern().MatchString(occurrence.after)
	}
	if strings.ContainsAny(before[max(0, len(before)-1):], "([,;-") && s.isParenthetical(occurrence, before) {
		return 0, true
	}
	return len(occurrence.before), isJoinedMarker(occurrence, before)
}

func (s subject) startsWithName(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return s.matchesName(word) && !strings.HasPrefix(s.name, "deprecated") && word != strings.ToLower(word)
}

// isAdjective detects a description that starts like "Deprecated port to open". With a plural noun, or in a
// field named after the keyword, deprecation is more likely the topic.
func (s subject) isAdjective(occurrence keywordMatch) bool {
	noun, _, _ := strings.Cut(strings.TrimSpace(occurrence.after), " ")
	isPlural := strings.HasSuffix(strings.TrimRight(noun, ".,:"), "s")
	return occurrence.isFirst && !strings.Contains(s.name, occurrence.getKeyword()[:len("obsolete")]) && (s.hasAlternative || !isPlural)
}

// isParenthetical detects "The port (deprecated)." and "The port, deprecated in favor of ports", but not a
// remark on one value or on another field: "Retain or Recycle (deprecated)."
func (s subject) isParenthetical(occurrence keywordMatch, before string) bool {
	rest := occurrence.after
	if strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[") {
		rest = rest[strings.IndexAny(rest, ")]")+1:]
	}
	if strings.Trim(rest, " .*_") != "" && !clauseEndPattern().MatchString(occurrence.after) {
		return false
	}
	before = strings.TrimRight(before, " ([,;-")
	last := before[strings.LastIndexByte(before, ' ')+1:]
	switch {
	case s.matchesName(last):
		return true
	case last == "", isIdentifierLike(last), strings.ContainsAny(last, "`\"'"), isUpper(last) && isUpper(occurrence.word):
		return false
	}
	isChoice := strings.Contains(before, ",") || strings.Contains(before, " or ") || strings.Contains(before, ":") ||
		strings.Contains(before, " are ")
	if unicode.IsLower(rune(last[0])) {
		return !isChoice || !valueListPattern().MatchString(before)
	}
	return occurrence.isFirst && !isChoice
}

// isJoinedMarker detects, by its capital letter or colon, a marker that started a line until a generator
// joined it to a line without a period.
func isJoinedMarker(occurrence keywordMatch, before string) bool {
	isDelimited := unicode.IsUpper(rune(occurrence.word[0])) || strings.HasPrefix(occurrence.after, ":") && clauseEndPattern().MatchString(occurrence.after)
	if !isDelimited || !strings.HasSuffix(strings.TrimRight(occurrence.before, "*_"), " ") ||
		strings.ContainsAny(before[max(0, len(before)-1):], ",:;(|/=-") || functionWordPattern().MatchString(before) {
		return false
	}
	after := strings.TrimLeft(occurrence.after, "*_")
	return strings.HasPrefix(after, ":") || strings.HasPrefix(after, " - ") || clauseEndPattern().MatchString(after) ||
		strings.Trim(after, ".") == "" && !valueListPattern().MatchString(before)
}

func isUpper(word string) bool { return word == strings.ToUpper(word) && word != strings.ToLower(word) }
