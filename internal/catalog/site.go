package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/download"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/sitepath"
)

const manifestPath = sitepath.CatalogManifest

// The errors of Open and of Site's methods wrap these.
var (
	ErrNoSite            = errors.New("no site found")
	ErrUnsupportedFormat = errors.New("a newer fieldguide built this site")
	ErrCorrupt           = errors.New("is corrupt or missing")
)

// Site is the Store of a built site, on disk or published. It loads each kind on first use, and caches no failure.
type Site struct {
	Manifest Manifest
	// Root is the URL that the site was read from, with a trailing slash.
	Root string
	// Version changes whenever the catalog does.
	Version string
	// MigrateKind, if set, adds the results of analysis that format 1 does not store to each kind as it is loaded.
	MigrateKind func(*schema.Kind)

	index       Index
	decodeOnce  sync.Once
	decodeError error
	readFile    func(ctx context.Context, filePath string) ([]byte, error)
	fieldIndex  fieldIndexCache
	interner    schema.Interner
	scripts     parallel.Memo[string, []byte]
	kinds       parallel.Memo[string, *kindFile[schema.Definition]]
	revisions   parallel.Memo[string, []storedRevision]
}

// Open reads the manifest and the index of the site in a directory or at an HTTP(S) URL.
func Open(ctx context.Context, location string) (*Site, error) {
	site, err := OpenUndecoded(ctx, location)
	if err != nil {
		return nil, err
	}
	return site, site.DecodeIndex()
}

