package fuzzy_test

import (
	"slices"
	"testing"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/testing/sampleapi"
)

func TestVectors(t *testing.T) {
	vectors := sampleapi.ReadVectors[struct {
		Names []struct {
			Input, Normalized string
			Words             []string
			MaxEditDistance   int
		}
		EditDistances []struct {
			Input, Candidate string
			Limit, Expected  int
		}
		Closest []struct {
			Input, Expected string
			Candidates      []string
		}
		SingleEdits []struct {
			Input    string
			Count    int
			Includes []string
		}
	}](t, "testdata/vectors.json")
	for _, v := range vectors.Names {
		normalized, words, maxDistance := fuzzy.NormalizeName(v.Input), fuzzy.SplitWords(v.Input), fuzzy.MaxEditDistance(v.Input)
		if normalized != v.Normalized || !slices.Equal(words, v.Words) || maxDistance != v.MaxEditDistance {
			t.Errorf("got %q, %q, %d; expected %+v", normalized, words, maxDistance, v)
		}
	}
	for _, v := range vectors.EditDistances {
		if actual := fuzzy.EditDistance(v.Input, v.Candidate, v.Limit); actual != v.Expected {
			t.Errorf("EditDistance = %d; expected %+v", actual, v)
		}
	}
	for _, v := range vectors.Closest {
		if actual, found := fuzzy.FindClosest(v.Input, v.Candidates); actual != v.Expected || found != (v.Expected != "") {
			t.Errorf("FindClosest = %q, %v; expected %+v", actual, found, v)
		}
	}
	for _, v := range vectors.SingleEdits {
		edits := fuzzy.ListSingleEdits(v.Input)
		if len(edits) != v.Count || slices.ContainsFunc(v.Includes, func(edit string) bool { return !slices.Contains(edits, edit) }) {
			t.Errorf("ListSingleEdits = %d edits, %q; expected %+v", len(edits), edits, v)
		}
	}
}

func TestStemmerAppliesTheFirstMatchOfEachPass(t *testing.T) {
	stemmer := fuzzy.Stemmer{{MinStemLength: 3, Replacements: [][2]string{{"ss", "ss"}, {"ies", "y"}, {"s", ""}}}, {MinStemLength: 4, Replacements: [][2]string{{"ing", ""}}}}
	for word, expected := range map[string]string{"class": "class", "policies": "policy", "settings": "sett", "things": "thing", "éés": "éés"} {
		if actual := stemmer.Stem(word); actual != expected {
			t.Errorf("Stem(%q) = %q, expected %q", word, actual, expected)
		}
	}
}
