package fuzzy

import (
	"strings"
	"unicode/utf8"
)

// Stemmer is a list of passes, each of which replaces the first suffix that matches.
type Stemmer []struct {
	// MinStemLength is the number of code points that must precede a suffix.
	MinStemLength int
	Replacements  [][2]string
}

// Stem returns what the passes leave of a lower-case word.
func (s Stemmer) Stem(word string) string {
	for _, pass := range s {
		for _, replacement := range pass.Replacements {
			if stem, found := strings.CutSuffix(word, replacement[0]); found && utf8.RuneCountInString(stem) >= pass.MinStemLength {
				word = stem + replacement[1]
				break
			}
		}
	}
	return word
}
