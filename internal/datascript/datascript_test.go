package datascript

import (
	"encoding/json/jsontext"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/fieldguide/internal/sitepath"
)

func TestRoundTrip(t *testing.T) {
	expected := map[string]string{"b": "</script>)\n", "a": strings.Repeat("é", 1000)}
	marked, compressed := AppendMarked(nil, "-/a.js", expected), EncodeCompressed(expected)
	for _, c := range []struct {
		script []byte
		decode func([]byte, any) error
	}{{Encode(expected), Decode}, {marked, Decode}, {compressed, DecodeCompressed}} {
		var actual map[string]string
		if err := c.decode(c.script, &actual); err != nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("decoded %v (%v)", actual, err)
		}
		if c.decode(c.script[:len(c.script)/2], &actual) == nil || c.decode([]byte("<html>"), &actual) == nil {
			t.Error("an invalid script was decoded")
		}
	}
	if !sitepath.IsGeneratedFile("-/a.js", marked) || len(compressed) > 200 {
		t.Errorf("marked script is %.40q; compressed size is %d", marked, len(compressed))
	}
}

func TestArrayEncodesLikeASlice(t *testing.T) {
	for _, values := range [][]string{{}, {"a"}, {`"`, "b"}} {
		var array Array
		for _, value := range values {
			array = append(array, Marshal(value))
		}
		if actual, expected := string(Encode(array)), string(Encode(values)); actual != expected {
			t.Errorf("the script is %q, expected %q", actual, expected)
		}
	}
}

func BenchmarkEncodeArray(b *testing.B) {
	elements := slices.Repeat([]jsontext.Value{Marshal(map[string]string{"d": strings.Repeat("A sentence.\n", 20)})}, 1000)
	for name, value := range map[string]any{"slice": elements, "Array": Array(elements)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Encode(value)
			}
		})
	}
}
