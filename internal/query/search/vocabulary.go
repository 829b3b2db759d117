package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/fieldguide/internal/fuzzy"
)

// vocabulary maps the unstemmed words that a prefix or a typo may stand for to their popularity.
type vocabulary map[string]int

const (
	// maxVocabularySize bounds what one correction loads on a large site.
	maxVocabularySize = 30_000
	// minTextFrequency keeps the typos of descriptions out of the vocabulary.
	minTextFrequency = 3
	maxWordLength    = 64
)

// tokenUsage is how one token of the documents is used.
type tokenUsage struct {
	nameCount, textCount int
	maxPrior             int
}

func (u *tokenUsage) add(other tokenUsage) {
	*u = tokenUsage{u.nameCount + other.nameCount, u.textCount + other.textCount, max(u.maxPrior, other.maxPrior)}
}

// measureUsage returns the usage of each token of a text. A name counts once in each block,
// because rewording a description changes the number of its documents.
func measureUsage(matches []match) (usage tokenUsage) {
	lastBlock := int32(-1)
	for _, m := range matches {
		if p := m.getPosting(); m.getFields()&(1<<fieldExactName|1<<fieldValue|1<<fieldGroup) != 0 {
			usage.add(tokenUsage{nameCount: toInt(p.document/blockCapacity != lastBlock), maxPrior: p.attributes.prior()})
			lastBlock = p.document / blockCapacity
		}
		usage.textCount += toInt(m.getFields()&textFields != 0)
	}
	return usage
}

// vocabularyBuilder sums the usage of each word.
type vocabularyBuilder map[string]*tokenUsage

func (b vocabularyBuilder) addToken(token string, usage tokenUsage) {
	if usage.nameCount+usage.textCount == 0 {
		return
	}
	for _, word := range slices.Compact(append(splitWords(token), fuzzy.NormalizeName(token))) {
		if utf8.RuneCountInString(word) > 1 && utf8.RuneCountInString(word) <= maxWordLength && !isStopWord(word) {
			getOrAdd(b, word, func() *tokenUsage { return &tokenUsage{} }).add(usage)
		}
	}
}

// build gives each word a coarse popularity, which rewording a description seldom changes.
func (b vocabularyBuilder) build() vocabulary {
	words := vocabulary{}
	for word, usage := range b {
		if usage.nameCount > 0 {
			words[word] = 1 + bits.Len(uint(usage.nameCount))/2 + usage.maxPrior/priorStep
		} else if usage.textCount >= minTextFrequency {
			words[word] = 0
		}
	}
	if len(words) > maxVocabularySize {
		for _, word := range words.sortByPopularity()[maxVocabularySize:] {
			delete(words, word)
		}
	}
	return words
}

func (v vocabulary) sortByPopularity() []string {
	type rankedWord struct {
		text               string
		popularity, length int
	}
	ranked := make([]rankedWord, 0, len(v))
	for word, popularity := range v {
		ranked = append(ranked, rankedWord{word, popularity, utf8.RuneCountInString(word)})
	}
	slices.SortFunc(ranked, func(a, b rankedWord) int {
		if order := cmp.Or(b.popularity-a.popularity, a.length-b.length); order != 0 {
			return order
		}
		return strings.Compare(a.text, b.text)
	})
	words := make([]string, len(ranked))
	for i, word := range ranked {
		words[i] = word.text
	}
	return words
}

const spellingKeyLength = 3

// listSpellingKeys returns the keys under which the browser's index lists a word: its first three letters, and its
// first four with any one deleted. Two words with at most one edit among those letters share a key.
func listSpellingKeys(word string) []string {
	letters := []rune(word)
	letters = letters[:min(len(letters), spellingKeyLength+1)]
	keys := []string{string(letters[:min(len(letters), spellingKeyLength)])}
	for i := 0; i < spellingKeyLength && len(letters) >= spellingKeyLength; i++ {
		keys = append(keys, string(letters[:i])+string(letters[i+1:]))
	}
	return keys
}

// groupByKey returns the words under "~" and each spelling key, and the most popular ones under "^" and each shorter prefix.
// Each word follows one character that encodes its popularity.
func (v vocabulary) groupByKey() map[string][]string {
	groups := map[string][]string{}
	for _, word := range v.sortByPopularity() {
		encoded := string(appendNumbers(nil, v[word])) + word
		for _, key := range listSpellingKeys(word) {
			if group := groups["~"+key]; len(group) == 0 || group[len(group)-1] != encoded {
				groups["~"+key] = append(group, encoded)
			}
		}
		for length := 1; length < spellingKeyLength; length++ {
			if key := "^" + string([]rune(word)[:length]); len(groups[key]) < getRules().Limits.Expansions {
				groups[key] = append(groups[key], encoded)
			}
		}
	}
	return groups
}
