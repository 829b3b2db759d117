package history

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/testing/schematest"
	_ "example.com/fieldguide/internal/testing/seeded"
)

// buildField returns a field with descendants at these dotted paths.
func buildField(interner *schema.Interner, name string, paths []string) *schema.Field {
	pathsByChild := map[string][]string{}
	for _, path := range paths {
		if child, rest, _ := strings.Cut(path, "."); child != "" {
			pathsByChild[child] = append(pathsByChild[child], rest)
		}
	}
	var children []*schema.Field
	for child, rest := range pathsByChild {
		children = append(children, buildField(interner, child, rest))
	}
	return interner.Intern(schema.Definition{Name: name, Levels: []schema.Level{{Type: schema.Object}}}, children, nil)
}

// buildSnapshots parses releases such as "v1.0.0: a a.b". The path "-" omits the kind, "?" makes it schemaless,
// and "*" gives it a schema that only preserves unknown fields.
func buildSnapshots(interner *schema.Interner, releases ...string) (snapshots []Snapshot) {
	for _, release := range releases {
		name, paths, _ := strings.Cut(release, ":")
		snapshot := Snapshot{Release: schema.Release{Name: name}}
		if paths != " -" {
			root := buildField(interner, "K", strings.Fields(strings.TrimSuffix(paths, "?")))
			if paths == " *" {
				level := schema.Level{Type: schema.Object, Keywords: []schema.Keyword{{Name: schema.PreserveUnknown, JSON: "true"}}}
				root = interner.Intern(schema.Definition{Name: "K", Levels: []schema.Level{level}}, nil, nil)
			}
			snapshot.Kinds = []*schema.Kind{{Root: root, Format: schema.CRD, Schemaless: paths == " ?"}}
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots
}

func formatEvents(events schema.History) string {
	var parts []string
	for _, event := range events {
		part := fmt.Sprintf("%s %s>%s", event.Type, event.Previous, event.Release)
		if event.Branch {
			part += " branch"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestEventsOfField(t *testing.T) {
	for name, test := range map[string]struct {
		releases  []string
		forkPoint ForkPointFunc
		expected  string
	}{
		"restored": {releases: []string{"r0: a", "r1:", "r2:", "r3: a"}, expected: "removed r0>r1, added r2>r3"},
		"added in a patch release of a linear history": {
			releases: []string{"v1.0.0:", "v1.0.1: a", "v1.1.0: a"}, expected: "added v1.0.0>v1.0.1",
		},
		"backported": {
			releases: []string{"v1.0.0:", "v1.0.1: a", "v1.1.0:", "v1.1.1: a"}, expected: "added v1.0.0>v1.0.1 branch, added v1.1.0>v1.1.1",
		},
		"backported, listed by date": {
			releases: []string{"v1.0.0:", "v1.1.0:", "v1.0.1: a", "v1.2.0: a"}, expected: "added v1.0.0>v1.0.1 branch, added v1.1.0>v1.2.0",
		},
		"backported according to the commit graph": {
			releases: []string{"v1.0.0:", "v1.0.1: a", "v1.1.0: a"}, forkPoint: func(string, []string) int { return 0 },
			expected: "added v1.0.0>v1.0.1 branch, added v1.0.0>v1.1.0",
		},
		"only on a branch": {
			releases: []string{"v1.0.0:", "v1.0.1: a", "v1.0.2: a", "v1.1.0:"}, expected: "added v1.0.0>v1.0.1 branch, removed v1.0.2>v1.1.0",
		},
		"removed after a branch": {
			releases: []string{"v1.0.0: a", "v1.0.1: a b", "v1.1.0:"}, expected: "removed v1.0.1>v1.1.0",
		},
		"removed on a branch too": {
			releases: []string{"v1.0.0: a", "v1.0.1: a b", "v1.0.2: b", "v1.1.0:"}, expected: "removed v1.0.1>v1.0.2 branch, removed v1.0.1>v1.1.0",
		},
		"removed with its kind":                       {releases: []string{"r0: a", "r1: -"}, expected: "removed r0>r1"},
		"newest release schemaless":                   {releases: []string{"r0: a", "r1: ?"}},
		"oldest release schemaless":                   {releases: []string{"r0: ?", "r1: a"}},
		"removed after a schemaless":                  {releases: []string{"r0: a", "r1: ?", "r2: b"}, expected: "removed r1>r2"},
		"kept across placeholders":                    {releases: []string{"r0: a", "r1: *", "r2: *", "r3: a"}},
		"removed after a placeholder":                 {releases: []string{"r0: a", "r1: *", "r2: b"}, expected: "removed r1>r2"},
		"added after the first release's placeholder": {releases: []string{"r0: *", "r1: a"}, expected: "added r0>r1"},
	} {
		interner := &schema.Interner{}
		snapshots := buildSnapshots(interner, test.releases...)
		AssignParents(snapshots, test.forkPoint)
		if actual := formatEvents(MergeReleases(interner, snapshots)[0].Root.Child("a").History); actual != test.expected {
			t.Errorf("%s: events %q, expected %q", name, actual, test.expected)
		}
	}
}

func TestParentIsNotNewerThanChild(t *testing.T) {
	snapshots := buildSnapshots(&schema.Interner{}, "v1.0.0:", "v1.0.1:", "v1.0.2:", "v1.1.0:")
	for i, month := range []int{1, 2, 4, 3} {
		snapshots[i].Date = fmt.Sprintf("2025-%02d-01T00:00:00Z", month)
	}
	AssignParents(snapshots, nil)
	if snapshots[3].Parent != "v1.0.1" {
		t.Errorf("parent %q, expected v1.0.1", snapshots[3].Parent)
	}
}

func TestKindEventsAndExactReleases(t *testing.T) {
	interner := &schema.Interner{}
	snapshots := buildSnapshots(interner, "v1.17.0: a", "v1.22.0: a", "v1.30.0: -")
	for _, snapshot := range snapshots[:2] {
		snapshot.Kinds[0].ID, snapshot.Kinds[0].KubernetesVersion = schema.ParseID("batch/v1beta1", "CronJob"), snapshot.Name
	}
	snapshots[1].Kinds[0].Deprecation = &schema.Deprecation{}
	events := MergeReleases(interner, snapshots)[0].Root.History
	if len(events) != 2 || events[0].When() != "deprecated in v1.21" || events[1].When() != "removed in v1.25" {
		t.Errorf("events: %+v", events)
	}
}

// Whatever the tree of releases, the merged history must reproduce which release has which field.
func TestHistoryReproducesEveryRelease(t *testing.T) {
	allPaths := []string{"a", "a.b", "a.b.c", "a.d", "e"}
	rapid.Check(t, func(t *rapid.T) {
		var releases []string
		for minor := range rapid.IntRange(1, 3).Draw(t, "minor count") {
			for patch := range rapid.IntRange(1, 3).Draw(t, "patch count") {
				paths := rapid.SliceOfN(rapid.SampledFrom(allPaths), 0, 3).Draw(t, "paths")
				releases = append(releases, fmt.Sprintf("v1.%d.%d: %s", minor, patch, strings.Join(paths, " ")))
			}
		}
		interner := &schema.Interner{}
		snapshots := buildSnapshots(interner, releases...)
		AssignParents(snapshots, func(_ string, candidates []string) int {
			return rapid.IntRange(-1, len(candidates)-1).Draw(t, "fork point")
		})
		var project schema.Project
		for _, snapshot := range snapshots {
			project.Releases = append(project.Releases, snapshot.Release)
		}
		root := MergeReleases(interner, snapshots)[0].Root
		for _, path := range allPaths {
			names := strings.Split(path, ".")
			merged := root.Find(names...)
			for index, snapshot := range snapshots {
				expected := snapshot.Kinds[0].Root.Find(names...) != nil
				if actual := merged != nil && schematest.ExistsIn(project, merged.Field().History, snapshot.Name); actual != expected {
					t.Fatalf("%s exists in %s: %v, expected %v", path, snapshot.Name, actual, expected)
				}
				if index == len(snapshots)-1 && merged != nil && (merged.Field().History.Removal() == nil) != expected {
					t.Fatalf("%s has the events %s", path, formatEvents(merged.Field().History))
				}
			}
		}
	})
}

func TestReleaseOrderAndGaps(t *testing.T) {
	expected := []string{"nightly", "0.9", "v1.9.7", "v1.10.0-rc.2", "v1.10.0-rc.10", "v1.10.0", "chart-1.10.3", "v2.0.0", "2024.01.2"}
	actual := slices.Clone(expected)
	slices.Reverse(actual)
	slices.SortFunc(actual, CompareReleases)
	if !slices.Equal(actual, expected) {
		t.Errorf("sorted releases: %v", actual)
	}
	if actual := FilterReleaseTags([]string{"v1", "v1.1", "v1.1.0", "v1.0", "v1.0.1", "v2.0.0-rc.1"}, false); !slices.Equal(actual, []string{"v1.0", "v1.0.1", "v1.1.0"}) {
		t.Errorf("release tags: %v", actual)
	}
	for pair, isGap := range map[[2]string]bool{
		{"v1.9.7", "v1.10.3"}: false, {"v1.5.4", "v1.9.7"}: true, {"v1.9", "v2.0.1"}: false, {"v1.9", "v2.1"}: true, {"old", "new"}: false,
	} {
		if IsGap(pair[0], pair[1]) != isGap {
			t.Errorf("IsGap%q: expected %v", pair, isGap)
		}
	}
	for name, expected := range map[string]bool{"v1.2.0-rc.1": true, "v1.2.0rc1": true, "v1.2.0": false, "k8s-operator-1.2.0": false, "2024-05-01": false} {
		if isPrerelease(name) != expected {
			t.Errorf("isPrerelease(%q): expected %v", name, expected)
		}
	}
}

func TestRevisionsGroupEqualReleases(t *testing.T) {
	interner := &schema.Interner{}
	kind := MergeReleases(interner, buildSnapshots(interner, "r0: a", "r1: a", "r2: -", "r3: b", "r4: c"))[0]
	var releases [][]string
	for _, revision := range kind.Revisions {
		releases = append(releases, revision.Releases)
	}
	if actual := fmt.Sprint(releases); actual != "[[r0 r1] [r3]]" || kind.Revisions[1].Kind.Root.HasEvents() {
		t.Errorf("revisions of the releases %s", actual)
	}
}

func TestIsSameMinor(t *testing.T) {
	if !IsSameMinor("1.2.0", "app-v1.2.3") || IsSameMinor("v1.2.0", "v1.20.0") || IsSameMinor("old", "new") {
		t.Error("IsSameMinor must compare major and minor versions, and reject names without one")
	}
}
