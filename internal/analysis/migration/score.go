package migration

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/schema"
)

// A pair's score is its evidence (name, description, subtree shape, type) minus a penalty for distance.
// The weights were fitted to site/testdata/moves/tuning.txt; TestMoveAccuracy measures them on other projects.
const (
	minScore = 0.5
	// minMargin is the lead that a pair needs over the next candidate of either field.
	minMargin = 0.07
	// maxBonus is the largest single bonus in a score.
	maxBonus = 0.2
)

// candidate is a removed field and an added field that it may have become.
type candidate struct {
	older, newer *node
	// description and shape are similarities from 0 to 1. They do not depend on other matches; score does.
	description, shape, score float64
}

func newCandidate(older, newer *node) candidate {
	a, b := older.features, newer.features
	return candidate{
		older: older, newer: newer,
		description: a.description.measureSimilarity(b.description, 3),
		shape:       (a.childNames.measureSimilarity(b.childNames, 2) + a.descendantWords.measureSimilarity(b.descendantWords, 3)) / 2,
	}
}

func (m *matcher) computeScore(c candidate) float64 {
	p := locate(c.older, c.newer)
	if weighEvidence(c, 1, false)+maxBonus-p.getExitPenalty() < minScore-minMargin {
		return 0 // most pairs end here, before their names are compared
	}
	// The last shared ancestor is context too: machine.machineType is machine.type.
	oldContext, newContext := c.older.features.pathNames[max(1, p.oldShared-1):], c.newer.features.pathNames[max(1, p.newShared-1):]
	areSiblings := p.oldShared == len(c.older.path)-1 && p.newShared == len(c.newer.path)-1
	name := measureNames(c, oldContext, newContext, areSiblings)
	oldName, newName := c.older.features.name, c.newer.features.name
	isGeneric := isGenericName(oldName.normalized) && oldName.stems == newName.stems

	evidence := weighEvidence(c, name, isGeneric) + compareTypes(c.older, c.newer)
	if name < 0.9 && isContradictory(c.older.features, c.newer.features) {
		evidence -= 0.2
	}
	if mentionsName(c.newer.Text(), c.older.Name, oldName) && !newName.containsStem(oldName.stems) {
		evidence += 0.2
	}
	if p.unwrapped > 0 && c.older.path.FindDeprecated() == nil && c.newer.path.FindDeprecated() != nil {
		return 0 // a current field does not leave its object for a new, deprecated one
	}
	if p.wrapped > 0 && hasMovedSibling(c) {
		evidence += 0.04
	}
	score := evidence - m.measureDistance(c, p, isGeneric)
	if score >= minScore-minMargin && m.isCoincidence(c, p, name) {
		return 0
	}
	// Without a similar name, or far from the old position, the other evidence must be specific to this field.
	if score >= minScore-minMargin && (name < 0.55 || p.exits > 0) {
		if m.getBoilerplate().hasDescription(c.older) {
			c.description = 0
		}
		if m.getBoilerplate().hasShape(c.older) {
			c.shape /= 4
		}
		score -= weighEvidence(newCandidate(c.older, c.newer), name, isGeneric) - weighEvidence(c, name, isGeneric)
	}
	return score
}

// isCoincidence recognizes a match that rests on a field that many objects have.
func (m *matcher) isCoincidence(c candidate, p position, name float64) bool {
	older, newer := c.older.features, c.newer.features
	isCommon := func(n *node) bool {
		for ; n != nil && n.match == nil; n = n.parent {
			if m.getBoilerplate().hasName(n) {
				return true
			}
		}
		return false
	}
	isGeneric, enteredCount := isGenericName(older.name.normalized), len(c.newer.path)-1-p.newShared
	switch {
	case enteredCount > 0 && (p.exits > 0 || p.unwrapped > 0 && isGeneric): // it leaves one object, which the new path does not name, for another
		return measureCoverage(older.pathNames[p.oldShared], newer.pathNames[p.newShared:], nil) == 0 && isCommon(c.older)
	case !isGeneric:
		return false
	case name == 1: // an object that already existed needs more than a generic name
		return enteredCount > p.wrapped && c.description < 0.6
	case isGenericName(newer.name.normalized): // such as labels and annotations
		return m.getBoilerplate().hasName(c.older) && m.getBoilerplate().hasName(c.newer)
	}
	return p.unwrapped > 0 && name < 0.9
}

