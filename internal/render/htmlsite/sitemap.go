package htmlsite

import (
	"path"
	"slices"

	"example.com/fieldguide/internal/output"
	"example.com/fieldguide/internal/sitepath"
)

const (
	maxSitemapURLs   = 50_000 // the protocol's limit for one file
	typicalEntrySize = 128    // in bytes, without the base URL
)

// listSitemaps lists the pages for search engines, which need absolute URLs.
func (r *Renderer) listSitemaps(kindPages []func() []output.Batch) []output.Batch {
	if r.BaseURL == "" {
		return nil
	}
	var paths []string
	add := func(batches []output.Batch) {
		for _, batch := range batches {
			if batch.Packable && r.Packed { // a host answers 404 for a packed page
				continue
			}
			for _, name := range batch.Names {
				if path.Ext(name) == ".html" {
					paths = append(paths, batch.Directory+name)
				}
			}
		}
	}
	add(slices.Concat(r.listIndexPages(), r.listGuidePages(), r.listChangePages()))
	for _, listPages := range kindPages {
		add(listPages())
	}
	if len(paths) <= maxSitemapURLs {
		return []output.Batch{r.newSitemap(sitepath.Sitemap, "urlset", "url", paths)}
	}
	var batches []output.Batch
	var partPaths []string
	for part := range slices.Chunk(paths, maxSitemapURLs) {
		filePath := sitepath.SitemapPart(len(batches) + 1)
		batches, partPaths = append(batches, r.newSitemap(filePath, "urlset", "url", part)), append(partPaths, filePath)
	}
	return append(batches, r.newSitemap(sitepath.Sitemap, "sitemapindex", "sitemap", partPaths))
}

func (r *Renderer) newSitemap(filePath, rootElement, entryElement string, paths []string) output.Batch {
	return output.File(filePath, func(out []byte) ([]byte, error) {
		out = appendStrings(appendXMLStart(out, filePath), "<", rootElement, ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
		baseURL := escapeText(r.BaseURL)
		out = slices.Grow(out, len(paths)*(len(baseURL)+typicalEntrySize))
		for _, entryPath := range paths {
			out = appendStrings(out, "<", entryElement, "><loc>", baseURL, escapeText(entryPath), "</loc></", entryElement, ">")
		}
		return appendStrings(out, "</", rootElement, ">"), nil
	})
}
