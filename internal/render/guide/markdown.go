package guide

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"example.com/fieldguide/internal/diag"
)

func (b *builder) initMarkdown() {
	b.parser = parser.New(parser.WithAutoHeadingID(),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](referenceParser{b}, 150)),
		parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser()))
	b.renderer = html.New(
		html.WithExtensions(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewStrikethroughHTMLRenderer(), extension.NewTaskListItemHTMLRenderer(), extension.NewFootnoteHTMLRenderer()),
		html.WithNodeRenderers(map[ast.NodeKind]html.NodeRenderer{
			ast.KindCodeBlock: html.NodeRendererFunc(renderCodeBlock),
			ast.KindHTMLBlock: html.NodeRendererFunc(renderRawHTML),
			ast.KindRawHTML:   html.NodeRendererFunc(renderRawHTML),
		}))
}

func (b *builder) render(s *source) {
	if b.current = s; b.parser == nil {
		b.initMarkdown()
	}
	root := b.parser.Parse(s.body)
	if heading, ok := root.FirstChild().(*ast.Heading); ok && heading.Level == 1 && !s.isNote {
		s.page.Title = cmp.Or(s.page.Title, extractText(heading, s.body))
		root.RemoveChild(heading)
	}
	s.page.Title = cmp.Or(s.page.Title, strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path)))
	visitNodes(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			node.Destination = b.resolveDestination(node, node.Destination)
		case *ast.Image:
			node.Destination = b.resolveDestination(node, node.Destination)
		case *ast.Blockquote:
			markAlert(node, s.body)
		}
	})
	var rendered strings.Builder
	b.errs.Add(b.renderer.Render(&rendered, s.body, root))
	// Quotes in text are escaped, so this matches attributes only.
	s.page.Text = Text{Plain: extractText(root, s.body), html: strings.ReplaceAll(rendered.String(), `="`+rootScheme, `="`+rootPlaceholder)}
}

func visitNodes(node ast.Node, visit func(ast.Node)) {
	visit(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		visitNodes(child, visit)
	}
}

// getPosition returns the position of an offset in the body of the current file.
func (b *builder) getPosition(offset int) diag.Position {
	return diag.Position{File: b.current.Name, Line: b.current.bodyLine + bytes.Count(b.current.body[:max(offset, 0)], []byte("\n"))}
}

func newValue(content string) text.SingleLineValue {
	return text.NewSingleLineValueFromString(content, text.IdentityDecoder)
}

// markAlert gives GitHub's "> [!NOTE]" a title and a class.
func markAlert(quote *ast.Blockquote, body []byte) {
	paragraph, ok := quote.FirstChild().(*ast.Paragraph)
	if !ok || len(paragraph.Source()) == 0 {
		return
	}
	firstLine := paragraph.Source()[0]
	marker := strings.TrimSpace(string(firstLine.Bytes(body)))
	if !slices.Contains([]string{"[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]"}, marker) {
		return
	}
	for {
		node, ok := paragraph.FirstChild().(*ast.Text)
		if !ok || node.Value.Index().Start >= firstLine.Stop {
			break
		}
		paragraph.RemoveChild(node)
	}
	name := strings.ToLower(strings.Trim(marker, "[!]"))
	paragraph.InsertBefore(paragraph.FirstChild(), ast.N(ast.NewStrong(), ast.NewText(newValue(strings.ToUpper(name[:1])+name[1:]+" "))))
	quote.SetAttribute("class", text.NewMultiLineValueFromString("alert "+name, text.IdentityDecoder))
}

// extractText returns the text under root without markup and code blocks, for titles and search.
func extractText(root ast.Node, body []byte) string {
	var plain strings.Builder
	visitNodes(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Text:
			plain.WriteString(node.Value.Value(body))
			if node.SoftLineBreak() || node.HardLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.CodeSpan:
			plain.WriteString(node.Value.Value(body))
		case ast.BlockNode:
			plain.WriteByte(' ')
		}
	})
	return strings.Join(strings.Fields(plain.String()), " ")
}
