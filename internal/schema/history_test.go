package schema

import (
	"testing"
)

func TestPredecessor(t *testing.T) {
	project := Project{Releases: []Release{{Name: "v1.0.0"}, {Name: "v1.0.1"}, {Name: "v1.1.0", Parent: "v1.0.0"}}}
	for release, expected := range map[string]string{"v1.0.0": "", "v1.0.1": "v1.0.0", "v1.1.0": "v1.0.0", "unknown": ""} {
		if actual := project.Predecessor(release); actual != expected {
			t.Errorf("Predecessor(%q) = %q, expected %q", release, actual, expected)
		}
	}
}

func TestHistoryDeprecation(t *testing.T) {
	deprecated := Event{Change: Change{Type: Deprecated}, Release: "v2"}
	reverted := Event{Change: Change{Type: Changed, Subject: "deprecated"}, Release: "v3"}
	revertedOnBranch := Event{Change: reverted.Change, Release: "v2.1", Branch: true}
	if event := (History{deprecated, reverted}).Deprecation(); event != nil {
		t.Errorf("reverted deprecation: %+v", event)
	}
	if event := (History{deprecated, revertedOnBranch}).Deprecation(); event == nil || event.Release != "v2" {
		t.Errorf("deprecation reverted on a branch: %+v, expected the event of v2", event)
	}
}

func TestEventWhen(t *testing.T) {
	for expected, event := range map[string]Event{
		"added in v3":                    {Change: Change{Type: Added}, Release: "v3"},
		"added in unreleased changes":    {Change: Change{Type: Added}, Release: Unreleased},
		"added in v2":                    {Change: Change{Type: Added}, Release: "v3", Gap: true, Exactly: "v2"},
		"first seen in v3":               {Change: Change{Type: Added}, Release: "v3", Gap: true},
		"last seen in v1, removed by v3": {Change: Change{Type: Removed}, Release: "v3", Previous: "v1", Gap: true},
		"deprecated by v3":               {Change: Change{Type: Deprecated}, Release: "v3", Gap: true},
	} {
		if actual := event.When(); actual != expected {
			t.Errorf("When() = %q, expected %q", actual, expected)
		}
	}
}
