package search

import (
	"slices"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/schema"
)

// block is a run of consecutive occurrences, with all that is needed to score and display them.
//
// A document of the inverted index is the occurrences of one definition in one block. Its number is
// block*blockCapacity plus the position of the first of them. Neither depends on a description,
// so rewording one renumbers no other document, and changes few files.
type block struct {
	// Kinds has the group, version, kind, project and short names of each kind.
	Kinds       [][]string        `json:"kinds"`
	Definitions []blockDefinition `json:"definitions"`
	// Paths has, for each distinct path, the number of names at its end that it shares with the previous path,
	// the number of its other names, and the index in Names of each of those.
	Names []string `json:"names"`
	Paths numbers  `json:"paths"`
	// Columns has one list for each of the column constants, with one number for each occurrence.
	Columns [columnCount]numbers `json:"columns"`
}

const blockCapacity = 512

const (
	columnIsNewPath = iota
	columnKind
	columnDefinition
	columnPrior
	columnReuse
	columnState
	columnIsCopy
	columnCount
)

// blockKind has an empty Kind for a guide page.
type blockKind struct {
	schema.ID
	Project    string
	ShortNames []string // and an irregular plural
}

type aliasType string

const (
	aliasFormerPath aliasType = "formerPath"
	aliasKeyword    aliasType = "keyword"
)

