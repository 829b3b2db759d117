package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/escape"
	"example.com/fieldguide/site"
)

// diagnosticWriter streams one output format. The printer's Flush returns any write error.
type diagnosticWriter interface {
	write(site.ManifestDiagnostic) error
	close() error
}

var diagnosticWriters = map[string]func(printer) diagnosticWriter{
	"text":   func(p printer) diagnosticWriter { return textWriter{p} },
	"github": func(p printer) diagnosticWriter { return githubWriter{p} },
	"json":   func(p printer) diagnosticWriter { return newJSONWriter(p) },
	"sarif":  func(p printer) diagnosticWriter { return newSARIFWriter(p) },
}

type textWriter struct{ printer }

func (w textWriter) write(d site.ManifestDiagnostic) error {
	style := styleWarning
	if d.Severity == string(diag.SeverityError) {
		style = "31"
	}
	position := diag.Position{File: d.File, Line: d.Line, Column: d.Column}
	fmt.Fprintln(w, w.applyStyle(styleBold, position.String()+":"), w.applyStyle(style, d.Severity+":"), w.applyStyle(stylePlain, d.Message), w.applyStyle(styleFaint, "["+d.Code+"]"))
	if d.Excerpt != "" {
		number := strconv.Itoa(d.Line)
		padding := strings.Map(func(r rune) rune {
			if r == '\t' {
				return r
			}
			return ' '
		}, d.Excerpt[:d.ExcerptOffset])
		fmt.Fprintf(w, "  %s | %s\n  %*s | %s%s\n", number, escape.Terminal(d.Excerpt), len(number), "", padding, w.applyStyle(style, "^"))
	}
	w.printRow("  ", w.applyStyle(styleType, d.URL))
	_, err := fmt.Fprintln(w)
	return err
}

func (textWriter) close() error { return nil }

// githubWriter prints workflow commands, which GitHub Actions shows as annotations.
type githubWriter struct{ printer }

var (
	githubMessageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubPropertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (w githubWriter) write(d site.ManifestDiagnostic) error {
	properties := "file=" + githubPropertyEscapes.Replace(escape.Terminal(filepath.ToSlash(d.File)))
	if d.Line > 0 {
		properties += fmt.Sprintf(",line=%d,col=%d", d.Line, max(d.Column, 1))
	}
	_, err := fmt.Fprintf(w, "::%s %s,title=%s::%s\n", d.Severity, properties, d.Code, githubMessageEscapes.Replace(formatMessageWithURL(d)))
	return err
}

func (githubWriter) close() error { return nil }

func formatMessageWithURL(d site.ManifestDiagnostic) string {
	return escape.Terminal(strings.TrimSpace(d.Message + "\n" + d.URL))
}

type jsonWriter struct{ *jsonArrayWriter }

func newJSONWriter(p printer) jsonWriter { return jsonWriter{&jsonArrayWriter{out: p}} }

func (w jsonWriter) write(d site.ManifestDiagnostic) error { return w.appendElement(d) }
