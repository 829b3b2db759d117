package loader

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema"
)

// movedSearch finds the custom resources that a tag defines outside the configured sources. It searches by
// content, because git's rename detection misses files that were split, merged or regenerated.
type movedSearch struct {
	*Loader
	options    reader.Options
	state      *tagState
	successor  tagState
	hasSources bool // the configured sources have kinds at this tag
	reads      parallel.Memo[string, locationRead]
}

// fileScan is what a file's text defines.
type fileScan struct {
	definitions []discovery.Definition
	hasTemplate bool
}

// occurrence is a definition in a file of a commit.
type occurrence struct {
	discovery.Definition
	file     string
	location string // the file, or the chart that it is a template of
}

func isNotCustomResource(kind *schema.Kind) bool {
	return kind.Plural == "" || kind.Format != schema.CRD
}

func getResourceName(kind *schema.Kind) string {
	return discovery.Definition{Group: kind.Group, Plural: kind.Plural}.Name()
}

// run adds to the state the resources that its successor has and its sources lack, and the resources
// beside those that its successor removed.
func (s *movedSearch) run(ctx context.Context) error {
	missing, groups := map[string]bool{}, map[string]bool{}
	for _, kind := range s.successor.kinds {
		if !isNotCustomResource(kind) {
			missing[getResourceName(kind)], groups[kind.Group] = true, true
		}
	}
	isKnown := maps.Clone(missing)
	for _, kind := range s.state.kinds {
		delete(missing, getResourceName(kind))
		isKnown[getResourceName(kind)] = true
	}
	if len(missing) == 0 {
		return nil
	}
	// Most tags have the layout of their successor, so those directories are searched before the whole commit.
	index, err := s.indexCommit(ctx, s.state.commit, s.successor.formerDirectories)
	if err == nil && len(s.successor.formerDirectories) > 0 && slices.ContainsFunc(slices.Collect(maps.Keys(missing)), func(name string) bool { return index[name] == nil }) {
		index, err = s.indexCommit(ctx, s.state.commit, nil)
	}
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if err := s.readBestOccurrence(ctx, name, index[name]); err != nil {
			return err
		}
	}
	err = s.readRemovedResources(ctx, index, func(definition discovery.Definition) bool {
		return groups[definition.Group] && !isKnown[definition.Name()]
	})
	slices.SortFunc(s.state.kinds, compareKinds)
	return err
}

// readRemovedResources adds the candidates in the former directories that the successor defines nowhere.
func (s *movedSearch) readRemovedResources(ctx context.Context, index map[string][]occurrence, isCandidate func(discovery.Definition) bool) (err error) {
	var successorIndex map[string][]occurrence
	for _, name := range slices.Sorted(maps.Keys(index)) {
		siblings := slices.DeleteFunc(index[name], func(found occurrence) bool {
			return !isCandidate(found.Definition) || !slices.Contains(s.state.formerDirectories, path.Dir(found.file))
		})
		if len(siblings) > 0 && successorIndex == nil && s.successor.commit != nil {
			if successorIndex, err = s.indexCommit(ctx, s.successor.commit, nil); err != nil {
				return err
			}
		}
		// A bundle or a chart may keep a copy for some time after the original is removed.
		if len(siblings) > 0 && !slices.ContainsFunc(successorIndex[name], func(found occurrence) bool {
			return discovery.RankFile(found.file) <= discovery.RankFile(siblings[0].file)
		}) {
			if err := s.readBestOccurrence(ctx, name, siblings); err != nil {
				return err
			}
		}
	}
	return nil
}

// readBestOccurrence adds the versions of one resource to the state. It fails if no occurrence is readable.
func (s *movedSearch) readBestOccurrence(ctx context.Context, name string, occurrences []occurrence) (firstErr error) {
	for _, found := range s.rankOccurrences(ctx, occurrences) {
		kinds, err := s.readLocation(ctx, found.location)
		kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind *schema.Kind) bool { return getResourceName(kind) != name })
		if len(kinds) == 0 {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		s.state.kinds = append(s.state.kinds, kinds...)
		if directory := path.Dir(found.file); found.location == found.file && !slices.Contains(s.state.formerDirectories, directory) {
			s.state.formerDirectories = append(s.state.formerDirectories, directory)
		}
		return nil
	}
	return firstErr
}

