package reader

import (
	"cmp"
	"context"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/schema"
)

// cacheKey identifies a file's result. Only content is set if the result depends on nothing else.
type cacheKey struct {
	content, path, directory string
	explicit                 bool
	naming                   Naming
}

// sourceReader reads one source in two steps: readFiles, and collectResults once the workers are done.
type sourceReader struct {
	*Reader
	tree  *format.Tree
	files []pendingFile
}

// pendingFile is a file whose documents the workers are reading.
type pendingFile struct {
	source.File
	key     cacheKey
	results []format.Result // one per document
}

func (r *Reader) newSourceReader(from source.Source, options Options) *sourceReader {
	s := &sourceReader{Reader: r, tree: &format.Tree{Options: options, Source: from, Interner: r.Interner, SharedFields: &r.sharedFields, Warn: r.Warn}}
	s.tree.ReadDocuments = func(ctx context.Context, file document.File) format.Result {
		workers := newWorkerPool()
		results := s.submitDocuments(ctx, workers, source.File{Name: file.Name, Path: file.Path}, file.Data)
		workers.wait()
		return combineResults(results)
	}
	return s
}

func (s *sourceReader) readFiles(ctx context.Context, workers *workerPool) error {
	var errs diag.List
	errs.Add(source.UnpackArchives(s.tree.Source).Walk(ctx, source.Visitor{Filter: isInputFile, Warn: s.Warn, Visit: func(file source.File) error {
		errs.Add(s.readFile(ctx, workers, file))
		return nil
	}}))
	return errs.Err()
}

func (s *sourceReader) readFile(ctx context.Context, workers *workerPool, file source.File) error {
	contentKey, data, err := computeContentKey(file)
	if err != nil {
		return err
	}
	if s.OnFileRead != nil {
		s.OnFileRead(file.Name, contentKey)
	}
	pending := pendingFile{File: file, key: cacheKey{contentKey, file.Path, file.Directory, file.Explicit, s.tree.Naming}}
	pending.Read = nil
	cached, isCached := s.cache[cacheKey{content: contentKey}]
	if !isCached {
		cached, isCached = s.cache[pending.key]
	}
	switch {
	case !document.IsDataFile(file.Path) && isTreeFormatFile(file.Path):
	case isCached:
		pending.results = []format.Result{cached}
	default:
		if data == nil {
			if data, err = file.Read(); err != nil {
				return err
			}
		}
		pending.results = s.submitDocuments(ctx, workers, pending.File, data)
	}
	s.files = append(s.files, pending)
	return nil
}

// submitDocuments returns one result per document. They are complete once the workers are done.
func (s *sourceReader) submitDocuments(ctx context.Context, workers *workerPool, file source.File, data []byte) []format.Result {
	parts := document.Split(file.Name, document.DecodeText(data))
	results := make([]format.Result, len(parts))
	for i, part := range parts {
		workers.submit(ctx, len(part.Text), func() { results[i] = s.readPart(ctx, file, part) })
	}
	return results
}

func combineResults(results []format.Result) (combined format.Result) {
	for _, result := range results {
		combined.Add(result)
	}
	return combined
}

// collectResults runs the tree formats and adds the source's content to result.
func (s *sourceReader) collectResults(ctx context.Context, result *Result) error {
	for _, pending := range s.files {
		s.storeInCache(pending)
		file := &format.File{File: pending.File, Result: combineResults(pending.results)}
		// The cached kinds may come from another file with the same content.
		for i, kind := range file.Kinds {
			file.Kinds[i] = cloneWithOrigin(kind, file.Name)
		}
		s.tree.Files = append(s.tree.Files, file)
	}
	var errs diag.List
	for _, treeFormat := range treeFormats {
		errs.Add(treeFormat.ReadTree(ctx, s.tree))
	}
	for _, file := range s.tree.Files {
		result.Kinds = append(result.Kinds, file.Kinds...)
		result.Skipped.Add(file.Skipped)
		errs = append(errs, file.Errors...)
	}
	result.Indirect = result.Indirect || s.tree.Indirect || s.tree.HasUnscannedDependency()
	result.Release = cmp.Or(s.tree.Release, result.Release)
	result.HelmSettings = append(result.HelmSettings, s.tree.HelmSettings...)
	return errs.Err()
}

func cloneWithOrigin(kind *schema.Kind, fileName string) *schema.Kind {
	clone := *kind
	clone.Origin.File = fileName
	return &clone
}

func (s *sourceReader) storeInCache(file pendingFile) {
	switch result := combineResults(file.results); {
	case len(file.results) == 0 || len(result.Errors) > 0: // errors contain the file's name
	case result.Inputs == format.FileContent:
		s.cache[cacheKey{content: file.key.content}] = result
	case result.Inputs == format.FilePath:
		s.cache[file.key] = result
	}
}
