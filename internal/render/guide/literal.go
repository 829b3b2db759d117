package guide

import (
	"bytes"
	"io"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/util"

	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/render/highlight"
)

func renderCodeBlock(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	block, ok := node.(*ast.CodeBlock)
	if !ok || !entering {
		return ast.WalkSkipChildren, nil
	}
	language, _ := block.Language(source) // "" is plain text
	_, err := io.WriteString(w, `<pre class="code">`+"\n"+highlight.Formatter{}.Code(language, string(block.Value.Bytes(source)))+"</pre>")
	return ast.WalkSkipChildren, err
}

// getAllowedTagPattern matches, once escaped, the tags that Markdown has no syntax for. It allows no attributes.
var getAllowedTagPattern = lazyregexp.New(`&lt;(/?(?:br|kbd|sub|sup|details|summary)) ?/?&gt;`)

// renderRawHTML shows raw HTML as text, where goldmark would drop it.
func renderRawHTML(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	var raw []byte
	var prefix string
	switch node := node.(type) {
	case *ast.RawHTML:
		raw = node.Value.Bytes(source)
	case *ast.HTMLBlock:
		raw = node.Value.Bytes(source)
		if match := getAllowedTagPattern().FindIndex(util.EscapeHTML(raw)); match == nil || match[0] > 0 {
			prefix = "<p>"
		}
	}
	if isComment := bytes.HasPrefix(raw, []byte("<!--")) && bytes.HasSuffix(bytes.TrimSpace(raw), []byte("-->")); isComment || !entering {
		return ast.WalkSkipChildren, nil
	}
	_, err := io.WriteString(w, prefix+getAllowedTagPattern().ReplaceAllString(string(util.EscapeHTML(raw)), "<$1>"))
	return ast.WalkSkipChildren, err
}
