package loader

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/fieldguide/internal/analysis/history"
	"example.com/fieldguide/internal/analysis/lifecycle"
	"example.com/fieldguide/internal/analysis/override"
	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/schema"
)

// Loader reads plans. A second Load parses only the files that changed.
type Loader struct {
	Reader   *reader.Reader
	marker   *lifecycle.Marker
	channels map[string]*channelMerger
	// scans caches the definitions in git blobs, by object ID.
	scans map[string]fileScan
}

// Loaded is the API of some plans.
type Loaded struct {
	*schema.API
	Skipped  reader.SkipCounts // in the newest releases
	Indirect bool              // as in reader.Result
	// UnusedRules reports the entries of the key deprecations that matched nothing.
	UnusedRules error
}

// Load reads every release of every plan. A hide rule that matches nothing is an error, since a typo in it would publish the field.
func (l *Loader) Load(ctx context.Context, plans []Plan, rules []config.Rule, owners []config.Owner) (*Loaded, error) {
	if l.marker == nil {
		l.marker, l.channels, l.scans = lifecycle.NewMarker(l.Reader.Interner), map[string]*channelMerger{}, map[string]fileScan{}
	}
	loaded := &Loaded{API: &schema.API{}, Skipped: reader.SkipCounts{}}
	overrides := &override.Overrides{Interner: l.Reader.Interner}
	for _, rule := range rules {
		overrides.Rules = append(overrides.Rules, override.Rule(rule))
	}
	copies := map[schema.ID][]projectKind{}
	var errs diag.List
	for _, plan := range plans {
		kinds, err := l.loadProject(ctx, plan, overrides, loaded)
		errs.Add(err)
		for _, kind := range kinds {
			copies[kind.merged.ID] = append(copies[kind.merged.ID], kind)
		}
	}
	if err := cmp.Or(ctx.Err(), errs.Err()); err != nil {
		return nil, err
	}
	for _, id := range slices.SortedFunc(maps.Keys(copies), schema.CompareIDs) {
		kind, err := selectOwner(copies[id], owners)
		errs.Add(err)
		loaded.Kinds = append(loaded.Kinds, kind)
	}
	if len(loaded.Kinds) == 0 {
		errs.Add(diag.Position{}.Errorf(diag.CodeNoSchemas, "the configuration hides every kind"))
	}
	unusedHideRules, unusedDeprecations := overrides.ListUnused()
	errs.Add(unusedHideRules)
	loaded.UnusedRules = unusedDeprecations
	return loaded, errs.Err()
}

// loadProject adds the project to loaded, and returns its kinds.
func (l *Loader) loadProject(ctx context.Context, plan Plan, overrides *override.Overrides, loaded *Loaded) (kinds []projectKind, err error) {
	snapshots, err := l.readSnapshots(ctx, plan, loaded)
	if err != nil {
		return nil, err
	}
	if plan.IsComparison {
		alignValuesKinds(snapshots[0].Kinds, snapshots[1].Kinds)
	}
	latest := map[schema.ID]*schema.Kind{}
	for i := range snapshots {
		marked, err := l.marker.Mark(ctx, snapshots[i].Kinds)
		if err != nil {
			return nil, err
		}
		snapshots[i].Kinds = overrides.Apply(marked)
		for _, kind := range snapshots[i].Kinds {
			latest[kind.ID] = kind
		}
	}
	var graphErr error
	history.AssignParents(snapshots, plan.git.newForkPointFunc(ctx, &graphErr))
	if graphErr != nil {
		return nil, graphErr
	}
	project := schema.Project{Name: plan.Name, Description: plan.Description}
	for _, snapshot := range snapshots {
		if snapshot.Name != "" {
			project.Releases = append(project.Releases, snapshot.Release)
		}
	}
	loaded.Projects = append(loaded.Projects, project)
	for _, kind := range history.MergeReleases(l.Reader.Interner, snapshots) {
		kind.Project = plan.Name
		kinds = append(kinds, projectKind{kind, latest[kind.ID], plan.hasCluster})
	}
	return kinds, nil
}

// readSnapshots reads a project's releases, and returns them oldest first.
func (l *Loader) readSnapshots(ctx context.Context, plan Plan, loaded *Loaded) (snapshots []history.Snapshot, err error) {
	var errs diag.List
	var tags []Release
	for i, release := range plan.Releases {
		if release.Commit != "" {
			tags = append(tags, release)
			continue
		}
		result, err := l.readRelease(ctx, release, plan.Options)
		if err != nil {
			errs.Add(err)
			continue
		}
		loaded.Indirect = loaded.Indirect || result.Indirect
		if i == len(plan.Releases)-1 {
			loaded.Skipped.Add(result.Skipped)
		}
		release.Name = cmp.Or(release.Name, result.Release)
		snapshots = append(snapshots, history.Snapshot{Release: release.Release, Kinds: result.Kinds, Gap: release.followsOmitted})
	}
	if len(errs) > 0 || len(tags) == 0 {
		return snapshots, errs.Err()
	}
	return l.readTags(ctx, plan, tags, snapshots[0])
}

// readRelease reads each channel of a release separately, since their copies of a kind differ, and merges them.
func (l *Loader) readRelease(ctx context.Context, release Release, options reader.Options) (*reader.Result, error) {
	merged := &reader.Result{Skipped: reader.SkipCounts{}}
	var errs diag.List
	for start, end := 0, 0; start < len(release.Sources); start = end {
		channel := release.channels[start]
		for end < len(release.Sources) && release.channels[end] == channel {
			end++
		}
		result, err := l.Reader.Read(ctx, release.Sources[start:end], options)
		switch {
		case err != nil && end-start == len(release.Sources):
			return nil, err
		case err != nil:
			errs.Add(err)
		case channel == "":
			merged = result
		default:
			if l.channels[channel] == nil {
				l.channels[channel] = newChannelMerger(l.Reader.Interner, channel)
			}
			merged.Kinds = l.channels[channel].mergeKinds(merged.Kinds, result.Kinds)
			merged.Indirect = merged.Indirect || result.Indirect
		}
	}
	return merged, errs.Err()
}
