package acceptance

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
	"example.com/fieldguide/site/link"
)

// collectPaths returns the tab-separated path of each kind and field.
func collectPaths(source string) map[string]bool {
	paths := map[string]bool{}
	for _, occurrence := range must(corpus.Walk(source)) {
		paths[strings.Join(append([]string{occurrence.String()}, occurrence.Names...), "\t")] = true
	}
	return paths
}

// listSubtreeRoots returns the paths that only one set has, and whose parents both have.
func listSubtreeRoots(has, lacks map[string]bool) (roots []string) {
	for path := range has {
		if separator := strings.LastIndexByte(path, '\t'); !lacks[path] && (separator < 0 || lacks[path[:separator]]) {
			roots = append(roots, path)
		}
	}
	return slices.Sorted(slices.Values(roots))
}

func TestDiffAgreesWithPathSets(t *testing.T) {
	prereq.RequireCorpus(t)
	for _, pattern := range []string{"crds/velero/*", "crds/kyverno/*", "crds/flux-helm-controller/*", "crds/flux-source-controller/*", "kubernetes/v*"} {
		releases := corpus.Glob(pattern)
		for i := 1; i < len(releases); i++ {
			actual := map[string][]string{}
			for _, c := range must(site.Diff(t.Context(), releases[i-1], releases[i], site.Options{})) {
				actual[c.Change] = append(actual[c.Change], strings.Join(append([]string{link.Kind{Group: c.Group, Version: c.Version, Kind: c.Kind}.String()}, c.Segments...), "\t"))
			}
			older, newer := collectPaths(releases[i-1]), collectPaths(releases[i])
			for change, expected := range map[string][]string{"added": listSubtreeRoots(newer, older), "removed": listSubtreeRoots(older, newer)} {
				slices.Sort(actual[change])
				if !slices.Equal(actual[change], expected) {
					t.Errorf("%s: %d %s, expected %d\n%.20q\n%.20q", releases[i], len(actual[change]), change, len(expected), actual[change], expected)
				}
			}
		}
	}
}

func TestFormatsOfOneReleaseDoNotDiffer(t *testing.T) {
	prereq.RequireCorpus(t)
	v2, v3 := corpus.Path("corpus/kubernetes/v1.34/swagger.json"), corpus.Path("corpus/kubernetes/v1.34/openapi-v3")
	for _, pair := range [][2]string{{v2, v3}, {v3, v2}} {
		if changes := must(site.Diff(t.Context(), pair[0], pair[1], site.Options{})); len(changes) > 0 {
			t.Errorf("%d changes, first %+v", len(changes), changes[0])
		}
	}
}

func TestDiffOfPulumiPackages(t *testing.T) {
	prereq.RequireCorpus(t)
	summary := func(project string) map[string]string {
		releases, found := corpus.Glob("pulumi/"+project+"/*"), map[string]string{}
		for _, c := range must(site.Diff(t.Context(), releases[0], releases[1], site.Options{})) {
			found[c.Change+" "+c.Version+" "+c.Reference()] = c.Successor
		}
		return found
	}
	expected := map[string]string{"removed v1 BackupRepository": "", "removed v1 DeleteBackupRequest": "", "removed v1 DownloadRequest": "", "removed v1 ServerStatusRequest": ""}
	if actual := summary("velero"); !maps.Equal(actual, expected) {
		t.Errorf("velero: %v", actual)
	}
	actual := summary("kyverno")
	if _, removed := actual["removed v2beta1 Policy"]; !removed || actual["removed v2beta1 ClusterPolicy"] != "kyverno.io/v1" || actual["removed v2beta1 PolicyException"] != "kyverno.io/v2" {
		t.Errorf("kyverno: %v", actual)
	}
}
