package explain_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/query/explain"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/fieldpath"
	"example.com/fieldguide/internal/testing/sampleapi"
)

func explainReference(t *testing.T, reference string, depth int) *explain.Explanation {
	t.Helper()
	explanation, err := explain.Explain(t.Context(), sampleapi.NewStore(), reference, depth)
	if err != nil {
		t.Fatal(err)
	}
	return explanation
}

func TestStateAndWarnings(t *testing.T) {
	for _, test := range []struct {
		reference string
		state     schema.State
		warning   string
	}{
		{"Widget.spec.replicas", schema.StateCurrent, ""},
		{"Widget.spec.size", schema.StateDeprecated, "use replicas"},
		{"Widget.spec.legacy", schema.StateRemoved, "removed by v3.0"},
		{"v1beta1/Widget", schema.StateDeprecated, "Use widgets.example.com/v1 Widget"},
		{"v1alpha1/Widget.spec.replicas", schema.StateRemoved, "Use widgets.example.com/v1 Widget.spec.replicas"},
	} {
		e := explainReference(t, test.reference, 0)
		if warnings := strings.Join(e.Warnings, " "); e.State != test.state || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%s: got %v, %q; expected %v, %q", test.reference, e.State, warnings, test.state, test.warning)
		}
	}
}

func TestMoves(t *testing.T) {
	for reference, expected := range map[string]string{
		"Widget.spec.class":         "was in v1beta1; moved to spec.classRef.name in v1 (inferred)",
		"v1beta1/Widget.spec.class": "moved to spec.classRef.name in v1 (inferred)",
		"Widget.spec.zone":          "was in v1beta1; has no counterpart in v1",
		"Widget.spec.secretName":    "moved to spec.tls.secret in v4.0 (inferred)",
		"Widget.spec.replicas":      "",
	} {
		if e := explainReference(t, reference, 0); e.Move != expected || !strings.Contains(expected, strings.Join(e.Destination.Names, ".")) {
			t.Errorf("%s: got %q, %v; expected %q", reference, e.Move, e.Destination, expected)
		}
	}
	if history := explainReference(t, "Widget.spec.classRef.name", 0).History; !slices.Equal(history, []string{"was spec.class in v1beta1 (inferred)"}) {
		t.Errorf("history of the new field = %q", history)
	}
}

func TestHistoryNamesBackports(t *testing.T) {
	if history := explainReference(t, "Widget.spec.paused", 0).History; !slices.Equal(history, []string{"v4.0: added", "v3.1: backported"}) {
		t.Errorf("history = %q", history)
	}
}

func TestDepth(t *testing.T) {
	for depth, expected := range map[int]int{0: 0, 1: 3, 2: 7, -1: 9} {
		if fields := explainReference(t, "Pod", depth).Fields; len(fields) != expected {
			t.Errorf("depth %d: got %d fields, expected %d", depth, len(fields), expected)
		}
	}
	if fields := explainReference(t, "Widget.spec.rule.not", -1).Fields; len(fields) != 2 {
		t.Errorf("a recursive field has %d fields, expected the 2 of its ancestor", len(fields))
	}
}

func TestManifestAndAlternatives(t *testing.T) {
	e := explainReference(t, "Deployment", 0)
	if !strings.HasPrefix(e.GenerateManifest().YAML, "apiVersion: apps/v1\nkind: Deployment\n") || !slices.Equal(e.Alternatives, []string{"acme.cloud.org/v1/Deployment"}) {
		t.Errorf("got manifest %q and alternatives %q", e.GenerateManifest().YAML, e.Alternatives)
	}
	if manifest := explainReference(t, "Deployment.spec", 0).GenerateManifest(); manifest.YAML != "" {
		t.Errorf("a field has the manifest %q", manifest.YAML)
	}
}

func TestUnknownReference(t *testing.T) {
	if _, err := explain.Explain(t.Context(), sampleapi.NewStore(), "Pod.spec.weight", 0); !errors.Is(err, fieldpath.ErrFieldNotFound) {
		t.Errorf("got %v, expected ErrFieldNotFound", err)
	}
}

func TestListCompletions(t *testing.T) {
	for input, expected := range map[string][]string{
		"p":               {"pod", "policy"},
		"key-master.io/C": {"key-master.io/Certificate"},
		"wd.spec.t":       {"wd.spec.timeoutSeconds", "wd.spec.tls"},
		"Gizmo.s":         nil,
	} {
		if actual := explain.ListCompletions(t.Context(), sampleapi.NewStore(), input); !slices.Equal(actual, expected) {
			t.Errorf("ListCompletions(%q) = %q, expected %q", input, actual, expected)
		}
	}
}

type countingStore struct {
	catalog.Store
	loadCount atomic.Int64
}

func (s *countingStore) LoadKind(ctx context.Context, entry *catalog.Entry) (*schema.Kind, error) {
	s.loadCount.Add(1)
	return s.Store.LoadKind(ctx, entry)
}

func TestCommonKindNameLoadsFewKinds(t *testing.T) {
	api, interner := &schema.API{}, &schema.Interner{}
	object := []schema.Level{{Type: schema.Object}}
	for i := range 30 {
		child := interner.Intern(schema.Definition{Name: fmt.Sprint("field", i/10), Levels: object}, nil, nil)
		root := interner.Intern(schema.Definition{Name: "Cluster", Levels: object}, []*schema.Field{child}, nil)
		api.Kinds = append(api.Kinds, &schema.Kind{ID: schema.ID{Group: fmt.Sprintf("g%02d.example.com", i), Version: "v1", Kind: "Cluster"}, Root: root})
	}
	for reference, expected := range map[string]string{
		"Cluster":        "g00.example.com, 29 alternatives, 1 loaded",
		"Cluster.field0": "g00.example.com, 7 alternatives, 8 loaded",
		"Cluster.field2": "g20.example.com, 3 alternatives, 24 loaded",
	} {
		store := &countingStore{Store: catalog.NewMemoryStore(api, nil, "")}
		e, err := explain.Explain(t.Context(), store, reference, 0)
		if err != nil {
			t.Fatal(err)
		}
		if actual := fmt.Sprintf("%s, %d alternatives, %d loaded", e.Kind.Group, len(e.Alternatives), store.loadCount.Load()); actual != expected {
			t.Errorf("%s: %s, expected %s", reference, actual, expected)
		}
	}
}