type blockDefinition struct {
	Name    string `json:"name"`
	Type    string `json:"type,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Sketch is the result of computeSketch for the description of the block's first occurrence.
	Sketch string `json:"sketch,omitempty"`
	IsKind bool   `json:"isKind,omitzero"`
	// Owner tells apart the kinds, and the guide pages, that have the same name and summary.
	Owner string `json:"owner,omitempty"`
	Page  string `json:"page,omitempty"` // the path of a guide page
	// Alias is set if the occurrence's path is another name for the field at Target.
	Alias  aliasType `json:"alias,omitempty"`
	Target []string  `json:"target,omitempty"`
	// Span is set if other blocks have the definition too.
	Span *blockSpan `json:"span,omitzero"`
}

type blockSpan struct {
	FirstBlock      int `json:"first"`
	LastBlock       int `json:"last"`
	OccurrenceCount int `json:"count"`
}

func newBlockKind(entry *catalog.Entry) blockKind {
	kind := blockKind{ID: entry.ID, Project: entry.Project}
	for _, name := range entry.ShortNames {
		kind.ShortNames = append(kind.ShortNames, fuzzy.NormalizeName(name))
	}
	if entry.Plural != "" && stemName(entry.Plural) != stemName(entry.Kind) {
		kind.ShortNames = append(kind.ShortNames, fuzzy.NormalizeName(entry.Plural))
	}
	return kind
}

// hasName reports whether a normalized name is the kind's name, its plural or a short name.
func (k *blockKind) hasName(name string) bool {
	return k.Kind != "" && (stemWord(name) == stemName(k.Kind) || slices.Contains(k.ShortNames, name))
}

func (d *blockDefinition) getKey() definitionKey {
	return definitionKey{d.Name, d.Type, d.Summary, d.Owner}
}

// blockOccurrence is one row of a block's columns.
type blockOccurrence struct {
	document     int
	kind         *blockKind
	definition   *blockDefinition
	path         []string // for a kind or a guide page, its name
	prior, reuse int
	state        schema.State
	isCopy       bool
}

func (b *block) listOccurrences(blockNumber int) []blockOccurrence {
	occurrences := make([]blockOccurrence, len(b.Columns[columnKind]))
	kinds := make([]blockKind, len(b.Kinds))
	for i, row := range b.Kinds {
		kinds[i] = blockKind{schema.ID{Group: row[0], Version: row[1], Kind: row[2]}, row[3], row[4:]}
	}
	var documents []int
	var path []string
	paths := b.Paths
	for i := range occurrences {
		if b.Columns[columnIsNewPath][i] == 1 {
			shared, indexes := path[len(path)-paths[0]:], paths[2:2+paths[1]]
			path, paths = make([]string, len(indexes), len(indexes)+len(shared)), paths[2+len(indexes):]
			for j, index := range indexes {
				path[j] = b.Names[index]
			}
			path = append(path, shared...)
		}
		definition := b.Columns[columnDefinition][i]
		if definition == len(documents) {
			documents = append(documents, blockNumber*blockCapacity+i)
		}
		occurrences[i] = blockOccurrence{
			document: documents[definition], kind: &kinds[b.Columns[columnKind][i]], definition: &b.Definitions[definition], path: path,
			prior: b.Columns[columnPrior][i], reuse: b.Columns[columnReuse][i],
			state: schema.State(b.Columns[columnState][i]), isCopy: b.Columns[columnIsCopy][i] == 1,
		}
	}
	return occurrences
}

// These estimate the compressed bytes that an occurrence adds to its block, from its path alone.
const (
	newNameCost   = 80
	newParentCost = 40
	newPathCost   = 8
	newKindCost   = 4
	maxBlockCost  = 1600
)

// isLarge reports whether the number and size of the site's files matter more than the time of a query.
// Its blocks are then twice the size, and compressed.
func (c *corpus) isLarge() bool { return len(c.occurrences) > 500_000 }

// isDescribedByEachKind reports whether a path is spec, status or a child of a spec, whose descriptions few kinds share.
func (p *pathNode) isDescribedByEachKind() bool {
	if p.parent == nil {
		return p.name.text == specName || p.name.text == "status"
	}
	return p.parent.name.text == specName
}

func (c *corpus) splitBlocks() {
	maxCost := maxBlockCost * (1 + toInt(c.isLarge()))
	start, cost := 0, 0
	for i, o := range c.occurrences {
		// The copies of an occurrence stay in its block, so that the best version can stand for all.
		if cost >= maxCost && !o.isCopy || i-start == blockCapacity {
			c.blocks, start, cost = append(c.blocks, c.occurrences[start:i]), i, 0
		}
		switch previous := c.occurrences[max(0, i-1)].path; {
		case o.path.name != previous.name:
			cost += newNameCost
		case !o.path.hasSameParentName(previous):
			cost += newParentCost
		case o.path != previous:
			cost += newPathCost
		case !o.isCopy && o.path.isDescribedByEachKind():
			cost += newParentCost
		default:
			cost += newKindCost
		}
		o.variant.occurrenceCount++
		if o.variant.occurrenceCount == 1 {
			o.variant.firstBlock = len(c.blocks)
		}
		o.variant.lastBlock = len(c.blocks)
	}
	if start < len(c.occurrences) {
		c.blocks = append(c.blocks, c.occurrences[start:])
	}
}

// newBlock returns the stored form of a block. roundCount gives the count that each span stores.
func (c *corpus) newBlock(blockNumber int, roundCount func(int) int) *block {
	stored := &block{}
	for column := range stored.Columns {
		stored.Columns[column] = make(numbers, 0, len(c.blocks[blockNumber]))
	}
	kinds, definitions, names := map[int32]int{}, map[*definition]int{}, map[*nameNode]int{}
	var previous *pathNode
	for _, o := range c.blocks[blockNumber] {
		if o.path != previous {
			stored.addPath(o.path, previous, names)
		}
		row := [columnCount]int{
			columnIsNewPath: toInt(o.path != previous),
			columnKind: getOrAdd(kinds, o.kind, func() int {
				kind := &c.kinds[o.kind]
				stored.Kinds = append(stored.Kinds, append([]string{kind.Group, kind.Version, kind.Kind, kind.Project}, kind.ShortNames...))
				return len(kinds)
			}),
			columnDefinition: getOrAdd(definitions, o.variant.definition, func() int {
				shown := o.variant.blockDefinition
				shown.Sketch = computeSketch(o.variant.text)
				if o.variant.firstBlock != o.variant.lastBlock {
					shown.Span = &blockSpan{o.variant.firstBlock, o.variant.lastBlock, roundCount(o.variant.occurrenceCount)}
				}
				stored.Definitions = append(stored.Definitions, shown)
				return len(definitions)
			}),
			columnPrior: int(o.prior), columnReuse: int(o.reuse), columnState: int(o.state), columnIsCopy: toInt(o.isCopy),
		}
		for column, value := range row {
			stored.Columns[column] = append(stored.Columns[column], value)
		}
		previous = o.path
	}
	return stored
}

func (b *block) addPath(path, previous *pathNode, nameIndexes map[*nameNode]int) {
	sharedCount := 0
	for ; path != nil && previous != nil && path.name == previous.name; path, previous = path.parent, previous.parent {
		sharedCount++
	}
	b.Paths = append(b.Paths, sharedCount, 0)
	start := len(b.Paths)
	for ; path != nil; path = path.parent {
		b.Paths = append(b.Paths, getOrAdd(nameIndexes, path.name, func() int {
			b.Names = append(b.Names, path.name.text)
			return len(nameIndexes)
		}))
	}
	b.Paths[start-1] = len(b.Paths) - start
	slices.Reverse(b.Paths[start:])
}
