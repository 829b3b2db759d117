package search

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/fieldguide/internal/fuzzy"
)

// probe is a term that may stand for some consecutive words of a query.
type probe struct {
	term       string
	start, end int // the range of words
	quality    int // a percentage
	// entry is nil for a term that is not looked up. It then counts only when names are scored.
	entry *termEntry
}

// queryWord is a word of a token.
type queryWord struct {
	text string
	// weight is 0 for a stop word, and for a word that nothing in the index matches.
	weight  int
	isValue bool
}

// queryToken is a token with the range of its words.
type queryToken struct {
	text, normalized string
	start, end       int
}

// plan is a query with its terms looked up.
type plan struct {
	query
	tokens []queryToken // those of query.Tokens, then query.Value
	words  []queryWord
	probes []probe
	// totalWeight is the sum of the words' weights, and at least 1.
	totalWeight int
	// passage is set once the candidates are known.
	passage passage
}

func newPlan(ctx context.Context, index indexReader, parsed query) (*plan, error) {
	p := &plan{query: parsed}
	for _, token := range parsed.Tokens {
		p.addToken(token, splitWords(token), false)
	}
	if parsed.Value != "" {
		p.addToken(parsed.Value, []string{fuzzy.NormalizeName(parsed.Value)}, true)
	}
	lookups := &lookupSession{ctx: ctx, index: index}
	p.addProbes(lookups)
	if lookups.err != nil {
		return nil, lookups.err
	}
	p.computeWeights(index.getDocumentCount())
	return p, nil
}

func (p *plan) addToken(token string, words []string, isValue bool) {
	words = words[:min(len(words), getRules().Limits.Tokens)]
	p.tokens = append(p.tokens, queryToken{token, fuzzy.NormalizeName(token), len(p.words), len(p.words) + len(words)})
	for _, word := range words {
		p.words = append(p.words, queryWord{text: word, isValue: isValue})
	}
}

// selectLookups returns the tokens to look up. A stop word is a field's name only in a path or after a kind.
// Of too many tokens it keeps the first two, which may name a kind, and the last ones.
func (p *plan) selectLookups() []queryToken {
	limit := getRules().Limits.Lookups
	tokens := slices.Clone(p.tokens)
	if !p.IsPath && len(tokens) > 2 {
		tokens = slices.DeleteFunc(tokens, func(token queryToken) bool { return isStopWord(token.normalized) })
	}
	// The index has spec as a parent, but not as an ancestor.
	tokens = slices.DeleteFunc(tokens, func(token queryToken) bool {
		return token.normalized == specName && slices.Index(p.tokens, token) < len(p.Tokens)-2
	})
	if len(tokens) > limit {
		tokens = slices.Delete(tokens, 2, 2+len(tokens)-limit)
	}
	return tokens
}

// lookupSession reads an index until its first error, and then returns empty results.
type lookupSession struct {
	ctx   context.Context
	index indexReader
	err   error
}

func (s *lookupSession) lookupTerm(term string, isLong bool) (entry *termEntry) {
	if s.err == nil {
		entry, s.err = s.index.lookupTerm(s.ctx, term, isLong)
	}
	return cmp.Or(entry, &termEntry{})
}

// addProbe adds the term of a word, and its synonyms. The index has a name under its synonyms too, so these need no lookup.
func (p *plan) addProbe(word string, start, end, quality int, entry *termEntry) {
	term := stemWord(word)
	p.probes = append(p.probes, probe{term, start, end, quality, entry})
	for _, synonym := range getLexicon().schemaTerms[term] {
		p.probes = append(p.probes, probe{synonym, start, end, quality * getRules().TermQuality.Synonym / 100, nil})
	}
}

// addProbes adds the terms for each token: itself, its join with the next token, and its words. A token that no name has,
// and a sole token, is expanded: its words are looked up, and so are its completions or corrections.
func (p *plan) addProbes(lookups *lookupSession) {
	limits, exact := getRules().Limits, getRules().TermQuality.Exact
	lookedUp := p.selectLookups()
	lookupIf := func(isNeeded bool, word string, isLong bool) *termEntry {
		if !isNeeded {
			return nil
		}
		return lookups.lookupTerm(stemWord(word), isLong)
	}
	wholeEntries := map[queryToken]*termEntry{}
	var expanded []queryToken
	for i, token := range p.tokens {
		isLookedUp, isValue := slices.Contains(lookedUp, token), i == len(p.Tokens)
		isLong := (p.IsPath || len(p.Tokens) <= 2) && (i == 0 || i == len(p.Tokens)-1)
		whole := lookupIf(isLookedUp, token.normalized, isLong)
		p.addProbe(token.normalized, token.start, token.end, exact, whole)
		if i+1 < len(p.Tokens) && (!p.IsPath || i+2 == len(p.Tokens)) {
			next := p.tokens[i+1]
			joined := token.normalized + next.normalized
			p.addProbe(joined, token.start, next.end, exact, lookupIf(isLookedUp, joined, false))
		}
		isUnknown := isLookedUp && !whole.isInNames() && !isStopWord(token.normalized)
		if !isValue && (len(p.Tokens) == 1 || isUnknown) && len(expanded) < limits.Corrections {
			expanded, wholeEntries[token] = append(expanded, token), whole
		}
	}
	spareLookups := limits.Lookups - len(lookedUp)
	for _, token := range p.tokens {
		for i := token.start; i < token.end && token.end-token.start > 1; i++ {
			word := p.words[i].text
			isNeeded := slices.Contains(expanded, token) && !isStopWord(word) && spareLookups > 0
			spareLookups -= toInt(isNeeded)
			p.addProbe(word, i, i+1, exact, lookupIf(isNeeded, word, false))
		}
	}
	for _, token := range expanded {
		words, quality := lookups.findExpansions(token.normalized, wholeEntries[token], token == p.tokens[len(p.Tokens)-1])
		for _, word := range words[:min(len(words), max(1, limits.Expansions/len(expanded)))] {
			p.addProbe(word, token.start, token.end, quality, lookups.lookupTerm(stemWord(word), false))
		}
	}
}

