package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/description"
)

// Input is what an index is built from.
type Input struct {
	Kinds   []*schema.Kind
	Entries []catalog.Entry // of Kinds, in the same order
	Pages   []catalog.Page
}

// corpus is a site as search sees it: every occurrence of a definition, sorted by reversed path.
// That order depends on no description, and it puts the occurrences of a name together.
type corpus struct {
	kinds       []corpusKind // the last one stands for the guide
	occurrences []occurrence
	blocks      [][]occurrence
	nameCount   int

	names       map[string]*nameNode
	paths       map[pathKey]*pathNode
	definitions map[definitionKey]*definition
	variants    map[*schema.Definition]*variant
	summaries   map[string]string // by description
}

type corpusKind struct {
	blockKind
	// family is the same for the versions of a kind, also across a change of group.
	family                 int
	isSecondary, isBuiltin bool
}

type nameNode struct {
	text, normalized string
	rank, wordCount  int
	// The numbers of occurrences that have this name, and a parent with it.
	occurrenceCount, childCount int
}

type pathKey struct {
	parent *pathNode // nil for a top-level field, a kind and a guide page
	name   *nameNode
}

type pathNode struct {
	pathKey
	rank int
}

// definition is one search result: the fields that have the same name, type and summary.
type definition struct {
	blockDefinition
	occurrenceCount       int
	firstBlock, lastBlock int
}

type definitionKey struct{ name, typeName, summary, owner string }

// variant is a definition with one full description.
type variant struct {
	*definition
	// typeText describes the field's type, if text does not.
	text, typeText          string
	values                  []string
	isPreview, isDeprecated bool
}

type occurrence struct {
	path    *pathNode
	variant *variant
	kind    int32
	prior   int8
	// reuse is the part of prior that is due to other kinds having the same field.
	reuse int8
	state schema.State
	// isCopy is set if the previous occurrence is the same path in a better version of the kind.
	isCopy bool
}

func newCorpus(input Input) *corpus {
	c := &corpus{
		names: map[string]*nameNode{}, paths: map[pathKey]*pathNode{},
		definitions: map[definitionKey]*definition{}, variants: map[*schema.Definition]*variant{}, summaries: map[string]string{},
	}
	size := len(input.Pages)
	for _, kind := range input.Kinds {
		size += kind.Root.Size()
	}
	c.occurrences = make([]occurrence, 0, size)
	c.addKinds(input)
	c.addPages(input.Pages)
	c.sortOccurrences()
	c.finishPriors()
	c.borrowDescriptions()
	c.splitBlocks()
	c.nameCount = len(c.names)
	c.names, c.paths, c.definitions, c.variants, c.summaries = nil, nil, nil, nil, nil
	return c
}

func (c *corpus) addKinds(input Input) {
	families, priors := map[[2]string]int{}, computeKindPriors(input)
	for i, kind := range input.Kinds {
		entry := &input.Entries[i]
		group := entry.Group
		if entry.Successor.Kind == entry.Kind {
			group = entry.Successor.Group
		}
		family := getOrAdd(families, [2]string{group, entry.Kind}, func() int { return len(families) })
		c.kinds = append(c.kinds, corpusKind{newBlockKind(entry), family, entry.Secondary, isBuiltinKind(kind)})

		// The versions of a kind are one result; a kind of the same name in another group is not.
		root := c.newVariant(definitionKey{name: kind.Kind, owner: group}, kind.Root.Text())
		root.IsKind = true
		walker := kindWalker{corpus: c, kind: kind, index: int32(i), examplePaths: map[*pathNode]bool{}}
		for _, names := range kind.SearchHints.ExamplePaths {
			for path := c.getPath(names); path != nil; path = path.parent {
				walker.examplePaths[path] = true
			}
		}
		first := len(c.occurrences)
		walker.add(c.getChildPath(nil, kind.Kind), root, priors[i]+kindPageBonus, kind.State())
		walker.addChildren(append(make(schema.FieldPath, 0, kind.Root.Height()+1), kind.Root), nil, priors[i])
		c.addAliases(kind, c.occurrences[first:])
	}
}

// kindWalker adds the occurrences of one kind.
type kindWalker struct {
	*corpus
	kind         *schema.Kind
	index        int32
	examplePaths map[*pathNode]bool
}

