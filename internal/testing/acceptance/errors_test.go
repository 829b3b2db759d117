package acceptance

import (
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/fieldguide/internal/testing/browser"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
)

// messageCase is a message and the pages that it should lead to. A nil field matches any value.
type messageCase struct {
	ID         string         `json:"id"`
	Message    string         `json:"message"`
	Kubernetes string         `json:"kubernetes"`
	Expect     []expectedPage `json:"expect"`
}

type expectedPage struct {
	Group   *string `json:"group"`
	Version *string `json:"version"`
	Kind    *string `json:"kind"`
	Path    string  `json:"path"`
	Suggest string  `json:"suggest"`
}

// linkedPage is a page that a message led to.
type linkedPage struct {
	group, version, kind, path string
	suggestions                []string
}

func (e expectedPage) isSatisfiedBy(page linkedPage) bool {
	matches := func(expected *string, actual string) bool { return expected == nil || *expected == actual }
	return matches(e.Group, page.group) && matches(e.Version, page.version) && matches(e.Kind, page.kind) && e.Path == page.path
}

type linkResolver func(message string) []linkedPage

func newGoResolver(t *testing.T, dir string) linkResolver {
	linker := must(openSite(t, dir).Linker(""))
	return func(message string) (pages []linkedPage) {
		stream := linker.Watch(t.Context(), io.Discard, func(faults []site.Fault) error {
			for _, f := range faults {
				pages = append(pages, linkedPage{f.Group, f.Version, f.Kind, f.Path, []string{f.Suggest}})
			}
			return nil
		})
		must(io.WriteString(stream, message))
		requireNoError(t, stream.Close())
		return pages
	}
}

var suggestionPattern = regexp.MustCompile(`(?:Did you mean|moved to) ([\w.]*\w)`)

// openJumpPage returns the URL and the notes of the page that go.html or 404.html leads to, or of each that it lists.
func openJumpPage(tab *browser.Tab, pageURL string) [][2]string {
	must(0, tab.Open(pageURL))
	return must(browser.WaitUntil[[][2]string](tab, `document.getElementById("results")
		? document.querySelector("#results[aria-busy=false]") && [...document.querySelectorAll("#results a.result")].map((a) => [a.href, a.textContent])
		: [[location.href, [...document.querySelectorAll(".arrival")].map((p) => p.textContent).join(" ")]]`))
}

func newBrowserResolver(t *testing.T, dir string) linkResolver {
	tab, host := newTab(t, 800), newHost(t, dir)
	return func(message string) (pages []linkedPage) {
		for _, found := range openJumpPage(tab, host.Root+"go.html#q="+url.PathEscape(message)) {
			parts := append(strings.Split(strings.TrimSuffix(strings.TrimPrefix(found[0], host.Root), ".html"), "/"), "")
			page := linkedPage{group: strings.TrimPrefix(parts[0], "core"), version: parts[1], kind: parts[2], path: strings.ReplaceAll(parts[3], "~2E", ".")}
			for _, match := range suggestionPattern.FindAllStringSubmatch(found[1], -1) {
				page.suggestions = append(page.suggestions, match[1])
			}
			pages = append(pages, page)
		}
		return pages
	}
}

var linkResolvers = map[string]func(*testing.T, string) linkResolver{"go": newGoResolver, "browser": newBrowserResolver}

// linkScore counts the cases with exactly the expected pages, and the expected suggestions that were made.
type linkScore struct{ cases, exact, suggestions, suggested int }

func (s *linkScore) addCase(t *testing.T, c messageCase, pages []linkedPage) {
	t.Helper()
	exact := !slices.ContainsFunc(pages, func(page linkedPage) bool {
		return !slices.ContainsFunc(c.Expect, func(e expectedPage) bool { return e.isSatisfiedBy(page) })
	})
	for _, e := range c.Expect {
		exact = exact && slices.ContainsFunc(pages, e.isSatisfiedBy)
		if e.Suggest == "" {
			continue
		}
		s.suggestions++
		if slices.ContainsFunc(pages, func(page linkedPage) bool {
			return e.isSatisfiedBy(page) && slices.Contains(page.suggestions, e.Suggest)
		}) {
			s.suggested++
		} else {
			t.Logf("%s: %s is not suggested in %v", c.ID, e.Suggest, pages)
		}
	}
	s.cases++
	if exact {
		s.exact++
	} else {
		t.Logf("%s: wrong pages %v for %.400q", c.ID, pages, c.Message)
	}
}

func (s linkScore) requirePercentages(t *testing.T, pagesPercent, suggestionsPercent int) {
	t.Helper()
	report := fmt.Sprintf("%d of %d cases exact, %d of %d suggestions", s.exact, s.cases, s.suggested, s.suggestions)
	t.Log(report)
	if s.cases == 0 || 100*s.exact < pagesPercent*s.cases || 100*s.suggested < suggestionsPercent*s.suggestions {
		t.Fail()
	}
}

func TestLabeledMessages(t *testing.T) {
	prereq.RequireCorpus(t)
	for name, newResolver := range linkResolvers {
		t.Run(name, func(t *testing.T) {
			var total linkScore
			byRelease := map[string]linkResolver{}
			for _, c := range readJSONLines[messageCase](corpus.Path("errors", "messages.jsonl")) {
				if byRelease[c.Kubernetes] == nil {
					byRelease[c.Kubernetes] = newResolver(t, getSharedSite(t, "operators+"+c.Kubernetes))
				}
				total.addCase(t, c, byRelease[c.Kubernetes](c.Message))
			}
			total.requirePercentages(t, 97, 90)
		})
	}
}

// parseExpectedPages reads "Kind path", "Kind path ~suggestion" or "Kind", separated by commas.
func parseExpectedPages(text string) (pages []expectedPage) {
	for page := range strings.SplitSeq(text, ",") {
		if words := append(strings.Fields(page), "", ""); words[0] != "nothing" {
			pages = append(pages, expectedPage{Kind: &words[0], Path: strings.TrimPrefix(words[1], "."), Suggest: strings.TrimPrefix(words[2], "~")})
		}
	}
	return pages
}

func TestOwnMessages(t *testing.T) {
	for name, newResolver := range linkResolvers {
		t.Run(name, func(t *testing.T) {
			var total linkScore
			resolve := newResolver(t, getSharedSite(t, "sample"))
			for _, section := range strings.Split(readFile("testdata", "messages.txt"), "\n=> ")[1:] {
				expected, message, _ := strings.Cut(section, "\n")
				message = strings.ReplaceAll(message, "<ESC>", "\x1b")
				total.addCase(t, messageCase{ID: expected, Message: message, Expect: parseExpectedPages(expected)}, resolve(message))
			}
			total.requirePercentages(t, 100, 100)
		})
	}
}
