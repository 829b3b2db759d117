package migration

import (
	"cmp"
	"slices"

	"example.com/fieldguide/internal/schema"
)

// detectReleaseMoves returns the moves within one version of a kind, oldest release first.
func (d *detector) detectReleaseMoves(kind *schema.Kind) (moves schema.Moves) {
	if !d.hasRemovals(kind.Root) {
		return nil
	}
	rootsByRelease := map[string]*subtreeRoots{}
	collectReleaseRoots(schema.FieldPath{kind.Root}, rootsByRelease)
	project := d.api.Project(kind)
	positions := d.releases.Get(project.Name, func() map[string]releasePosition { return indexReleases(project) })
	for _, release := range project.Releases {
		if roots := rootsByRelease[release.Name]; roots != nil && len(roots.removed) > 0 {
			older, newer := newReleaseTrees(kind, positions, release.Name)
			moves = append(moves, d.detectMoves(older, newer, *roots)...)
		}
	}
	return moves
}

// hasRemovals reports whether a release removed a descendant of field, other than along with its parent.
func (d *detector) hasRemovals(field *schema.Field) bool {
	return field.HasEvents() && len(field.Children) > 0 && d.removals.Get(field, func() bool {
		return slices.ContainsFunc(field.Children, func(child *schema.Field) bool {
			return slices.ContainsFunc(child.History, func(event schema.Event) bool {
				return event.Type == schema.Removed && !field.History.SharesEvent(event)
			}) || d.hasRemovals(child)
		})
	})
}

func collectReleaseRoots(parent schema.FieldPath, rootsByRelease map[string]*subtreeRoots) {
	for _, child := range parent.Field().Children {
		if !child.HasEvents() {
			continue
		}
		path := append(parent, child) //nolint:gocritic // siblings reuse the array; a path that is kept is cloned
		for _, event := range child.History {
			if !event.ChangesPresence() || parent.Field().History.SharesEvent(event) {
				continue
			}
			roots := rootsByRelease[event.Release]
			if roots == nil {
				roots = &subtreeRoots{}
				rootsByRelease[event.Release] = roots
			}
			if event.Type == schema.Added {
				roots.added = append(roots.added, slices.Clone(path))
			} else {
				roots.removed = append(roots.removed, slices.Clone(path))
			}
		}
		collectReleaseRoots(path, rootsByRelease)
	}
}

// newReleaseTrees returns the kind as a release and its predecessor have it.
func newReleaseTrees(kind *schema.Kind, releases map[string]releasePosition, release string) (older, newer tree) {
	newTree := func(name string) tree {
		return tree{kind: kind, release: name, contains: func(field *schema.Field) bool {
			for _, event := range slices.Backward(field.History) {
				if event.ChangesPresence() && releases[event.Release].isAncestorOf(releases[name]) {
					return event.Type == schema.Added
				}
			}
			return field.History.Addition() == nil
		}}
	}
	return newTree(releases[release].predecessor), newTree(release)
}

// releasePosition is a release's interval in a preorder numbering of the project's releases. It makes the test for
// ancestry constant in time, where schema.Project.Lineage would make detection cubic in the number of releases.
type releasePosition struct {
	predecessor string
	start, size int
}

// isAncestorOf is true for the release itself too.
func (p releasePosition) isAncestorOf(other releasePosition) bool {
	return p.start <= other.start && other.start < p.start+p.size
}

// indexReleases relies on every release following its predecessor.
func indexReleases(project schema.Project) map[string]releasePosition {
	predecessors, sizes := map[string]string{}, map[string]int{}
	for i, release := range slices.Backward(project.Releases) {
		sizes[release.Name]++
		if i > 0 {
			predecessors[release.Name] = cmp.Or(release.Parent, project.Releases[i-1].Name)
			sizes[predecessors[release.Name]] += sizes[release.Name]
		}
	}
	positions, nextStarts := map[string]releasePosition{}, map[string]int{}
	for _, release := range project.Releases {
		predecessor := predecessors[release.Name]
		start := nextStarts[predecessor]
		positions[release.Name] = releasePosition{predecessor, start, sizes[release.Name]}
		nextStarts[predecessor], nextStarts[release.Name] = start+sizes[release.Name], start+1
	}
	return positions
}
