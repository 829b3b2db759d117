package packed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/output"
	"example.com/fieldguide/internal/sitepath"
)

func newGenerators(pageCount int, renderErr error) []output.Generator {
	pages := output.Batch{Directory: "g/v1/K/", Packable: true}
	for i := pageCount; i > 0; i-- {
		pages.Names = append(pages.Names, fmt.Sprintf("%03d.html", i))
	}
	pages.Render = func(i int, buffer []byte) ([]byte, error) {
		return append(buffer, "page\x00"+pages.Names[i]...), renderErr
	}
	return []output.Generator{Wrap(output.GeneratorFunc{Prefixes: []string{"g/v1/K/", "g/v1/K.html"}, Func: func(context.Context) ([]output.Batch, error) {
		return []output.Batch{output.StaticFile("g/v1/K.html", []byte("kind")), pages}, nil
	}})}
}

func readPack(t *testing.T, generators []output.Generator, filePath string) (firstNames []string, pages string) {
	t.Helper()
	script, err := output.RenderFile(t.Context(), generators, filePath)
	var file packFile
	if err := errors.Join(err, datascript.Decode(script, &file)); err != nil || !sitepath.IsGeneratedFile(filePath, script) {
		t.Fatalf("%s is %.50q (%v)", filePath, script, err)
	}
	text, _ := io.ReadAll(datascript.Decompress(file.Pages))
	return file.FirstNames, string(text)
}

func TestSmallKindIsOnePack(t *testing.T) {
	generators := newGenerators(2, nil)
	if _, pages := readPack(t, generators, "-/packs/g/v1/K.js"); pages != "\x00001.html\x00page\uFFFD001.html\x00002.html\x00page\uFFFD002.html" {
		t.Errorf("pages are %q", pages)
	}
	for filePath, expected := range map[string]string{"g/v1/K.html": "kind", "g/v1/K/001.html": ""} {
		if content, err := output.RenderFile(t.Context(), generators, filePath); string(content) != expected || err != nil {
			t.Errorf("%s is %q (%v), expected %q", filePath, content, err, expected)
		}
	}
}

func TestLargeKindHasAnIndex(t *testing.T) {
	generators := newGenerators(pagesPerPack+1, nil)
	lastName := fmt.Sprintf("%03d.html", pagesPerPack+1)
	firstNames, _ := readPack(t, generators, "-/packs/g/v1/K.js")
	_, pages := readPack(t, generators, "-/packs/g/v1/K/1.js")
	if strings.Join(firstNames, " ") != "001.html "+lastName || !strings.HasPrefix(pages, "\x00"+lastName) {
		t.Errorf("first names are %v, and the second pack is %q", firstNames, pages)
	}
}

func TestRenderErrorIsReturned(t *testing.T) {
	errRender := errors.New("render failed")
	if _, err := output.RenderFile(t.Context(), newGenerators(1, errRender), "-/packs/g/v1/K.js"); !errors.Is(err, errRender) {
		t.Errorf("error is %v", err)
	}
}

func TestPackIsAppendedToTheBuffer(t *testing.T) {
	batches, _ := output.GenerateAll(t.Context(), newGenerators(pagesPerPack+1, nil))
	packs := batches[1]
	alone, _ := packs.Render(0, nil)
	if actual, err := packs.Render(0, append(make([]byte, 0, 4096), "earlier"...)); string(actual) != "earlier"+string(alone) || err != nil {
		t.Errorf("the buffer is %.50q (%v)", actual, err)
	}
}
