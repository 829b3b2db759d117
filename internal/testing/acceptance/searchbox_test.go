package acceptance

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/fieldguide/internal/sitepath"
	"example.com/fieldguide/internal/testing/browser"
	"example.com/fieldguide/internal/testing/pageshost"
	"example.com/fieldguide/site"
)

const (
	activeSearchOption = `document.getElementById(document.activeElement.getAttribute("aria-activedescendant"))`
	searchBoxStatus    = `document.querySelector(".popup:not([hidden]) p:not(.quiet)")?.textContent`
	searchInput        = `document.querySelector("search input")`
)

// delayRequests makes a host hold the requests for the paths that start with prefix, until release is called.
func delayRequests(t *testing.T, host *pageshost.Host, directory, prefix string) (release func()) {
	released := make(chan struct{})
	host.Deploy(directory, func(filePath string) bool {
		if strings.HasPrefix(filePath, prefix) {
			<-released
		}
		return false
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return release
}

// buildRepeatedFieldSite builds a site in which one definition of "size" has count occurrences.
func buildRepeatedFieldSite(t *testing.T, count int) string {
	properties := make([]string, count)
	for i := range properties {
		properties[i] = fmt.Sprintf("part%d: {type: object, description: Part %[1]d., properties: {size: {type: integer}}}", i)
	}
	return buildSite(t, site.Options{Sources: []string{writeTree(t, "a.yaml", formatCRD("Widget", strings.Join(properties, ", ")))}})
}

func TestSearchBoxByKeyboard(t *testing.T) {
	tab, root := newTab(t, 1300), "file://"+getSharedSite(t, "sample")+"/"
	openPage(t, tab, root+"courier.example.com/v1/Queue.html")
	pressKeys(t, tab, "k", chromedp.KeyModifiers(kb.ModifierCtrl))
	pressKeys(t, tab, "conditions")
	waitUntil(t, tab, activeSearchOption+`?.href.endsWith("v1/Queue/status.conditions.html") && !document.querySelector(".popup[aria-busy=true]")`)
	pressKeys(t, tab, kb.ArrowRight)
	waitUntil(t, tab, `document.querySelectorAll(".place").length == 2`)
	pressKeys(t, tab, kb.ArrowDown+kb.Enter)
	waitUntil(t, tab, `location.href == %s`, root+broker+"/status.conditions.html")

	pressKeys(t, tab, "/replicas")
	waitUntil(t, tab, `document.querySelector("[aria-selected=true] mark.match")?.textContent == "replicas"`)
	pressKeys(t, tab, kb.Escape)
	waitUntil(t, tab, searchInput+`.ariaExpanded == "false"`)
	pressKeys(t, tab, kb.Enter)
	waitUntil(t, tab, searchInput+`.ariaExpanded == "true" && location.href == %s`, root+broker+"/status.conditions.html")
}

func TestSearchBoxListsEveryOccurrence(t *testing.T) {
	tab := newTab(t, 1300)
	openPage(t, tab, "file://"+buildRepeatedFieldSite(t, 256)+"/index.html")
	pressKeys(t, tab, "/size")
	waitUntil(t, tab, `document.querySelector(".popup[aria-busy=false] .also")?.textContent == "also in at least 200 places"`)
	pressKeys(t, tab, kb.ArrowRight)
	waitUntil(t, tab, `document.querySelector(".rest")?.textContent == "Show more of the other 55 places"`)
	waitUntil(t, tab, `document.querySelector(".rest")?.click() ?? document.querySelectorAll(".place").length == 255`)
}

func TestSearchBoxWithSlowIndex(t *testing.T) {
	directory := getSharedSite(t, "sample")
	tab, host := newTab(t, 1300), newHost(t, directory)
	openPage(t, tab, host.Root+"index.html")
	release := delayRequests(t, host, directory, sitepath.DataDirectory)
	pressKeys(t, tab, "/replicas"+kb.Enter)
	waitUntil(t, tab, searchBoxStatus+` == "Searching…"`)
	release()
	waitUntil(t, tab, `location.href == %s`, host.Root+broker+"/spec.replicas.html")
}

func TestSearchRetriesOnEnter(t *testing.T) {
	directory := getSharedSite(t, "sample")
	for page, status := range map[string]string{"index.html": searchBoxStatus, "search.html": `document.getElementById("status").textContent`} {
		tab, host := newTab(t, 1300), newHost(t, directory)
		openPage(t, tab, host.Root+page)
		waitUntil(t, tab, searchInput+`.focus() ?? true`)
		host.Deploy(directory, func(string) bool { panic(http.ErrAbortHandler) }) // the connection breaks
		pressKeys(t, tab, "replicas")
		waitUntil(t, tab, status+`?.includes("could not be loaded") && !document.querySelector("[aria-busy=true]")`)
		host.Deploy(directory, nil)
		pressKeys(t, tab, kb.Enter)
		waitUntil(t, tab, `document.querySelector("a.result")?.href.endsWith("spec.replicas.html")`)
	}
}

func TestSearchKeepsTextTypedBeforeTheScriptLoads(t *testing.T) {
	directory := getSharedSite(t, "sample")
	for _, page := range []string{broker + ".html", "search.html"} {
		tab, host := newTab(t, 1300), newHost(t, directory)
		// The page's other assets block parsing; its deferred script is the largest.
		var script string
		for name, size := range listFiles(directory) {
			if strings.HasPrefix(name, sitepath.AssetDirectory) && strings.HasSuffix(name, ".js") && size > 10_000 && strings.Contains(readFile(directory, page), name) {
				script = name
			}
		}
		release := delayRequests(t, host, directory, script)
		requireNoError(t, tab.Open(host.Root+page))
		for isFocused := false; !isFocused; {
			// This fails while the navigation replaces the document.
			isFocused, _ = browser.Evaluate[bool](tab, searchInput+`?.focus() ?? document.activeElement.matches("input")`)
		}
		pressKeys(t, tab, "replicas")
		release()
		waitUntil(t, tab, searchInput+`.value == "replicas" && document.querySelector("a.result")?.href.endsWith("spec.replicas.html")`)
	}
}

func TestSearchPrefetchesAfterTheFirstQuery(t *testing.T) {
	directory := getSharedSite(t, "sample")
	tab, host := newTab(t, 1300), newHost(t, directory)
	isBundle := func(request pageshost.Request) bool {
		return strings.HasPrefix(string(request.Content), `fieldguide([["`+sitepath.DataDirectory)
	}
	openPage(t, tab, host.Root+"search.html")
	for _, keystroke := range []string{"r", "rep", "repx", "rep", "replicas"} {
		must(browser.Search(tab, keystroke))
	}
	if slices.ContainsFunc(host.Requests(), isBundle) {
		t.Error("the first query loaded the whole index")
	}
	must(browser.Search(tab, "listeners"))
	waitUntil(t, tab, `!document.querySelector("script[src*='/data/']")`)
	if !slices.ContainsFunc(host.Requests(), isBundle) {
		t.Error("the second query did not load the whole index")
	}
	host.Deploy(directory, func(string) bool { return true })
	if actual := must(browser.Search(tab, "Queue.spec.durabel")); len(actual) == 0 || !strings.HasSuffix(actual[0], "spec.durable.html") {
		t.Errorf("results without a host are %v, expected spec.durable first", actual)
	}
}

func TestSearchAfterADeployment(t *testing.T) {
	source := writeTree(t, "a.yaml", formatCRD("Widget", "size: {type: integer}"))
	tab, host := newTab(t, 1300), newHost(t, buildSite(t, site.Options{Sources: []string{source}}))
	openPage(t, tab, host.Root+"index.html")
	writeFile(t, filepath.Join(source, "a.yaml"), formatCRD("Widget", "color: {type: string}"))
	host.Deploy(buildSite(t, site.Options{Sources: []string{source}}), nil)
	pressKeys(t, tab, "/color")
	waitUntil(t, tab, `document.querySelector("[role=option]")?.href.endsWith("spec.color.html")`)
}
