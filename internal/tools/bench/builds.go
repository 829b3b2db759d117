package main

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/fieldguide/internal/testing/corpus"
)

// withBaseURL turns on what only a base URL gives: canonical URLs and sitemaps.
func withBaseURL(sources ...string) []string {
	return append(slices.Clone(sources), "--base-url", "https://example.github.io/platform-apis/")
}

func (b *bench) measurePageSize(site string) (pages, size int64) {
	panicOnError(filepath.WalkDir(b.getPath(site), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += must(entry.Info()).Size()
			if strings.HasSuffix(name, ".html") {
				pages++
			}
		}
		return err
	}))
	return pages, size / pages
}

// compareWithPeers alternates between the two sides, so that both see the same state of the machine.
func (b *bench) compareWithPeers(label, site string, roundCount int, sources ...string) {
	args := withBaseURL(sources...)
	b.build(site, args...)
	project := b.writeHugoProject(site)
	var defaultCosts, packedCosts, hugoCosts, pagefindCosts []measurement
	for range roundCount {
		hugo, pagefind := b.runPeers(project)
		hugoCosts, pagefindCosts = append(hugoCosts, hugo), append(pagefindCosts, pagefind)
		for range 3 {
			defaultCosts = append(defaultCosts, b.measureColdBuild(1, site, args...))
			packedCosts = append(packedCosts, b.measureColdBuild(1, site+"-packed", slices.Concat(args, []string{"--packed"})...))
		}
	}
	unpacked, packed, hugo, pagefind := selectMedian(defaultCosts), selectMedian(packedCosts), selectMedian(hugoCosts), selectMedian(pagefindCosts)
	getSpeedup := func(c measurement) float64 { return float64(hugo.Duration+pagefind.Duration) / float64(c.Duration) }
	pageCount, pageSize := b.measurePageSize(site)
	printRow("Hugo, then Pagefind, on the pages of "+label, "%v, then %v", hugo, pagefind)
	printRow("Cold build of "+label, "%v: **%.1f times** faster; %d pages, %d bytes a page", unpacked, getSpeedup(unpacked), pageCount, pageSize)
	printRow("The same, packed", "%v: **%.1f times** faster; %s", packed, getSpeedup(packed), packed.getOutputSize())
}

// getOutputSize extracts the file count and size from the summary of a build.
func (c measurement) getOutputSize() string {
	return regexp.MustCompile(`[\d,]+ files, [\d.]+ MB`).FindString(c.output)
}

func (b *bench) measureOperators() {
	b.compareWithPeers("*operators*", "operators", 3, corpus.ListOperators()...)
	printRow("Cold build of one small CRD", "%v", b.measureColdBuild(21, "small", corpus.Path("corpus/crds/velero/v1.18.1/velero.io_backups.yaml")))
	markdown := b.measureColdBuild(5, "markdown", append(corpus.ListOperators(), "--format=mkdocs")...)
	printRow("*Operators* with `--format mkdocs`", "%v; %s", markdown, markdown.getOutputSize())
}

func (b *bench) measureLarge() {
	b.compareWithPeers("*large*", "large", 1, corpus.Path("corpus/large"))
}
