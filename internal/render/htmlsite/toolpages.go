package htmlsite

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/fieldguide/internal/output"
	"example.com/fieldguide/internal/sitepath"
)

// listToolPages returns the pages whose content the script computes.
func (r *Renderer) listToolPages() []output.Batch {
	newToolPage := func(pagePath, class, title, description string) output.Batch {
		return r.newPageBatch(pagePath, func(string) pageContent {
			return pageContent{LayoutView: LayoutView{Page: class}, title: title, description: description, main: r.executeTemplate(pagePath, r.site)}
		})
	}
	return []output.Batch{
		newToolPage(sitepath.SearchPage, "search", "Search", "Find a kind or a field by its name, path or description."),
		newToolPage(sitepath.JumpPage, "go", "Go to a field", "Paste a Kubernetes error message to open the field that it is about."),
		output.File(sitepath.NotFoundPage, r.appendMissingPage),
	}
}

func (r *Renderer) appendMissingPage(out []byte) ([]byte, error) {
	view := r.newMissingView()
	html := string(r.executeTemplate(sitepath.NotFoundPage, view))
	err := r.getError()
	if err == nil && r.Packed && (!strings.Contains(html, r.site.Script) || !strings.Contains(html, view.PackVersion)) {
		err = errors.New("the theme's templates/404.html cannot display the field pages of a packed site: " +
			"it must load .Scripts and set data-packs to .PackVersion, as the default template does")
	}
	return append(appendPreamble(out, sitepath.NotFoundPage), html...), err
}

// newMissingView lists the URLs at which the script may be. Each that fails costs a round trip, so the likeliest are first.
func (r *Renderer) newMissingView() MissingView {
	const maxDepth = 8 // of a missing page's directory below the site's root
	view := MissingView{Site: r.site, Home: sitepath.HomePage}
	var roots []string
	// The configuration has validated the base URL, and an empty one has no path.
	if baseURL, err := url.Parse(r.BaseURL); err == nil && baseURL.Path != "" {
		view.Home, roots = baseURL.EscapedPath()+sitepath.HomePage, []string{baseURL.EscapedPath()}
	}
	if r.Packed {
		view.PackVersion, roots = sitepath.Hash(fmt.Append(nil, r.site)), append(roots, fieldPageRoot)
	}
	for depth := range maxDepth + 1 {
		if root := strings.Repeat("../", depth); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for _, root := range roots {
		view.Scripts = append(view.Scripts, root+r.site.Script)
	}
	return view
}
