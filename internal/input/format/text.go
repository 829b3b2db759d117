package format

import (
	"bytes"
)

// DeclaresKind reports whether YAML, JSON or template text has the key "kind" with this value.
func DeclaresKind(text []byte, kind string) bool {
	for {
		before, after, found := bytes.Cut(text, []byte(kind))
		if !found {
			return false
		}
		key, hasColon := bytes.CutSuffix(bytes.TrimRight(before, `"' `), []byte(":"))
		if hasColon && bytes.HasSuffix(bytes.TrimRight(key, `"' `), []byte("kind")) {
			return true
		}
		text = after
	}
}
