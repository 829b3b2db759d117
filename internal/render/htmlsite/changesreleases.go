package htmlsite

import (
	"slices"

	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/sitepath"
)

// releaseComparisonData has the events of a project, from which js/netchanges.js computes the net
// changes between any two releases. Precomputing them would take space quadratic in the number of releases.
type releaseComparisonData struct {
	Releases []schema.Release `json:"releases"`
	Kinds    []comparedKind   `json:"kinds"`
	// Fields has each distinct subtree once.
	Fields []comparedField `json:"fields"`

	indexes         map[*schema.Field]int
	hasChangedChild map[*schema.Field]bool
}

type comparedKind struct {
	schema.ID
	// Root is an index in Fields.
	Root         int          `json:"root"`
	Moves        schema.Moves `json:"moves,omitempty"`
	HasMigration bool         `json:"hasMigration,omitzero"`
}

type comparedField struct {
	Name    string         `json:"name"`
	History schema.History `json:"history,omitempty"`
	// Children are indexes in Fields.
	Children []int `json:"children,omitempty"`
}

func (r *Renderer) renderReleaseComparison(project schema.Project, root string) pageContent {
	data := &releaseComparisonData{
		Releases: project.Releases, Kinds: []comparedKind{}, indexes: map[*schema.Field]int{}, hasChangedChild: map[*schema.Field]bool{},
	}
	for _, kind := range r.getProjectIndexes()[project.Name].kinds {
		if !kind.Root.HasEvents() {
			continue
		}
		moves := slices.DeleteFunc(slices.Clone(kind.Moves), func(move schema.Move) bool { return move.Release == "" || move.FromKind != kind.ID })
		data.Kinds = append(data.Kinds, comparedKind{kind.ID, data.addField(kind.Root), moves, r.API.FindMigrationTarget(kind) != nil})
	}
	view := ReleaseComparisonView{Heading: "Compare releases of " + r.getProjectLabel(project), Data: data}
	for _, release := range slices.Backward(project.Releases) {
		view.Releases = append(view.Releases, release.Name)
	}
	return pageContent{
		LayoutView: LayoutView{Page: "compare", Project: project.Name, Feed: root + sitepath.Feed(project.Name)},
		title:      view.Heading, description: "The net API changes between any two releases.", main: r.executeTemplate("compare.html", view),
	}
}

// addField returns the index of field, and adds the descendants that have events of their own.
func (d *releaseComparisonData) addField(field *schema.Field) int {
	if index, found := d.indexes[field]; found {
		return index
	}
	compared := comparedField{Name: field.Name, History: slices.DeleteFunc(slices.Clone(field.History), isRewording)}
	for _, child := range field.Children {
		if d.hasOwnEvents(child, field) {
			compared.Children = append(compared.Children, d.addField(child))
		}
	}
	d.indexes[field], d.Fields = len(d.Fields), append(d.Fields, compared)
	return d.indexes[field]
}

// hasOwnEvents is false for a subtree that was only reworded, or added and removed with its parent.
func (d *releaseComparisonData) hasOwnEvents(field, parent *schema.Field) bool {
	if !field.HasEvents() {
		return false
	}
	isUnshared := func(other schema.History) func(schema.Event) bool {
		return func(event schema.Event) bool { return event.ChangesPresence() && !other.SharesEvent(event) }
	}
	if slices.ContainsFunc(field.History, func(event schema.Event) bool { return !event.ChangesPresence() && !isRewording(event) }) ||
		slices.ContainsFunc(field.History, isUnshared(parent.History)) || slices.ContainsFunc(parent.History, isUnshared(field.History)) {
		return true
	}
	result, found := d.hasChangedChild[field]
	if !found {
		result = slices.ContainsFunc(field.Children, func(child *schema.Field) bool { return d.hasOwnEvents(child, field) })
		d.hasChangedChild[field] = result
	}
	return result
}

func isRewording(event schema.Event) bool { return event.Type == schema.Reworded }
