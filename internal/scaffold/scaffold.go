// Package scaffold sets a repository up for publishing: it writes a configuration and a GitHub Pages workflow.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/lazyregexp"
)

const (
	// WorkflowFile is the path of the generated workflow.
	WorkflowFile = ".github/workflows/fieldguide.yaml"
	// Placeholder stands in the workflow for the repository that has fieldguide's action.
	Placeholder = "OWNER/fieldguide@REF"
)

//go:embed *.tmpl
var templates embed.FS

var githubRemotePattern = lazyregexp.New(`github\.com[:/]([\w.-]+)/([\w.-]+?)(?:\.git)?/?$`)

// Result describes what Init found and wrote.
type Result struct {
	selection
	tagSelection
	Name, BaseURL, Repository, Branch string
	Examples                          []string
	KindCount, ExampleCount           int
	// HasContent is set if a directory named content exists. It is not published, since it may serve another purpose.
	HasContent bool
	// IsShallow is set for a shallow clone, in which a configuration with tags would fail.
	IsShallow     bool
	ExistingSite  *ExistingSite
	Written, Kept []string
}

// Init writes the files that directory does not have yet.
func Init(ctx context.Context, directory string) (*Result, error) {
	absolute, err := filepath.Abs(directory)
	if err != nil {
		return nil, err
	}
	repository := source.LocalRepository(directory)
	defer repository.Close()
	result := &Result{Name: filepath.Base(absolute)}
	result.inspectRemote(ctx, repository)
	if err := result.inspectFiles(ctx, directory, repository); err != nil {
		return nil, err
	}
	// Both calls fail outside a git repository, which has no releases.
	if result.IsShallow, _ = repository.IsShallow(ctx); !result.IsShallow {
		tags, _ := repository.ListTags(ctx)
		result.tagSelection = selectTags(tags, result.cost)
	}
	workflowTemplate := "workflow.tmpl"
	if site := detectExistingSite(ctx, directory, repository, result.Branch); site != nil {
		if site.customDomain != "" {
			result.BaseURL = "https://" + site.customDomain + "/"
		}
		if result.BaseURL != "" {
			result.BaseURL += site.Subdirectory + "/"
		}
		result.ExistingSite, workflowTemplate = site, "workflow_branch.tmpl"
		if site.DeployWorkflow != "" {
			workflowTemplate = "workflow_artifact.tmpl"
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return result, errors.Join(result.writeFile(root, config.FileName, "config.tmpl"), result.writeFile(root, WorkflowFile, workflowTemplate))
}

// inspectFiles finds the schemas and examples.
func (r *Result) inspectFiles(ctx context.Context, directory string, repository *source.Repository) error {
	// Files that git ignores count only if nothing else is found, as in a project that does not commit its generated CRDs.
	gitIgnored := listGitIgnored(ctx, repository)
	for _, ignored := range []map[string]bool{gitIgnored, nil} {
		found, err := scanRepository(ctx, directory, func(name string) bool { return ignored[name] })
		if err != nil {
			return err
		}
		if r.selection, err = selectSources(ctx, directory, found, r.Name); err != nil {
			return err
		}
		if len(r.Sources) > 0 {
			r.KindCount = len(r.kinds)
			r.Examples, r.ExampleCount = findExamples(ctx, found, r.kinds)
			info, err := os.Stat(filepath.Join(directory, "content"))
			r.HasContent = err == nil && info.IsDir()
			return nil
		}
	}
	return diag.Position{}.Errorf(diag.CodeNoSchemas, "found no CustomResourceDefinition, Crossplane XRD or Helm chart in directory %q, outside vendored code and tests; "+
		"generate the CRDs first (make manifests in a Kubebuilder project), or write %s for another source", directory, config.FileName)
}

// inspectRemote derives the site's URL and the default branch.
func (r *Result) inspectRemote(ctx context.Context, repository *source.Repository) {
	runGit := func(args ...string) string {
		output, _ := repository.Run(ctx, args...) // there may be no repository, remote or branch
		return output
	}
	if remote := githubRemotePattern().FindStringSubmatch(runGit("remote", "get-url", "origin")); remote != nil {
		host := strings.ToLower(remote[1]) + ".github.io"
		r.Name, r.Repository, r.BaseURL = remote[2], "https://github.com/"+remote[1]+"/"+remote[2], "https://"+host+"/"
		if !strings.EqualFold(r.Name, host) {
			r.BaseURL += r.Name + "/"
		}
	}
	// init often runs on the branch of a pull request, so the current branch is the last choice.
	r.Branch = cmp.Or(slices.Concat(
		[]string{strings.TrimPrefix(runGit("symbolic-ref", "--short", "refs/remotes/origin/HEAD"), "origin/")},
		strings.Fields(runGit("branch", "--list", "--format=%(refname:short)", "main", "master")),
		[]string{runGit("branch", "--show-current"), "main"})...)
}

// writeFile creates a file from a template, unless it exists.
func (r *Result) writeFile(root *os.Root, name, templateName string) error {
	functions := template.FuncMap{"yaml": document.YAMLString, "placeholder": func() string { return Placeholder }}
	var text bytes.Buffer
	parsed := template.Must(template.New("").Delims("[%", "%]").Funcs(functions).ParseFS(templates, templateName))
	if err := errors.Join(parsed.ExecuteTemplate(&text, templateName, r), root.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		r.Kept = append(r.Kept, name)
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.Write(text.Bytes())
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, errors.Join(err, root.Remove(name)))
	}
	r.Written = append(r.Written, name)
	return nil
}
