package schemafile

import (
	"bytes"
	"encoding/json/jsontext"
)

const draft07 = "http://json-schema.org/draft-07/schema#"

// encoder appends JSON to a buffer, and keeps the first error.
type encoder struct {
	buffer *bytes.Buffer
	json   *jsontext.Encoder
	err    error
}

func newEncoder(out []byte) *encoder {
	buffer := bytes.NewBuffer(out)
	return &encoder{buffer: buffer, json: jsontext.NewEncoder(buffer, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))}
}

func (e *encoder) writeToken(token jsontext.Token) {
	if e.err == nil {
		e.err = e.json.WriteToken(token)
	}
}

func (e *encoder) beginObject(name string) {
	e.writeToken(jsontext.String(name))
	e.writeToken(jsontext.BeginObject)
}

func (e *encoder) endObject() { e.writeToken(jsontext.EndObject) }

func (e *encoder) beginArray(name string) {
	e.writeToken(jsontext.String(name))
	e.writeToken(jsontext.BeginArray)
}

func (e *encoder) writeString(name, text string) {
	e.writeToken(jsontext.String(name))
	e.writeToken(jsontext.String(text))
}

func (e *encoder) writeStrings(name string, texts []string) {
	e.beginArray(name)
	for _, text := range texts {
		e.writeToken(jsontext.String(text))
	}
	e.writeToken(jsontext.EndArray)
}

func (e *encoder) writeJSON(name, json string) {
	e.writeToken(jsontext.String(name))
	if e.err == nil {
		e.err = e.json.WriteValue(jsontext.Value(json))
	}
}

// beginDocument starts a schema whose $comment is comment.
func (e *encoder) beginDocument(comment string) {
	e.writeToken(jsontext.BeginObject)
	e.writeString("$schema", draft07)
	e.writeString("$comment", comment)
}

func (e *encoder) endDocument() ([]byte, error) {
	e.endObject()
	return e.buffer.Bytes(), e.err
}
