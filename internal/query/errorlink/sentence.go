package errorlink

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/fuzzy"
)

// term is a word of a text, or several adjacent ones.
type term struct {
	offset int
	weight int // the sum of its words' weights, or 0 if the first is a stop word
	// isIdentifier is set for a whole name in camel or snake case, and for two names that a dot joins.
	isIdentifier bool
	// isFragment is set for part of a longer name, such as "secret" in clientSecret or my-secret.
	isFragment bool
	// distance is the number of bytes to the nearest word that states a constraint.
	distance int
}

// termSet holds terms by the stem of their joined words, so "host ports" and hostPort have one key.
// It also has pairs of stems: "a b" for adjacent words, and "a.b" for names that a dot joins.
type termSet map[string]term

// add keeps the best properties of a term's occurrences, and the first offset.
func (s termSet) add(key string, next term) {
	if first, exists := s[key]; exists {
		next = term{first.offset, max(first.weight, next.weight), first.isIdentifier || next.isIdentifier, first.isFragment && next.isFragment, min(first.distance, next.distance)}
	}
	s[key] = next
}

func stemWord(word string) string { return getRules().Suffixes.Stem(word) }

func getWordWeight(stem string) int {
	if weight, exists := getRules().wordWeights[stem]; exists {
		return weight
	}
	return getRules().Weights.Word
}

func stemName(name string) string { return stemWord(fuzzy.NormalizeName(name)) }

// token is a run of letters and digits, and of the punctuation that joins names.
type token struct {
	text             string
	offset, distance int
	continuesPhrase  bool // only a space separates it from the previous token
	isAssigned       bool // as Duration is in Duration=2h, which makes one word an identifier
}

func splitTokens(text string) (tokens []token) {
	isInToken := func(b byte) bool {
		return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '-' <= b && b <= '9' || b == '_'
	}
	previousEnd := 0
	for start, end := 0, 0; start < len(text); start = end + 1 {
		for end = start; end < len(text) && isInToken(text[end]); {
			end++
		}
		if trimmed := strings.TrimRight(text[start:end], "-./"); trimmed != "" {
			tokens = append(tokens, token{
				text: trimmed, offset: start, continuesPhrase: start == previousEnd+1 && text[start-1] == ' ',
				isAssigned: strings.HasPrefix(text[start+len(trimmed):], "="),
			})
			previousEnd = start + len(trimmed)
		}
	}
	return tokens
}

// collectTerms returns the words of the first MaxTokens tokens, and their phrases. A space or a hyphen continues a phrase.
func collectTerms(tokens []token) termSet {
	const maxPhraseWordCount = 4
	type word struct {
		text                  string
		weight                int
		isFirst, isInsideName bool
	}
	terms, phrase := termSet{}, []word{}
	for _, current := range tokens[:min(len(tokens), getRules().MaxTokens)] {
		if !current.continuesPhrase {
			phrase = phrase[:0]
		}
		previousKey := ""
		for nameIndex, name := range strings.FieldsFunc(current.text, func(r rune) bool { return r == '.' || r == '/' }) {
			words, key := fuzzy.SplitWords(name), stemName(name)
			isInsideName := strings.Contains(name, "-") || nameIndex > 0 && len(words) == 1 && name[0] > 'Z'
			if nameIndex > 0 {
				phrase = phrase[:0]
				terms.add(previousKey+"."+key, term{offset: current.offset, weight: getWordWeight(key), isIdentifier: !strings.ContainsAny(current.text, "-/"), distance: current.distance})
			}
			previousKey = key
			terms.add(key, term{current.offset, len(words) * getWordWeight(key), (len(words) > 1 || current.isAssigned) && !isInsideName, isInsideName, current.distance})
			for j, text := range words {
				phrase = append(phrase, word{text, getWordWeight(stemWord(text)), j == 0, isInsideName})
				if len(phrase) > 1 && j == 0 && !isInsideName {
					terms.add(stemWord(phrase[len(phrase)-2].text)+" "+stemWord(text), term{distance: MaxMessageBytes})
				}
				joined, weight, isFragment := "", 0, j < len(words)-1
				for _, first := range slices.Backward(phrase[max(0, len(phrase)-maxPhraseWordCount):]) {
					joined, weight, isFragment = first.text+joined, weight+first.weight, isFragment || first.isInsideName
					terms.add(stemWord(joined), term{offset: current.offset, weight: min(first.weight, 1) * weight, isFragment: isFragment || !first.isFirst, distance: current.distance})
				}
			}
		}
	}
	return terms
}

// parseSentence returns the terms that can name a field: those near a word such as "failed", outside of Noise.
func parseSentence(text string) termSet {
	rules := getRules()
	isOperational := containsAny(text, rules.OperationalKeywords)
	text = rewriteText(text, rules.Noise)
	problems := findMatches(text, rules.Problem)
	var constraints []ruleMatch
	if !isOperational {
		constraints = findMatches(text, rules.Constraint)
	}
	var tokens []token
	for _, current := range splitTokens(text) {
		current.distance = min(getDistance(constraints, current.offset), getDistance(constraints, current.offset+len(current.text)))
		if min(current.distance, getDistance(problems, current.offset)) <= rules.MaxMentionDistance {
			tokens = append(tokens, current)
		}
	}
	terms := collectTerms(tokens)
	for _, name := range rules.IgnoredNames {
		delete(terms, stemName(name))
	}
	for _, pair := range rules.Synonyms {
		if found, exists := terms[stemWord(pair[0])]; exists {
			terms.add(stemName(pair[1]), found)
		}
	}
	return terms
}

// getDistance returns the number of bytes from offset to the nearest of matches, which are in ascending order.
func getDistance(matches []ruleMatch, offset int) int {
	distance := MaxMessageBytes
	next, _ := slices.BinarySearchFunc(matches, offset, func(match ruleMatch, offset int) int { return match.offset - offset })
	if next > 0 {
		distance = max(0, offset-matches[next-1].end)
	}
	if next < len(matches) {
		distance = min(distance, matches[next].offset-offset)
	}
	return distance
}
