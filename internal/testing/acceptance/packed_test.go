package acceptance

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/testing/browser"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
)

// getPackedOptions returns the sample's newest release, and a kind that needs several packs.
func getPackedOptions(t *testing.T, packed bool) site.Options {
	fields := []string{`proxyURL: {description: Upper case.}, proxyUrl: {description: Lower case.}, "a.b": {description: Dotted.}`}
	for i := range 600 {
		fields = append(fields, fmt.Sprintf("field%d: {type: string, description: Number %[1]d.}", i))
	}
	wide := writeTree(t, "wide.yaml", formatCRD("Wide", strings.Join(fields, ", ")))
	return site.Options{Sources: []string{"../../../content/releases/v1.0.0", wide}, BaseURL: baseURL, Packed: &packed}
}

// unpackPages returns the pages in a site's packs, by path.
func unpackPages(t *testing.T, directory string) map[string]string {
	pages := map[string]string{}
	for filePath := range hashFiles(filepath.Join(directory, "-/packs")) {
		var pack struct {
			Pages []byte `json:"pages"`
		}
		requireNoError(t, datascript.Decode(must(os.ReadFile(filepath.Join(directory, "-/packs", filePath))), &pack))
		if pack.Pages == nil {
			continue
		}
		kindDirectory := path.Join(strings.Split(strings.TrimSuffix(filePath, ".js"), "/")[:3]...)
		parts := bytes.Split(must(io.ReadAll(datascript.Decompress(pack.Pages))), []byte{0})
		for i := 1; i < len(parts); i += 2 {
			pages[kindDirectory+"/"+string(parts[i])] = string(parts[i+1])
		}
	}
	return pages
}

func TestPacksHoldTheSamePages(t *testing.T) {
	unpacked, packed := buildSite(t, getPackedOptions(t, false)), buildSite(t, getPackedOptions(t, true))
	pages, packedFiles := unpackPages(t, packed), hashFiles(packed)
	// A page in a pack omits its ownership marker, its canonical URL and its meta description.
	fileMetadata := regexp.MustCompile(`<!--fieldguide:\w+-->|<link rel="canonical" href="[^"]*">|<meta name="description" content="[^"]*">`)
	for filePath := range hashFiles(unpacked) {
		_, isFile := packedFiles[filePath]
		switch page, inPack := pages[filePath]; {
		case path.Ext(filePath) != ".html":
		case inPack == isFile:
			t.Fatalf("%s: in a pack: %v; a file: %v", filePath, inPack, isFile)
		case inPack && page != fileMetadata.ReplaceAllString(readFile(unpacked, filePath), ""):
			t.Fatalf("%s differs in its pack", filePath)
		}
	}
	if len(pages) < 600 || len(packedFiles) > 200 {
		t.Errorf("%d packed pages in %d files", len(pages), len(packedFiles))
	}
	assertContains(t, "sitemap", readFile(packed, "sitemap.xml"), "Wide.html", "!Wide/spec")
	assertContains(t, "explain", fmt.Sprint(must(openSite(t, packed).Explain(t.Context(), "Wide.spec.field599", 0))), "Number 599.", "Wide/spec.field599.html")
	assertContains(t, "search", fmt.Sprint(must(openSite(t, packed).Search(t.Context(), "field599", 1))), "Wide/spec.field599.html")
}

func TestSwitchingModesLeavesNoStaleFile(t *testing.T) {
	directory, options := makeTempDir(t), getPackedOptions(t, false)
	for _, mode := range []struct {
		format string
		packed bool
	}{{"html", false}, {"html", true}, {"html", false}, {"hugo", false}, {"html", true}} {
		options.Format, options.Packed = mode.format, &mode.packed
		must(site.Build(t.Context(), directory, options))
		actual, expected := hashFiles(directory), hashFiles(buildSite(t, options))
		if mode.format != "html" {
			delete(actual, ".nojekyll") // it is never removed
		}
		if !maps.Equal(actual, expected) {
			t.Fatalf("%+v: %d files differ from a clean build's %d", mode, len(actual), len(expected))
		}
	}
}

func TestPackedOperatorsHaveFewFiles(t *testing.T) {
	prereq.RequireCorpus(t)
	summary := must(site.Build(t.Context(), makeTempDir(t), site.Options{Sources: corpus.ListOperators(), BaseURL: baseURL, Packed: new(true)}))
	if summary.Files >= 2000 {
		t.Errorf("%d files, expected fewer than 2000", summary.Files)
	}
}

func TestPackedPagesInTheBrowser(t *testing.T) {
	const wide = "example.com/v1/Wide"
	directory := buildSite(t, getPackedOptions(t, true))
	for name, root := range map[string]string{"http": newHost(t, directory).Root, "file": "file://" + directory + "/"} {
		t.Run(name, func(t *testing.T) {
			tab := newTab(t, 1300)
			waitForPage := func(title, text string) {
				t.Helper()
				waitUntil(t, tab, `!document.documentElement.hidden && document.title.startsWith(%s) && document.styleSheets.length > 0 &&
					document.querySelector("main").textContent.includes(%s)`, title, text)
			}
			run := func(script string, args ...any) {
				t.Helper()
				must(browser.Evaluate[bool](tab, `(setTimeout(() => { `+script+` }), true)`, args...))
			}
			clickLink := func(suffix string) {
				t.Helper()
				// From disk, links are redirected once the manifest has loaded, which the tree also waits for.
				waitUntil(t, tab, `document.querySelector(".tree li")`)
				run(`document.querySelector('main a[href$="' + %s + '"]').click()`, suffix)
			}

			requireNoError(t, tab.Open(root+wide+".html"))
			clickLink("Wide/spec.html")
			waitForPage("Wide.spec ", "field599")
			clickLink("spec.field599.html")
			waitForPage("Wide.spec.field599 ", "Number 599.")
			run(`history.back()`)
			waitForPage("Wide.spec ", "field599")
			run(`document.title = ""; location.reload()`)
			waitForPage("Wide.spec ", "field599")

			requireNoError(t, tab.Open(root+"go.html#q=Wide.spec%5B%22a.b%22%5D"))
			waitForPage("Wide.spec", "Dotted.")
			requireNoError(t, tab.Open(root+"search.html#q=field17"))
			waitUntil(t, tab, `document.querySelector("#results a")`)
			run(`document.querySelector("#results a").click()`)
			waitForPage("Wide.spec.field17 ", "Number 17.")
			if name == "file" {
				return
			}
			requireNoError(t, tab.Open(root+wide+"/spec.proxyUrl.html"))
			waitForPage("Wide.spec.proxy", "Lower case.")
			requireNoError(t, tab.Open(root+wide+"/Spec.Field3.html"))
			waitForPage("Wide.spec.field3 ", "Number 3.")
			waitUntil(t, tab, `location.href === %s`, root+wide+"/spec.field3.html")
			requireNoError(t, tab.Open(root+"example.com/v1/Absent/spec.html"))
			waitForPage("Page not found", "")
		})
	}
}
