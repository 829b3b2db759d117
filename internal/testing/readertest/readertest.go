// Package readertest reads small fixtures through package reader, for the tests of input formats.
package readertest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/schema"
)

// Output is the result of reading, with its diagnostics as text.
type Output struct {
	reader.Result
	Warnings, Errors string
}

// WriteFiles extracts a txtar archive into a temporary directory and makes that the working directory.
func WriteFiles(t testing.TB, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range txtar.Parse([]byte(archive)).Files {
		WriteFile(t, file.Name, file.Data)
	}
}

// WriteFile writes a file, creating its directory.
func WriteFile(t testing.TB, name string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)); err != nil {
		t.Fatal(err)
	}
}

// WriteTarball writes the files of a txtar archive as a .tar.gz.
func WriteTarball(t testing.TB, name, archive string) {
	t.Helper()
	var buffer bytes.Buffer
	compressor := gzip.NewWriter(&buffer)
	writer := tar.NewWriter(compressor)
	var err error
	for _, file := range txtar.Parse([]byte(archive)).Files {
		headerErr := writer.WriteHeader(&tar.Header{Name: file.Name, Size: int64(len(file.Data))})
		_, writeErr := writer.Write(file.Data)
		err = errors.Join(err, headerErr, writeErr)
	}
	if err := errors.Join(err, writer.Close(), compressor.Close()); err != nil {
		t.Fatal(err)
	}
	WriteFile(t, name, buffer.Bytes())
}

// Read reads local sources with a new Reader.
func Read(t testing.TB, options reader.Options, names ...string) (output Output) {
	var sources []source.Source
	for _, name := range names {
		sources = append(sources, source.Local(name))
	}
	r := reader.Reader{Interner: &schema.Interner{}, Warn: func(warning diag.Diagnostic) { output.Warnings += warning.Error() + "\n" }}
	result, err := r.Read(t.Context(), sources, options)
	if result != nil {
		output.Result = *result
	}
	if err != nil {
		output.Errors = err.Error()
	}
	return output
}

// AssertKinds checks that there are no errors, and that the kinds have these space-separated IDs.
func (o Output) AssertKinds(t testing.TB, expected string) {
	t.Helper()
	var ids []string
	for _, kind := range o.Kinds {
		ids = append(ids, kind.String())
	}
	if actual := strings.Join(ids, " "); actual != expected || o.Errors != "" {
		t.Fatalf("kinds = %q, expected %q\nerrors: %s\nwarnings: %s", actual, expected, o.Errors, o.Warnings)
	}
}

// FormatCRD returns a one-version CRD in the group example.com, whose spec has these properties in flow style.
func FormatCRD(kind, properties string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[2]ss.example.com
spec:
  group: example.com
  names: {kind: %[1]s, plural: %[2]ss}
  versions:
  - name: v1
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: { %[3]s } } } }
`, kind, strings.ToLower(kind), properties)
}

// FormatFields lists the descendants of a field as "path:type", with "=default" if there is one.
func FormatFields(root *schema.Field) string {
	var fields []string
	for fieldPath := range root.All() {
		field := fieldPath.Field()
		text := strings.Join(fieldPath.Names(), ".") + ":" + field.Shape()
		if value := field.Levels[0].Keyword(schema.Default); value != "" {
			text += "=" + value
		}
		fields = append(fields, text)
	}
	return strings.Join(fields[1:], " ")
}

// AssertEqual compares the default formats of two values.
func AssertEqual(t testing.TB, label string, actual, expected any) {
	t.Helper()
	if fmt.Sprint(actual) != fmt.Sprint(expected) {
		t.Errorf("%s:\nactual   %q\nexpected %q", label, fmt.Sprint(actual), fmt.Sprint(expected))
	}
}

// AssertContains checks that text contains each substring.
func AssertContains(t testing.TB, text string, substrings ...string) {
	t.Helper()
	for _, substring := range substrings {
		if !strings.Contains(text, substring) {
			t.Errorf("%q does not contain %q", text, substring)
		}
	}
}

// SumCounts returns the total of counts.
func SumCounts[K comparable](counts map[K]int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
