package acceptance

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/fieldguide/internal/testing/browser"
	"example.com/fieldguide/internal/testing/pageshost"
	"example.com/fieldguide/site"
)

const widgetDirectory = "example.com/v1/Widget/"

// getThemedOptions returns the options of a site whose theme has these pairs of a file name and its content.
func getThemedOptions(t *testing.T, packed bool, themeFiles ...string) site.Options {
	files := []string{
		"a.yaml", formatCRD("Widget", "size: {type: integer, description: \""+strings.Repeat(`A paragraph.\n\n`, 200)+"\"}"),
		"fieldguide.yaml", "projects: [{name: widgets, sources: [a.yaml]}]\ntheme: {folder: theme}", "theme/css/custom.css", "",
	}
	for i := 0; i < len(themeFiles); i += 2 {
		files = append(files, "theme/"+themeFiles[i], themeFiles[i+1])
	}
	return site.Options{Config: filepath.Join(writeTree(t, files...), "fieldguide.yaml"), Packed: &packed}
}

func waitForFieldPage(t *testing.T, tab *browser.Tab, reference string) {
	t.Helper()
	waitUntil(t, tab, `document.querySelector("h1")?.textContent === %s && document.querySelector(".tree li")`, reference)
}

func followLink(t *testing.T, tab *browser.Tab, href, reference string) {
	t.Helper()
	must(browser.Evaluate[bool](tab, `(setTimeout(() => document.querySelector('main a[href="' + %s + '"]').click()), true)`, href))
	waitForFieldPage(t, tab, reference)
}

func TestPackedPageTakesOneRequestAndShowsNoErrorMeanwhile(t *testing.T) {
	directory := buildSite(t, getThemedOptions(t, true))
	assertContains(t, "404.html", readFile(directory, "404.html"), "<header hidden>", "<main hidden>", "!<title>Page not found", "need JavaScript")
	tab, host := newTab(t, 1300), newHost(t, directory)
	requireNoError(t, tab.Open(host.Root+widgetDirectory+"spec.html"))
	waitForFieldPage(t, tab, "Widget.spec")
	host.Requests()
	followLink(t, tab, "spec.size.html", "Widget.spec.size")
	for _, request := range host.Requests() {
		if !strings.HasSuffix(request.Target, "spec.size.html") && strings.Contains(string(request.Content), `id="probes"`) {
			t.Errorf("the page requested %s, which does not exist", request.Target)
		}
	}
}

func TestPackedPageAfterADeployment(t *testing.T) {
	const changedScript = "js/copy.js"
	for name, before := range map[string]string{
		"another script": buildSite(t, getThemedOptions(t, true, changedScript, `export const addCopyButtons = () => { window.isStale = true; };`)),
		"not packed":     buildSite(t, getThemedOptions(t, false)),
	} {
		t.Run(name, func(t *testing.T) {
			tab, host := newTab(t, 1300), newHost(t, before)
			requireNoError(t, tab.Open(host.Root+widgetDirectory+"spec.html"))
			waitForFieldPage(t, tab, "Widget.spec")
			host.Deploy(buildSite(t, getThemedOptions(t, true)), nil)
			followLink(t, tab, "spec.size.html", "Widget.spec.size")
			waitUntil(t, tab, `document.querySelectorAll(".theme-toggle").length === 1 && !window.isStale`)
		})
	}
}

func TestCachedManifestOfFormat1IsReplaced(t *testing.T) {
	before := writeTree(t, "index.html", `<script src="-/manifest.js"></script>`, "-/manifest.js", readFile("testdata/format1/site", "-/manifest.js"))
	tab, host := newTab(t, 1300), newHost(t, before)
	requireNoError(t, tab.Open(host.Root+"index.html"))
	host.Deploy(buildSite(t, getThemedOptions(t, false)), nil)
	requireNoError(t, tab.Open(host.Root+"go.html#q=Widget.spec.size"))
	waitForFieldPage(t, tab, "Widget.spec.size")
}

func TestPackedPageReportsAFailedRequest(t *testing.T) {
	directory := buildSite(t, getThemedOptions(t, true))
	tab, host := newTab(t, 1300), newHost(t, directory)
	host.Deploy(directory, func(filePath string) bool { return strings.HasPrefix(filePath, "-/packs/") })
	requireNoError(t, tab.Open(host.Root+widgetDirectory+"spec.html"))
	waitUntil(t, tab, `document.body.innerText.includes("Check your connection")`)
}

func TestPackedPageRestoresEachHistoryEntry(t *testing.T) {
	tab, host := newTab(t, 1300), newHost(t, buildSite(t, getThemedOptions(t, true)))
	requireNoError(t, tab.Open(host.Root+widgetDirectory+"spec.size.html"))
	waitForFieldPage(t, tab, "Widget.spec.size")
	runScript(t, tab, `scrollTo(0, 2000)`)
	followLink(t, tab, "spec.html", "Widget.spec")
	followLink(t, tab, "spec.size.html", "Widget.spec.size")
	runScript(t, tab, `(scrollTo(0, 500), setTimeout(() => history.go(-2)))`)
	waitUntil(t, tab, `scrollY === 2000`)
}

func TestPackedPageRunsACustomLayout(t *testing.T) {
	layout := strings.Replace(readFile("../../../themes/default/templates", "layout.html"), "<title>",
		`<noscript><style>main { display: none }</style></noscript><script>window.events = [];`+
			`for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, () => events.push(type))</script><title>`, 1)
	tab, host := newTab(t, 1300), pageshost.New(buildSite(t, getThemedOptions(t, true, "templates/layout.html", layout)), "")
	t.Cleanup(host.Close)
	requireNoError(t, tab.Open(host.Root+widgetDirectory+"spec.html"))
	waitUntil(t, tab, `window.events?.join() === "DOMContentLoaded,load" && document.querySelector("main").checkVisibility()`)
}

func TestPackedSiteRejectsA404PageWithoutTheScript(t *testing.T) {
	_, err := site.Build(t.Context(), makeTempDir(t), getThemedOptions(t, true, "templates/404.html", "<p>Gone."))
	if err == nil || !strings.Contains(err.Error(), "404.html cannot display the field pages of a packed site") {
		t.Errorf("the error is %v", err)
	}
}
