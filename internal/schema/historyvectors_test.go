package schema_test

import (
	"encoding/json/v2"
	"os"
	"slices"
	"testing"

	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/testing/schematest"
)

func getReleaseName(event *schema.Event) string {
	if event == nil {
		return ""
	}
	return event.Release
}

func TestHistoryVectors(t *testing.T) {
	var vectors []struct {
		Name      string           `json:"name"`
		Releases  []schema.Release `json:"releases"`
		History   schema.History   `json:"history"`
		ExistsIn  []string         `json:"existsIn"`
		Addition  string           `json:"addition"`
		Removal   string           `json:"removal"`
		Backports []string         `json:"backports"`
	}
	data, err := os.ReadFile("testdata/history.json")
	if err == nil {
		err = json.Unmarshal(data, &vectors)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, vector := range vectors {
		var existsIn, backports []string
		for _, release := range vector.Releases {
			if schematest.ExistsIn(schema.Project{Releases: vector.Releases}, vector.History, release.Name) {
				existsIn = append(existsIn, release.Name)
			}
		}
		for _, event := range vector.History.Backports() {
			backports = append(backports, event.Release)
		}
		addition, removal := getReleaseName(vector.History.Addition()), getReleaseName(vector.History.Removal())
		if !slices.Equal(existsIn, vector.ExistsIn) || !slices.Equal(backports, vector.Backports) || addition != vector.Addition || removal != vector.Removal {
			t.Errorf("%s: existsIn %v, backports %v, addition %q, removal %q", vector.Name, existsIn, backports, addition, removal)
		}
	}
}
