package errorlink

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/schema/fieldpath"
)

// kindNames finds the kinds that a text mentions. Its keys are those of a termSet.
type kindNames struct {
	byName, byShortName map[string][]*catalog.Entry
	groupsByProject     map[string][][]catalog.Entry // each a part of the index
}

func newKindNames(index *catalog.Index) *kindNames {
	names := &kindNames{make(map[string][]*catalog.Entry, index.Len()/2), map[string][]*catalog.Entry{}, map[string][][]catalog.Entry{}}
	groupStart := 0
	for i := range index.Kinds {
		entry := &index.Kinds[i]
		if i+1 == index.Len() || index.Kinds[i+1].Group != entry.Group {
			names.addGroup(index.Kinds[groupStart : i+1])
			groupStart = i + 1
		}
		key := stemWord(strings.ToLower(entry.Kind))
		names.byName[key] = append(names.byName[key], entry)
		shortNames := entry.ShortNames
		if entry.Group == "" && entry.Kind == "Pod" {
			shortNames = append(slices.Clip(shortNames), "container") // policies speak of containers, not pods
		}
		for _, name := range shortNames {
			names.byShortName[name] = append(names.byShortName[name], entry)
		}
	}
	return names
}

func (n *kindNames) addGroup(entries []catalog.Entry) {
	if labels := catalog.ListDistinctiveLabels(entries[0].Group); len(labels) > 0 && !fieldpath.IsBuiltInGroup(entries[0].Group) {
		for _, key := range slices.Compact([]string{stemWord(labels[len(labels)-1]), stemName(entries[0].Project)}) {
			n.groupsByProject[key] = append(n.groupsByProject[key], entries)
		}
	}
}

// findKinds returns the kinds of a name, and their cluster-scoped counterparts: messages call a ClusterIssuer an issuer.
func (n *kindNames) findKinds(key string) []*catalog.Entry {
	entries := slices.Clip(n.byName[key])
	for _, entry := range n.byName["cluster"+key] {
		if slices.ContainsFunc(n.byName[key], func(other *catalog.Entry) bool { return other.Group == entry.Group }) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (n *kindNames) hasKind(key string) bool { return len(n.byName[key]) > 0 }

// findMentions returns the kinds that text mentions, or whose project it does, with that evidence as their relevance.
func (n *kindNames) findMentions(text string) map[*catalog.Entry]candidate {
	const minShortNameLength = 3
	weights := getRules().Weights
	mentions, isInProject := map[*catalog.Entry]candidate{}, map[*catalog.Entry]bool{}
	addMentions := func(entries []*catalog.Entry, relevance, offset int, isMentioned bool) {
		for _, entry := range entries {
			c, exists := mentions[entry]
			if !exists || offset < c.mentionOffset {
				c.mentionOffset = offset
			}
			c.entry, c.relevance, c.isMentioned = entry, max(c.relevance, relevance), c.isMentioned || isMentioned
			mentions[entry] = c
		}
	}
	for key, found := range collectTerms(splitTokens(text)) {
		entries, relevance := n.findKinds(key), weights.KindName
		if len(entries) > 0 && len(fuzzy.SplitWords(entries[0].Kind)) > 1 {
			relevance = weights.CompoundKindName
		} else if found.isFragment {
			relevance = relevance * weights.FragmentPercent / 100
		}
		addMentions(entries, relevance, found.offset, !found.isFragment)
		if getWordWeight(key) < weights.Word {
			continue
		}
		if len(key) >= minShortNameLength && !found.isFragment {
			addMentions(n.byShortName[key], weights.ShortName, found.offset, false)
		}
		for _, entries := range n.groupsByProject[key] {
			for i := range entries {
				isInProject[&entries[i]] = true
			}
		}
	}
	for entry := range isInProject {
		c := mentions[entry]
		c.entry, c.relevance = entry, c.relevance+weights.Project
		mentions[entry] = c
	}
	return mentions
}
