package scaffold

import (
	"cmp"
	"path"
	"slices"

	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/schema"
)

// candidate is a set of files in one directory that define each of their resources once.
type candidate struct {
	directory string
	isChart   bool // the files are templates of the chart in directory
	files     []*dataFile
	names     map[string]bool // of the repository's own resources
	size      int             // of their definitions, in bytes
	rank      int

	// Set by selector.read:
	isRead       bool
	kinds        []*schema.Kind
	helmSettings []string
}

// listCandidates groups the files that define own resources, the likeliest originals first.
func listCandidates(s *repositoryScan, ownGroups map[string]bool) (candidates []*candidate) {
	byDirectory := map[string][]*candidate{}
	for _, file := range s.files {
		own := slices.DeleteFunc(slices.Clone(file.definitions), func(definition discovery.Definition) bool { return !ownGroups[definition.Group] })
		if file.isForeign || len(own) == 0 {
			continue
		}
		directory := path.Dir(file.path)
		rank := discovery.RankFile(file.path)
		chart, isChart := discovery.FindChart(file.path)
		if isChart = isChart && file.isTemplate; isChart {
			directory, rank = chart, max(rank, discovery.TemplateRank)
		}
		index := slices.IndexFunc(byDirectory[directory], func(c *candidate) bool {
			return c.isChart == isChart && c.rank == rank && (isChart || !slices.ContainsFunc(own, func(definition discovery.Definition) bool { return c.names[definition.Name()] }))
		})
		if index < 0 {
			index = len(byDirectory[directory])
			candidates = append(candidates, &candidate{directory: directory, isChart: isChart, names: map[string]bool{}, rank: rank})
			byDirectory[directory] = append(byDirectory[directory], candidates[len(candidates)-1])
		}
		c := byDirectory[directory][index]
		c.files = append(c.files, file)
		for _, definition := range own {
			c.names[definition.Name()] = true
			c.size += definition.Size
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(b.names), len(a.names)), cmp.Compare(b.size, a.size))
	})
	return candidates
}

// listLocations returns the sources that read exactly the candidate.
func (c *candidate) listLocations() (locations []string) {
	if c.isChart {
		return []string{c.directory}
	}
	for _, file := range c.files {
		locations = append(locations, file.path)
	}
	return locations
}

// countShared returns how many of the candidate's resources are in names.
func (c *candidate) countShared(names map[string]bool) (count int) {
	for name := range c.names {
		if names[name] {
			count++
		}
	}
	return count
}
