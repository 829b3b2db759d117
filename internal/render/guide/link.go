package guide

import (
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/render/example"
	"example.com/fieldguide/internal/sitepath"
)

// rootScheme marks the site's root in a link's destination, where goldmark would escape rootPlaceholder.
const rootScheme = "fieldguide-root:"

var getReferencePattern = lazyregexp.New(`^\[\[((?:[^\[\]|\n]|\[[^\]\n]*\])+)(?:\|([^\]\n]+))?\]\]`)

// referenceParser parses [[Kind.path]] and [[Kind.path|label]].
type referenceParser struct{ *builder }

func (referenceParser) Trigger() []byte { return []byte{'['} }

func (p referenceParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	match := getReferencePattern().FindSubmatch(line)
	if match == nil {
		return nil
	}
	block.Advance(len(match[0]))
	reference := strings.TrimSuffix(string(match[1]), `\`) // a table cell escapes the vertical bar
	matches, err := p.resolveReference(reference)
	if err != nil {
		p.errs.Add(p.getPosition(segment.Start).Errorf(diag.CodeUnresolvedReference, "%w", err))
		return ast.NewText(newValue(string(match[0])))
	}
	link := ast.NewLink(newValue(rootScheme + matches[0].PagePath()))
	if len(match[2]) > 0 {
		return ast.N(link, ast.NewText(text.NewSingleLineValueFromString(string(match[2]), block.Decoder())))
	}
	return ast.N(link, ast.NewCodeSpan(newValue(reference)))
}

// resolveDestination converts a relative URL to that of the page, or of the copied file, that it names.
func (b *builder) resolveDestination(node ast.Node, destination text.SingleLineValue) text.SingleLineValue {
	parsed, err := url.Parse(destination.Value(b.current.body))
	if err != nil || parsed.Scheme != "" || parsed.Host != "" || parsed.Path == "" || path.IsAbs(parsed.Path) {
		return destination
	}
	target := path.Join(path.Dir(b.current.Path), parsed.Path)
	if index := path.Join(target, "index.md"); b.sitePaths[index] != "" {
		target = index
	}
	if b.sitePaths[target] == "" && !b.addAsset(target) {
		b.errs.Add(b.getPosition(node.Pos()).Errorf(diag.CodeUnresolvedReference,
			"link target %q is not in the content directory, or is a draft; to link to a kind or a field, write [[Kind.path]]", parsed.Path))
	}
	if parsed.Fragment != "" {
		return newValue(rootScheme + b.sitePaths[target] + "#" + parsed.EscapedFragment())
	}
	return newValue(rootScheme + b.sitePaths[target])
}

// addAsset copies a content file into the site, without the values of Secrets, and reports whether it exists.
func (b *builder) addAsset(name string) bool {
	file, found := b.files[name]
	if !found {
		return false
	}
	data := file.Data
	if document.IsDataFile(name) {
		var err error
		data, err = example.RedactFile(file)
		b.errs.Add(err)
	}
	b.sitePaths[name] = sitepath.Asset(name, data)
	b.Assets[b.sitePaths[name]] = data
	return true
}
