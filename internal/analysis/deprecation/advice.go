package deprecation

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/lazyregexp"
)

// reference is a field path as a description writes it.
type reference struct {
	path         []string
	ancestorPath []string // the path of the "y" in "x under the y"
	// hasExplicitAncestor is set if ancestorPath certainly names a field, unlike the last words of "use x in new
	// code". With an empty ancestorPath, the reference is to a field at a higher level.
	hasExplicitAncestor bool
}

var (
	// advicePattern matches the words that introduce a replacement.
	advicePattern = lazyregexp.New(`(?i)\b(use|using|prefer|in favou?r of|(replaced|superseded|deprecated|obsoleted) (by|with)|(moved|renamed|migrate|move|switch|refer) to|` +
		`alias (for|of)|(found|available|reported|specified|configured|set) (in|under|via|through)|there is now|see|set|specify|configure)\b:? `)
	trailingAdvicePattern = lazyregexp.New(`(?i)(\S+)( (` + fieldNouns + `))? (should|must|can) be used\b`)
	negationPattern       = lazyregexp.New(`(?i)\b(not|n't|never|avoid|stop|longer|cannot|if you|still|when|is|are|was) $`)
	// adviceEndPattern matches the end of the phrase that may name the replacement.
	adviceEndPattern = lazyregexp.New(`(?i);| (instead|which|that|because|since|if|when|to|for|with|as|now|going)\b`)
	sameNamePattern  = lazyregexp.New(`(?i)\btop[- ]level (` + fieldNouns + `) (with|of) the same name`)

	tokenPattern     = lazyregexp.New(`https?://\S+|` + "[`\"']?" + `[$.]*[A-Za-z][\w-]*(\[[^\]\s]*\]|\.[A-Za-z][\w-]*)*` + "[`\"']?" + `|,`)
	subscriptPattern = lazyregexp.New(`\[[^\]]*\]`)
	fieldNounPattern = lazyregexp.New(`(?i)^(` + fieldNouns + `|fields|list|map)$`)
)

var (
	fillerWords          = []string{"the", "a", "an", "new", "newer", "using", "use", "setting", "of", "either", "each", "its", "field", "property", "attribute", "top-level"}
	ancestorPrepositions = []string{"under", "per", "inside", "within"}
	prepositions         = append([]string{"in", "on", "of", "from", "at"}, ancestorPrepositions...)
	coordinators         = []string{",", "and", "or", "i.e"}
	// nonFieldNouns indicate that the preceding name is not a field name.
	nonFieldNouns = []string{"annotation", "annotations", "label", "resource", "resources", "crd", "cr", "kind", "value", "command", "endpoint", "condition", "driver"}
)

// parseReferences returns the fields that a sentence recommends, in order.
func parseReferences(text, ownName string) []reference {
	text = text[:min(len(text), maxSentenceLength)]
	if sameNamePattern().MatchString(text) {
		return []reference{{path: []string{ownName}, hasExplicitAncestor: true}}
	}
	var found []reference
	for _, index := range advicePattern().FindAllStringIndex(text, -1) {
		cue := strings.ToLower(text[index[0]:index[1]])
		isImperative := slices.Contains([]string{"use ", "using ", "set ", "specify ", "configure "}, cue) || strings.HasPrefix(cue, "set ")
		if isImperative && negationPattern().MatchString(text[:index[0]]) {
			continue
		}
		// These verbs can also describe the deprecated field, so they require "instead" or "prefer".
		if isImperative && cue != "use " && !strings.Contains(strings.ToLower(text), "instead") && !strings.Contains(strings.ToLower(text), "prefer") {
			continue
		}
		advice := text[index[1]:]
		if end := adviceEndPattern().FindStringIndex(advice); end != nil {
			advice = advice[:end[0]]
		}
		found = append(found, parseReferenceList(tokenPattern().FindAllString(advice, 16))...)
	}
	if match := trailingAdvicePattern().FindStringSubmatch(text); match != nil {
		found = append(found, parseReferenceList(tokenPattern().FindAllString(match[1], 1))...)
	}
	return found
}

// parseReferenceList parses "the x field under the y, or z".
func parseReferenceList(words []string) []reference {
	var found []reference
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word string) bool { return containsWord(word, coordinators) })
		if end < 0 {
			end = len(words)
		}
		if ref, ok := parseReference(words[:end]); ok {
			found = append(found, ref)
		} else if end > 0 {
			break // the list of references has ended
		}
		words = words[min(end+1, len(words)):]
	}
	return found
}

func parseReference(words []string) (reference, bool) {
	var ref reference
	words = trimFillerWords(words)
	if index := slices.IndexFunc(words, func(word string) bool { return containsWord(word, prepositions) }); index > 0 {
		if ancestor := trimFillerWords(words[index+1:]); len(ancestor) > 0 {
			ref.ancestorPath = parsePath(ancestor[0])
			ref.hasExplicitAncestor = containsWord(words[index], ancestorPrepositions) || isIdentifierLike(ancestor[0]) || ancestor[0] != strings.ToLower(ancestor[0])
		}
		words = words[:index]
	}
	for len(words) > 1 && fieldNounPattern().MatchString(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	index := slices.IndexFunc(words, isIdentifierLike)
	switch {
	case len(words) == 0, len(words) > 4, strings.Contains(words[max(0, index)], "://"):
		return reference{}, false
	case index >= 0 && index+1 < len(words) && containsWord(words[index+1], nonFieldNouns):
		return reference{}, false
	case index >= 0:
		ref.path = parsePath(words[index])
	default:
		ref.path = []string{strings.Join(words, "")} // "use storage class instead"
	}
	return ref, true
}

func trimFillerWords(words []string) []string {
	for len(words) > 1 && containsWord(words[0], fillerWords) {
		words = words[1:]
	}
	return words
}

func containsWord(word string, words []string) bool {
	return slices.Contains(words, strings.ToLower(word))
}

// isIdentifierLike reports whether word has quotes, dots, underscores or inner capitals.
func isIdentifierLike(word string) bool {
	return strings.ContainsAny(word[:1], "`\"'") || strings.ContainsAny(word, "._") ||
		!strings.Contains(word, "-") && len(fuzzy.SplitWords(word)) > 1
}

func parsePath(word string) []string {
	return strings.Split(strings.Trim(subscriptPattern().ReplaceAllString(word, ""), "`\"'$."), ".")
}