func (w *kindWalker) add(path *pathNode, variant *variant, prior int, state schema.State) {
	prior = clampPrior(prior - statePenalties[state])
	path.name.occurrenceCount++
	if path.parent != nil {
		path.parent.name.childCount++
	}
	w.occurrences = append(w.occurrences, occurrence{path: path, variant: variant, kind: w.index, prior: int8(prior), state: state})
}

func (w *kindWalker) addChildren(fieldPath schema.FieldPath, parentPath *pathNode, parentPrior int) {
	children := fieldPath.Field().Children
	if len(children) == 0 {
		return
	}
	fieldPath = append(fieldPath, nil) // the siblings share this element
	for _, child := range children {
		variant := getOrAdd(w.variants, child.Definition, func() *variant { return w.newFieldVariant(child.Definition) })
		fieldPath[len(fieldPath)-1] = child
		path := w.getChildPath(parentPath, child.Name)
		prior := parentPrior - computeFieldPenalty(fieldPath, variant.isPreview)
		isCommon := toInt(w.kinds[w.index].isBuiltin && parentPath != nil && isCommonField(parentPath.name.text, child.Name))
		prior += commonPathBonus * isCommon
		w.add(path, variant, prior+commonFieldBonus*isCommon+examplePathBonus*toInt(w.examplePaths[path]), w.kind.StateAt(fieldPath))
		w.addChildren(fieldPath, path, prior)
	}
}

// addAliases adds an occurrence under each old path of a moved field, and under each of the maintainers' keywords.
// own is the kind's occurrences, the root first.
func (c *corpus) addAliases(kind *schema.Kind, own []occurrence) {
	add := func(path *pathNode, target []string, alias aliasType, bonus int) {
		i := 0
		if targetPath := c.getPath(target); targetPath != nil {
			i = 1 + slices.IndexFunc(own[1:], func(o occurrence) bool { return o.path == targetPath })
			if i == 0 {
				return // the configuration hides the field
			}
		}
		aliased := own[i]
		shown := aliased.variant.blockDefinition
		shown.Alias, shown.Target = alias, target
		aliased.path, aliased.variant = path, &variant{definition: &definition{blockDefinition: shown}}
		aliased.prior = int8(clampPrior(int(aliased.prior) + bonus))
		c.occurrences = append(c.occurrences, aliased)
	}
	for _, move := range kind.Moves {
		if move.ToKind == kind.ID && len(move.From) > 0 && len(move.To) > 0 && !move.Reverted {
			add(c.getPath(move.From), move.To, aliasFormerPath, 0)
		}
	}
	for _, keywords := range kind.SearchHints.Keywords {
		for _, keyword := range keywords.Words {
			add(c.getChildPath(c.getPath(keywords.Path), keyword), keywords.Path, aliasKeyword, keywordBonus)
		}
	}
}

func (c *corpus) addPages(pages []catalog.Page) {
	walker := kindWalker{corpus: c, index: int32(len(c.kinds))}
	c.kinds = append(c.kinds, corpusKind{family: -1})
	for _, page := range pages {
		variant := c.newVariant(definitionKey{name: page.Title, owner: page.Path}, page.Text)
		variant.Page = page.Path
		walker.add(c.getChildPath(nil, page.Title), variant, guidePrior, schema.StateCurrent)
	}
}

func (c *corpus) newFieldVariant(field *schema.Definition) *variant {
	variant := c.newVariant(definitionKey{name: field.Name, typeName: field.Type()}, field.Text())
	if enum := field.Leaf().Keyword(schema.Enum); enum != "" {
		variant.values = document.FromJSON(enum).Strings()
	}
	if text := field.Leaf().Description; text != variant.text {
		variant.typeText = text
	}
	variant.isPreview, variant.isDeprecated = isPreviewField(field), field.Deprecation != ""
	return variant
}

func (c *corpus) newVariant(key definitionKey, text string) *variant {
	key.summary = getOrAdd(c.summaries, text, func() string { return description.Summarize(text) })
	return &variant{text: text, definition: getOrAdd(c.definitions, key, func() *definition {
		return &definition{blockDefinition: blockDefinition{Name: key.name, Type: key.typeName, Summary: key.summary, Owner: key.owner}}
	})}
}

