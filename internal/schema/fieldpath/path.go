// Package fieldpath resolves written paths and references to fields, and diagnoses those that do not resolve.
// The theme's fieldpath.js, references.js, suggest.js and unknownfield.js run the same vectors, in testdata.
package fieldpath

import (
	"strconv"
	"strings"

	"example.com/fieldguide/internal/lazyregexp"
)

// maxSegmentCount is the length at which a path is truncated, to bound the cost of resolving it.
const maxSegmentCount = 256

// Segment is a field name, list index or map key in a written path.
type Segment struct {
	Text string
	// Bracketed is set for [0], [key] and ["a.b"], which are never joined with their neighbors.
	Bracketed bool
}

var (
	getSegmentPattern = lazyregexp.New(`\[((?:"(?:[^"\\]|\\.)*"|[^\]\["])*)\]|[^.\[\]]+`)
	pointerUnescaper  = strings.NewReplacer("~1", "/", "~0", "~")
)

// ParsePath parses spec.containers[0].image, .spec.ports[name="web"] or the JSON pointer /spec/replicas.
func ParsePath(path string) (segments []Segment) {
	if strings.HasPrefix(path, "/") {
		for token := range strings.SplitSeq(path, "/") {
			if token != "" && len(segments) < maxSegmentCount {
				segments = append(segments, Segment{Text: pointerUnescaper.Replace(token)})
			}
		}
		return segments
	}
	for _, match := range getSegmentPattern().FindAllStringSubmatch(path, maxSegmentCount) {
		segment := Segment{Text: match[0], Bracketed: match[0][0] == '['}
		if segment.Bracketed {
			segment.Text = unquoteKey(match[1])
		}
		segments = append(segments, segment)
	}
	return segments
}

func unquoteKey(key string) string {
	if unquoted, err := strconv.Unquote(key); err == nil && key[0] == '"' {
		return unquoted
	}
	return strings.Trim(key, "'")
}

// JoinSegments returns the texts of segments, joined by dots.
func JoinSegments(segments []Segment) string {
	texts := make([]string, len(segments))
	for i, segment := range segments {
		texts[i] = segment.Text
	}
	return strings.Join(texts, ".")
}

// ListFieldNames returns the texts of the segments that are neither bracketed nor list indices.
func ListFieldNames(segments []Segment) (names []string) {
	for _, segment := range segments {
		if !segment.Bracketed && !segment.isIndex() {
			names = append(names, segment.Text)
		}
	}
	return names
}

func (s Segment) isIndex() bool {
	return s.Text == "*" || s.Text == "-" || s.Text != "" && strings.Trim(s.Text, "0123456789") == ""
}
