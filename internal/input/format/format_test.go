package format_test

import (
	"errors"
	"io/fs"
	"testing"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/convert"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/testing/readertest"
)

func newTree(t *testing.T) *format.Tree {
	t.Helper()
	readertest.WriteFiles(t, `
-- root/a.json --
{"properties": {"metadata": {"$ref": "b.json"}}, "x-kubernetes-group-version-kind": {"version": "v1", "kind": "A"}}
-- root/b.json --
{"type": "object", "properties": {"name": {"type": "string"}}}
-- root/broken.tgz --
not an archive
-- outside/c.yaml --
c
`)
	readertest.WriteTarball(t, "root/packed.tgz", "-- chart/d.yaml --\nd")
	return &format.Tree{Source: source.Local("root"), Interner: &schema.Interner{}}
}

func TestReadExternalFile(t *testing.T) {
	tree := newTree(t)
	for filePath, expected := range map[string]string{"../outside/c.yaml": "c\n", "packed.tgz/chart/d.yaml": "d\n"} {
		if file, err := tree.ReadExternalFile(t.Context(), filePath); err != nil || string(file.Data) != expected {
			t.Errorf("ReadExternalFile(%q) = %q, %v", filePath, file.Data, err)
		}
	}
	for _, filePath := range []string{"../outside", "missing.yaml", "packed.tgz/chart/missing.yaml"} {
		if _, err := tree.ReadExternalFile(t.Context(), filePath); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("ReadExternalFile(%q): error = %v", filePath, err)
		}
	}
	readertest.AssertEqual(t, "has unscanned dependency", tree.HasUnscannedDependency(), true)
}

func TestLoadExternalDirectory(t *testing.T) {
	tree := newTree(t)
	for directory, expected := range map[string]string{"../outside": "c.yaml", "packed.tgz/chart": "d.yaml"} {
		if files, err := tree.LoadExternalDirectory(t.Context(), directory); err != nil || len(files) != 1 || files[0].Path != expected {
			t.Errorf("LoadExternalDirectory(%q) = %v, %v", directory, files, err)
		}
	}
}

func TestConvertRootWithReference(t *testing.T) {
	tree := newTree(t)
	file, readErr := tree.ReadFile(t.Context(), "a.json")
	root, err := format.ParseSchema(file)
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	hasReference := false
	converter := tree.NewConverter(t.Context(), func() { hasReference = true })
	kind := format.NewValuesKind("app", format.Naming{Kind: "Settings"})
	if err := format.ConvertRoot(kind, converter, root, false); err != nil {
		t.Fatal(err)
	}
	readertest.AssertEqual(t, "kind", []any{kind.ID, readertest.FormatFields(kind.Root)}, "[app/values/Settings metadata:Object metadata.name:string]")
	readertest.AssertEqual(t, "references", []bool{hasReference, tree.IsReferenced("b.json"), tree.IsReferenced("a.json")}, "[true true false]")
	readertest.AssertEqual(t, "definition", []any{format.ParseGroupVersionKinds(root.Value), format.HasObjectMeta(converter, root)}, "[[core/v1/A] true]")

	err = format.ConvertRoot(kind, converter, convert.Schema{File: root.File}, true)
	readertest.AssertEqual(t, "without a schema", []any{err, kind.Schemaless, kind.Root.Partial}, "[<nil> true true]")
	_, err = format.ParseSchema(document.File{Name: "empty.json"})
	readertest.AssertEqual(t, "empty file", err, "empty.json: file is empty")
}

func TestResultAdd(t *testing.T) {
	result := format.NewResult(nil, errors.New("failed"))
	for _, label := range []string{"A", "B", "C", "D", "E", "F", "G", "G"} {
		result.Add(format.NewSkippedResult(label))
	}
	result.Add(format.Result{Inputs: format.FilePath})
	readertest.AssertEqual(t, "skipped", result.Skipped, "2 × G, 1 × A, 1 × B, 1 × C, 1 × D, 1 × E, …")
	readertest.AssertEqual(t, "result", []any{readertest.SumCounts(result.Skipped), result.Errors, result.Inputs == format.FilePath}, "[8 failed true]")
}

func TestDeclaresKind(t *testing.T) {
	for text, expected := range map[string]bool{"kind: A": true, `{"kind":"A"}`: true, "# A\nkind: 'A'": true, "name: A": false, "kind: B": false} {
		readertest.AssertEqual(t, text, format.DeclaresKind([]byte(text), "A"), expected)
	}
}
