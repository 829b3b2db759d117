package scaffold

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/schema"
)

// selection is the part of a configuration that says where the schemas are.
type selection struct {
	Sources  []string
	Channels []config.Channel
	HelmSet  []string
	// Hide lists the other projects' groups that share a file with the repository's own.
	Hide []string

	kinds map[schema.ID]*schema.Kind
	cost  releaseCost
}

// selector chooses among the copies of a repository's definitions.
type selector struct {
	selection
	directory string
	reader    reader.Reader
	ownGroups map[string]bool
	firstErr  error // of a candidate that could not be read
}

// selectSources takes the best copy of each of the repository's own resources.
func selectSources(ctx context.Context, directory string, s *repositoryScan, repositoryName string) (selection, error) {
	sel := &selector{directory: directory, reader: reader.Reader{Interner: &schema.Interner{}, Warn: diag.Discard}, ownGroups: findOwnGroups(s, repositoryName)}
	sel.kinds = map[schema.ID]*schema.Kind{}
	candidates := listCandidates(s, sel.ownGroups)
	var selected, channels []*candidate
	taken := map[string]bool{}
	for _, c := range candidates {
		if sel.isChannel(c, candidates) {
			channels = append(channels, c)
		} else if c = sel.narrowCandidate(c, taken); c != nil && sel.read(ctx, c) {
			c = sel.findFullestCopy(ctx, c, candidates, taken)
			selected = append(selected, c)
			maps.Copy(taken, c.names)
		}
	}
	sel.Sources = sel.addCandidates(ctx, selected)
	for _, c := range channels {
		// The first directory of a channel is the original; those of charts and bundles follow it.
		if !slices.ContainsFunc(sel.Channels, func(channel config.Channel) bool { return channel.Name == discovery.FindChannel(c.directory) }) && sel.read(ctx, c) {
			sel.Channels = append(sel.Channels, config.Channel{Name: discovery.FindChannel(c.directory), Sources: sel.addCandidates(ctx, []*candidate{c})})
		}
	}
	if len(sel.Sources) > 0 {
		return sel.selection, ctx.Err()
	}
	if index := slices.IndexFunc(candidates, func(c *candidate) bool { return c.isChart }); index >= 0 {
		sel.Sources = candidates[index].listLocations() // the build reports what the chart needs, such as helm
	} else if sel.firstErr != nil {
		return selection{}, sel.firstErr
	} else {
		sel.addCharts(ctx, s)
	}
	return sel.selection, ctx.Err()
}

// isChannel reports whether c is named after a channel, and another directory has the default channel.
func (sel *selector) isChannel(c *candidate, candidates []*candidate) bool {
	channel := discovery.FindChannel(c.directory)
	return channel != "" && slices.ContainsFunc(candidates, func(other *candidate) bool {
		return discovery.FindChannel(other.directory) == "" && other.rank <= c.rank && (channel == "experimental" || c.countShared(other.names) > 0)
	})
}

// narrowCandidate returns the part of c that adds resources to those taken, or nil.
func (sel *selector) narrowCandidate(c *candidate, taken map[string]bool) *candidate {
	if c.rank >= discovery.AuxiliaryRank && len(taken) > 0 {
		return nil
	}
	if c.countShared(taken) == 0 {
		return c
	}
	// Only whole files are added, so a stale bundle adds nothing.
	if c.rank > discovery.DefaultRank || c.isChart {
		return nil
	}
	rest := &candidate{directory: c.directory, rank: c.rank, names: map[string]bool{}}
	for _, file := range c.files {
		if !slices.ContainsFunc(file.definitions, func(definition discovery.Definition) bool { return taken[definition.Name()] }) {
			rest.files = append(rest.files, file)
			for _, definition := range file.definitions {
				rest.names[definition.Name()] = true
				rest.size += definition.Size
			}
		}
	}
	if len(rest.files) == 0 {
		return nil
	}
	return rest
}

// findFullestCopy returns best, or a copy of it with much more documentation:
// projects strip the descriptions from the CRDs that they install, to fit kubectl's size limit.
func (sel *selector) findFullestCopy(ctx context.Context, best *candidate, candidates []*candidate, taken map[string]bool) *candidate {
	const minGainPercent = 15
	isMuchLarger := func(a, b int) bool { return 100*a > (100+minGainPercent)*b }
	for _, other := range candidates {
		isCopy := other.countShared(best.names) == len(best.names) && other.countShared(taken) == 0 && discovery.FindChannel(other.directory) == "" && !other.isChart
		if isCopy && other != best && other.rank < discovery.AuxiliaryRank && isMuchLarger(other.size, best.size) && sel.read(ctx, other) &&
			isMuchLarger(countDescriptionBytes(other.kinds, best.names), countDescriptionBytes(best.kinds, best.names)) {
			best = other
		}
	}
	return best
}

func countDescriptionBytes(kinds []*schema.Kind, names map[string]bool) (count int) {
	for _, kind := range kinds {
		if !names[discovery.Definition{Group: kind.Group, Plural: kind.Plural}.Name()] {
			continue
		}
		for fieldPath := range kind.Root.All() {
			if len(fieldPath) == 1 || fieldPath[1].Name != "metadata" { // every copy gains the same metadata
				count += len(fieldPath.Field().Description)
			}
		}
	}
	return count
}

