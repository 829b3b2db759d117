package acceptance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/fieldguide/internal/sitepath"
	"example.com/fieldguide/internal/testing/browser"
	"example.com/fieldguide/site"
)

const searchResultCount = `document.querySelectorAll("#results[aria-busy=false] > li").length`

func selectSearchFilter(t *testing.T, tab *browser.Tab, name, value string) {
	t.Helper()
	waitUntil(t, tab, `((select) => select && (select.value = %s) && select.value && select.dispatchEvent(new Event("change")))(document.getElementsByName(%s)[0])`, value, name)
}

func TestSearchPageByKeyboard(t *testing.T) {
	directory := getSharedSite(t, "sample")
	tab, host := newTab(t, 1300), newHost(t, directory)
	openPage(t, tab, host.Root+"search.html?q=name")
	waitUntil(t, tab, `location.href == %s && `+searchResultCount+` == 10`, host.Root+"search.html#q=name")
	pressKeys(t, tab, kb.ArrowDown+kb.ArrowDown+kb.ArrowDown)
	waitUntil(t, tab, `document.activeElement == document.querySelectorAll("#results a")[2]`)
	pressKeys(t, tab, kb.ArrowUp+kb.ArrowUp+kb.ArrowUp)
	waitUntil(t, tab, `document.activeElement == `+searchInput)

	// Enter waits for the new query, whose files are not loaded yet.
	release := delayRequests(t, host, directory, sitepath.DataDirectory)
	pressKeys(t, tab, kb.End+strings.Repeat(kb.Backspace, len("name"))+"durable"+kb.Enter)
	release()
	waitUntil(t, tab, `location.href == %s`, host.Root+"courier.example.com/v1/Queue/spec.durable.html")
}

func TestSearchPageFilters(t *testing.T) {
	source := writeTree(t,
		"fieldguide.yaml", "projects: [{name: alpha, sources: [a]}, {name: beta, sources: [b]}]",
		"a/widget.yaml", formatCRD("Widget", "size: {type: integer}"),
		"a/gadget.yaml", formatCRD("Gadget", "size: {type: integer}"),
		"b/gizmo.yaml", formatCRD("Gizmo", "size: {type: integer}"))
	tab, host := newTab(t, 1300), newHost(t, buildSite(t, site.Options{Config: filepath.Join(source, "fieldguide.yaml")}))
	openPage(t, tab, host.Root+"search.html")
	selectSearchFilter(t, tab, "kind", "Gizmo")
	selectSearchFilter(t, tab, "project", "alpha")
	waitUntil(t, tab, `[...document.querySelector("[name=kind]").options].map((option) => option.value).join() == ",Gadget,Widget"`)
	pressKeys(t, tab, "size")
	waitUntil(t, tab, `location.hash == "#q=project%3Aalpha%20size" && document.querySelector("#results[aria-busy=false] summary")?.textContent == "also in 1 place"`)
	waitUntil(t, tab, `(document.querySelector("#results details").open = true) && document.querySelector("#results details a")`)
	waitUntil(t, tab, `[...document.querySelectorAll("#results > li:first-child a")].map((link) => link.querySelector(".path").textContent).join() == "Gadget.spec.size,Widget.spec.size"`)

	pressKeys(t, tab, " is:old")
	waitUntil(t, tab, `document.getElementById("status").textContent.includes("Invalid filter “is:old”") && `+searchResultCount+` == 0`)
}

func TestSearchPageIsRestoredByBack(t *testing.T) {
	tab, host := newTab(t, 1300), newHost(t, buildRepeatedFieldSite(t, 100))
	openPage(t, tab, host.Root+"search.html#q=part")
	waitUntil(t, tab, searchResultCount+` == 10 && (document.querySelector(".more").click() ?? true)`)
	waitUntil(t, tab, searchResultCount+` == 60`)
	// A page with an unload listener is loaded again by Back, as one that has left the back/forward cache is.
	waitUntil(t, tab, `(addEventListener("unload", () => {}), scrollTo({top: 900, behavior: "instant"}), scrollY == 900)`)
	loadThrough(t, tab, `document.querySelectorAll("#results a")[20].click()`)
	waitUntil(t, tab, `document.body.dataset.kind`)
	loadThrough(t, tab, `history.back()`)
	waitUntil(t, tab, searchResultCount+` == 60 && scrollY == 900`)
	loadThrough(t, tab, `location.reload()`)
	waitUntil(t, tab, searchResultCount+` == 60 && scrollY == 900`)
}
