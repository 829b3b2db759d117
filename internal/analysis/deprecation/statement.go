package deprecation

import (
	"strings"
	"sync"

	"example.com/fieldguide/internal/lazyregexp"
)

// fieldNouns are the words that authors use for a field.
const fieldNouns = `field|property|attribute|option|setting|parameter|param|argument|member|input|variable|flag|block|section|stanza|struct|object|config|configuration|api`

const adverbs = `( (now|currently|also|already|officially|hereby|therefore|effectively|since|still))*`

var (
	// presentTensePattern matches the verb before "deprecated" in a statement of fact rather than a plan.
	presentTensePattern = lazyregexp.New(`(?i)` + adverbs + ` (is|are|was|were|ha(s|ve)` + adverbs + ` been|should be)` + adverbs +
		`( being| considered( as| to be)?| marked( as)?| treated as)?( (unused|ignored|optional|legacy),?( and)?)?( an?| the)? $`)
	perfectTensePattern = lazyregexp.New(`(?i) ha(s|ve)` + adverbs + ` been $`)
	futureTensePattern  = lazyregexp.New(`(?i) (will|is going to|is (scheduled|planned|due) to)( soon| eventually)? be( completely| entirely)? $`)

	unusedPattern  = lazyregexp.New(`(?i)^ (used|in use|supported|honou?red|respected|ha(s|ve) any effect)( anymore| at all)?($|[.,;:)]| (and|by|since|as|in|starting|but)\b)`)
	releasePattern = lazyregexp.New(`(?i)^\.?$|^( \w+ly)? (soon|eventually|in (an? |the )?(future|next|later|upcoming|subsequent)|(in|with|after|as of) (version |release |[A-Z]\w+ )?v?\d+(\.|alpha|beta|$))`)
	// conditionPattern matches words that make the statement conditional.
	conditionPattern = lazyregexp.New(`(?i)\b(if|when|whenever|once|after|unless|until|while)\b`)
	aliasNounPattern = lazyregexp.New(`(?i)^ (` + fieldNouns + `|alias|synonym|way|predecessor|spelling|equivalent|name (of|for) (the )?\S+( field)?$)\b`)

	clauseStartPattern = lazyregexp.New(`(?i)[:;,(\[] ?| [-–—] |\b(note|aware) that |` +
		`\b(as of|since|starting \w+|from|in) (\w+ )?v?\d[\w.]*,? |\b(but|however|so|because|as|since) `)
	relativeClausePattern = lazyregexp.New(`\b(which|that|whose|where|replaces|supersedes|instead of|also)\b`)
	identifierPattern     = lazyregexp.New(`^[A-Za-z][\w-]*$`)
	conjunctionPattern    = lazyregexp.New(`(?i),? (and|but)$`)
	thisFieldPattern      = lazyregexp.New(`(?i)^((the )?(use|usage) of |using |setting |specifying |support for )?` +
		`(this( \S+){0,2} (` + fieldNouns + `)|these (fields|settings|options)|(the )?(field|property|attribute|parameter))$`)
	pronounPattern = lazyregexp.New(`(?i)^(this|it|this (value|feature|type|list|map|one))$`)
	// nounPhrasePattern matches the words around a name in "the use of the `port` field".
	nounPhrasePattern = lazyregexp.New(`(?i)^((the )?(use|usage) of |using |setting )?(the )?((` + fieldNouns + `) )?(.+?)( (fields|` + fieldNouns + `))?$`)
)

// getNormalizer returns a replacer that removes emphasis and expands "it's".
var getNormalizer = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("*", "", " _", " ", "t's ", "t is ") })

