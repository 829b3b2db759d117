package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/fieldguide/internal/fuzzy"
)

// analyzer turns a field's text into terms. mapping.go registers each one with bleve;
// ExportIndex calls them directly, so that it can reuse the terms of a repeated token.
type analyzer struct {
	name     string
	tokenize func(text string, yield func(token string))
	expand   func(token string) []string
}

var (
	// wholeAnalyzer gives one term for a name: imagePullSecrets becomes imagepullsecret.
	wholeAnalyzer = &analyzer{"whole", keepWhole, listWholeTerm}
	// partsAnalyzer gives the words of a name that has several: imag, pull, secret. It adds their synonyms, and the whole name's.
	partsAnalyzer = &analyzer{"parts", keepWhole, func(name string) []string {
		whole := listWholeTerm(name)
		return addSynonyms(append(whole, listPartTerms(name)...))[len(whole):]
	}}
	// nameAnalyzer gives both.
	nameAnalyzer = &analyzer{"name", keepWhole, func(name string) []string {
		return addSynonyms(append(listWholeTerm(name), listPartTerms(name)...))
	}}
	textAnalyzer = &analyzer{"text", tokenizeText, func(token string) []string {
		if isStopWord(fuzzy.NormalizeName(token)) {
			return nil
		}
		return append(listWholeTerm(token), listPartTerms(token)...)
	}}
	keywordAnalyzer = &analyzer{"keyword", keepWhole, func(token string) []string { return []string{token} }}
)

func keepWhole(text string, yield func(token string)) { yield(text) }

// tokenizeText yields the runs of letters and digits that are not part of a URL.
func tokenizeText(text string, yield func(token string)) {
	if !strings.Contains(text, "://") {
		for token := range strings.FieldsFuncSeq(text, isSeparator) {
			yield(token)
		}
		return
	}
	for chunk := range strings.FieldsSeq(text) {
		if !strings.Contains(chunk, "://") {
			tokenizeText(chunk, yield)
		}
	}
}

func isSeparator(r rune) bool { return (r < 'a' || r > 'z') && !fuzzy.IsWordRune(r) }

// isUnspaced reports whether r is kana or a CJK ideograph. These scripts put no spaces between words.
func isUnspaced(r rune) bool { return 0x3040 <= r && r <= 0x9fff }

// isLowerCaseWord reports whether text is one word of the letters a to z, as most tokens of a description are.
func isLowerCaseWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
}

// splitWords is fuzzy.SplitWords, with each character of an unspaced script as a word.
func splitWords(name string) []string {
	if isLowerCaseWord(name) {
		return []string{name}
	}
	words := fuzzy.SplitWords(name)
	if !strings.ContainsFunc(name, isUnspaced) {
		return words
	}
	var split []string
	for _, word := range words {
		for word != "" {
			end := strings.IndexFunc(word, isUnspaced)
			if end < 0 {
				end = len(word)
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(word)
			}
			split, word = append(split, word[:end]), word[end:]
		}
	}
	return split
}

// maxTermLength keeps encoded data, such as a certificate in a description, out of the index.
const maxTermLength = 100

func listWholeTerm(name string) []string {
	if term := stemName(name); term != "" && len(term) <= maxTermLength {
		return []string{term}
	}
	return nil
}

func listPartTerms(name string) (terms []string) {
	if words := splitWords(name); len(words) > 1 {
		for _, word := range words {
			if !isStopWord(word) && len(word) <= maxTermLength {
				terms = append(terms, stemWord(word))
			}
		}
	}
	return terms
}

// addSynonyms appends the terms that a query may use for these.
func addSynonyms(terms []string) []string {
	all := slices.Clip(terms)
	for _, term := range terms {
		all = append(all, getLexicon().queryTerms[term]...)
	}
	return all
}

func stemName(name string) string { return stemWord(fuzzy.NormalizeName(name)) }

func stemWord(word string) string { return getRules().Suffixes.Stem(word) }
