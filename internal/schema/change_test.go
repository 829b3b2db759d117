package schema

import (
	"encoding/json/v2"
	"os"
	"strings"
	"testing"
)

func TestPhraseVectors(t *testing.T) {
	var vectors []struct {
		Change   Change `json:"change"`
		Expected string `json:"expected"`
	}
	data, err := os.ReadFile("testdata/phrases.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &vectors); err != nil {
		t.Fatal(err)
	}
	for _, test := range vectors {
		var actual strings.Builder
		for _, clause := range test.Change.Phrase() {
			actual.WriteString(clause.Words)
			if clause.Value != "" {
				actual.WriteString("`" + clause.Value + "`")
			}
		}
		if actual.String() != test.Expected {
			t.Errorf("phrase of %+v = %q, expected %q", test.Change, actual.String(), test.Expected)
		}
	}
}

func TestKeywordSubjectNamesItsLevel(t *testing.T) {
	field := &Definition{Levels: []Level{{Type: Map}, {Type: List}, {Type: "string"}}}
	for level, expected := range []Subject{"enum", "enum of values", "enum of items of values"} {
		if actual := NewKeywordSubject(Enum, field, level); actual != expected {
			t.Errorf("the subject at level %d is %q, expected %q", level, actual, expected)
		}
	}
}
