// Package loader turns a configuration's projects into one API: it finds each release's
// sources, reads them, and merges the releases into a history.
package loader

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/fieldguide/internal/analysis/history"
	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/download"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/schema"
)

// Plan is a project's releases and where each is read from.
type Plan struct {
	Name, Description string
	Options           reader.Options
	Releases          []Release // oldest first
	Examples          []document.File
	// WatchPaths lists the local files and directories whose changes affect the project, even if planning failed.
	WatchPaths []string
	// IsComparison is set for diff, whose two releases may be in directories with different names.
	IsComparison bool

	hasCluster bool
	git        *gitProject // nil unless releases come from git
}

// Release is one state of a project. A project without releases has one, with no name.
type Release struct {
	schema.Release
	// Sources are in the order in which they are read. A git tag has none: Commit determines its content.
	Sources []source.Source
	Commit  string

	channels []string // the channel of each source; "" for the default
	// followsOmitted is set if the configuration leaves out the preceding tag.
	followsOmitted bool
}

func (r *Release) addSources(channel string, sources []source.Source) {
	r.Sources = append(r.Sources, sources...)
	r.channels = append(r.channels, slices.Repeat([]string{channel}, len(sources))...)
}

// Planner finds releases. It reads no schema.
type Planner struct {
	Dir    string // that the configuration's paths are relative to
	Opener *source.Opener
	Warn   diag.Reporter
}

// Plan returns the plan of one configured project.
func (p Planner) Plan(ctx context.Context, project config.Project) (Plan, error) {
	plan := Plan{Name: project.Name, Description: project.Description, hasCluster: project.Cluster != nil, WatchPaths: p.listWatchPaths(project)}
	plan.Options.Naming = reader.Naming{Group: project.Group, Version: project.Version, Kind: project.Kind}
	plan.Options.Helm = reader.HelmValues{Settings: project.HelmSet, KubeVersion: project.HelmKubeVersion, APIVersions: project.HelmAPIVersions}
	for _, file := range project.HelmValues {
		if strings.Contains(file, "://") {
			return plan, project.Errorf(diag.CodeInvalidConfig, "helm.values entry %q is a URL; expected a local file", download.Redact(file))
		}
		plan.Options.Helm.Files = append(plan.Options.Helm.Files, source.Join(p.Dir, file))
	}
	var err error
	if project.Git != "" || project.Tags != nil {
		err = p.planGitReleases(ctx, &plan, project)
	} else {
		plan.Releases, err = p.planListedReleases(ctx, project)
	}
	if err == nil {
		plan.Examples, err = p.loadExamples(ctx, project, plan.git)
	}
	if _, hasPositions := errors.AsType[diag.List](err); err != nil && !hasPositions {
		err = project.Errorf(diag.FromError(err).Code, "%w", err)
	}
	return plan, err
}

// listChannels returns the default channel, which has no name, and then the others.
func listChannels(project config.Project) []config.Channel {
	return append([]config.Channel{{Sources: project.Sources}}, project.Channels...)
}

func (p Planner) listWatchPaths(project config.Project) (paths []string) {
	patterns := slices.Concat(project.Examples, project.HelmValues, []string{project.ReleaseGlob})
	for _, channel := range listChannels(project) {
		if project.Git == "" {
			patterns = append(patterns, channel.Sources...)
		}
	}
	for _, release := range project.Releases {
		patterns = append(patterns, release.Sources...)
	}
	for _, pattern := range patterns {
		if pattern == "" || pattern == "-" || pattern[0] == '!' || strings.Contains(pattern, "://") {
			continue
		}
		if wildcard := source.FindWildcard(pattern); wildcard >= 0 {
			pattern = filepath.Dir(pattern[:wildcard] + "*") // the directory in which new matches appear
		}
		paths = append(paths, source.Join(p.Dir, pattern))
	}
	return paths
}

func (p Planner) openSources(ctx context.Context, names []string) (sources []source.Source, err error) {
	var errs diag.List
	for _, name := range names {
		opened, err := p.Opener.Open(ctx, p.Dir, name)
		errs.Add(err)
		sources = append(sources, opened...)
	}
	return sources, errs.Err()
}

func (p Planner) planListedReleases(ctx context.Context, project config.Project) (releases []Release, err error) {
	listed := project.Releases
	if project.ReleaseGlob != "" {
		if listed, err = p.matchReleases(ctx, project.ReleaseGlob); err != nil {
			return nil, err
		}
	}
	var errs diag.List
	for _, entry := range listed {
		release := Release{Release: schema.Release{Name: entry.Name}}
		sources, err := p.openSources(ctx, entry.Sources)
		errs.Add(err)
		release.addSources("", sources)
		releases = append(releases, release)
	}
	var current Release
	if len(releases) > 0 {
		current.Name = schema.Unreleased
	}
	p.addCluster(&current, project)
	for _, channel := range listChannels(project) {
		sources, err := p.openSources(ctx, channel.Sources)
		errs.Add(err)
		current.addSources(channel.Name, sources)
	}
	if len(current.Sources) > 0 {
		releases = append(releases, current)
	}
	return releases, errs.Err()
}

func (p Planner) addCluster(release *Release, project config.Project) {
	if project.Cluster == nil {
		return
	}
	kubeconfig := project.Cluster.Kubeconfig
	if kubeconfig != "" {
		kubeconfig = source.Join(p.Dir, kubeconfig)
	}
	release.addSources("", []source.Source{p.Opener.Cluster(kubeconfig, project.Cluster.Context)})
}

// matchReleases names each match after the path element that the first wildcard matched.
func (p Planner) matchReleases(ctx context.Context, pattern string) (releases []config.Release, err error) {
	matches, err := source.Glob(ctx, p.Dir, pattern)
	if err != nil {
		return nil, download.RedactError(err)
	}
	elements := strings.Split(filepath.ToSlash(filepath.Clean(pattern)), "/")
	nameIndex := slices.IndexFunc(elements, func(element string) bool { return source.FindWildcard(element) >= 0 })
	if nameIndex < 0 {
		nameIndex = len(elements) - 1
	}
	sourcesByName := map[string][]string{}
	for _, match := range matches {
		if info, err := os.Stat(source.Join(p.Dir, match)); err == nil && !info.IsDir() && config.DeriveReleaseName(match) == filepath.Base(match) {
			continue // such as a README beside the releases
		}
		name := config.DeriveReleaseName(strings.Split(filepath.ToSlash(match), "/")[nameIndex])
		sourcesByName[name] = append(sourcesByName[name], match)
	}
	for _, name := range slices.SortedFunc(maps.Keys(sourcesByName), history.CompareReleases) {
		releases = append(releases, config.Release{Name: name, Sources: sourcesByName[name]})
	}
	if len(releases) == 0 {
		return nil, fmt.Errorf("releases pattern %q matches no file or directory", download.Redact(pattern))
	}
	return releases, nil
}