// read parses a candidate once, and reports whether it has kinds.
func (sel *selector) read(ctx context.Context, c *candidate) bool {
	if !c.isRead {
		c.isRead = true
		result, err := sel.readLocations(ctx, c.listLocations())
		if err == nil {
			c.kinds, c.helmSettings = result.Kinds, result.HelmSettings
		} else if !errors.Is(err, diag.CodeNoSchemas) { // such a file only mentions a definition
			sel.firstErr = cmp.Or(sel.firstErr, err)
		}
	}
	return len(c.kinds) > 0
}

func (sel *selector) readLocations(ctx context.Context, locations []string) (*reader.Result, error) {
	var sources []source.Source
	for _, location := range locations {
		opened, err := new(source.Opener).Open(ctx, sel.directory, "./"+location)
		if err != nil {
			return nil, err
		}
		sources = append(sources, opened...)
	}
	return sel.reader.Read(ctx, sources, reader.Options{})
}

// addCandidates records the candidates' kinds, and returns the shortest list of sources that reads them.
// A directory is preferred to its files, since it also covers the definitions that are added later.
func (sel *selector) addCandidates(ctx context.Context, candidates []*candidate) (sources []string) {
	var allKinds []*schema.Kind
	for _, c := range candidates {
		sources = append(sources, sel.abbreviate(ctx, c)...)
		sel.HelmSet = append(sel.HelmSet, c.helmSettings...)
		sel.cost.schemaBytes += c.size
		for _, file := range c.files {
			sel.cost.largestFileBytes = max(sel.cost.largestFileBytes, file.size)
		}
		if c.isChart {
			sel.cost.chartCount++
		}
		allKinds = append(allKinds, c.kinds...)
	}
	for _, kind := range allKinds {
		if reference := kind.Group + "/*"; kind.Kindless || sel.ownGroups[kind.Group] {
			sel.kinds[kind.ID] = kind // a channel's copy, which comes last, accepts more examples
		} else if !slices.Contains(sel.Hide, reference) {
			sel.Hide = append(sel.Hide, reference)
		}
	}
	slices.Sort(sources)
	if ancestor := findCommonDirectory(sources); len(sources) > 2 && ancestor != "." && sel.readsSameKinds(ctx, ancestor, allKinds) {
		return []string{ancestor}
	}
	return sources
}

func (sel *selector) abbreviate(ctx context.Context, c *candidate) []string {
	locations := c.listLocations()
	if c.isChart {
		return locations
	}
	prefix, suffix := path.Base(locations[0]), path.Base(locations[0])
	for _, location := range locations {
		for !strings.HasPrefix(path.Base(location), prefix) {
			prefix = prefix[:len(prefix)-1]
		}
		for !strings.HasSuffix(path.Base(location), suffix) {
			suffix = suffix[1:]
		}
	}
	// Only whole words of the shared prefix and suffix are likely in the names of future files.
	prefix, suffix = prefix[:strings.LastIndexAny(prefix, "._-")+1], suffix[strings.IndexAny(suffix+".", "._-"):]
	var alternatives []string
	if c.directory != "." {
		alternatives = append(alternatives, c.directory)
	}
	if group, _, found := strings.Cut(path.Base(locations[0]), "_"); len(locations) == 1 && found && sel.ownGroups[group] {
		// controller-gen names files GROUP_PLURAL.yaml.
		alternatives = append(alternatives, path.Join(c.directory, group+"_*"+path.Ext(locations[0])))
	} else if len(locations) > 1 && prefix+suffix != "" {
		alternatives = append(alternatives, path.Join(c.directory, prefix+"*"+suffix))
	}
	for _, alternative := range alternatives {
		if sel.readsSameKinds(ctx, alternative, c.kinds) {
			return []string{alternative}
		}
	}
	return locations
}

// readsSameKinds reports whether location has exactly the expected kinds, without a warning.
func (sel *selector) readsSameKinds(ctx context.Context, location string, expected []*schema.Kind) bool {
	hasWarning := false
	sel.reader.Warn = func(diag.Diagnostic) { hasWarning = true }
	defer func() { sel.reader.Warn = diag.Discard }()
	result, err := sel.readLocations(ctx, []string{location})
	expected = slices.SortedFunc(slices.Values(expected), func(a, b *schema.Kind) int { return schema.CompareIDs(a.ID, b.ID) })
	return err == nil && !hasWarning && slices.EqualFunc(result.Kinds, expected, func(a, b *schema.Kind) bool { return a.ID == b.ID && a.Root.Size() >= b.Root.Size() })
}

func findCommonDirectory(locations []string) string {
	if len(locations) == 0 {
		return "."
	}
	directory := path.Dir(locations[0])
	for _, location := range locations {
		for directory != "." && !strings.HasPrefix(location+"/", directory+"/") {
			directory = path.Dir(directory)
		}
	}
	return directory
}

// addCharts selects the top-level Helm charts of a repository without CRDs, to document their values.
func (sel *selector) addCharts(ctx context.Context, s *repositoryScan) {
	var charts []string
	for _, file := range s.files {
		if directory := path.Dir(file.path); path.Base(file.path) == "Chart.yaml" && !file.isForeign && discovery.RankFile(file.path) < discovery.AuxiliaryRank {
			charts = append(charts, directory)
		}
	}
	for _, chart := range charts {
		if slices.ContainsFunc(charts, func(parent string) bool { return strings.HasPrefix(chart, path.Join(parent, "charts")+"/") }) {
			continue
		}
		if c := (&candidate{directory: chart, isChart: true}); sel.read(ctx, c) {
			sel.Sources = append(sel.Sources, chart)
			for _, kind := range c.kinds {
				sel.kinds[kind.ID] = kind
			}
		}
	}
}
