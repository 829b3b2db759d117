package sampleapi

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"flag"
	"os"
	"testing"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/sitepath"
)

var update = flag.Bool("update", false, "rewrite testdata/catalog.json")

func TestEncodedCatalogIsUpToDate(t *testing.T) {
	const goldenPath = "testdata/catalog.json"
	manifest, files, err := catalog.Encode(t.Context(), New(), nil, false)
	if err != nil {
		t.Fatal(err)
	}
	filesByHash := map[string]jsontext.Value{}
	for filePath, script := range files {
		if filesByHash[sitepath.ExtractHash(filePath)], err = datascript.ExtractJSON(script); err != nil {
			t.Fatal(err)
		}
	}
	encoded, err := json.Marshal(map[string]any{"manifest": manifest, "files": filesByHash}, json.Deterministic(true))
	if err == nil && *update {
		err = os.WriteFile(goldenPath, encoded, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if golden, err := os.ReadFile(goldenPath); err != nil || !bytes.Equal(golden, encoded) {
		t.Errorf("%s differs from the encoded model (read error: %v); run go test ./internal/testing/sampleapi -update", goldenPath, err)
	}
}