// hasMovedSibling reports whether a sibling of the old field has moved next to the new one.
func hasMovedSibling(c candidate) bool {
	oldParent := c.older.path[:len(c.older.path)-1]
	return slices.ContainsFunc(c.newer.parent.children, func(sibling *node) bool {
		return sibling.match != nil && slices.Equal(sibling.match.path[:len(sibling.match.path)-1], oldParent)
	})
}

func weighEvidence(c candidate, name float64, isGeneric bool) float64 {
	if isGeneric {
		name *= 0.8
	}
	areDescribed := len(c.older.features.description) > 0 && len(c.newer.features.description) > 0
	areObjects := len(c.older.children) > 0 && len(c.newer.children) > 0
	switch {
	case areObjects && areDescribed:
		return 0.45*name + 0.42*c.description + 0.48*c.shape
	case areObjects:
		return 0.55*name + 0.58*c.shape
	case areDescribed:
		return 0.58*name + 0.65*c.description
	}
	return 0.75 * name
}

// measureNames returns how well each field's name is covered by the other's path, from 0 to 1.
func measureNames(c candidate, oldContext, newContext []*parsedName, areSiblings bool) float64 {
	older, newer := c.older.features, c.newer.features
	if older.name.normalized == newer.name.normalized || older.name.stems == newer.name.stems {
		return 1
	}
	if isTypoOf(older.name.normalized, newer.name.normalized) {
		return 0.95
	}
	oldCoverage := measureCoverage(older.name, newContext, newer.description)
	newCoverage := measureCoverage(newer.name, oldContext, older.description)
	low, high := min(oldCoverage, newCoverage), max(oldCoverage, newCoverage)
	switch {
	case low == 0 && areSiblings:
		return 0.4 * high
	case low == 0:
		return 0
	case high >= 0.85: // one name extends the other
		return high * (0.5 + 0.45*low)
	case areSiblings && low >= 0.6 && countSharedWords(older.name, newer.name) >= 2: // one word was replaced
		return 0.45 + 0.4*low
	}
	return 0.9 * high * low
}

func countSharedWords(a, b *parsedName) (count int) {
	for _, word := range a.words {
		if word.weight == 1 && b.containsStem(word.stem) {
			count++
		}
	}
	return count
}

// measureCoverage returns the weighted share of name's words that occur in path. A word that occurs only in description counts half.
func measureCoverage(name *parsedName, path []*parsedName, description wordSet) float64 {
	var covered, total float64
	for _, word := range name.words {
		total += word.weight
		if slices.ContainsFunc(path, func(element *parsedName) bool { return element.containsStem(word.stem) }) {
			covered += word.weight
		} else if description.contains(word.stem) {
			covered += word.weight / 2
		}
	}
	if covered == 0 {
		return 0
	}
	return covered / total
}

// isContradictory recognizes two fields described from one template: each has a word in its name
// and description that the other lacks in both, as in minSize and maxSize.
func isContradictory(a, b *features) bool {
	hasOwnWord := func(own, other *features) bool {
		return slices.ContainsFunc(own.name.words, func(word nameWord) bool {
			return word.weight == 1 && own.description.contains(word.stem) && !other.description.contains(word.stem) && !other.name.containsStem(word.stem)
		})
	}
	return hasOwnWord(a, b) && hasOwnWord(b, a)
}

// mentionsName ignores a name of one word, which also occurs in ordinary sentences.
func mentionsName(text, name string, parsed *parsedName) bool {
	return len(parsed.words) > 1 && strings.Contains(text, name[1:])
}

// compareTypes returns a bonus for equal enums, or a penalty for types that are hard to convert.
func compareTypes(older, newer *node) (adjustment float64) {
	oldLeaf, newLeaf := older.Leaf(), newer.Leaf()
	if len(older.Levels) != len(newer.Levels) {
		adjustment -= 0.06
	}
	isFlexible := func(name string) bool {
		return name == schema.Any || name == schema.Unknown || name == schema.IntOrString || name == schema.Quantity
	}
	switch {
	case (len(older.children) > 0) != (len(newer.children) > 0) && oldLeaf.Type != newLeaf.Type:
		return adjustment - 0.2
	case oldLeaf.Type == newLeaf.Type || older.features.name.unit != newer.features.name.unit:
	case isFlexible(oldLeaf.Type) || isFlexible(newLeaf.Type):
		adjustment -= 0.04
	default:
		adjustment -= 0.12
	}
	oldEnum, newEnum := oldLeaf.Keyword(schema.Enum), newLeaf.Keyword(schema.Enum)
	if oldEnum != "" && newEnum != "" && schema.SameValue(schema.Enum, oldEnum, newEnum) {
		adjustment += 0.15
	}
	return adjustment
}
