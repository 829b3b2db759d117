package loader

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/input/source"
)

// loadExamples reads a project's example manifests, without the documents that are templates.
// An entry that starts with '!' is an exclusion. git may be nil.
func (p Planner) loadExamples(ctx context.Context, project config.Project, git *gitProject) (examples []document.File, err error) {
	var errs diag.List
	var included []source.Source
	isSkipped := map[string]bool{} // by the name of a file or directory
	for _, entry := range project.Examples {
		name, isExclusion := strings.CutPrefix(entry, "!")
		sources, err := p.openExamples(ctx, name, git)
		errs.Add(err)
		for _, from := range sources {
			if isExclusion {
				isSkipped[from.String()] = true
			} else {
				included = append(included, from)
			}
		}
	}
	for _, from := range included {
		files, err := source.Load(ctx, from, document.IsDataFile, p.Warn)
		errs.Add(err)
		for _, file := range files {
			if !isUnderAny(file.Name, isSkipped) {
				examples = append(examples, file)
			}
			isSkipped[file.Name] = true // entries may overlap
		}
	}
	var templates []diag.Position
	for i, file := range examples {
		var positions []diag.Position
		examples[i].Data, positions = removeTemplates(file)
		templates = append(templates, positions...)
	}
	if len(templates) == 1 {
		p.Warn(templates[0].Warningf(diag.CodeSkipped, "skipped an example that is a template, not valid YAML"))
	} else if len(templates) > 1 {
		p.Warn(templates[0].Warningf(diag.CodeSkipped, "skipped this example and %d more that are templates, not valid YAML", len(templates)-1))
	}
	return examples, errs.Err()
}

// isUnderAny reports whether name or one of its parent directories is in names.
func isUnderAny(name string, names map[string]bool) bool {
	for end := len(name); end > 0; end = strings.LastIndexAny(name[:end], `/\`) {
		if names[name[:end]] {
			return true
		}
	}
	return false
}

// openExamples looks in the project's remote repository first, unless name starts with "./".
func (p Planner) openExamples(ctx context.Context, name string, git *gitProject) ([]source.Source, error) {
	if git != nil && git.fetched != nil && !strings.HasPrefix(name, "./") && !filepath.IsAbs(name) {
		if sources, err := git.fetched.Open(ctx, name); err != nil || len(sources) > 0 {
			return sources, err
		}
	}
	return p.Opener.Open(ctx, p.Dir, name)
}

// removeTemplates blanks the documents that have template syntax and do not parse. Line numbers are preserved.
func removeTemplates(file document.File) (data []byte, positions []diag.Position) {
	text := document.DecodeText(file.Data)
	if !discovery.HasTemplateSyntax(text) {
		return file.Data, nil
	}
	// The parts are consecutive pieces of text.
	for _, part := range document.Split(file.Name, text) {
		if discovery.HasTemplateSyntax(part.Text) {
			if _, err := part.Parse(); err != nil {
				part.Text = bytes.Repeat([]byte("\n"), bytes.Count(part.Text, []byte("\n")))
				positions = append(positions, part.Position)
			}
		}
		data = append(data, part.Text...)
	}
	return data, positions
}
