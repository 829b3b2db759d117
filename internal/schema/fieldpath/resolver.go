package fieldpath

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/fieldguide/internal/schema"
)

// The errors of Resolver.Resolve and ResolveReference match these with errors.Is.
var (
	ErrKindNotFound  = errors.New("kind not found")
	ErrFieldNotFound = errors.New("field not found")
	ErrAmbiguous     = errors.New("ambiguous reference")
)

// resolveError has a complete message, and matches its sentinel without repeating the sentinel's text.
type resolveError struct {
	sentinel error
	message  string
}

func (e resolveError) Error() string { return e.message }
func (e resolveError) Unwrap() error { return e.sentinel }

func newResolveError(sentinel error, format string, arguments ...any) error {
	return resolveError{sentinel, fmt.Sprintf(format, arguments...)}
}

// Match is a field, or the root, of a kind.
type Match struct {
	Kind *schema.Kind
	Path schema.FieldPath
}

// PagePath returns the path of the match's page.
func (m Match) PagePath() string { return m.Kind.Address(m.Path.Names()...) }

// Resolver resolves references against kinds that are loaded on demand.
type Resolver struct {
	Kinds KindList
	// Load returns the kinds at these indices of Kinds.
	Load func(indices []int) ([]*schema.Kind, error)
	// BatchSize, if set, is how many kinds Resolve loads at a time. It stops after the first batch that has the field.
	BatchSize int
}

// Resolve returns every field that reference names: in the order of FindKinds, with removed fields last.
func (r Resolver) Resolve(reference Reference) ([]Match, error) {
	if err := CheckKind(r.Kinds, reference); err != nil {
		return nil, err
	}
	indices := FindKinds(r.Kinds, reference)
	var present, removed []Match
	for batch := range slices.Chunk(indices, cmp.Or(r.BatchSize, len(indices))) {
		kinds, err := r.Load(batch)
		if err != nil {
			return nil, err
		}
		for _, kind := range kinds {
			switch fieldPath := reference.FindField(kind); {
			case fieldPath == nil:
			case kind.StateAt(fieldPath) == schema.StateRemoved:
				removed = append(removed, Match{kind, fieldPath})
			default:
				present = append(present, Match{kind, fieldPath})
			}
		}
		if len(present) > 0 {
			break
		}
	}
	if len(present)+len(removed) == 0 {
		return nil, r.newFieldError(r.Kinds.Summarize(indices[0]).ID, reference.Segments)
	}
	return append(present, removed...), nil
}

func (r Resolver) newFieldError(id schema.ID, segments []Segment) error {
	versions, err := r.Load(FindKinds(r.Kinds, Reference{Group: id.GroupName(), Kind: id.Kind}))
	if err != nil {
		return err
	}
	kind := versions[slices.IndexFunc(versions, func(version *schema.Kind) bool { return version.ID == id })]
	resolution := ResolvePath(schema.FieldPath{kind.Root}, segments)
	subject := kind.Reference(resolution.Path.Names()...)
	var advice string
	switch unknown, nearest := DiagnoseUnknownField(kind, segments, versions), ResolveFuzzy(kind.Root, segments).Path; {
	case unknown.Reason.IsVersionDifference():
		subject, advice = kind.APIVersion()+" "+subject, JoinSegments(segments)+" "+unknown.Advice()
	case !slices.Equal(nearest, resolution.Path):
		advice = "did you mean " + kind.Reference(nearest.Names()...) + "?"
	default:
		var names []string
		for _, child := range resolution.Path.ResolveRecursion().Field().Children {
			names = append(names, child.Name)
		}
		advice = "it has " + cmp.Or(strings.Join(names, ", "), "no fields")
	}
	return newResolveError(ErrFieldNotFound, "%s has no field %q; %s", subject, resolution.Unresolved[0].Text, advice)
}

// CheckKind returns an error that suggests a correction if reference matches none of kinds.
func CheckKind(kinds KindList, reference Reference) error {
	if reference.Kind == "" {
		return newResolveError(ErrKindNotFound, "reference has no kind; expected [GROUP/[VERSION/]]KIND[.PATH]")
	}
	if len(FindKinds(kinds, reference)) > 0 {
		return nil
	}
	var apiVersions []string
	for _, index := range FindKinds(kinds, Reference{Kind: reference.Kind}) {
		apiVersions = append(apiVersions, kinds.Summarize(index).APIVersion())
	}
	if len(apiVersions) > 0 {
		return newResolveError(ErrKindNotFound, "kind %q not found in %s; it is in %s",
			reference.Kind, strings.Trim(reference.Group+"/"+reference.Version, "/"), strings.Join(apiVersions, ", "))
	}
	if suggestion, found := SuggestKind(kinds, Reference{Kind: reference.Kind}); found {
		return newResolveError(ErrKindNotFound, "kind %q not found; did you mean %s?", reference.Kind, suggestion)
	}
	return newResolveError(ErrKindNotFound, "kind %q not found", reference.Kind)
}

// ResolveReference is Resolver.Resolve for a reference that an author wrote, whose target must not be a guess:
// it fails with ErrAmbiguous if kinds of two groups match equally well.
func ResolveReference(api *schema.API, text string) ([]Match, error) {
	resolver := Resolver{Kinds: loadedKinds(api.Kinds), Load: func(indices []int) (kinds []*schema.Kind, _ error) {
		for _, index := range indices {
			kinds = append(kinds, api.Kinds[index])
		}
		return kinds, nil
	}}
	matches, err := resolver.Resolve(ParseReference(text))
	if err != nil {
		return nil, fmt.Errorf("reference %q: %w", text, err)
	}
	first := matches[0].Kind
	for _, match := range matches {
		if match.Kind.Group != first.Group && match.Kind.State() == first.State() {
			return nil, newResolveError(ErrAmbiguous, "reference %q is in the groups %s and %s; prefix it with one of them and a slash",
				text, first.GroupName(), match.Kind.GroupName())
		}
	}
	return matches, nil
}
