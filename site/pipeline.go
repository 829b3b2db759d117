package site

import (
	"cmp"
	"context"
	"os"
	"sync"

	"example.com/fieldguide/internal/analysis/deprecation"
	"example.com/fieldguide/internal/analysis/migration"
	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/loader"
	"example.com/fieldguide/internal/render/example"
	"example.com/fieldguide/internal/render/guide"
	"example.com/fieldguide/internal/schema"
)

// pipeline runs the stages readInputs, loadModel and listGenerators. Running them again
// parses only the files that changed.
type pipeline struct {
	Options
	opener           source.Opener
	loader           loader.Loader
	sampleDirectory  string
	readsSchemasOnly bool
	warnings         []Diagnostic
}

func newPipeline(options Options) *pipeline {
	p := &pipeline{Options: options, opener: source.Opener{Stdin: options.Stdin}}
	p.loader.Reader = &reader.Reader{Interner: &schema.Interner{}, Warn: p.warn}
	return p
}

func (p *pipeline) warn(warning Diagnostic) {
	p.warnings = append(p.warnings, warning)
	if p.OnWarning != nil {
		p.OnWarning(warning)
	} else {
		p.notify("warning: " + warning.Error())
	}
}

func (p *pipeline) close() {
	p.opener.Close()
	if p.sampleDirectory != "" {
		_ = os.RemoveAll(p.sampleDirectory) // it is in the system's temporary directory
	}
}

// model is everything that a site shows.
type model struct {
	*loader.Loaded
	guide    *guide.Guide
	examples map[schema.ID][]*example.Example
	// hasCustomTemplates is set by listGenerators if the theme overrides a template.
	hasCustomTemplates bool
	// fingerprint identifies the input. It is empty if that cannot be checked without loading the model.
	fingerprint string
}

// loadModel reads the schemas, analyzes them, and resolves the guide and the examples against them.
func (p *pipeline) loadModel(ctx context.Context, in *inputs) (*model, error) {
	fingerprint := in.newFingerprint()
	p.loader.Reader.OnFileRead = fingerprint.addFile
	loaded, err := p.loader.Load(ctx, in.plans, in.config.Rules, in.config.Owners)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	m := &model{Loaded: loaded}
	if !loaded.Indirect {
		m.fingerprint = fingerprint.String()
	}

	var moves []migration.Rule
	for _, move := range in.config.Changes.Moves {
		moves = append(moves, migration.Rule(move))
	}
	var replacements sync.WaitGroup
	replacements.Go(func() { deprecation.SetReplacements(m.Kinds) })
	unusedMoves, err := migration.Annotate(ctx, m.API, moves)
	replacements.Wait()
	if err != nil {
		return nil, err
	}

	unusedRules := diag.List(unusedMoves)
	unusedRules.Add(loaded.UnusedRules)
	if p.replacesProjects() { // the rules may have been written for the configuration's own sources
		for _, unused := range unusedRules {
			p.warn(unused.AsWarning())
		}
		unusedRules = nil
	}
	var guideErr, examplesErr error
	m.guide, guideErr = guide.Build(in.content, m.API)
	m.examples, examplesErr = example.Load(ctx, in.examples, m.API, p.warn)
	return m, diag.Join(unusedRules.Err(), guideErr, examplesErr)
}

func (m *model) countPages() (count int) {
	for _, kind := range m.Kinds {
		count += kind.Root.Size()
	}
	return count
}

func (m *model) listGuidePages() (pages []catalog.Page) {
	for _, page := range m.guide.Pages {
		pages = append(pages, catalog.Page{Path: page.Path, Title: page.Title, Text: page.Plain})
	}
	return pages
}

// loadStore returns the model of options' input, for queries that need no built site.
func loadStore(ctx context.Context, options Options) (catalog.Store, error) {
	p := newPipeline(options)
	defer p.close()
	p.readsSchemasOnly = true
	in, err := p.readInputs(ctx)
	if err != nil {
		return nil, err
	}
	in.examples = nil // a manifest under validation may be one of the examples
	m, err := p.loadModel(ctx, in)
	if err != nil {
		return nil, err
	}
	return catalog.NewMemoryStore(m.API, nil, in.config.BaseURL), nil
}
