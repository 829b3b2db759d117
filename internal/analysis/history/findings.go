package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/fieldguide/internal/schema"
)

// Category groups changes by their importance to a reader, the most important first.
type Category uint8

// The categories.
const (
	CategoryBreaking Category = iota
	CategoryReview
	CategoryDeprecated
	CategoryAdded
	CategoryChanged
	CategoryReworded
)

// String returns the category's heading.
func (c Category) String() string {
	return [...]string{"Breaking", "To review", "Deprecated", "Added", "Changed", "Reworded"}[c]
}

// Finding is an event of one field, or of a kind.
type Finding struct {
	schema.Event
	Kind *schema.Kind
	Path schema.FieldPath
}

// Category returns the group to list the finding in.
func (f Finding) Category() Category {
	switch {
	case f.Severity == schema.Breaking:
		return CategoryBreaking
	case f.Severity == schema.Review:
		return CategoryReview
	case f.Type == schema.Deprecated:
		return CategoryDeprecated
	case f.Type == schema.Added:
		return CategoryAdded
	case f.Type == schema.Reworded:
		return CategoryReworded
	}
	return CategoryChanged
}

// NeedsSuccessor reports whether users of the field or kind have to migrate.
func (f Finding) NeedsSuccessor() bool {
	return f.Type == schema.Removed || f.Type == schema.Deprecated || f.Subject == schema.SubjectServed && f.Severity != schema.Harmless
}

// ListMoves returns the moves of a removed field and of its descendants, its own first.
func (f Finding) ListMoves() schema.Moves {
	if f.Type != schema.Removed || len(f.Path) == 1 {
		return nil
	}
	return f.Kind.Moves.ListWithin(f.Kind.ID, f.Release, f.Path.Names())
}

// FindOrigin returns the move that added the field.
func (f Finding) FindOrigin() (schema.Move, bool) {
	if f.Type == schema.Added && len(f.Kind.Moves) > 0 {
		for _, move := range f.Kind.Moves.FindOrigins(f.Kind.ID, f.Path.Names()) {
			if move.Release == f.Release && move.FromKind == f.Kind.ID {
				return move, true
			}
		}
	}
	return schema.Move{}, false
}

// CollectFindings returns the events of these kinds by release name, ordered by category.
// A subtree that was added or removed is reported once, at its root.
func CollectFindings(kinds []*schema.Kind) map[string][]Finding {
	byRelease := map[string][]Finding{}
	for _, kind := range kinds {
		collectFindings(kind, append(make(schema.FieldPath, 0, kind.Root.Height()+1), kind.Root), byRelease)
	}
	for _, findings := range byRelease {
		slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Category(), b.Category()) })
	}
	return byRelease
}

// collectFindings reuses the array of path.
func collectFindings(kind *schema.Kind, path schema.FieldPath, byRelease map[string][]Finding) {
	events := path.Field().History
	for i, event := range events {
		if event.Type == schema.Deprecated && events[i+1:].SharesEvent(event) {
			continue // both a kind's description and its version say so
		}
		if len(path) > 1 && event.ChangesPresence() && path[len(path)-2].History.SharesEvent(event) {
			continue
		}
		byRelease[event.Release] = append(byRelease[event.Release], Finding{event, kind, slices.Clip(slices.Clone(path))})
	}
	for _, child := range path.Field().Children {
		if child.HasEvents() {
			collectFindings(kind, append(path, child), byRelease)
		}
	}
}

// SummarizeFindings counts findings by category, such as "2 breaking, 5 added".
func SummarizeFindings(findings []Finding) string {
	var counts [CategoryReworded + 1]int
	for _, finding := range findings {
		counts[finding.Category()]++
	}
	var parts []string
	for category, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, strings.ToLower(Category(category).String())))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no changes")
}
