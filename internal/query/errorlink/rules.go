// Package errorlink finds the fields that an error message is about.
//
// The formats of messages are data, in themes/rules/errors.json. This package interprets them for the
// terminal, and the theme's error*.js for the browser. Both run testdata/messages.json.
package errorlink

import (
	"encoding/json/v2"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/themes/rules"
)

type ruleSet struct {
	// Macros are written {NAME} in patterns.
	Macros map[string]string
	// MessageStart matches a line that begins a new message, except that after
	// a WarningStart line, a WarningContinuation line does not: it may name the kind.
	MessageStart, WarningStart, WarningContinuation *rule
	// Unwrap removes one layer of escaping per round. It replaces rejected values while their quotes still delimit them.
	Unwrap          []*rule
	MaxUnwrapRounds int
	// Clean runs once, and leaves a single line.
	Clean []*rule
	// Subjects identify the object that the following text is about, and Faults name its fields.
	// In each list, a match hides its text from later rules.
	Subjects, Faults []*rule
	// ServerPaths rewrite the API server's internal paths to the schema's. DefinitionPaths do so only for a CustomResourceDefinition.
	ServerPaths, DefinitionPaths []*rule
	// Mentions find paths in a sentence that matches no fault. Only the first MaxMentions count,
	// and only those within MaxMentionDistance bytes of a match of Problem.
	Mentions                        []*rule
	Problem                         *rule
	MaxMentions, MaxMentionDistance int
	sentenceRules                   `json:",inline"`
	// WebhookAffixes reduce a label of a webhook's name to the kind that it may name.
	WebhookAffixes []*rule
	// MaxWordLength truncates text without spaces, on which a backtracking engine takes quadratic time.
	// So a pattern that can start anywhere must not repeat across spaces.
	MaxWordLength int
	// For a message that names no kind, MaxLoadedCandidates kinds are loaded and MaxCandidates are reported.
	MaxLoadedCandidates, MaxCandidates int
	// CommonKinds come first among candidates that match equally well.
	CommonKinds []string
}

// sentenceRules score the fields of a kind against a sentence that has no path.
type sentenceRules struct {
	// Noise removes the text that names no field, such as a log's keys.
	Noise []*rule
	// A plain word counts only within MaxWordDistance bytes of a match of Constraint, and not at all in a text
	// that has one of OperationalKeywords. Weights.Proximity falls to 0 at MaxProximityDistance.
	Constraint                            *rule
	OperationalKeywords                   []string
	MaxWordDistance, MaxProximityDistance int
	// ContextKeywords show that a text is about Kubernetes, which lowers Weights.MinTotal by Weights.Context.
	ContextKeywords []string
	// PolicyKeywords show that a webhook which names no kind or project of the site checks common kinds, and not another operator's.
	PolicyKeywords []string
	// StopWords have no weight, and GenericWords have little. IgnoredNames are identifiers that logs use for their own purposes.
	StopWords, GenericWords string
	IgnoredNames            []string
	// Synonyms are pairs of a sentence's word and a field's.
	Synonyms [][2]string
	// Suffixes make a stem, and Endings restore the words that have it.
	Suffixes fuzzy.Stemmer
	Endings  []string
	// AncestorCosts replace Weights.MissingAncestor for the names that sentences usually omit.
	AncestorCosts map[string]int
	Weights       struct {
		// The evidence for a field.
		Word, GenericWord, Phrase, Adjacent, Identifier, Proximity, Value, MissingAncestor int
		FragmentPercent, MissingWordPercent, AncestorPercent                               int
		// The evidence for a kind.
		StatedKind, HintedKind, Webhook, KindName, CompoundKindName, ShortName, Project, CommonKind int
		// A kind is loaded if its estimate reaches MinCandidate and is within CandidateMargin of the best one.
		MinCandidate, CandidateMargin int
		// A field needs MinField, and its sum with the kind needs MinTotal. Other fields need NextFieldPercent
		// of the best one's score, or ParentPercent for its parent. Other kinds must be within KindMargin of the best.
		MinField, MinTotal, Context, NextFieldPercent, ParentPercent, KindMargin int
	}
	MaxTokens, MaxOutlineFields, MaxFieldsPerKind, MaxSentenceCandidates, MaxSentenceGuesses int

	wordWeights map[string]int // of StopWords and GenericWords, by stem
}

type ruleType string

