package search

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/parallel"
)

const (
	// A file of terms has about this many bytes, unless one value is larger.
	minShardSize, maxShardSize = 3000, 5500
	// longSuffix ends the key of a term's long entry. It sorts before any character of a term.
	longSuffix = "+"
	// A table with more than maxTableSize files lists them in pages of tablePageSize, at the cost of a round trip.
	maxTableSize  = 1280
	tablePageSize = 64
	// maxBundleSize is under 2 MB compressed, the most that a browser should fetch unasked.
	maxBundleSize = 10 << 20
)

// layout is the value of the manifest's key "search".
type layout struct {
	Root string `json:"root"` // hash of the file of rootFile
}

type rootFile struct {
	DocumentCount int       `json:"documentCount"`
	Terms         fileTable `json:"terms"`
	Blocks        fileTable `json:"blocks"`
	// Bundle is one file that holds all the others, unless that would be too large.
	Bundle string `json:"bundle,omitempty"`
}

// fileTable lists files by hash. If PageSize is set, each file is a fileTable of that many files.
type fileTable struct {
	Files    []string `json:"files"`
	Keys     []string `json:"keys,omitempty"` // a lower bound of the terms in each file
	PageSize int      `json:"pageSize,omitzero"`
}

// ExportIndex returns the files of the browser's index, and the value that leads to them from the manifest.
func ExportIndex(ctx context.Context, input Input) (catalog.Files, jsontext.Value, error) {
	c := newCorpus(input)
	encodeBlock := datascript.Encode
	if c.isLarge() {
		encodeBlock = datascript.EncodeCompressed // a host limits the stored size, not the transferred one
	}
	// Inverting the texts uses one core, so the blocks are encoded meanwhile.
	var group errgroup.Group
	var blockScripts [][]byte
	group.Go(func() (err error) {
		blockScripts, err = encodeEach(ctx, c.blocks, func(i int, _ []occurrence) []byte { return encodeBlock(c.newBlock(i, roundOccurrenceCount)) })
		return err
	})
	table := newTextTable(c)
	values, err := listShardValues(ctx, invertTexts(table))
	if err := cmp.Or(group.Wait(), err); err != nil {
		return nil, nil, err
	}
	shards, keys := splitShards(values)
	shardScripts, err := encodeEach(ctx, shards, func(_ int, shard shard) []byte { return datascript.Encode(shard) })
	if err != nil {
		return nil, nil, err
	}
	files := catalog.Files{}
	root := rootFile{
		DocumentCount: table.documentCount,
		Terms:         newFileTable(files, addScripts(files, shardScripts), keys),
		Blocks:        newFileTable(files, addScripts(files, blockScripts), nil),
	}
	if files.Size() <= maxBundleSize {
		if root.Bundle, err = addBundle(ctx, files); err != nil {
			return nil, nil, err
		}
	}
	encoded, err := json.Marshal(layout{files.Add(root)})
	return files, encoded, err
}

// addBundle adds a list of the path and the JSON text of each file, and returns its hash.
func addBundle(ctx context.Context, files catalog.Files) (string, error) {
	pairs := make(datascript.Array, len(files))
	err := parallel.Each(ctx, slices.Sorted(maps.Keys(files)), func(i int, filePath string) error {
		text, err := datascript.ExtractJSON(files[filePath])
		pairs[i] = datascript.Marshal([2]string{filePath, string(text)})
		return err
	})
	return files.Add(pairs), err
}

// maxExactCount is the largest count of occurrences that the browser's index has exactly.
const maxExactCount = 100

// roundOccurrenceCount rounds a large count down to one significant digit. A definition with that many
// occurrences is in many blocks, which would otherwise all change when one occurrence is reworded.
func roundOccurrenceCount(count int) int {
	if count <= maxExactCount {
		return count
	}
	unit := maxExactCount
	for count-1 >= 10*unit {
		unit *= 10
	}
	return (count-1)/unit*unit + 1 // the browser shows the count of the other occurrences
}

// encodeEach encodes the items concurrently.
func encodeEach[T any](ctx context.Context, items []T, encode func(i int, item T) []byte) ([][]byte, error) {
	scripts := make([][]byte, len(items))
	return scripts, parallel.Each(ctx, items, func(i int, item T) error {
		scripts[i] = encode(i, item)
		return nil
	})
}

