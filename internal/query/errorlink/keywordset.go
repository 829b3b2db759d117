package errorlink

import (
	"encoding/binary"
	"math"
)

// keywordSet finds any of many keywords in one pass over a text; see BenchmarkKeywordSet.
type keywordSet struct {
	// bucketIndices is indexed by the first two bytes of a keyword. Bucket 0 is empty.
	bucketIndices [math.MaxUint16 + 1]uint16
	buckets       [][]string
}

// newKeywordSet panics if a keyword is shorter than two bytes.
func newKeywordSet(keywords []string) *keywordSet {
	set := &keywordSet{buckets: [][]string{nil}}
	for _, keyword := range keywords {
		index := &set.bucketIndices[binary.LittleEndian.Uint16([]byte(keyword))]
		if *index == 0 {
			*index, set.buckets = uint16(len(set.buckets)), append(set.buckets, nil)
		}
		set.buckets[*index] = append(set.buckets[*index], keyword)
	}
	return set
}

func (s *keywordSet) occursIn(text []byte) bool {
	for ; len(text) >= 2; text = text[1:] {
		for _, keyword := range s.buckets[s.bucketIndices[binary.LittleEndian.Uint16(text)]] {
			if len(text) >= len(keyword) && string(text[:len(keyword)]) == keyword {
				return true
			}
		}
	}
	return false
}