// OpenUndecoded is Open, except that DecodeIndex must succeed before Index is called.
// A search needs no index, and decoding that of a large site takes longer than the search.
func OpenUndecoded(ctx context.Context, location string) (*Site, error) {
	site, err := newSite(location)
	if err != nil {
		return nil, err
	}
	script, err := site.readFile(ctx, manifestPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w in %s; run fieldguide build, or set --site", ErrNoSite, download.Redact(location))
	}
	if err != nil {
		return nil, err
	}
	err = datascript.Decode(script, &site.Manifest)
	switch format := site.Manifest.Format; {
	case format > Format:
		err = fmt.Errorf("%w: catalog format %d exceeds the maximum of %d", ErrUnsupportedFormat, format, Format)
	case err != nil || format < 1:
		err = newCorruptFileError(manifestPath)
	case format == 1:
		site.index.Kinds, err = site.loadFormat1Entries(ctx, script)
	default:
		err = parallel.Each(ctx, site.Manifest.KindShards, func(_ int, shard KindShard) error {
			_, err := site.loadScript(ctx, shard.File)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	site.index.Projects, site.Version = site.Manifest.Projects, sitepath.Hash(script)
	return site, nil
}

func newSite(location string) (*Site, error) {
	if download.IsURL(location) {
		root := strings.TrimSuffix(strings.TrimSuffix(location, "/"+sitepath.HomePage), "/") + "/"
		return &Site{Root: root, readFile: func(ctx context.Context, filePath string) ([]byte, error) {
			return download.Get(ctx, root+filePath)
		}}, nil
	}
	directory, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	root := url.URL{Scheme: "file", Path: "/" + strings.Trim(filepath.ToSlash(directory), "/") + "/"}
	return &Site{Root: root.String(), readFile: func(_ context.Context, filePath string) ([]byte, error) {
		return os.ReadFile(filepath.Join(directory, filepath.FromSlash(filePath)))
	}}, nil
}

// DecodeIndex decodes the shards that OpenUndecoded has read, once.
func (s *Site) DecodeIndex() error {
	s.decodeOnce.Do(func() {
		if s.Manifest.Format > 1 {
			s.index.Kinds, s.decodeError = s.decodeKindShards()
		}
	})
	return s.decodeError
}

// decodeKindShards decodes each shard into its part of one slice, so that no entry is copied.
func (s *Site) decodeKindShards() ([]Entry, error) {
	ctx := context.Background() // nothing is read
	offsets := []int{0}
	for _, shard := range s.Manifest.KindShards {
		if script, _ := s.scripts.Lookup(shard.File); shard.Count < 0 || shard.Count > len(script) {
			return nil, newCorruptFileError(manifestPath)
		}
		offsets = append(offsets, offsets[len(offsets)-1]+shard.Count)
	}
	entries := make([]Entry, offsets[len(offsets)-1])
	return entries, parallel.Each(ctx, s.Manifest.KindShards, func(i int, shard KindShard) error {
		part := entries[offsets[i]:offsets[i]:offsets[i+1]]
		err := s.decodeFile(ctx, shard.File, &part)
		if err == nil && len(part) != shard.Count {
			return newCorruptFileError(sitepath.DataFile(shard.File))
		}
		return err
	})
}

func newCorruptFileError(filePath string) error {
	return fmt.Errorf("site file %s %w; build the site again", filePath, ErrCorrupt)
}

// Index implements Store.
func (s *Site) Index() *Index { return &s.index }

// URL implements Store. The URLs of a local site start with its base URL, if it has one.
func (s *Site) URL(pagePath string) string {
	if !download.IsURL(s.Root) {
		return cmp.Or(s.Manifest.BaseURL, s.Root) + pagePath
	}
	return download.Redact(s.Root) + pagePath // users paste these URLs
}

// loadScript returns a content-addressed file, reading it once.
func (s *Site) loadScript(ctx context.Context, hash string) ([]byte, error) {
	if !sitepath.IsHash(hash) {
		return nil, newCorruptFileError(manifestPath)
	}
	return s.scripts.GetOrError(hash, func() ([]byte, error) {
		script, err := s.readFile(ctx, sitepath.DataFile(hash))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, newCorruptFileError(sitepath.DataFile(hash))
		}
		return script, err
	})
}

func (s *Site) decodeFile(ctx context.Context, hash string, target any) error {
	return s.decodeWith(ctx, datascript.Decode, hash, target)
}

// decodeSchemaFile decodes a kindFile, its texts or a revisionsFile, which a packed site compresses.
func (s *Site) decodeSchemaFile(ctx context.Context, hash string, target any) error {
	if s.Manifest.Packed {
		return s.decodeWith(ctx, datascript.DecodeCompressed, hash, target)
	}
	return s.decodeFile(ctx, hash, target)
}

func (s *Site) decodeWith(ctx context.Context, decode func([]byte, any) error, hash string, target any) error {
	script, err := s.loadScript(ctx, hash)
	if err == nil && decode(script, target) != nil {
		return newCorruptFileError(sitepath.DataFile(hash))
	}
	return err
}

func (s *Site) loadKindFile(ctx context.Context, entry *Entry) (*kindFile[schema.Definition], error) {
	return s.kinds.GetOrError(entry.File, func() (*kindFile[schema.Definition], error) {
		var file kindFile[schema.Definition]
		var texts []definitionText
		var group errgroup.Group
		if entry.Texts != "" {
			group.Go(func() error { return s.decodeSchemaFile(ctx, entry.Texts, &texts) })
		}
		if err := cmp.Or(s.decodeSchemaFile(ctx, entry.File, &file), group.Wait()); err != nil {
			return nil, err
		}
		if entry.Texts != "" && !setDescriptions(file.Definitions, texts) {
			return nil, newCorruptFileError(sitepath.DataFile(entry.Texts))
		}
		fields := decodeFields(&s.interner, file.fieldTable)
		if len(fields) == 0 || file.Kind == nil {
			return nil, newCorruptFileError(sitepath.DataFile(entry.File))
		}
		file.Kind.Root = fields[len(fields)-1]
		if s.Manifest.Format == 1 {
			s.migrateFormat1Kind(entry, file.Kind)
		}
		return &kindFile[schema.Definition]{Kind: file.Kind, Revisions: file.Revisions}, nil
	})
}

// LoadKind implements Store.
func (s *Site) LoadKind(ctx context.Context, entry *Entry) (*schema.Kind, error) {
	file, err := s.loadKindFile(ctx, entry)
	if err != nil {
		return nil, err
	}
	return file.Kind, nil
}

// LoadRevision implements Store.
func (s *Site) LoadRevision(ctx context.Context, entry *Entry, release string) (*schema.Kind, error) {
	if s.Manifest.Format == 1 {
		return nil, fmt.Errorf("catalog format 1 does not store the schemas of release %q; build the site again", release)
	}
	file, err := s.loadKindFile(ctx, entry)
	if err != nil || file.Revisions == "" {
		return nil, err
	}
	revisions, err := s.revisions.GetOrError(file.Revisions, func() ([]storedRevision, error) { return s.decodeRevisions(ctx, file.Revisions) })
	for _, revision := range revisions {
		if slices.Contains(revision.Releases, release) {
			return revision.Kind, nil
		}
	}
	return nil, err
}

func (s *Site) decodeRevisions(ctx context.Context, hash string) ([]storedRevision, error) {
	var file revisionsFile[schema.Definition]
	if err := s.decodeSchemaFile(ctx, hash, &file); err != nil {
		return nil, err
	}
	fields := decodeFields(&s.interner, file.fieldTable)
	for _, revision := range file.Revisions {
		if revision.Kind == nil || !hasIndex(fields, revision.Root) {
			return nil, newCorruptFileError(sitepath.DataFile(hash))
		}
		revision.Kind.Root = fields[revision.Root]
	}
	return file.Revisions, nil
}

// FindKindsByField implements Store.
func (s *Site) FindKindsByField(ctx context.Context, keys []string) ([][]int, error) {
	return s.fieldIndex.findInSite(ctx, s, s.Manifest.FieldIndex, keys)
}

// LoadPages implements Store.
func (s *Site) LoadPages(ctx context.Context) (pages []Page, err error) {
	if s.Manifest.Guide != "" {
		err = s.decodeFile(ctx, s.Manifest.Guide, &pages)
	}
	return pages, err
}
