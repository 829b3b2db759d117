// Package schematest builds model values from short YAML schemas, for unit tests.
package schematest

import (
	"strings"
	"testing"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/convert"
	"example.com/fieldguide/internal/schema"
)

// ParseValue parses one YAML document.
func ParseValue(t testing.TB, text string) *document.Value {
	t.Helper()
	values, err := document.Parse("test.yaml", []byte(text))
	if err != nil || len(values) != 1 {
		t.Fatalf("parse %q: %d documents, error %v", text, len(values), err)
	}
	return values[0]
}

// NewKind returns the namespaced custom resource example.com/v1 Widget, whose spec has the schema specYAML.
func NewKind(t testing.TB, interner *schema.Interner, specYAML string) *schema.Kind {
	t.Helper()
	root := "type: object\nproperties:\n  spec:\n    " + strings.ReplaceAll(specYAML, "\n", "\n    ")
	return NewKindFromRoot(t, interner, schema.ID{Group: "example.com", Version: "v1", Kind: "Widget"}, root)
}

// NewKindFromRoot returns a namespaced custom resource whose schema is rootYAML.
func NewKindFromRoot(t testing.TB, interner *schema.Interner, id schema.ID, rootYAML string) *schema.Kind {
	t.Helper()
	file := &convert.File{Name: "test.yaml", Root: ParseValue(t, rootYAML)}
	converter := convert.Converter{Interner: interner}
	root, err := converter.Root(id.Kind, convert.Schema{Value: file.Root, File: file}, true)
	if err != nil {
		t.Fatal(err)
	}
	return &schema.Kind{ID: id, Resource: schema.Resource{Scope: "Namespaced"}, Root: root, Format: schema.CRD}
}

// FindField returns the field at a dotted path, or the root if path is empty.
func FindField(t testing.TB, kind *schema.Kind, path string) schema.FieldPath {
	t.Helper()
	fieldPath := kind.Root.Find(strings.FieldsFunc(path, func(r rune) bool { return r == '.' })...)
	if fieldPath == nil {
		t.Fatalf("%s has no field %q", kind.ID, path)
	}
	return fieldPath
}

// ExistsIn reports whether the named release has the field or kind with this history.
func ExistsIn(project schema.Project, history schema.History, release string) bool {
	isAdded := map[string]bool{}
	for _, event := range history {
		if event.ChangesPresence() {
			isAdded[event.Release] = event.Type == schema.Added
		}
	}
	for _, name := range project.Lineage(release) {
		if exists, found := isAdded[name]; found {
			return exists
		}
	}
	return history.Addition() == nil
}