// The types of rule. A subject without a type names the object's kind.
const (
	typeBoundary ruleType = "boundary" // another message begins
	typeWarning  ruleType = "warning"  // another message begins, whose kind only a later typeOutcome can name
	typeOutcome  ruleType = "outcome"  // kubectl's result line, a hint for the preceding warnings
	typeHint     ruleType = "hint"     // a kind that is used if the text names none and the paths resolve in it
	typeManifest ruleType = "manifest" // a hint that is itself the answer if nothing else is
	typeWebhook  ruleType = "webhook"

	typeInvalid        ruleType = "invalid"
	typeUnknown        ruleType = "unknown" // the last segment was rejected as an unknown field
	typeUnknownKind    ruleType = "unknownKind"
	typeDeprecatedKind ruleType = "deprecatedKind"

	typeIgnore ruleType = "ignore"
	typePath   ruleType = "path" // starts at the kind's root
)

// rule has a pattern that RE2 and JavaScript interpret identically. Its named groups are kind, group, version,
// definition (an OpenAPI name) and webhook for a subject, and otherwise path, paths, name, names,
// and struct (the Go type that holds a path).
type rule struct {
	Type ruleType
	// Keywords lists substrings, separated by "|", of which the text must contain one. It avoids compiling most patterns.
	Keywords string
	Pattern  string

	Replacement string
	Unescape    bool // the match is a backslash escape to decode

	Failure      bool   // the kind's page is the answer if no field is named
	Weak         bool   // never begins another error
	Kind         string // used if the pattern captures none
	DefaultGroup string

	Parent      string // the path is relative to this one
	NamePattern string // extracts the names from the path
	LowPriority bool   // counts only if the subject has no other fault

	keywords                   []string
	getPattern, getNamePattern func() *regexp.Regexp
}

var getRules = sync.OnceValue(func() *ruleSet {
	set := rules.Load[ruleSet]("errors")()
	for _, r := range set.listRules() {
		r.keywords, r.getPattern, r.getNamePattern = strings.Split(r.Keywords, "|"), set.compileOnce(r.Pattern), set.compileOnce(r.NamePattern)
	}
	set.wordWeights = map[string]int{}
	for word := range strings.FieldsSeq(set.GenericWords) {
		set.wordWeights[set.Suffixes.Stem(word)] = set.Weights.GenericWord
	}
	for word := range strings.FieldsSeq(set.StopWords) {
		set.wordWeights[set.Suffixes.Stem(word)] = 0
	}
	return set
})

func (s *ruleSet) listRules() []*rule {
	return slices.Concat(s.Unwrap, s.Clean, s.Subjects, s.Faults, s.ServerPaths, s.DefinitionPaths, s.Mentions, s.Noise, s.WebhookAffixes,
		[]*rule{s.MessageStart, s.WarningStart, s.WarningContinuation, s.Problem, s.Constraint})
}

func (s *ruleSet) compileOnce(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		for name, text := range s.Macros {
			pattern = strings.ReplaceAll(pattern, "{"+name+"}", text)
		}
		return regexp.MustCompile(pattern)
	})
}

func (r *rule) hasKeywordIn(text string) bool { return containsAny(text, r.keywords) }

func containsAny(text string, keywords []string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Contains(text, keyword) })
}

func rewriteText(text string, rules []*rule) string {
	for _, r := range rules {
		switch {
		case !r.hasKeywordIn(text):
		case r.Unescape:
			text = r.getPattern().ReplaceAllStringFunc(text, decodeEscape)
		default:
			text = r.getPattern().ReplaceAllString(text, r.Replacement)
		}
	}
	return text
}

// decodeEscape decodes a JSON escape sequence, and returns any other, such as a regular expression's, unchanged.
func decodeEscape(sequence string) string {
	var decoded string
	if json.Unmarshal([]byte(`"`+sequence+`"`), &decoded) != nil {
		return sequence
	}
	return decoded
}

type ruleMatch struct {
	*rule
	offset, end int
	groups      map[string]string
}

// findMatches returns the matches of each rule in turn.
func findMatches(text string, rules ...*rule) (matches []ruleMatch) {
	remaining := []byte(text)
	for _, r := range rules {
		if !r.hasKeywordIn(text) {
			continue
		}
		for _, offsets := range r.getPattern().FindAllSubmatchIndex(remaining, -1) {
			match := ruleMatch{r, offsets[0], offsets[1], map[string]string{}}
			for i, name := range r.getPattern().SubexpNames() {
				if name != "" && offsets[2*i] >= 0 {
					match.groups[name] = string(remaining[offsets[2*i]:offsets[2*i+1]])
				}
			}
			matches = append(matches, match)
			for i := offsets[0]; i < offsets[1]; i++ {
				remaining[i] = ' '
			}
		}
	}
	return matches
}

func sortByOffset(matches []ruleMatch) []ruleMatch {
	slices.SortStableFunc(matches, func(a, b ruleMatch) int { return a.offset - b.offset })
	return matches
}
