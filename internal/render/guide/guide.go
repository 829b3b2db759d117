// Package guide converts the user's Markdown into pages, and into notes on kinds and fields.
package guide

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/fieldpath"
	"example.com/fieldguide/site/link"
)

// Directory is the site directory of the pages.
const Directory = "guide/"

// Guide is all of the user's content.
type Guide struct {
	Pages  []*Page           // in navigation order
	Notes  map[string][]Text // by the path of the page that shows them
	Assets map[string][]byte // by path in the site
}

// Page is a Markdown file that is not a note.
type Page struct {
	Path, Title, Description string
	Source                   string
	Text
	weight float64
}

// Text is rendered Markdown.
type Text struct {
	Plain string
	html  string
}

// rootPlaceholder marks the relative URL of the site's root in Text.html. Parsed Markdown contains no NUL.
const rootPlaceholder = "\x00"

// HTML returns the text for a page whose relative URL of the site's root is root.
func (t Text) HTML(root string) string { return strings.ReplaceAll(t.html, rootPlaceholder, root) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// Build renders the files of a content directory. A broken link is an error.
// It sets the keyword SearchHints of the kinds that notes give keywords.
func Build(files []document.File, api *schema.API) (*Guide, error) {
	b := &builder{
		Guide: &Guide{Notes: map[string][]Text{}, Assets: map[string][]byte{}},
		api:   api, files: map[string]document.File{}, sitePaths: map[string]string{},
	}
	var sources []*source
	for _, file := range files {
		if !hasExtension(file.Path, ".md", ".markdown") {
			b.files[file.Path] = file
		} else if published := b.readSource(file); published != nil {
			sources = append(sources, published)
		}
	}
	keywords := map[*schema.Kind][]schema.FieldKeywords{}
	for _, s := range sources {
		b.render(s)
		for _, target := range s.targets {
			b.Notes[target.PagePath()] = append(b.Notes[target.PagePath()], s.page.Text)
			if len(s.keywords) > 0 {
				keywords[target.Kind] = append(keywords[target.Kind], schema.FieldKeywords{Path: target.Path.Names(), Words: s.keywords})
			}
		}
		if !s.isNote {
			b.Pages = append(b.Pages, s.page)
		}
	}
	for kind, list := range keywords {
		kind.SearchHints.Keywords = list
	}
	slices.SortStableFunc(b.Pages, func(x, y *Page) int { return cmp.Compare(x.weight, y.weight) })
	return b.Guide, b.errs.Err()
}

type builder struct {
	*Guide
	api *schema.API
	// files holds the files that are not Markdown, and sitePaths the output path of each page, note and linked file.
	files      map[string]document.File
	sitePaths  map[string]string
	references parallel.Memo[string, []fieldpath.Match]
	errs       diag.List

	parser   parser.Parser
	renderer html.Renderer
	current  *source // the file that is being rendered
}

// source is a published Markdown file whose front matter has been read.
type source struct {
	document.File
	page     *Page
	body     []byte
	bodyLine int
	isNote   bool
	targets  []fieldpath.Match
	keywords []string
}

func (b *builder) resolveReference(text string) ([]fieldpath.Match, error) {
	return b.references.GetOrError(text, func() ([]fieldpath.Match, error) { return fieldpath.ResolveReference(b.api, text) })
}

// readSource returns nil for a draft, and for a file whose front matter is invalid.
func (b *builder) readSource(file document.File) *source {
	segments := strings.Split(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/")
	if slices.Contains(segments[:len(segments)-1], "_drafts") {
		return nil
	}
	matter, err := readFrontMatter(file)
	b.errs.Add(err)
	if err != nil || matter.isDraft() {
		return nil
	}
	for i := range segments {
		segments[i] = link.Label(segments[i])
	}
	s := &source{File: file, body: matter.body, bodyLine: matter.bodyLine, isNote: matter.get("for") != nil, keywords: matter.listKeywords()}
	s.page = &Page{
		Path: Directory + strings.Join(segments, "/") + ".html", Source: file.Name,
		Title: matter.get("title").String(), Description: matter.get("description").String(),
	}
	if weight, found := matter.getWeight(); found {
		s.page.weight = weight
	} else if file.Path == "index.md" {
		s.page.weight = math.Inf(-1)
	}
	for _, text := range matter.get("for").Strings() {
		matches, err := b.resolveReference(text)
		if err != nil {
			b.errs.Add(matter.getPosition("for").Errorf(diag.CodeUnresolvedReference, "%w", err))
		}
		s.targets = append(s.targets, matches...)
	}
	if b.sitePaths[file.Path] = s.page.Path; len(s.targets) > 0 {
		b.sitePaths[file.Path] = s.targets[0].PagePath()
	}
	return s
}
