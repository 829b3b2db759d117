package errorlink

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/schema"
)

// listSentenceCandidates returns the kinds that are worth loading for a sentence. Their relevance is the evidence for them.
func (f Finder) listSentenceCandidates(ctx context.Context, parsed *parsedError, terms termSet, needsMention bool) ([]candidate, error) {
	rules, index := getRules(), f.Store.Index()
	keys := listSentenceKeys(terms)
	if len(keys) == 0 {
		return nil, nil
	}
	if subject := f.getSubject(parsed); subject.Kind != "" {
		return selectFirstVersions(listStatedCandidates(index, parsed, subject), rules.Weights.StatedKind), nil
	}
	hinted := listHintedCandidates(index, parsed)
	if len(hinted) > 0 && parsed.webhook != "" {
		return selectFirstVersions(hinted, rules.Weights.StatedKind), nil
	}
	candidates := f.getKindNames().findMentions(strings.Replace(parsed.text, parsed.webhook, "", 1))
	for _, c := range selectFirstVersions(hinted, rules.Weights.HintedKind) {
		candidates[c.entry] = c
	}
	isOtherWebhook := parsed.webhook != "" && !addWebhookEvidence(candidates, index, parsed.webhook)
	if isOtherWebhook && (isKubebuilderWebhook(parsed.webhook) || !containsAny(parsed.text, rules.PolicyKeywords)) {
		return nil, nil
	}
	fieldScores, err := estimateFieldScores(ctx, f.Store, keys)
	if err != nil {
		return nil, err
	}
	// The field index lacks metadata and parts of names, so the likeliest kinds are loaded regardless.
	for entry, c := range candidates {
		if c.isMentioned {
			fieldScores[entry] = max(fieldScores[entry], rules.Weights.Word)
		}
	}
	commonKindWeight := rules.Weights.CommonKind
	if isOtherWebhook { // a policy engine's, and most policies are about common kinds
		commonKindWeight += rules.Weights.Webhook
		for _, name := range rules.CommonKinds[:maxCommonKindCount] {
			for _, entry := range f.getKindNames().byName[stemName(name)] {
				if isCommonKind(entry) {
					fieldScores[entry] = max(fieldScores[entry], 2*rules.Weights.Word)
				}
			}
		}
	}
	for entry, fieldScore := range fieldScores {
		if c, exists := candidates[entry]; exists || !needsMention {
			c.entry, c.fieldScore = entry, fieldScore
			candidates[entry] = c
		}
	}
	var shortlist []candidate
	for _, c := range candidates {
		if isCommonKind(c.entry) {
			c.relevance += commonKindWeight
		}
		if rankVersion(c.entry) == 0 && c.getEstimate() >= rules.Weights.MinCandidate {
			shortlist = append(shortlist, c)
		}
	}
	slices.SortFunc(shortlist, func(a, b candidate) int {
		return cmp.Or(b.getEstimate()-a.getEstimate(), compareCandidates(a, b), schema.CompareIDs(a.entry.ID, b.entry.ID))
	})
	shortlist = shortlist[:min(len(shortlist), rules.MaxSentenceCandidates)]
	return slices.DeleteFunc(slices.Clone(shortlist), func(c candidate) bool {
		return c.getEstimate() < shortlist[0].getEstimate()-rules.Weights.CandidateMargin
	}), nil
}

func (c candidate) getEstimate() int { return c.relevance + c.fieldScore }

// addWebhookEvidence raises the relevance of the kinds that a webhook's name suggests, and reports whether there are any.
func addWebhookEvidence(candidates map[*catalog.Entry]candidate, index *catalog.Index, webhook string) bool {
	weights, suggested := getRules().Weights, listWebhookCandidates(index, webhook)
	for _, c := range suggested {
		c.relevance = weights.Webhook + candidates[c.entry].relevance
		if c.isStated {
			c.relevance = max(c.relevance, weights.Webhook+weights.KindName)
		}
		if strings.HasSuffix(webhook, "."+c.entry.Group) {
			c.relevance += weights.Project
		}
		candidates[c.entry] = c
	}
	return len(suggested) > 0
}

// selectFirstVersions returns one version of each kind that has the state of the first candidate.
func selectFirstVersions(candidates []candidate, relevance int) (selected []candidate) {
	for _, c := range candidates {
		isSameKind := func(other candidate) bool {
			return other.entry.Group == c.entry.Group && other.entry.Kind == c.entry.Kind
		}
		if c.entry.State == candidates[0].entry.State && !slices.ContainsFunc(selected, isSameKind) {
			c.relevance = relevance
			selected = append(selected, c)
		}
	}
	return selected
}

// sentenceKey is a term to look up in the site's field index.
type sentenceKey struct {
	stem   string
	weight int
}

// listSentenceKeys returns the terms that can be the main evidence for a field: identifiers, and words near a constraint.
func listSentenceKeys(terms termSet) (keys []sentenceKey) {
	rules := getRules()
	for key, found := range terms {
		weight := found.weight
		if found.isIdentifier {
			weight += rules.Weights.Identifier
		}
		if weight > 0 && (found.isIdentifier || found.distance <= rules.MaxWordDistance) {
			keys = append(keys, sentenceKey{key[strings.LastIndexByte(key, '.')+1:], weight})
		}
	}
	return keys
}

// estimateFieldScores estimates the score of each kind's fields, without loading it, from the best two keys that it has.
func estimateFieldScores(ctx context.Context, store catalog.Store, keys []sentenceKey) (map[*catalog.Entry]int, error) {
	endings := getRules().Endings // the index has names, not stems
	keys = slices.DeleteFunc(keys, func(key sentenceKey) bool { return key.weight < getRules().Weights.Word })
	slices.SortFunc(keys, func(a, b sentenceKey) int { return b.weight - a.weight })
	var names []string
	for _, key := range keys {
		for _, ending := range endings {
			names = append(names, key.stem+ending)
		}
	}
	lists, err := store.FindKindsByField(ctx, names)
	if err != nil {
		return nil, err
	}
	scores, keyCounts := map[*catalog.Entry]int{}, map[int]int{}
	for i, key := range keys {
		indices := slices.Concat(lists[i*len(endings) : (i+1)*len(endings)]...)
		slices.Sort(indices)
		for _, kindIndex := range slices.Compact(indices) {
			keyCounts[kindIndex]++
			if keyCounts[kindIndex] <= 2 {
				scores[&store.Index().Kinds[kindIndex]] += key.weight / keyCounts[kindIndex]
			}
		}
	}
	return scores, nil
}
