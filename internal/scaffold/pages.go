package scaffold

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/sitepath"
)

const pagesBranch = "gh-pages"

// ExistingSite is a GitHub Pages site that the repository already publishes. The reference becomes a subdirectory of it.
type ExistingSite struct {
	// DeployWorkflow is the workflow that deploys the site as an artifact. If it is empty, Pages serves Directory of Branch.
	DeployWorkflow    string
	Branch, Directory string
	// Workflows names the workflows that push to Branch, and may delete the reference from it.
	Workflows []string
	// Evidence says how the site was detected.
	Evidence     string
	Subdirectory string

	customDomain string
}

// OutputDirectory returns the reference's directory in Branch.
func (s *ExistingSite) OutputDirectory() string { return path.Join(s.Directory, s.Subdirectory) }

var (
	branchPublisherPattern = lazyregexp.New(`actions-gh-pages|github-pages-deploy-action|ghaction-github-pages|chart-releaser|helm-gh-pages|gh-deploy|mike deploy|ghp-import|gh-pages`)
	domainPattern          = lazyregexp.New(`^[a-z0-9-]+(\.[a-z0-9-]+)+$`)
)

// detectExistingSite returns nil if the repository shows no sign of a Pages site.
func detectExistingSite(ctx context.Context, directory string, repository *source.Repository, defaultBranch string) *ExistingSite {
	site := &ExistingSite{Branch: pagesBranch}
	site.scanWorkflows(ctx, directory)
	var root source.Source // of the published files, if they are known
	for _, ref := range []string{"refs/remotes/origin/" + pagesBranch, "refs/heads/" + pagesBranch} {
		if commit, err := repository.OpenRef(ctx, ref); err == nil && root == nil {
			root, site.Evidence = commit.At(commit.Top()), cmp.Or(site.Evidence, "the branch "+pagesBranch)
		}
	}
	for _, marker := range []string{
		"docs/CNAME", "docs/.nojekyll", "docs/_config.yml", "docs/index.html", "docs/index.yaml", "CNAME", ".nojekyll", "_config.yml", "index.yaml",
	} {
		_, err := os.Stat(filepath.Join(directory, marker))
		_, manifestErr := os.Stat(filepath.Join(directory, path.Dir(marker), sitepath.FileManifest))
		if err == nil && manifestErr != nil && site.Evidence == "" {
			root = source.Local(filepath.Join(directory, path.Dir(marker)))
			site.Evidence, site.Branch, site.Directory = marker, defaultBranch, path.Dir(marker)
		}
	}
	if site.Evidence == "" {
		return nil
	}
	site.Subdirectory = "api-reference"
	if root == nil {
		return site
	}
	// A missing file is the usual case for both lookups.
	if _, data, _ := source.ReadSibling(ctx, root, "CNAME"); domainPattern().MatchString(strings.TrimSpace(string(data))) {
		site.customDomain = strings.TrimSpace(string(data))
	}
	for number := 2; hasForeignDirectory(ctx, root, site.Subdirectory); number++ {
		site.Subdirectory = "api-reference-" + strconv.Itoa(number)
	}
	return site
}

// hasForeignDirectory reports whether the site has a directory with this name that fieldguide did not generate.
func hasForeignDirectory(ctx context.Context, root source.Source, name string) bool {
	_, err := source.Subpath(ctx, root, name)
	_, manifestErr := source.Subpath(ctx, root, name+"/"+sitepath.FileManifest)
	return err == nil && manifestErr != nil
}

func (s *ExistingSite) scanWorkflows(ctx context.Context, directory string) {
	files, _ := source.Load(ctx, source.Local(filepath.Join(directory, path.Dir(WorkflowFile))), document.IsDataFile, diag.Discard) // there may be none
	for _, file := range files {
		name := path.Join(path.Dir(WorkflowFile), file.Path)
		text := strings.Join(slices.DeleteFunc(strings.Split(string(file.Data), "\n"), func(line string) bool {
			return strings.HasPrefix(strings.TrimSpace(line), "#")
		}), "\n")
		switch {
		case name == WorkflowFile:
		case strings.Contains(text, "actions/deploy-pages"):
			s.DeployWorkflow = cmp.Or(s.DeployWorkflow, name)
			s.Evidence = s.DeployWorkflow
		case branchPublisherPattern().MatchString(text):
			s.Evidence = cmp.Or(s.Evidence, name)
			// GitHub names a workflow without a name, or an invalid one, after its file.
			if values, _ := document.Parse(name, file.Data); len(values) > 0 {
				name = cmp.Or(values[0].Get("name").String(), name)
			}
			s.Workflows = append(s.Workflows, name)
		}
	}
}
