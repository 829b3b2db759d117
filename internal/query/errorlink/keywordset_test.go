package errorlink

import (
	"slices"
	"testing"
)

func TestKeywordSetEqualsContainsAny(t *testing.T) {
	keywords := []string{"rr", "not found", "not set", "404"}
	set := newKeywordSet(keywords)
	for _, text := range []string{"", "r", "rr", "error", "not", "not se", "is not set", "not found.", "40 4", "é404"} {
		if actual, expected := set.occursIn([]byte(text)), containsAny(text, keywords); actual != expected {
			t.Errorf("occursIn(%q) = %v, expected %v", text, actual, expected)
		}
	}
}

func BenchmarkKeywordSet(b *testing.B) {
	const line = "2026-03-02T09:14:05Z INFO controller reconciled namespace=shop name=checkout took=12ms\n"
	set := getTriggers()
	b.Run("keywordSet", func(b *testing.B) {
		for b.Loop() {
			set.occursIn([]byte(line))
		}
	})
	keywords := slices.Concat(set.buckets...)
	b.Run("containsAny", func(b *testing.B) {
		for b.Loop() {
			containsAny(line, keywords)
		}
	})
}