func (c *corpus) getChildPath(parent *pathNode, name string) *pathNode {
	key := pathKey{parent, getOrAdd(c.names, name, func() *nameNode { return &nameNode{text: name, normalized: fuzzy.NormalizeName(name)} })}
	return getOrAdd(c.paths, key, func() *pathNode { return &pathNode{pathKey: key} })
}

func (c *corpus) getPath(names []string) (path *pathNode) {
	for _, name := range names {
		path = c.getChildPath(path, name)
	}
	return path
}

// hasSameParentName reports whether two paths end with the same two names.
func (p *pathNode) hasSameParentName(other *pathNode) bool {
	return p.name == other.name && (p.parent == other.parent || p.parent != nil && other.parent != nil && p.parent.name == other.parent.name)
}

func (c *corpus) sortOccurrences() {
	for rank, name := range slices.SortedFunc(maps.Values(c.names), func(a, b *nameNode) int {
		return cmp.Or(strings.Compare(a.normalized, b.normalized), strings.Compare(a.text, b.text))
	}) {
		name.rank = rank
	}
	isAlias := func(o occurrence) int { return toInt(o.variant.Alias != "") }
	compareOccurrences := func(a, b occurrence) int {
		kindA, kindB := &c.kinds[a.kind], &c.kinds[b.kind]
		if kindA.family != kindB.family {
			return kindA.family - kindB.family
		}
		if order := cmp.Or(isAlias(a)-isAlias(b), int(a.state)-int(b.state), toInt(kindA.isSecondary)-toInt(kindB.isSecondary), int(a.kind-b.kind)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.variant.Owner, b.variant.Owner), slices.Compare(a.variant.Target, b.variant.Target))
	}
	for _, run := range c.groupByPath() {
		slices.SortFunc(run, compareOccurrences)
	}
	for i := 1; i < len(c.occurrences); i++ {
		previous, current := c.occurrences[i-1], &c.occurrences[i]
		family := c.kinds[current.kind].family
		current.isCopy = previous.path == current.path && family >= 0 && family == c.kinds[previous.kind].family &&
			isAlias(*current) == 0 && previous.variant.IsKind == current.variant.IsKind
	}
}

// groupByPath orders the occurrences by reversed path with a counting sort, and returns those of each path.
func (c *corpus) groupByPath() [][]occurrence {
	for rank, path := range slices.SortedFunc(maps.Values(c.paths), compareReversedPaths) {
		path.rank = rank
	}
	counts := make([]int, len(c.paths))
	for _, o := range c.occurrences {
		counts[o.path.rank]++
	}
	sorted, runs, start := make([]occurrence, len(c.occurrences)), make([][]occurrence, len(counts)), 0
	for rank, count := range counts {
		runs[rank], start = sorted[start:start], start+count
	}
	for _, o := range c.occurrences {
		runs[o.path.rank] = append(runs[o.path.rank], o)
	}
	c.occurrences = sorted
	return runs
}

func compareReversedPaths(a, b *pathNode) int {
	for ; a != nil && b != nil; a, b = a.parent, b.parent {
		if a.name != b.name {
			return a.name.rank - b.name.rank
		}
	}
	return toInt(a != nil) - toInt(b != nil)
}

// listNamesakes returns the runs of occurrences whose paths end with the same two names.
func (c *corpus) listNamesakes() (runs [][]occurrence) {
	for rest := c.occurrences; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].path.hasSameParentName(rest[0].path) {
			end++
		}
		runs, rest = append(runs, rest[:end]), rest[end:]
	}
	return runs
}

// borrowDescriptions indexes a field without a description under that of its best namesake of the same type.
func (c *corpus) borrowDescriptions() {
	for _, namesakes := range c.listNamesakes() {
		var lender *occurrence
		for i, o := range namesakes {
			if o.variant.Summary != "" && o.variant.Alias == "" && (lender == nil || o.prior > lender.prior) {
				lender = &namesakes[i]
			}
		}
		for _, o := range namesakes {
			if lender != nil && o.variant.text == "" && o.variant.Alias == "" && o.variant.Type == lender.variant.Type {
				o.variant.text = lender.variant.Summary
			}
		}
	}
}

func getOrAdd[K comparable, V any](values map[K]V, key K, create func() V) V {
	value, found := values[key]
	if !found {
		value = create()
		values[key] = value
	}
	return value
}
