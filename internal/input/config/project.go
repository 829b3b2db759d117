package config

import (
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/download"
)

// Project is a set of sources that are released together.
type Project struct {
	diag.Position
	Name        string
	Description string
	Sources     []string
	Channels    []Channel
	Examples    []string

	ReleaseGlob string
	Releases    []Release
	Tags        *Tags // nil if releases do not come from git tags
	Prereleases bool
	Git, Ref    string

	Cluster              *Cluster
	HelmValues, HelmSet  []string
	HelmKubeVersion      string
	HelmAPIVersions      []string
	Group, Version, Kind string
}

// Channel is a release channel other than the default, such as Gateway API's "experimental".
type Channel struct {
	Name    string
	Sources []string
}

// Release is one entry of an explicit list.
type Release struct {
	Name    string
	Sources []string
}

// Cluster selects a cluster as kubectl's flags do.
type Cluster struct{ Kubeconfig, Context string }

func hasProject(projects []Project, name string) bool {
	return slices.ContainsFunc(projects, func(p Project) bool { return p.Name == name })
}

func (d *decoder) decodeProject(value *document.Value, earlier []Project) Project {
	p := Project{Position: d.getPosition(value)}
	errorCount := len(d.errs)
	d.decodeObject(value, keyHandlers{
		"name":        d.setString(&p.Name),
		"description": d.setString(&p.Description),
		"sources":     d.appendStrings(&p.Sources),
		"examples":    d.appendStrings(&p.Examples),
		"tags":        func(v *document.Value) { p.Tags = d.decodeTags(v) },
		"prereleases": d.setBool(&p.Prereleases),
		"git":         d.setString(&p.Git),
		"ref":         d.setString(&p.Ref),
		"group":       d.setString(&p.Group),
		"version":     d.setString(&p.Version),
		"kind":        d.setString(&p.Kind),
		"channels": d.visitMembers(func(v *document.Value) {
			channel := Channel{Name: v.Key}
			d.appendStrings(&channel.Sources)(v)
			if channel.Name == "" || len(channel.Sources) == 0 {
				d.addError(v, "channel %q needs a name and at least one source", channel.Name)
			}
			p.Channels = append(p.Channels, channel)
		}),
		"helm": func(v *document.Value) {
			d.decodeObject(v, keyHandlers{
				"values": d.appendStrings(&p.HelmValues), "set": d.appendStrings(&p.HelmSet),
				"kubeVersion": d.setString(&p.HelmKubeVersion), "apiVersions": d.appendStrings(&p.HelmAPIVersions),
			})
		},
		"cluster": func(v *document.Value) {
			if v.False() {
				return
			}
			p.Cluster = new(Cluster)
			if !v.True() {
				d.decodeObject(v, keyHandlers{"kubeconfig": d.setString(&p.Cluster.Kubeconfig), "context": d.setString(&p.Cluster.Context)})
			}
		},
		"releases": func(v *document.Value) {
			if v.Is(document.String) {
				p.ReleaseGlob = v.Text
			} else {
				p.Releases = d.decodeReleases(v)
			}
		},
	})
	hasReleases, usesGit := p.ReleaseGlob != "" || len(p.Releases) > 0, p.Tags != nil || p.Git != ""
	switch {
	case len(d.errs) > errorCount:
	case p.Name == "":
		d.addError(value, "the project has no name")
	case hasProject(earlier, p.Name):
		d.addError(value, "duplicate project name %q", p.Name)
	case hasReleases && usesGit:
		d.addError(value, "project %q sets releases, so it cannot set tags or git", p.Name)
	case len(p.Sources) == 0 && usesGit:
		d.addError(value, "project %q needs sources: the paths to read in the repository", p.Name)
	case len(p.Sources) == 0 && !hasReleases && p.Cluster == nil:
		d.addError(value, "project %q needs sources, releases or cluster", p.Name)
	case p.Ref != "" && p.Git == "":
		d.addError(value, "project %q sets ref to %q, so it needs git: the repository that has this ref", p.Name, p.Ref)
	}
	return p
}

// decodeReleases reads a list whose items are {name, sources}, or a location that is both.
func (d *decoder) decodeReleases(list *document.Value) (releases []Release) {
	isUsed := map[string]bool{}
	d.visitItems(func(item *document.Value) {
		var release Release
		if item.Is(document.String) {
			release = Release{DeriveReleaseName(item.Text), []string{item.Text}}
		} else {
			d.decodeObject(item, keyHandlers{"name": d.setString(&release.Name), "sources": d.appendStrings(&release.Sources)})
		}
		switch {
		case item.Is(document.Object) && (release.Name == "" || len(release.Sources) == 0):
			d.addError(item, "a release needs the keys name and sources")
		case release.Name != "" && isUsed[release.Name]:
			d.addError(item, "duplicate release name %q; write the release as {name: NAME, sources: [SOURCE]}", release.Name)
		}
		isUsed[release.Name] = true
		releases = append(releases, release)
	})(list)
	return releases
}

// DeriveReleaseName names a release after its directory or file. The name is published,
// so it has no part of a URL that may hold a credential.
func DeriveReleaseName(location string) string {
	redacted := download.Redact(location)
	if _, refAndPath, found := strings.Cut(location, "#"); found && redacted != location && !download.IsURL(location) && !strings.Contains(refAndPath, "@") {
		redacted += "#" + refAndPath // git+URL#REF:PATH
	}
	name := path.Base(strings.ReplaceAll(redacted, `\`, "/"))
	for _, extension := range []string{".tar.gz", ".tgz", ".zip", ".yaml", ".yml", ".json"} {
		if strings.HasSuffix(strings.ToLower(name), extension) {
			return name[:len(name)-len(extension)]
		}
	}
	return name
}
