package search

import (
	"strings"
	"sync"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/themes/rules"
)

// ruleSet is themes/rules/search.json: the parameters of the model that the browser needs too.
type ruleSet struct {
	Limits struct {
		// QueryLength is the number of characters that are read, and Tokens the number of tokens.
		QueryLength, Tokens int
		// Lookups bounds the tokens that are looked up in the index. The others count only in scoring.
		Lookups int
		// Expansions bounds the completions, and the corrections, of one token.
		Expansions int
		// Corrections bounds the tokens that are completed or corrected.
		Corrections int
		// Each round of a search scores up to BlocksPerRound blocks and fixes ResultsPerRound results.
		// ExtraRounds bounds the rounds that may add no result.
		BlocksPerRound, ResultsPerRound, ExtraRounds int
		// The first round scores only the blocks of the FirstCandidates best candidates.
		FirstCandidates int
		// The first ResultsPerRound results cost the browser about Files files of terms and blocks, of which at least
		// MinBlocks may be blocks. An entry counts as one more file for each PostingsPerFile postings.
		Files, MinBlocks, MinResults, PostingsPerFile int
	}
	// FieldQuality is the percentage that a word earns by matching in each field.
	FieldQuality struct {
		ExactName, Name, Value, Summary, Description, ExactKind, Kind, Parent, Ancestor, Group int
		// A word earns at least Ordered in a description that has all the words in order, and up to Phrase if they are adjacent.
		Ordered, Phrase int
		// PartialName is the least that a word earns in the name of an ancestor or kind that has other words.
		PartialName int
	}
	// TermQuality is the percentage that a term earns by its relation to the typed word.
	TermQuality struct{ Exact, Synonym, Prefix, Typo, Abbreviation int }
	Weights     struct {
		// Word is a word's weight before its rarity is added. A weak word keeps WeakPercent of its weight.
		Word, WeakPercent int
		// Quality and Prior are multipliers. The others are the most that each signal adds to a score.
		Quality, Coverage, NameCoverage, Prior                                     int
		LooseLiteral, StrictLiteral, FullPath, SameSpelling, KindPage, CurrentKind int
		// These apply to a query of several words; see passage.
		CompleteMatch, CompleteText, WordOrder, Adjacency int
		// KeywordPhrasePercent scales WordOrder and Adjacency if names have all the words.
		KeywordPhrasePercent int
		// SameName is for a name that is a token without stemming, and LastWord for one that has the query's last word.
		SameName, LastWord int
		// KindPagePenalty applies to a kind's page unless the query is only its name.
		KindPagePenalty int
		// A hit loses these for each better result in the same part of its kind, in its kind, and with its name.
		SamePathPenalty, SameKindPenalty, SameNamePenalty int
		// FormerPathPenalty is subtracted from the prior of a moved field that a path query finds by its old path.
		FormerPathPenalty int
		// A match with less than this percentage of the best relevance is dropped.
		MinPercent, MinPathPercent int
	}
	Suffixes fuzzy.Stemmer
	// StopWords have no weight in a query, and WeakWords less than others. GenericWords count less than the other words
	// of a name.
	StopWords, WeakWords, GenericWords string
	// Synonyms maps a word of a query to the words that schemas use for it.
	Synonyms map[string]string
}

var getRules = rules.Load[ruleSet]("search")

// lexicon is the word lists of ruleSet, prepared for lookup.
type lexicon struct {
	stopWords, weakWords, genericWords map[string]bool
	// schemaTerms maps a query's term to its synonyms in schemas; queryTerms is the inverse.
	schemaTerms, queryTerms map[string][]string
}

var getLexicon = sync.OnceValue(func() *lexicon {
	rules := getRules()
	words := &lexicon{
		newWordSet(rules.StopWords), newWordSet(rules.WeakWords), newWordSet(rules.GenericWords),
		map[string][]string{}, map[string][]string{},
	}
	for queryWord, schemaWords := range rules.Synonyms {
		for schemaWord := range strings.FieldsSeq(schemaWords) {
			queryTerm, schemaTerm := stemWord(queryWord), stemWord(schemaWord)
			words.schemaTerms[queryTerm] = append(words.schemaTerms[queryTerm], schemaTerm)
			words.queryTerms[schemaTerm] = append(words.queryTerms[schemaTerm], queryTerm)
		}
	}
	return words
})

func newWordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func isStopWord(word string) bool { return getLexicon().stopWords[word] }

// isMinorWord reports whether a word of a name counts less than the others.
func isMinorWord(word string) bool { return isStopWord(word) || getLexicon().genericWords[word] }