// readLocation reads a file or a chart once per tag, however many resources it defines.
func (s *movedSearch) readLocation(ctx context.Context, location string) ([]*schema.Kind, error) {
	read := s.reads.Get(location, func() locationRead {
		result, err := s.Reader.Read(ctx, []source.Source{s.state.commit.At(location)}, s.options)
		if _, isEmpty := errors.AsType[*reader.NoSchemasError](err); isEmpty {
			return locationRead{} // such as a CRD quoted in a ConfigMap
		}
		if err != nil {
			return locationRead{err: err}
		}
		return locationRead{kinds: result.Kinds}
	})
	return read.kinds, read.err
}

type locationRead struct {
	kinds []*schema.Kind
	err   error
}

// rankOccurrences returns the acceptable occurrences, the likeliest original first.
func (s *movedSearch) rankOccurrences(ctx context.Context, occurrences []occurrence) (ranked []occurrence) {
	ranks := map[string]int{}
	for _, found := range occurrences {
		directory := path.Dir(found.file)
		switch rank := discovery.RankFile(found.file); {
		case found.location != found.file:
			ranks[found.file] = max(rank, discovery.TemplateRank)
		case slices.Contains(s.successor.formerDirectories, directory):
			ranks[found.file] = rank - discovery.AuxiliaryRank
		case s.hasSources && (rank >= discovery.AuxiliaryRank || discovery.FindChannel(directory) != "") && s.existsInSuccessor(ctx, found.file):
			continue // a proposal or an experiment, which was later copied into the sources
		default:
			ranks[found.file] = rank
		}
		ranked = append(ranked, found)
	}
	slices.SortStableFunc(ranked, func(a, b occurrence) int {
		return cmp.Or(cmp.Compare(ranks[a.file], ranks[b.file]), cmp.Compare(b.Size, a.Size))
	})
	return ranked
}

func (s *movedSearch) existsInSuccessor(ctx context.Context, file string) bool {
	return s.successor.commit != nil && s.successor.commit.Contains(ctx, file)
}

// indexCommit returns the occurrences of each resource in these directories, or in the whole commit if there are none.
func (s *movedSearch) indexCommit(ctx context.Context, commit *source.Commit, directories []string) (map[string][]occurrence, error) {
	index := map[string][]occurrence{}
	isFlat := len(directories) > 0
	if !isFlat {
		directories = []string{commit.Top()}
	}
	for _, directory := range directories {
		if !commit.Contains(ctx, directory) {
			continue
		}
		err := commit.At(directory).Walk(ctx, source.Visitor{
			Filter: document.IsDataFile, Warn: diag.Discard, Links: source.SkipLinks,
			SkipDirectory: func(name string) bool { return isFlat || discovery.IsForeignDirectory(name) },
			Visit: func(file source.File) error {
				scan := s.scanFile(file)
				for _, definition := range scan.definitions {
					found := occurrence{Definition: definition, file: path.Join(directory, file.Path)}
					found.location = found.file
					if chart, isInTemplates := discovery.FindChart(found.file); isInTemplates && scan.hasTemplate {
						found.location = chart
					}
					index[definition.Name()] = append(index[definition.Name()], found)
				}
				return nil
			},
		})
		if err != nil {
			return nil, err
		}
	}
	return index, nil
}

func (l *Loader) scanFile(file source.File) fileScan {
	scan, found := l.scans[file.ContentKey]
	if !found {
		data, _ := file.Read() // a file outside the sources that cannot be read, such as a large one in Git LFS, is no candidate
		scan = fileScan{discovery.ScanDefinitions(data), bytes.Contains(data, []byte("{{"))}
		l.scans[file.ContentKey] = scan
	}
	return scan
}
