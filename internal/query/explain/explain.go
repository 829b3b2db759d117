// Package explain describes a kind or a field of a catalog.
package explain

import (
	"context"
	"slices"

	"example.com/fieldguide/internal/analysis/manifest"
	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/describe"
	"example.com/fieldguide/internal/schema/description"
	"example.com/fieldguide/internal/schema/fieldpath"
	"example.com/fieldguide/internal/sitepath"
)

// maxComparedKinds bounds what a reference loads where hundreds of kinds have one name, such as Cluster.
const maxComparedKinds = 8

// Field is the short description of a field or a kind.
type Field struct {
	Kind     schema.ID
	Names    []string
	URL      string
	Type     string
	Required bool
	Summary  string
	Allowed  []string // as YAML
	State    schema.State
}

// Explanation is the full description of a field or a kind.
type Explanation struct {
	Field
	Warnings    []string
	Description string
	Constraints []describe.Fact
	History     []string // newest first
	// Move says what became of the field in a later version or release, and Destination is where it went, if anywhere.
	Move        string
	Destination fieldpath.Target
	// MigrationURL is the page on migrating from this API version, if it has one.
	MigrationURL string
	// Fields lists the descendants down to the requested depth, parents first.
	Fields []Field
	// Alternatives are the references of the other matches: other versions, and kinds of the same name in other groups.
	Alternatives []string

	match fieldpath.Match
}

// Explain describes what reference names, with depth levels of its fields, or all of them if depth is negative.
// Its errors are those of fieldpath.Resolver.Resolve.
func Explain(ctx context.Context, store catalog.Store, reference string, depth int) (*Explanation, error) {
	parsed := fieldpath.ParseReference(reference)
	resolver := catalog.NewResolver(ctx, store)
	resolver.BatchSize = maxComparedKinds
	if len(parsed.Segments) == 0 {
		resolver.BatchSize = 1 // the index lists the alternatives
	}
	matches, err := resolver.Resolve(parsed)
	if err != nil {
		return nil, err
	}
	match := matches[0]
	field := match.Path.Field()
	e := &Explanation{
		Field: DescribeField(store, match), Description: field.Text(), Constraints: describe.ListConstraints(field.Definition),
		History: listHistory(match), MigrationURL: GetMigrationURL(store, match.Kind.ID), match: match,
	}
	if e.Warnings, err = ListWarnings(ctx, store, match); err != nil {
		return nil, err
	}
	if move, found := match.Kind.Moves.FindDestination(match.Kind.ID, e.Names); found {
		readerKind := match.Kind.ID
		if parsed.Version == "" && move.Release == "" {
			readerKind = move.ToKind // the reader did not ask for the old version
		}
		e.Move, e.Destination = move.Describe(readerKind).String(), fieldpath.Target{Kind: move.ToKind, Names: move.To}
	}
	e.Alternatives = listAlternatives(store.Index(), parsed, matches)
	e.Fields = appendDescendants(nil, store, fieldpath.Match{Kind: match.Kind, Path: match.Path.ResolveRecursion()}, depth)
	return e, nil
}

func listAlternatives(index *catalog.Index, reference fieldpath.Reference, matches []fieldpath.Match) (alternatives []string) {
	if len(reference.Segments) == 0 {
		for _, entry := range index.FindKinds(reference) {
			if entry.ID != matches[0].Kind.ID {
				alternatives = append(alternatives, schema.FormatFullReference(entry.ID, nil))
			}
		}
		return alternatives
	}
	for _, other := range matches[1:] {
		alternatives = append(alternatives, schema.FormatFullReference(other.Kind.ID, other.Path.Names()))
	}
	return alternatives
}

// GenerateManifest returns the minimal manifest of the kind, or the zero value if e describes a field.
func (e *Explanation) GenerateManifest() schema.Manifest {
	if len(e.Names) > 0 {
		return schema.Manifest{}
	}
	return new(manifest.Generator).Generate(e.match.Kind)
}

// DescribeField returns the short description of match.
func DescribeField(store catalog.Store, match fieldpath.Match) Field {
	field := match.Path.Field()
	return Field{
		Kind: match.Kind.ID, Names: match.Path.Names(), URL: store.URL(match.PagePath()),
		Type: field.Type(), Required: field.Required, Summary: description.Summarize(field.Text()),
		Allowed: describe.ListAllowedValues(field.Definition), State: match.Kind.StateAt(match.Path),
	}
}

// GetMigrationURL returns the URL of the migration page of a kind of store, or "" if it has none.
func GetMigrationURL(store catalog.Store, id schema.ID) string {
	if !store.Index().HasMigrationPage(store.Index().FindEntry(id)) {
		return ""
	}
	return store.URL(sitepath.MigrationPage(id))
}

// ListWarnings returns the texts of the banners on match's page. It loads other versions only if there are any banners.
func ListWarnings(ctx context.Context, store catalog.Store, match fieldpath.Match) (warnings []string, err error) {
	if match.Kind.StateAt(match.Path) == schema.StateCurrent {
		return nil, nil
	}
	index := store.Index()
	lifecycle := describe.Lifecycle{Kind: match.Kind, SuccessorID: index.FindEntry(match.Kind.ID).Successor}
	if lifecycle.Versions, err = catalog.LoadKinds(ctx, store, index.FindVersions(match.Kind.ID)); err != nil {
		return nil, err
	}
	slices.SortFunc(lifecycle.Versions, func(a, b *schema.Kind) int { return schema.CompareIDs(a.ID, b.ID) })
	if successor := index.FindEntry(lifecycle.SuccessorID); successor != nil {
		if lifecycle.Successor, err = store.LoadKind(ctx, successor); err != nil {
			return nil, err
		}
	}
	for _, notice := range lifecycle.ListNotices(match.Path) {
		warnings = append(warnings, notice.String())
	}
	// The page of a removed field has this sentence, which says what to do instead, only in its description.
	if field := match.Path.Field(); field.History.Removal() != nil && field.Deprecation != "" {
		warnings = append(warnings, field.Deprecation)
	}
	return warnings, nil
}

func listHistory(match fieldpath.Match) (lines []string) {
	history := match.Path.Field().History
	for _, event := range slices.Backward(history) {
		text := describe.Phrase(event.Phrase()).String()
		if slices.Contains(history.Backports(), event) {
			text = "backported"
		}
		lines = append(lines, event.Release+": "+text)
	}
	for _, origin := range match.Kind.Moves.FindOrigins(match.Kind.ID, match.Path.Names()) {
		lines = append(lines, origin.DescribeOrigin().String())
	}
	return lines
}

func appendDescendants(fields []Field, store catalog.Store, parent fieldpath.Match, depth int) []Field {
	if depth == 0 {
		return fields
	}
	for _, child := range parent.Path.Field().Children {
		match := fieldpath.Match{Kind: parent.Kind, Path: parent.Path.Append(child)}
		fields = appendDescendants(append(fields, DescribeField(store, match)), store, match, depth-1)
	}
	return fields
}
