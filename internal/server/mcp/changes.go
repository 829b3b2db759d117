package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/fieldguide/internal/analysis/history"
	"example.com/fieldguide/internal/analysis/migration"
	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/query/explain"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/describe"
	"example.com/fieldguide/internal/schema/fieldpath"
	"example.com/fieldguide/internal/sitepath"
)

type changesInput struct {
	Project     string `json:"project,omitempty" jsonschema:"the project whose releases to compare"`
	From        string `json:"from,omitempty" jsonschema:"the installed release; by default the one before to"`
	To          string `json:"to,omitempty" jsonschema:"the release to upgrade to; by default the newest"`
	Kind        string `json:"kind,omitempty" jsonschema:"list only the changes of this [GROUP/[VERSION/]]KIND"`
	MigrateFrom string `json:"migrateFrom,omitempty" jsonschema:"instead of releases, compare this old GROUP/VERSION/KIND with the API version that replaces it"`
	Paging
}

func listChanges(ctx context.Context, backend *Backend, input changesInput) (result, error) {
	if input.MigrateFrom != "" {
		return listMigrationChanges(ctx, backend.Store, input.MigrateFrom)
	}
	index, reference := backend.Store.Index(), fieldpath.ParseReference(input.Kind)
	if input.Kind != "" {
		if err := fieldpath.CheckKind(index, reference); err != nil {
			return result{}, err
		}
		input.Project = cmp.Or(input.Project, index.FindKinds(reference)[0].Project)
	}
	if len(index.Projects) == 1 {
		input.Project = cmp.Or(input.Project, index.Projects[0].Name)
	}
	if input.Project == "" {
		return listProjects(backend.Store), nil
	}
	projectIndex := slices.IndexFunc(index.Projects, func(project schema.Project) bool { return project.Name == input.Project })
	if projectIndex < 0 {
		return result{}, fmt.Errorf("project %q not found; call changes without arguments to list the projects", input.Project)
	}
	entries := slices.DeleteFunc(index.FindKinds(reference), func(entry *catalog.Entry) bool { return entry.Project != input.Project })
	return listReleaseChanges(ctx, backend.Store, index.Projects[projectIndex], entries, input.From, input.To)
}

func formatReleaseNames(project schema.Project) string {
	var names []string
	for _, release := range slices.Backward(project.Releases) {
		names = append(names, release.Name)
	}
	return strings.Join(names, ", ")
}

func listProjects(store catalog.Store) result {
	answer := result{header: "Call again with one of these projects. Releases are listed newest first."}
	for _, project := range store.Index().Projects {
		answer.items = append(answer.items, joinLines(project.Name, addLabel("Releases", formatReleaseNames(project)), store.URL(sitepath.ProjectPage(project.Name))))
	}
	return answer
}

// listReleaseChanges returns the changes of every release that leads to the release to and not to the release from.
func listReleaseChanges(ctx context.Context, store catalog.Store, project schema.Project, entries []*catalog.Entry, from, to string) (result, error) {
	if len(project.Releases) < 2 {
		return result{header: "The site has no earlier release of " + project.Name + ". To compare API versions, use migrateFrom."}, nil
	}
	to = cmp.Or(to, project.Releases[len(project.Releases)-1].Name)
	from = cmp.Or(from, project.Predecessor(to), to)
	for _, name := range []string{to, from} {
		if !slices.ContainsFunc(project.Releases, func(release schema.Release) bool { return release.Name == name }) {
			return result{}, fmt.Errorf("release %q not found in project %q, which has %s", name, project.Name, formatReleaseNames(project))
		}
	}
	installed := project.Lineage(from)
	if from != to && slices.Contains(installed, to) {
		return result{}, fmt.Errorf("from %q is newer than to %q", from, to)
	}
	kinds, err := catalog.LoadKinds(ctx, store, entries)
	if err != nil {
		return result{}, err
	}
	var findings []history.Finding
	findingsByRelease := history.CollectFindings(kinds)
	for _, release := range project.Lineage(to) {
		if !slices.Contains(installed, release) {
			findings = append(findings, findingsByRelease[release]...)
		}
	}
	slices.SortStableFunc(findings, func(a, b history.Finding) int { return cmp.Compare(a.Category(), b.Category()) })
	answer := result{header: fmt.Sprintf("%s from %s to %s: %s.", project.Name, from, to, history.SummarizeFindings(findings))}
	for _, finding := range findings {
		text := describe.Phrase(finding.Phrase()).String()
		if move, found := finding.Kind.Moves.FindDestination(finding.Kind.ID, finding.Path.Names()); found && finding.NeedsSuccessor() {
			text += "; " + move.Describe(finding.Kind.ID).String()
		}
		heading := finding.Category().String() + " in " + finding.Release + ": " + schema.FormatFullReference(finding.Kind.ID, finding.Path.Names())
		answer.items = append(answer.items, joinLines(heading+": "+text, store.URL(finding.Kind.Address(finding.Path.Names()...))))
	}
	return answer, nil
}

func listMigrationChanges(ctx context.Context, store catalog.Store, reference string) (result, error) {
	index := store.Index()
	matches, err := catalog.NewResolver(ctx, store).Resolve(fieldpath.ParseReference(reference))
	if err != nil {
		return result{}, err
	}
	kind := matches[0].Kind
	entry := index.FindEntry(kind.ID)
	if !index.HasMigrationPage(entry) {
		return result{header: kind.String() + " is the preferred version; give migrateFrom an older one."}, nil
	}
	// The comparison needs only the kinds that fields can migrate to, the first of which is the target.
	entries := []*catalog.Entry{cmp.Or(index.FindEntry(entry.Successor), index.FindVersions(kind.ID)[0]), entry}
	for _, move := range kind.Moves {
		if destination := index.FindEntry(move.ToKind); destination != nil && !slices.Contains(entries, destination) {
			entries = append(entries, destination)
		}
	}
	kinds, err := catalog.LoadKinds(ctx, store, entries)
	if err != nil {
		return result{}, err
	}
	target := kinds[0]
	slices.SortFunc(kinds, func(a, b *schema.Kind) int { return schema.CompareIDs(a.ID, b.ID) })
	report := migration.Compare(&schema.API{Kinds: kinds}, kind, target)
	answer := result{header: joinLines(fmt.Sprintf("%s to %s: %d breaking changes.", kind.ID, target.ID, report.CountBreaking()), explain.GetMigrationURL(store, kind.ID))}
	for _, change := range slices.Concat(report.Moved, report.Removed, report.Required, report.Changed, report.Added) {
		text := describe.Phrase(change.Phrase()).String()
		if len(change.Move.From) > 0 {
			text = change.Move.Describe(kind.ID).String()
		}
		subject, page := change.NewPath, fieldpath.Match{Kind: change.NewKind, Path: change.NewPath}
		if change.OldPath != nil {
			subject = change.OldPath
		}
		if change.NewPath == nil {
			page = fieldpath.Match{Kind: kind, Path: change.OldPath}
		}
		answer.items = append(answer.items, joinLines(kind.Reference(subject.Names()...)+": "+text, store.URL(page.PagePath())))
	}
	return answer, nil
}
