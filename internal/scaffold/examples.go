package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/analysis/history"
	"example.com/fieldguide/internal/analysis/validation"
	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/schema"
)

// The tiers of directories in which examples are searched, the best first.
const (
	tierExamples = iota // named so
	tierOther
	tierTests // and copies for earlier releases
	tierCount
)

// maxTestExamples bounds the examples of one kind that are taken from tests.
const maxTestExamples = 2

func getExampleTier(file *dataFile) int {
	switch {
	case file.isForeign || slices.ContainsFunc(strings.Split(path.Dir(file.path), "/"), isVersionedCopy):
		return tierTests
	case findExamplesDirectory(file.path) != "":
		return tierExamples
	}
	return tierOther
}

// isVersionedCopy recognizes the documentation of an earlier release, such as docs/v1.2.
func isVersionedCopy(directoryName string) bool {
	_, version := history.SplitRelease(directoryName)
	return version != "" || directoryName == "versioned_docs"
}

// findExamplesDirectory returns the outermost directory of file that is named like one of examples, or else of documentation.
func findExamplesDirectory(file string) string {
	elements := strings.Split(path.Dir(file), "/")
	for _, words := range [][]string{{"example", "sample", "demo", "quickstart", "tutorial"}, {"doc", "site"}} {
		for i, element := range elements {
			if slices.ContainsFunc(words, func(word string) bool {
				return discovery.HasWord(element, word, word+"s") || strings.HasSuffix(element, word+"s")
			}) {
				return path.Join(elements[:i+1]...)
			}
		}
	}
	return ""
}

// exampleFinder classifies files by their content.
type exampleFinder struct {
	kinds     map[schema.ID]*schema.Kind
	groups    map[string]bool
	validator validation.Validator
	verdicts  map[*dataFile]verdict
}

// verdict says what a file would add to the site. Its zero value is a file without effect.
type verdict struct {
	kinds []schema.ID
	// isRejected marks a file that must be left out: a template, a patch, or an outdated or invalid manifest.
	isRejected bool
}

// findExamples returns the entries of the key examples, and the number of example files.
func findExamples(ctx context.Context, s *repositoryScan, kinds map[schema.ID]*schema.Kind) (entries []string, fileCount int) {
	finder := &exampleFinder{kinds: kinds, groups: map[string]bool{}, verdicts: map[*dataFile]verdict{}}
	kindNames := map[[2]string]bool{}
	for id, kind := range kinds {
		if !kind.Kindless {
			finder.groups[id.Group], kindNames[[2]string{id.Group, id.Kind}] = true, true
		}
	}
	selected := map[*dataFile]bool{}
	tiers := map[[2]string]int{} // of the examples of each group and kind
	testCounts := map[[2]string]int{}
	for tier := range tierCount {
		files := s.files
		if tier == tierTests {
			if 2*len(tiers) > len(kindNames) {
				break // most kinds have a real example
			}
			files = slices.SortedStableFunc(slices.Values(files), compareTestFiles)
		}
		for _, file := range files {
			if getExampleTier(file) != tier || !finder.mentionsGroup(file) {
				continue
			}
			// A lower tier is used only for kinds that have no example in a higher one.
			for _, id := range finder.classify(ctx, file).kinds {
				key := [2]string{id.Group, id.Kind}
				if best, found := tiers[key]; (!found || best == tier) && testCounts[key] < maxTestExamples {
					selected[file], tiers[key] = true, tier
					if tier == tierTests {
						testCounts[key]++
					}
				}
			}
		}
	}
	roots := map[string]bool{}
	for file := range selected {
		if root := findExamplesDirectory(file.path); getExampleTier(file) == tierExamples {
			roots[root] = true
		} else {
			entries = append(entries, file.path)
		}
	}
	slices.Sort(entries)
	for _, root := range slices.Sorted(maps.Keys(roots)) {
		if findAncestorIn(root, roots) == "" {
			files := slices.DeleteFunc(slices.Clone(s.files), func(file *dataFile) bool { return !strings.HasPrefix(file.path, root+"/") })
			entries = append(entries, finder.coverDirectory(ctx, root, files, selected).outside...)
		}
	}
	return entries, len(selected)
}

