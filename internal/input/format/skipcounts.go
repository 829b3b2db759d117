package format

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SkipCounts counts the documents that define no kind, by label.
type SkipCounts map[string]int

// Add adds the counts of other.
func (c SkipCounts) Add(other SkipCounts) {
	for label, count := range other {
		c[label] += count
	}
}

// String lists the most frequent labels, such as "3 × Service, 1 × Namespace".
func (c SkipCounts) String() string {
	const maxLabels = 6
	byFrequency := func(a, b string) int { return cmp.Or(c[b]-c[a], strings.Compare(a, b)) }
	var parts []string
	for _, label := range slices.SortedFunc(maps.Keys(c), byFrequency) {
		parts = append(parts, fmt.Sprintf("%d × %s", c[label], label))
	}
	if len(parts) > maxLabels {
		parts = append(parts[:maxLabels], "…")
	}
	return strings.Join(parts, ", ")
}