// findExpansions returns the completions of the last token, or else the corrections of a token that the site does not use.
func (s *lookupSession) findExpansions(typed string, entry *termEntry, isLast bool) (words []string, quality int) {
	if isLast && s.err == nil {
		var found vocabulary
		found, s.err = s.index.findWordsWithPrefix(s.ctx, typed)
		words = found.sortByPopularity()
		words = slices.DeleteFunc(words[:min(len(words), getRules().Limits.Expansions)], func(word string) bool { return word == typed })
	}
	if len(words) > 0 || entry.isInNames() || entry.documentCount >= minTextFrequency {
		return words, getRules().TermQuality.Prefix
	}
	return s.findCorrections(typed), getRules().TermQuality.Typo
}

// findCorrections returns the words at the smallest edit distance, the most popular first. A long word that is one edit
// from a word under its first spelling key is taken to be that word, which saves the browser three files.
func (s *lookupSession) findCorrections(typed string) []string {
	maxDistance, keys := fuzzy.MaxEditDistance(typed), listSpellingKeys(typed)
	if maxDistance == 0 || utf8.RuneCountInString(typed) > maxWordLength {
		return nil
	}
	find := func(distance int, keys []string) []string {
		var words vocabulary
		if s.err == nil {
			words, s.err = s.index.findSimilarWords(s.ctx, typed, distance, keys)
		}
		return slices.DeleteFunc(words.sortByPopularity(), func(word string) bool { return fuzzy.EditDistance(typed, word, distance) != distance })
	}
	var corrections []string
	if maxDistance > 1 {
		corrections = find(1, keys[:1])
	}
	for distance := 1; distance <= maxDistance && len(corrections) == 0; distance++ {
		corrections = find(distance, keys)
	}
	return corrections
}

// computeBlockBudget returns the number of blocks that the first results may load, after the files of the terms and filters.
func (p *plan) computeBlockBudget(filters filterLists) int {
	limits := getRules().Limits
	budget := limits.Files
	for _, probe := range p.probes {
		if probe.entry != nil {
			// A term without postings is usually in the file of another. An expansion has read the vocabulary too.
			count := probe.entry.countPostings()
			budget -= toInt(count > 0) + count/limits.PostingsPerFile + toInt(probe.quality < getRules().TermQuality.Exact)
		}
	}
	for _, list := range filters {
		budget -= 1 + len(list.documents)/limits.PostingsPerFile
	}
	return max(budget, limits.MinBlocks)
}

// computeWeights weighs each word by the rarity of its most frequent term, in bits.
func (p *plan) computeWeights(documentCount int) {
	for i := range p.words {
		word := &p.words[i]
		frequency, wordCount := 0, 1
		for _, probe := range p.probes {
			if probe.start <= i && i < probe.end && probe.entry != nil && probe.entry.countPostings() > 0 && probe.entry.documentCount >= frequency {
				frequency, wordCount = max(probe.entry.documentCount, 1), probe.end-probe.start
			}
		}
		if frequency > 0 {
			// The words of a compound share its weight.
			word.weight = 4 * (getRules().Weights.Word + bits.Len(uint(documentCount/frequency))) / (wordCount + toInt(word.isValue))
		}
		if getLexicon().weakWords[word.text] {
			word.weight = word.weight * getRules().Weights.WeakPercent / 100
		}
		if isStopWord(word.text) || word.text == specName && i < len(p.words)-1 {
			word.weight = min(word.weight, 1)
		}
		p.totalWeight += word.weight
	}
	p.totalWeight = cmp.Or(p.totalWeight, 1)
}

// joinTokens concatenates the normalized forms of tokens.
func joinTokens(tokens []queryToken) string {
	var joined strings.Builder
	for _, token := range tokens {
		joined.WriteString(token.normalized)
	}
	return joined.String()
}
