// Package mcp serves the queries on a site as Model Context Protocol tools, with short, paged, plain-text results.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/fieldguide/internal/catalog"
	"example.com/fieldguide/internal/escape"
)

const (
	maxPageItems = 20
	// maxPageBytes ends a page early. A page has at least one item.
	maxPageBytes = 8000
	maxLineRunes = 600
)

const instructions = "A reference for the Kubernetes APIs of one site: its kinds, fields, releases and deprecations. " +
	"Use search to find a field, explain to read it, validate before applying a manifest, link after an error, " +
	"and changes before an upgrade. Cite the URLs in the results."

// Backend is an open site.
type Backend struct {
	Store catalog.Store
	// Search returns at most limit results, the best first.
	Search func(ctx context.Context, query string, limit int) ([]SearchHit, error)
	// Validate checks the manifests in text against releases, each "[PROJECT=]NAME".
	Validate func(ctx context.Context, text string, releases []string) (Validation, error)
}

// Serve answers one client until it closes in, or ctx is done.
// It calls open at the start, and again if a rebuild has replaced the site's files.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string, open func(context.Context) (*Backend, error)) error {
	s := &server{open: open, Server: sdk.NewServer(&sdk.Implementation{Name: "fieldguide", Version: version}, &sdk.ServerOptions{Instructions: instructions})}
	if err := s.openBackend(ctx); err != nil {
		return err
	}
	addTool(s, "search", "Find kinds and fields by name, path or description.", searchFields)
	addTool(s, "explain", "Describe a kind or field: type, constraints, deprecation, history, child fields, and a kind's minimal manifest.", explainReference)
	addTool(s, "link", "Find the fields that an error from kubectl, Helm, Argo CD, Flux or an operator is about, and what to use instead.", linkMessage)
	addTool(s, "validate", "Check manifests offline as an API server's strict dry run would, CEL rules included.", validateManifests)
	addTool(s, "changes", "List what changed between releases of a project, or between a kind's API versions. Without arguments, list the projects.", listChanges)
	return s.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: nopWriteCloser{out}})
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }

type server struct {
	*sdk.Server
	open    func(context.Context) (*Backend, error)
	backend atomic.Pointer[Backend]
}

func (s *server) openBackend(ctx context.Context) error {
	backend, err := s.open(ctx)
	if err == nil {
		s.backend.Store(backend)
	}
	return err
}

// Paging is the argument that all tools share.
type Paging struct {
	Offset int `json:"offset,omitempty" jsonschema:"the index of the first item to return, from the previous result"`
}

func (p Paging) getOffset() int { return p.Offset }

// result is a tool's whole answer, before paging. An item may have several lines.
type result struct {
	header string
	items  []string
	// isTruncated is set if items beyond the next page were not computed.
	isTruncated bool
}

func addTool[Input interface{ getOffset() int }](s *server, name, description string, run func(context.Context, *Backend, Input) (result, error)) {
	tool := &sdk.Tool{Name: name, Description: description, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}}
	sdk.AddTool(s.Server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, input Input) (*sdk.CallToolResult, any, error) {
		if input.getOffset() < 0 {
			return nil, nil, fmt.Errorf("offset %d is negative", input.getOffset())
		}
		answer, err := run(ctx, s.backend.Load(), input)
		if errors.Is(err, catalog.ErrCorrupt) {
			if err = s.openBackend(ctx); err == nil {
				answer, err = run(ctx, s.backend.Load(), input)
			}
		}
		if err != nil {
			return nil, nil, err
		}
		text, err := answer.formatPage(input.getOffset())
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}, nil, err
	})
}

// formatPage returns the items from offset that fit on a page. Only the first page has the header.
func (r result) formatPage(offset int) (string, error) {
	if offset > 0 && offset >= len(r.items) {
		return "", fmt.Errorf("offset %d exceeds the last item's index of %d", offset, len(r.items)-1)
	}
	var page strings.Builder
	if offset == 0 && r.header != "" {
		page.WriteString(r.header + "\n")
	}
	end := offset
	for ; end < min(len(r.items), offset+maxPageItems) && (end == offset || page.Len()+len(r.items[end]) < maxPageBytes); end++ {
		page.WriteString("- " + strings.ReplaceAll(r.items[end], "\n", "\n  ") + "\n")
	}
	switch {
	case r.isTruncated:
		fmt.Fprintf(&page, "There are more items: call again with offset %d.", end)
	case end < len(r.items):
		fmt.Fprintf(&page, "%d more of %d items: call again with offset %d.", len(r.items)-end, len(r.items), end)
	}
	return escape.Terminal(strings.TrimSpace(page.String())), nil
}

// joinLines joins the texts that are not empty, each on one line of bounded length.
func joinLines(texts ...string) string {
	var lines []string
	for _, text := range texts {
		if text != "" {
			lines = append(lines, escape.Truncate(escape.Line(text), maxLineRunes))
		}
	}
	return strings.Join(lines, "\n")
}
