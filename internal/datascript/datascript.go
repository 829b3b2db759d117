// Package datascript encodes data for the browser as classic scripts of the form fieldguide(JSON).
// A page opened from file:// may load a script, but may not fetch a file.
package datascript

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"sync"

	"example.com/fieldguide/internal/sitepath"
)

const (
	prefix = "fieldguide("
	suffix = ")\n"
)

var marshalOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// A pooled buffer grows once, rather than for each of thousands of files.
var bufferPool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Array is a script's value whose elements are results of Marshal. It is written without validating them again; see BenchmarkEncodeArray.
type Array []jsontext.Value

// writeJSON panics if value's type cannot be encoded. w must be a writer that does not fail.
func writeJSON(w io.Writer, value any) {
	elements, isArray := value.(Array)
	if !isArray {
		if err := json.MarshalWrite(w, value, marshalOptions); err != nil {
			panic(err)
		}
		return
	}
	_, _ = io.WriteString(w, "[")
	for i, element := range elements {
		if i > 0 {
			_, _ = io.WriteString(w, ",")
		}
		_, _ = w.Write(element)
	}
	_, _ = io.WriteString(w, "]")
}

// appendJSON appends the JSON of value between before and after.
func appendJSON(out []byte, before string, value any, after string) []byte {
	buffer, _ := bufferPool.Get().(*bytes.Buffer)
	defer bufferPool.Put(buffer)
	buffer.Reset()
	buffer.WriteString(before)
	writeJSON(buffer, value)
	buffer.WriteString(after)
	return append(out, buffer.Bytes()...)
}

// Marshal returns the JSON of value, which must be of a type that always encodes.
func Marshal(value any) []byte { return appendJSON(nil, "", value, "") }

// Encode returns the script of a content-addressed file.
func Encode(value any) []byte { return appendJSON(nil, prefix, value, suffix) }

// AppendMarked appends the script of a file with a fixed path, which needs an ownership marker.
func AppendMarked(buffer []byte, filePath string, value any) []byte {
	return appendJSON(buffer, "// "+sitepath.OwnershipMarker(filePath)+"\n"+prefix, value, suffix)
}

// ExtractJSON returns the argument of a script's call.
func ExtractJSON(script []byte) ([]byte, error) {
	_, rest, found := bytes.Cut(script, []byte(prefix))
	if !found {
		return nil, errors.New("script does not call fieldguide()")
	}
	return bytes.TrimSuffix(bytes.TrimSpace(rest), []byte(")")), nil
}

// Decode stores a script's value in target.
func Decode(script []byte, target any) error {
	encoded, err := ExtractJSON(script)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, target)
}
