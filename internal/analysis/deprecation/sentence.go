// Package deprecation detects the fields that their descriptions deprecate, and resolves their replacements.
// Descriptions also deprecate enum values, annotations, siblings and behaviors, or only announce a
// deprecation. So a keyword such as "deprecated" counts in two cases: as a standalone marker (marker.go), and
// in a statement whose subject is the field (statement.go).
package deprecation

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/schema/description"
)

// maxSentenceLength bounds, in bytes, the text that the patterns scan for each keyword in a sentence.
const maxSentenceLength = 1000

// FindSentence returns the sentence of comment that deprecates the field called name, on one line, or "". Of
// several it prefers one that names a replacement. A bare "Deprecated." is joined with the next sentence.
func FindSentence(name, comment string) string {
	if !hasKeyword(comment) {
		return ""
	}
	text, notes := description.SplitNotes(comment)
	self := newSubject(name, text)
	sentences := splitSentences(text)
	var first string
	for i, s := range sentences {
		if !hasKeyword(s.text) {
			continue
		}
		s.followsOtherTopic = i > 1 && otherTopicPattern().MatchString(sentences[i-1].text)
		start, found := self.findDeprecation(s)
		if !found {
			continue
		}
		statement := s.text[start:]
		if bareMarkerPattern().MatchString(statement) {
			statement += getFollowingText(sentences[i+1:])
		}
		if advicePattern().MatchString(statement) {
			return statement
		}
		if first == "" {
			first = statement
		}
	}
	if first == "" && notes != "" {
		return generatorMarkerPattern().FindString(notes)
	}
	return first
}

// getFollowingText returns the first of sentences, and the next too if that is a tag such as "Optional."
func getFollowingText(sentences []sentence) (text string) {
	for _, s := range sentences[:min(len(sentences), 3)] {
		if text += " " + s.text; strings.Count(s.text, " ") > 1 || advicePattern().MatchString(s.text) {
			break
		}
	}
	return text
}

// hasKeyword is a prefilter that skips the regular expressions for nearly all descriptions.
// BenchmarkFindSentence shows its gain.
func hasKeyword(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(keywordStems, func(stem string) bool { return strings.Contains(text, stem) })
}

// keywordStems has a substring of every match of keywordPattern and chineseMarkerPattern.
var keywordStems = []string{"deprecat", "depreciated", "obsolete", "superseded", "replaced", "longer", "removed", "dropped", "废弃", "弃用"}

// sentenceContext is the kind of block that contains a sentence.
type sentenceContext uint8

const (
	contextBody           sentenceContext = iota
	contextListItem                       // usually about one enum value
	contextInlineListItem                 // or after one, since a list on one line has no clear end
)

type sentence struct {
	text    string
	context sentenceContext
	isFirst bool
	// followsOtherTopic is set if the previous sentence introduces another antecedent for a pronoun, such as an
	// annotation.
	followsOtherTopic bool
}

var (
	listItemPattern    = lazyregexp.New("^\\s*([-*+•]\\s|\\d\\d?[.)]\\s|[`\"'][^\\s`\"']+[`\"'](:| - | means ))")
	otherTopicPattern  = lazyregexp.New(`(?i)\b(also|alternatively|annotations?|previously|legacy|old|older)\b|^the ["'` + "`]")
	markerStartPattern = lazyregexp.New(`^ ?[^\w\s]?(?i:deprecated|obsolete)\b`)
)

// splitSentences splits text into sentences with their context.
func splitSentences(text string) []sentence {
	var (
		sentences []sentence
		block     strings.Builder
		context   sentenceContext
	)
	flush := func() {
		for _, text := range description.SplitSentences(block.String()) {
			if context == contextBody && len(sentences) > 0 && (strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "- ")) {
				context = contextInlineListItem
			}
			sentences = append(sentences, sentence{text: text, context: context, isFirst: len(sentences) == 0})
		}
		block.Reset()
		context = contextBody
	}
	// Terraform's providers start many descriptions with a dash.
	for line := range strings.Lines(strings.TrimPrefix(text, "- ")) {
		switch isFirst := len(sentences) == 0 && block.Len() == 0; {
		case strings.TrimSpace(line) == "":
			flush()
		case !isFirst && listItemPattern().MatchString(line):
			flush()
			context = contextListItem
		case markerStartPattern().MatchString(line) && context == contextListItem:
			flush()
		}
		block.WriteString(line)
	}
	flush()
	return sentences
}

// subject is the field that a description is about.
type subject struct {
	name   string // normalized
	goName string // the description's first word if it may be the field's name in Go, normalized
	// hasAlternative is set if the description recommends something else.
	hasAlternative bool
}

func newSubject(name, text string) subject {
	self := subject{name: fuzzy.NormalizeName(name), hasAlternative: strings.Contains(text, "instead")}
	if match := goNamePattern().FindStringSubmatch(text); match != nil {
		self.goName = fuzzy.NormalizeName(match[1])
	}
	return self
}

var goNamePattern = lazyregexp.New(`^(\w*[a-z][A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*)\s+(?:\w+s|was)\s`)

// matchesName reports whether words are the field's name, in any casing, or a path that ends with it.
func (s subject) matchesName(words string) bool {
	words = fuzzy.NormalizeName(words[strings.LastIndexByte(strings.TrimRight(words, "."), '.')+1:])
	return words != "" && (words == s.name || words == s.goName || words == "deprecated"+s.name)
}

var keywordPattern = lazyregexp.New(`(?i)\b(depreci?ated|deprecation (notice|warning)|obsoleted?|superseded|replaced|no longer|removed|dropped)\b`)

// findDeprecation reports whether a sentence deprecates the field, and the offset at which that statement
// starts.
func (s subject) findDeprecation(current sentence) (start int, found bool) {
	text := current.text[:min(len(current.text), maxSentenceLength)]
	if current.isFirst && s.goName == "deprecated"+s.name || current.context == contextBody && chineseMarkerPattern().MatchString(text) {
		return 0, true
	}
	for _, index := range keywordPattern().FindAllStringIndex(text, 8) {
		occurrence := keywordMatch{current, text[:index[0]], text[index[0]:index[1]], text[index[1]:]}
		if start, found := s.findMarker(occurrence); found {
			return start, true
		}
		if s.isDeprecatedByStatement(occurrence) {
			return 0, true
		}
	}
	return 0, false
}

// keywordMatch is a keyword with the text before and after it in its sentence.
type keywordMatch struct {
	sentence
	before, word, after string
}

// getKeyword returns the keyword in lower case, with the misspelling "depreciated" corrected.
func (u keywordMatch) getKeyword() string {
	return strings.Replace(strings.ToLower(u.word), "ciated", "cated", 1)
}