// compareTestFiles puts the tests' own examples first, and then files with short paths, which tend to be the basic cases.
func compareTestFiles(a, b *dataFile) int {
	rank := func(file *dataFile) int {
		if findExamplesDirectory(file.path) != "" {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(a.path), len(b.path)))
}

// findAncestorIn returns the proper ancestor of directory that is in roots, or "".
func findAncestorIn(directory string, roots map[string]bool) string {
	for directory != "." {
		if directory = path.Dir(directory); roots[directory] {
			return directory
		}
	}
	return ""
}

func (f *exampleFinder) mentionsGroup(file *dataFile) bool {
	for group := range f.groups {
		if bytes.Contains(file.text, []byte(group+"/")) {
			return true
		}
	}
	return false
}

func (f *exampleFinder) classify(ctx context.Context, file *dataFile) verdict {
	if _, found := f.verdicts[file]; !found {
		f.verdicts[file] = f.computeVerdict(ctx, file)
	}
	return f.verdicts[file]
}

func (f *exampleFinder) computeVerdict(ctx context.Context, file *dataFile) (result verdict) {
	rejected := verdict{isRejected: true}
	manifests, err := document.Parse(file.path, file.text)
	if err != nil || file.text == nil {
		return rejected
	}
	_, isInChart := discovery.FindChart(file.path)
	for _, manifest := range manifests {
		id := schema.ParseID(manifest.Get("apiVersion").String(), manifest.Get("kind").String())
		if !f.groups[id.Group] && id.Kind != "List" {
			continue
		}
		kind := f.kinds[id]
		if kind == nil || kind.Unserved || isInChart && file.isTemplate || discovery.HasTemplateSyntax([]byte(manifest.Get("metadata", "name").String())) ||
			discovery.HasWord(file.path, "invalid", "patches") || slices.ContainsFunc(f.validator.Validate(ctx, kind, manifest), isSchemaViolation) {
			return rejected
		}
		result.kinds = append(result.kinds, id)
	}
	return result
}

// isSchemaViolation tolerates errors in metadata, since examples often have a placeholder for a name.
func isSchemaViolation(problem validation.Problem) bool {
	return problem.Severity == diag.SeverityError && (problem.Code == validation.CodeUnknownField || !strings.HasPrefix(problem.Location, "metadata"))
}

// cover holds the shortest entries that select a directory's examples and none of its rejected files.
type cover struct {
	outside []string // if no entry includes a parent directory
	inside  []string // exclusions, if one does
	count   int      // of selected files
}

func (f *exampleFinder) coverDirectory(ctx context.Context, directory string, files []*dataFile, selected map[*dataFile]bool) (result cover) {
	filesByChild := map[string][]*dataFile{}
	for _, file := range files {
		if child, _, isNested := strings.Cut(file.path[len(directory)+1:], "/"); isNested {
			filesByChild[child] = append(filesByChild[child], file)
		} else if selected[file] {
			result.outside, result.count = append(result.outside, file.path), result.count+1
		} else if verdict := f.classify(ctx, file); verdict.isRejected || len(verdict.kinds) > 0 {
			result.inside = append(result.inside, "!"+file.path)
		}
	}
	// A tie goes to the directory only if it has examples itself: new ones are likely to appear beside them.
	tieBreaker := min(result.count, 1)
	for _, child := range slices.Sorted(maps.Keys(filesByChild)) {
		nested := f.coverDirectory(ctx, directory+"/"+child, filesByChild[child], selected)
		result.outside, result.inside, result.count = append(result.outside, nested.outside...), append(result.inside, nested.inside...), result.count+nested.count
	}
	if result.count == 0 && len(result.inside) > 0 {
		result.inside = []string{"!" + directory}
	} else if result.count > 0 && 1+len(result.inside) < len(result.outside)+tieBreaker {
		result.outside = append([]string{directory}, result.inside...)
	}
	return result
}
