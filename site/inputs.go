package site

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/loader"
	"example.com/fieldguide/internal/render/markdown"
	"example.com/fieldguide/internal/render/theme"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/sitepath"
)

// inputs is a site's input, except for the schemas, which loadModel reads.
type inputs struct {
	config            *config.Config
	dialect           *markdown.Dialect // nil for HTML
	plans             []loader.Plan
	theme             *theme.Files
	content, examples []document.File
	// digest covers all that has been read.
	digest xxh3.Hasher
	// watchPaths lists the local files and directories that the site depends on.
	watchPaths []string
}

// planProject finds the releases of a project whose paths are relative to dir.
func (p *pipeline) planProject(ctx context.Context, dir string, settings config.Project) (loader.Plan, error) {
	plan, err := loader.Planner{Dir: dir, Opener: &p.opener, Warn: p.warn}.Plan(ctx, settings)
	plan.Options.Helm.Files = append(plan.Options.Helm.Files, p.HelmValues...)
	plan.Options.Helm.Settings = append(plan.Options.Helm.Settings, p.HelmSet...)
	return plan, err
}

// readInputs returns what it could read even with an error, so that a preview knows what to watch.
func (p *pipeline) readInputs(ctx context.Context) (*inputs, error) {
	p.warnings = nil
	in := &inputs{watchPaths: []string{p.Config}}
	var err error
	if in.config, err = p.loadConfig(); err != nil {
		return in, err
	}
	in.dialect = markdown.FindDialect(in.config.Format)
	var errs diag.List
	dir, projects := in.config.Dir, in.config.Projects
	if p.replacesProjects() {
		dir, projects = "", []config.Project{{Name: schema.DefaultProject, Sources: p.Sources, Cluster: (*config.Cluster)(p.Cluster)}}
	}
	for _, settings := range projects {
		plan, err := p.planProject(ctx, dir, settings)
		errs.Add(err)
		in.addPlan(plan)
	}
	// With a Markdown format the host site has the guide, and in Hugo content/ is its own directory.
	readsPages := in.dialect == nil && !p.readsSchemasOnly
	if directory := cmp.Or(in.config.Content, "content"); p.Config != "" && !in.config.NoContent && readsPages {
		in.watchPaths = append(in.watchPaths, source.Join(in.config.Dir, directory))
		if _, err := os.Stat(source.Join(in.config.Dir, directory)); err == nil || in.config.Content != "" {
			in.content, err = in.readFiles(ctx, directory, p.warn)
			errs.Add(err)
		}
	}
	if readsPages {
		in.theme, err = theme.Read(theme.Settings(in.config.Theme), func(name string) ([]document.File, error) { return in.readFiles(ctx, name, p.warn) })
		errs.Add(err)
	}
	workingDirectory, _ := os.Getwd() // without it, relative paths fail to open
	fmt.Fprintf(&in.digest, "%q", []string{getProgramID(), workingDirectory, string(in.config.Text), in.config.Title, in.config.BaseURL, in.config.Format, strconv.FormatBool(in.config.Packed)})
	return in, errs.Err()
}

func (in *inputs) addPlan(plan loader.Plan) {
	in.plans = append(in.plans, plan)
	in.watchPaths = slices.Concat(in.watchPaths, plan.WatchPaths, plan.Options.Helm.Files)
	in.examples = append(in.examples, plan.Examples...)
	in.addToDigest(plan.Examples)
	fmt.Fprintf(&in.digest, "%q%q", plan.Name, plan.Options)
	for _, release := range plan.Releases {
		fmt.Fprintf(&in.digest, "%+v%q%q", release.Release, release.Commit, release.Sources)
	}
}

func (in *inputs) addToDigest(files []document.File) {
	for _, file := range files {
		fmt.Fprintf(&in.digest, "%q%v", file.Name, xxh3.Hash128(file.Data))
	}
}

func (in *inputs) readFiles(ctx context.Context, name string, warn diag.Reporter) ([]document.File, error) {
	name = source.Join(in.config.Dir, name)
	in.watchPaths = append(in.watchPaths, name)
	files, err := source.Load(ctx, source.Local(name), nil, warn)
	in.addToDigest(files)
	return files, err
}

// getSentinelFile returns a generated file that changes with the site's content.
func (in *inputs) getSentinelFile() string {
	if in.dialect != nil {
		return in.dialect.IndexPath()
	}
	return sitepath.CatalogManifest
}

// fingerprint identifies a site's whole input, once each schema file has been added.
type fingerprint struct{ hasher *xxh3.Hasher }

func (in *inputs) newFingerprint() fingerprint {
	hasher := xxh3.New()
	fmt.Fprint(hasher, in.digest.Sum128())
	return fingerprint{hasher}
}

func (f fingerprint) addFile(name, contentKey string) {
	fmt.Fprintf(f.hasher, "%q%q", name, contentKey)
}

func (f fingerprint) String() string { return fmt.Sprint(f.hasher.Sum128()) }
