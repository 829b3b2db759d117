package scaffold

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/testing/gitfixture"
)

var formatCRD = gitfixture.FormatCRD

// runInit also checks that the configuration it writes is valid.
func runInit(t *testing.T, directory *gitfixture.Directory) *Result {
	t.Helper()
	result, err := Init(t.Context(), directory.Path)
	if err == nil {
		_, err = config.Load(directory.Join(config.FileName))
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func formatManifest(kind, spec string) string {
	return fmt.Sprintf("apiVersion: example.com/v1\nkind: %s\nmetadata: {name: a}\nspec: {%s}\n", kind, spec)
}

func TestSelectSources(t *testing.T) {
	widget, gadget, foreign := formatCRD("Widget", "a"), formatCRD("Gadget"), formatCRD("Foreign.other.io")
	for name, test := range map[string]struct {
		files    []string
		expected string
	}{
		"copies and fixtures": {[]string{
			"config/crd/bases/w.yaml", widget, "charts/c/crds/w.yaml", widget, "test/g.yaml", gadget, "docs/g.yaml", gadget, "deploy/f.yaml", foreign,
		}, "[config/crd/bases] [] []"},
		"group declared in Go": {[]string{"api/doc.go", "// +groupName=example.com", "deploy/w.yaml", widget, "config/crd/f.yaml", foreign}, "[deploy] [] []"},
		"shared directory": {[]string{
			"api/register.go", `const GroupName = "example.com"`, "crds/own_w.yaml", widget, "crds/own_g.yaml", gadget, "crds/f.yaml", foreign,
		}, "[crds/own_*.yaml] [] []"},
		"one own file":          {[]string{"api/doc.go", "// +groupName=example.com", "crds/example.com_widgets.yaml", widget, "crds/f.yaml", foreign}, "[crds/example.com_*.yaml] [] []"},
		"shared file":           {[]string{"api/doc.go", "// +groupName=example.com", "install.yaml", widget + "---\n" + foreign}, "[install.yaml] [] [other.io/*]"},
		"incomplete original":   {[]string{"crds/w.yaml", widget, "manifests/w.yaml", widget, "manifests/g.yaml", gadget}, "[crds manifests/g.yaml] [] []"},
		"stripped descriptions": {[]string{"crds/w.yaml", widget, "full/w.yaml", formatCRD("Widget", "a: "+strings.Repeat("Text. ", 200))}, "[full] [] []"},
		"one directory each":    {[]string{"apis/w/d.yaml", widget, "apis/g/d.yaml", gadget, "apis/t/d.yaml", formatCRD("Thing")}, "[apis] [] []"},
		"channels": {[]string{
			"config/crd/standard/w.yaml", widget, "config/crd/experimental/w.yaml", formatCRD("Widget", "a", "b"),
		}, "[config/crd/standard] [{experimental [config/crd/experimental]}] []"},
		"a chart, and a file that only mentions a definition": {[]string{
			"charts/c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}", "charts/c/values.yaml", "replicas: 1",
			"config/table.yaml", "rows:\n  kind: CustomResourceDefinition\n  group: example.com\n  plural: widgets\n",
		}, "[charts/c] [] []"},
		"only a chart": {[]string{"charts/c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}", "charts/c/values.yaml", "replicas: 1"}, "[charts/c] [] []"},
	} {
		result := runInit(t, gitfixture.NewDirectory(t, test.files...))
		if actual := fmt.Sprint(result.Sources, result.Channels, result.Hide); actual != test.expected {
			t.Errorf("%s: %s, expected %s", name, actual, test.expected)
		}
	}
	if _, err := Init(t.Context(), gitfixture.NewDirectory(t, "vendor/w.yaml", widget).Path); !errors.Is(err, diag.CodeNoSchemas) {
		t.Errorf("error %v, expected %v", err, diag.CodeNoSchemas)
	}
}

func TestFindExamples(t *testing.T) {
	valid := formatManifest("Widget", "a: b")
	crds := []string{"crds/w.yaml", formatCRD("Widget", "a"), "crds/g.yaml", formatCRD("Gadget")}
	for expected, files := range map[string][]string{
		"[manifests/g.yaml docs/samples !docs/samples/stale.yaml !docs/samples/chart]": {
			"docs/samples/1.yaml", valid, "docs/samples/2.yaml", valid, "docs/samples/3.yaml", valid, "docs/samples/service.yaml", "kind: Service",
			"docs/samples/stale.yaml", formatManifest("Widget", "removed: b"), "docs/samples/chart/w.yaml", formatManifest("Widget", "a: {{ .a }}"),
			"docs/v1.0/samples/1.yaml", valid, "manifests/w.yaml", valid, "manifests/g.yaml", formatManifest("Gadget", ""), "test/w.yaml", valid,
		},
		"[test/a.yaml test/examples/w.yaml]": {"test/a.yaml", valid, "test/longer.yaml", valid, "test/examples/w.yaml", valid},
	} {
		if actual := fmt.Sprint(runInit(t, gitfixture.NewDirectory(t, append(files, crds...)...)).Examples); actual != expected {
			t.Errorf("examples %s, expected %s", actual, expected)
		}
	}
}

func TestSelectTags(t *testing.T) {
	for _, test := range []struct {
		tags     string // in the order of their dates, a month apart
		cost     releaseCost
		expected string
	}{
		{tags: "", expected: ""},
		{tags: "1.0.0 1.1.0 v2.0.0", expected: "[0-9]* v[0-9]*"},
		{tags: "v0.1.0 v0.2.0 app-v1.0.0 v0.2.1 app-v1.1.0", expected: "v[0-9]* app-v[0-9]*"},
		{tags: "v1.0.0 api/v1.0.0 helm-chart-3.0.0 v1.1.0 cli-0.1.0 v1.2.0 cli-0.2.0", expected: "v[0-9]*"},
		{tags: "v9.0.0 v1.0.0 v1.1.0 v1.2.0", expected: "v[0-9]* !v9.0.0"},
		{tags: "v0.1.0-alpha.1 v0.1.0-alpha.2", expected: "v[0-9]*"},
		{tags: "v1.0.0 v1.1.0 v1.2.0 v1.3.0 v1.4.0", cost: releaseCost{schemaBytes: historyByteBudget / 4}, expected: "v[0-9]* >=1.1"},
		{tags: "v1.0.0 v1.1.0 v1.2.0 v1.3.0 v1.4.0", cost: releaseCost{chartCount: 100}, expected: "v[0-9]* >=1.2"},
	} {
		var tags []source.Tag
		for i, name := range strings.Fields(test.tags) {
			tags = append(tags, source.Tag{Name: name, Date: time.Unix(0, 0).AddDate(50, i, 0).Format(time.RFC3339)})
		}
		selection := selectTags(tags, test.cost)
		if actual := strings.Join(selection.Tags, " "); actual != test.expected || selection.Prereleases != strings.Contains(test.tags, "alpha") {
			t.Errorf("tags %q: %+v, expected %q", test.tags, selection, test.expected)
		}
	}
}

func TestExistingSiteIsKept(t *testing.T) {
	for name, test := range map[string]struct {
		files, branchFiles []string
		baseURL, expected  string
	}{
		"no site": {baseURL: "https://acme.github.io/op/", expected: "actions/deploy-pages"},
		"branch": {
			branchFiles: []string{"CNAME", "docs.example.com\n", "api-reference/index.html", ""},
			files:       []string{".github/workflows/docs.yaml", "name: Docs\njobs: {d: {steps: [{run: mkdocs gh-deploy}]}}"},
			baseURL:     "https://docs.example.com/api-reference-2/", expected: "workflows:\n      - Docs",
		},
		"artifact": {
			files:   []string{".github/workflows/docs.yaml", "jobs: {d: {steps: [{uses: actions/deploy-pages@v5}]}}"},
			baseURL: "https://acme.github.io/op/api-reference/", expected: "workflow_call",
		},
		"directory": {files: []string{"docs/_config.yml", ""}, baseURL: "https://acme.github.io/op/api-reference/", expected: "DIRECTORY: docs/api-reference"},
	} {
		repository := gitfixture.NewRepository(t)
		repository.Git("remote", "add", "origin", "https://token@github.com/Acme/op.git")
		if test.branchFiles != nil {
			repository.Release("site", test.branchFiles...)
			repository.Git("branch", "--move", pagesBranch)
			repository.Git("switch", "--quiet", "--orphan", "main")
		}
		repository.Release("v1.0.0", append(test.files, "crds/w.yaml", formatCRD("Widget"), ".gitignore", "tmp", "tmp/config/crd/g.yaml", formatCRD("Gadget"))...)
		result := runInit(t, repository)
		workflow, err := os.ReadFile(repository.Join(WorkflowFile))
		if err != nil || result.BaseURL != test.baseURL || result.KindCount != 1 || !strings.Contains(string(workflow), test.expected) ||
			strings.Contains(string(workflow), "deploy-pages") != (name == "no site") {
			t.Errorf("%s: result %+v, error %v, workflow:\n%s", name, result, err, workflow)
		}
		if _, err := exec.LookPath("actionlint"); err == nil {
			if output, err := exec.CommandContext(t.Context(), "actionlint", repository.Join(WorkflowFile)).CombinedOutput(); err != nil {
				t.Errorf("%s: actionlint: %s", name, output)
			}
		}
		if again := runInit(t, repository); len(again.Written) > 0 || len(again.Kept) != 2 {
			t.Errorf("%s: a second run wrote %q", name, again.Written)
		}
	}
}