// addScripts returns the hashes of the scripts.
func addScripts(files catalog.Files, scripts [][]byte) []string {
	hashes := make([]string, len(scripts))
	for i, script := range scripts {
		hashes[i] = files.AddScript(script)
	}
	return hashes
}

// shardValue is an entry of a term, or the words under a key of the vocabulary.
type shardValue struct {
	key, encoded string
}

// listShardValues returns the values in the order of their keys. A term has a long entry only if its short one is truncated.
func listShardValues(ctx context.Context, index *invertedIndex) ([]shardValue, error) {
	const termsPerTask = 256
	wordGroups := make(chan map[string][]string, 1)
	go func() { wordGroups <- index.buildVocabulary().groupByKey() }()
	tasks := slices.Collect(slices.Chunk(slices.Collect(maps.Keys(index.terms)), termsPerTask))
	results := make([][]shardValue, len(tasks))
	err := parallel.Each(ctx, tasks, func(i int, terms []string) error {
		for _, term := range terms {
			entry := index.terms[term].newEntry()
			if entry.countPostings() > maxShortPostings {
				results[i] = append(results[i], shardValue{term + longSuffix, entry.truncate(true).encode()})
				entry = entry.truncate(false)
			}
			results[i] = append(results[i], shardValue{term, entry.encode()})
		}
		return nil
	})
	values := slices.Concat(results...)
	for key, words := range <-wordGroups {
		values = append(values, shardValue{key, strings.Join(words, " ")})
	}
	slices.SortFunc(values, func(a, b shardValue) int { return strings.Compare(a.key, b.key) })
	return values, err
}

// shard is a file of terms: a JSON object.
type shard []shardValue

// MarshalJSONTo implements json.MarshalerTo.
func (s shard) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, value := range s {
		err = errors.Join(err, encoder.WriteToken(jsontext.String(value.key)), encoder.WriteToken(jsontext.String(value.encoded)))
	}
	return errors.Join(err, encoder.WriteToken(jsontext.EndObject))
}

// splitShards cuts the values into runs, and returns a lower bound of the keys of each.
func splitShards(values []shardValue) (shards []shard, keys []string) {
	keys = []string{""}
	for {
		end := findShardEnd(values)
		if shards = append(shards, values[:end]); end == len(values) {
			return shards, keys
		}
		keys, values = append(keys, findSeparator(values[end-1].key, values[end].key)), values[end:]
	}
}

// findShardEnd returns, of the positions that give a shard of a suitable size, the one with the shortest separator, and then
// the lowest hash. It hardly depends on sizes, so rewording a description seldom moves a boundary, and then not the later ones.
func findShardEnd(values []shardValue) int {
	const punctuationSize = len(`"":"",`)
	best, bestRank, size := 0, uint64(0), 0
	for i, value := range values {
		nextSize := size + len(value.key) + len(value.encoded) + punctuationSize
		isLast := nextSize > maxShardSize
		if size >= minShardSize || isLast && best == 0 && size > minShardSize/2 {
			separator := findSeparator(values[i-1].key, value.key)
			if rank := uint64(len(separator))<<32 | uint64(crc32.ChecksumIEEE([]byte(separator))); best == 0 || rank < bestRank {
				best, bestRank = i, rank
			}
		}
		if isLast && best > 0 {
			return best
		}
		size = nextSize
	}
	return len(values)
}

// findSeparator returns the shortest prefix of term that is greater than previous.
func findSeparator(previous, term string) string {
	for end := range term {
		if term[:end] > previous {
			return term[:end]
		}
	}
	return term
}

func newFileTable(files catalog.Files, hashes, keys []string) fileTable {
	if len(hashes) <= maxTableSize {
		return fileTable{Files: hashes, Keys: keys}
	}
	table := fileTable{PageSize: tablePageSize}
	for start := 0; start < len(hashes); start += tablePageSize {
		end := min(start+tablePageSize, len(hashes))
		page := fileTable{Files: hashes[start:end]}
		if keys != nil {
			page.Keys, table.Keys = keys[start:end], append(table.Keys, keys[start])
		}
		table.Files = append(table.Files, files.Add(page))
	}
	return table
}