// isDeprecatedByStatement reports whether the keyword ends a statement such as "this field is deprecated".
func (s subject) isDeprecatedByStatement(occurrence keywordMatch) bool {
	before := " " + getNormalizer().Replace(occurrence.before)
	verb, isExplicit := presentTensePattern().FindStringIndex(before), false
	switch occurrence.getKeyword() {
	case "deprecated", "obsolete", "obsoleted":
		isAdjective := strings.HasSuffix(before, " a ") || strings.HasSuffix(before, " an ") || strings.HasSuffix(before, " the ")
		if isAdjective && !aliasNounPattern().MatchString(strings.TrimRight(occurrence.after, ".")) {
			return false
		}
		if article := strings.ToLower(before); (article == " a " || article == " an ") && occurrence.context == contextBody {
			return aliasNounPattern().MatchString(occurrence.after) && occurrence.isFirst
		}
		// The verb may be omitted: "This field deprecated."
		if verb == nil && markerEndPattern().MatchString(occurrence.after) {
			return thisFieldPattern().MatchString(strings.TrimSpace(before))
		}
		isExplicit = true
	case "superseded":
	case "replaced":
		verb = perfectTensePattern().FindStringIndex(before)
	case "no longer":
		if !unusedPattern().MatchString(occurrence.after) {
			return false
		}
		if verb == nil && strings.HasPrefix(occurrence.after, " ha") {
			verb = []int{len(before) - 1}
		}
	case "removed", "dropped":
		if !releasePattern().MatchString(occurrence.after) {
			return false
		}
		verb = futureTensePattern().FindStringIndex(before)
	default:
		return false
	}
	if verb == nil || !isExplicit && conditionPattern().MatchString(occurrence.text) {
		return false
	}
	return s.isSubjectOf(strings.TrimSpace(before[:verb[0]]), occurrence, isExplicit)
}

// isSubjectOf reports whether the field is the subject of the verb that follows these words.
func (s subject) isSubjectOf(words string, occurrence keywordMatch, isExplicit bool) bool {
	// A pronoun may refer to any earlier noun, so it requires an explicit keyword or the first sentence.
	allowsPronoun := occurrence.context == contextBody && !occurrence.followsOtherTopic && (isExplicit || occurrence.isFirst || strings.Contains(occurrence.text, "no longer"))
	if words == "" { // "Will be removed in v2."
		return occurrence.context == contextBody && !occurrence.followsOtherTopic && strings.Trim(occurrence.after, ".") != "" || isExplicit && allowsPronoun
	}
	if index := strings.LastIndex(words, " This "); index >= 0 { // after a missing period
		words = words[index+1:]
	}
	if index := conjunctionPattern().FindStringIndex(words); index != nil {
		return s.isFirstSubject(words[:index[0]], allowsPronoun)
	}
	clauses := clauseStartPattern().Split(words, -1)
	last := strings.TrimSpace(clauses[len(clauses)-1])
	switch {
	case last == "" && len(clauses) == 3: // "This field, which holds a key, is deprecated"
		return s.isReferredToBy(clauses[0], allowsPronoun)
	case occurrence.context != contextBody:
		return thisFieldPattern().MatchString(last)
	case len(clauses) > 1 && pronounPattern().MatchString(last) && !markerPrefixPattern().MatchString(strings.TrimSuffix(words, last)):
		return last == "it" && s.isFirstSubject(words, allowsPronoun) || strings.HasSuffix(strings.ToLower(words), "note that "+strings.ToLower(last))
	case occurrence.isFirst && isExplicit && identifierPattern().MatchString(words) && !strings.HasSuffix(words, "s"):
		return true // Go comments start with the field's name, which may not be the JSON one
	}
	for part := range strings.SplitSeq(last, " and ") {
		if s.isReferredToBy(part, allowsPronoun && part == last) {
			return true
		}
	}
	return false
}

// isFirstSubject reports whether the field is a sentence's first subject, which a later clause may share:
// "This field is ignored and is deprecated".
func (s subject) isFirstSubject(text string, allowsPronoun bool) bool {
	const maxSubjectWords = 5
	if label, rest, found := strings.Cut(text, ": "); found && markerPrefixPattern().MatchString(label) {
		text = rest
	}
	words := strings.Fields(text)
	for n := 1; n < len(words) && n <= maxSubjectWords; n++ {
		verb := words[n]
		isVerb := strings.HasSuffix(verb, "s") || verb == "will" || verb == "should" || verb == "must"
		// "This field accepts X, which is old and is deprecated" is about X.
		if isVerb && s.isReferredToBy(strings.Join(words[:n], " "), allowsPronoun) {
			return !relativeClausePattern().MatchString(text)
		}
	}
	return false
}

func (s subject) isReferredToBy(words string, allowsPronoun bool) bool {
	if thisFieldPattern().MatchString(words) || allowsPronoun && pronounPattern().MatchString(words) {
		return true
	}
	match := nounPhrasePattern().FindStringSubmatch(words)
	return match != nil && (s.matchesName(words) || s.matchesName(match[7]) && strings.Count(match[7], " ") < 4 && !strings.Contains(match[7], ". "))
}
