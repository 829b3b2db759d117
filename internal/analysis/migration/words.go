package migration

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/fieldguide/internal/fuzzy"
)

// maxDescriptionWords limits comparison to the start of a description, which says what the field is.
const maxDescriptionWords = 24

var stemmer = fuzzy.Stemmer{{MinStemLength: 3, Replacements: [][2]string{
	{"ss", "ss"}, {"ations"}, {"ation"}, {"ions"}, {"ion"}, {"ing"}, {"ies"}, {"ed"}, {"es"}, {"s"}, {"e"}, {"y"},
}}}

// normalizeWord returns the stem of a lower-case word, or that of its synonym.
func normalizeWord(word string) string {
	word = stemmer.Stem(word)
	switch word {
	case "disabl":
		return "enabl"
	case "provis", "provision", "initializ":
		return "read"
	case "uuid", "identifier", "ids":
		return "id"
	case "ips":
		return "ip"
	case "referenc":
		return "ref"
	case "configur":
		return "config"
	case "checksum", "hash":
		return "digest"
	case "strateg":
		return "polic"
	case "slav":
		return "replica"
	case "uri":
		return "url"
	case "failur":
		return "error"
	case "whitelist", "allowlist":
		return "allow"
	case "blacklist", "blocklist", "denylist":
		return "den"
	case "maximum":
		return "max"
	case "minimum":
		return "min"
	case "num", "number":
		return "count"
	}
	return word
}

// getUnit returns the unit that a word of a name denotes, or "".
func getUnit(word string) string {
	switch word {
	case "seconds", "second", "secs", "sec":
		return "seconds"
	case "milliseconds", "millis", "ms":
		return "milliseconds"
	case "minutes", "hours", "days", "bytes", "percent":
		return word
	case "percentage":
		return "percent"
	case "kb", "mb", "gb":
		return strings.ToUpper(word)
	case "kib", "mib", "gib":
		return strings.ToUpper(word[:1]) + "iB"
	}
	return ""
}

// isFillerWord reports whether a stem says how a value is represented and not what it means.
func isFillerWord(stem string) bool {
	switch stem {
	case "ref", "config", "spec", "sett", "setting", "option", "list", "info", "deprecat", "is", "to", "of", "in", "for":
		return true
	}
	return false
}

// isGenericName reports whether unrelated objects commonly have a field with this normalized name.
func isGenericName(name string) bool {
	switch name {
	case "name", "namespace", "kind", "apiversion", "apigroup", "group", "version", "uid", "id", "type", "key", "value", "values",
		"status", "state", "reason", "message", "description", "enabled", "enable", "disabled", "optional", "operator", "path", "port",
		"host", "url", "mode", "labels", "annotations", "metadata", "spec", "config", "ref", "secretref", "selector", "items", "tags":
		return true
	}
	return false
}

func isStopWord(word string) bool {
	switch word {
	case "a", "an", "the", "is", "are", "be", "of", "to", "for", "in", "on", "at", "by", "as", "and", "or", "if", "it", "its", "this", "that",
		"which", "will", "should", "can", "may", "must", "with", "from", "when", "not", "use", "used", "field", "specifies", "defines",
		"contains", "represents", "indicates", "holds", "describes", "allows", "whether", "optional", "required", "set", "list":
		return true
	}
	return false
}

// wordSet holds the sorted hashes of stems.
type wordSet []uint32

func hashWord(stem string) uint32 { return uint32(xxh3.HashString(stem)) }

func newWordSet(hashes []uint32) wordSet {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (s wordSet) contains(stem string) bool {
	_, found := slices.BinarySearch(s, hashWord(stem))
	return found
}

func (s wordSet) countShared(other wordSet) (count int) {
	for i, j := 0, 0; i < len(s) && j < len(other); {
		switch {
		case s[i] < other[j]:
			i++
		case s[i] > other[j]:
			j++
		default:
			i, j, count = i+1, j+1, count+1
		}
	}
	return count
}

// measureSimilarity returns the mean of the Dice and overlap coefficients. Fewer than
// minShared common words are weak evidence, so the result is scaled down for them.
func (s wordSet) measureSimilarity(other wordSet, minShared int) float64 {
	shared := float64(s.countShared(other))
	if shared == 0 {
		return 0
	}
	dice, overlap := 2*shared/float64(len(s)+len(other)), shared/float64(min(len(s), len(other)))
	return (dice + overlap) / 2 * min(1, shared/float64(minShared))
}

// parseDescription returns the content words at the start of a field's description, without the
// field's own name, with which Go comments begin, and without a deprecation notice or links.
func parseDescription(normalizedName, text string) wordSet {
	hashes := make([]uint32, 0, maxDescriptionWords)
	isFirst := true
	for token := range strings.FieldsSeq(text) {
		if len(hashes) >= maxDescriptionWords || !isFirst && (token == "Deprecated:" || token == "More" || token == "---") {
			break
		}
		isOwnName := isFirst && fuzzy.NormalizeName(token) == normalizedName
		isFirst = false
		if isOwnName || strings.Contains(token, "://") {
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(token), func(r rune) bool { return !fuzzy.IsWordRune(r) }) {
			if !isStopWord(word) {
				hashes = append(hashes, hashWord(normalizeWord(word)))
			}
		}
	}
	return newWordSet(hashes)
}

// nameWord is a word of a field's name.
type nameWord struct {
	stem   string
	weight float64
}

// parsedName is a field name prepared for comparison.
type parsedName struct {
	normalized string
	words      []nameWord
	// stems is the concatenation of the words' stems.
	stems     string
	unit      string
	isNegated bool
}

func parseName(name string) *parsedName {
	parsed := &parsedName{normalized: fuzzy.NormalizeName(name)}
	words := fuzzy.SplitWords(strings.NewReplacer("GiB", "Gib", "MiB", "Mib", "KiB", "Kib").Replace(name))
	for i, text := range words {
		text = strings.ToLower(text)
		word := nameWord{stem: normalizeWord(text), weight: 1}
		if unit := getUnit(text); unit != "" && i > 0 {
			parsed.unit, word.weight = unit, 0.1
		} else if isFillerWord(word.stem) || len(text) == 1 {
			word.weight = 0.25
		}
		parsed.isNegated = parsed.isNegated || strings.HasPrefix(text, "disable") || text == "skip" || text == "insecure"
		parsed.words = append(parsed.words, word)
		parsed.stems += word.stem
	}
	return parsed
}

// isTypoOf reports whether two long names differ by one edit. A different digit, as in ipv4 and ipv6, is no typo.
func isTypoOf(a, b string) bool {
	const minLength, affixLength = 8, 3 // one edit leaves an end intact, which is cheaper to test
	return min(len(a), len(b)) >= minLength && max(len(a)-len(b), len(b)-len(a)) <= 1 &&
		(a[:affixLength] == b[:affixLength] || a[len(a)-affixLength:] == b[len(b)-affixLength:]) &&
		fuzzy.EditDistance(a, b, 1) <= 1 && !strings.ContainsAny(a+b, "0123456789")
}

// containsStem also finds a stem in a name that splits into words differently, or abbreviates it.
func (n *parsedName) containsStem(stem string) bool {
	return len(stem) >= 4 && (strings.Contains(n.stems, stem) || strings.Contains(n.normalized, stem)) ||
		slices.ContainsFunc(n.words, func(word nameWord) bool {
			return word.stem == stem || len(word.stem) >= 4 && strings.HasPrefix(stem, word.stem)
		})
}
