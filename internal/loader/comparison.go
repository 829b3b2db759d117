package loader

import (
	"slices"

	"example.com/fieldguide/internal/schema"
)

// alignValuesKinds gives older's only schema without a kind the ID of newer's, since each is named after its directory.
func alignValuesKinds(older, newer []*schema.Kind) {
	findOnlyValuesKind := func(kinds []*schema.Kind) int {
		isKindless := func(kind *schema.Kind) bool { return kind.Kindless }
		index := slices.IndexFunc(kinds, isKindless)
		if slices.ContainsFunc(kinds[index+1:], isKindless) {
			return -1
		}
		return index
	}
	if oldIndex, newIndex := findOnlyValuesKind(older), findOnlyValuesKind(newer); oldIndex >= 0 && newIndex >= 0 {
		renamed := *older[oldIndex] // the reader caches the original
		renamed.ID = newer[newIndex].ID
		older[oldIndex] = &renamed
		slices.SortFunc(older, func(a, b *schema.Kind) int { return schema.CompareIDs(a.ID, b.ID) })
	}
}
