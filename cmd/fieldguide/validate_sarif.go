package main

import (
	"encoding/json/jsontext"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"example.com/fieldguide/site"
)

// sarifWriter writes one run in SARIF 2.1.0.
type sarifWriter struct {
	*jsonStream
	rules []sarifRule
}

type sarifRule struct {
	ID string `json:"id"`
}

type sarifTool struct {
	Driver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	} `json:"driver"`
}

type sarifResult struct {
	RuleID  string `json:"ruleId"`
	Level   string `json:"level"`
	Message struct {
		Text string `json:"text"`
	} `json:"message"`
	Locations [1]struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitzero"`
}

func newSARIFWriter(p printer) *sarifWriter {
	w, text := &sarifWriter{jsonStream: newJSONStream(p)}, jsontext.String
	_ = w.writeTokens( // close returns the error
		jsontext.BeginObject, text("$schema"), text("https://json.schemastore.org/sarif-2.1.0.json"), text("version"), text("2.1.0"),
		text("runs"), jsontext.BeginArray, jsontext.BeginObject, text("columnKind"), text("unicodeCodePoints"), text("results"), jsontext.BeginArray)
	return w
}

func (w *sarifWriter) write(d site.ManifestDiagnostic) error {
	if !slices.Contains(w.rules, sarifRule{d.Code}) {
		w.rules = append(w.rules, sarifRule{d.Code})
	}
	uri := url.URL{Path: filepath.ToSlash(d.File)}
	if filepath.IsAbs(d.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	result := sarifResult{RuleID: d.Code, Level: d.Severity}
	location := &result.Locations[0].PhysicalLocation
	result.Message.Text, location.ArtifactLocation.URI, location.Region = formatMessageWithURL(d), uri.String(), sarifRegion{d.Line, d.Column}
	return w.writeValue(result)
}

func (w *sarifWriter) close() error {
	var tool sarifTool
	tool.Driver.Name, tool.Driver.Version, tool.Driver.Rules = "fieldguide", getProgramVersion(), w.rules
	_ = w.writeTokens(jsontext.EndArray, jsontext.String("tool")) // the stream keeps the error
	_ = w.writeValue(tool)
	return w.writeTokens(jsontext.EndObject, jsontext.EndArray, jsontext.EndObject)
}

// jsonStream writes JSON piece by piece, and keeps the first error.
type jsonStream struct {
	encoder *jsontext.Encoder
	err     error
}

func newJSONStream(p printer) *jsonStream {
	return &jsonStream{encoder: jsontext.NewEncoder(p, jsontext.WithIndent("  "), jsontext.PreserveRawStrings(true))}
}

func (s *jsonStream) writeTokens(tokens ...jsontext.Token) error {
	for i := 0; i < len(tokens) && s.err == nil; i++ {
		s.err = s.encoder.WriteToken(tokens[i])
	}
	return s.err
}

func (s *jsonStream) writeValue(value any) error {
	var encoded string
	if s.err == nil {
		encoded, s.err = encodeJSON(value, "")
	}
	if s.err == nil {
		s.err = s.encoder.WriteValue(jsontext.Value(encoded))
	}
	return s.err
}
