package description

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"example.com/fieldguide/internal/escape"
)

// RenderMarkdown returns a description, without its notes (see SplitNotes), as Markdown blocks
// with no trailing newline. The result is CommonMark that MDX and Python-Markdown read in the
// same way, and it contains no raw HTML and no Hugo shortcode.
func RenderMarkdown(description string) string {
	words, _ := SplitNotes(description)
	var w markdownWriter
	switch {
	case words == "":
	case isPlain(words):
		w.writeText(words)
	default:
		var root ast.Node
		root, w.source = parse(words)
		w.writeChildren(root)
	}
	return string(w.out)
}

// EscapeMarkdown returns text as one line of Markdown that displays it literally, at any position in a line.
func EscapeMarkdown(text string) string {
	var w markdownWriter
	w.writeText(escape.Line(text))
	return string(w.out)
}

// FormatMarkdownCode returns code as a code span, or as escaped text if it has template delimiters.
func FormatMarkdownCode(code string) string {
	var w markdownWriter
	w.writeCodeSpan(code)
	return string(w.out)
}

// listIndent is the only indentation of list content that all three dialects accept.
const listIndent = "    "

type markdownWriter struct {
	out       []byte
	source    string
	lineStart int // offset in out of the current line's content, after any list marker
	depth     int // of open list items
}

func (w *markdownWriter) write(text string) { w.out = append(w.out, text...) }

// startLine writes separator, unless the output is empty, and the current indentation.
func (w *markdownWriter) startLine(separator string) {
	if len(w.out) > 0 {
		w.write(separator + strings.Repeat(listIndent, w.depth))
	}
	w.lineStart = len(w.out)
}

func (w *markdownWriter) writeChildren(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		w.writeNode(node)
	}
}

func (w *markdownWriter) writeNode(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph:
		if _, inItem := node.Parent().(*listItem); !inItem || node.PreviousSibling() != nil {
			w.startLine("\n\n")
		}
		w.writeChildren(node)
	case *listItem:
		w.writeItem(node)
	case *codeBlock:
		// Python-Markdown has no fences inside lists, and MDX has no indented code, so the lists end here.
		w.depth = 0
		w.startLine("\n\n")
		w.write(FormatMarkdownCodeBlock("", node.content))
	case *ast.CodeSpan:
		w.writeCodeSpan(collapseSpace(getRawText(node.Value, w.source)))
	case *ast.Strong:
		// Strong text that ends in punctuation needs a space after it, which parseStrong does not require.
		words := getRawText(node.FirstChild().(*ast.Text).Value, w.source)
		trimmed := strings.TrimRight(words, " ,.:!'-")
		w.write("**" + trimmed + "**")
		w.writeText(words[len(trimmed):])
	case *ast.Link:
		w.write("[")
		w.writeChildren(node)
		w.write("](" + escapeMarkdownURL(getRawText(node.Destination, w.source)) + ")")
	case *ast.Text:
		w.writeText(getRawText(node.Value, w.source))
		if node.SoftLineBreak() || node.HardLineBreak() {
			rest, isBreak := getLineEnd(w.source, node.Value.Index().Stop)
			w.writeText(rest)
			if isBreak {
				w.startLine("  \n")
			} else {
				w.write(" ")
			}
		}
	}
}

func (w *markdownWriter) writeItem(node *listItem) {
	previous := node.PreviousSibling()
	_, isNested := node.Parent().(*listItem)
	if node.isInSameList(previous) && previous.ChildCount() == 1 || isNested && w.depth > 0 && previous == node.Parent().FirstChild() && node.number <= 1 {
		w.startLine("\n")
	} else {
		w.startLine("\n\n")
	}
	if node.number < 0 {
		w.write("- ")
	} else {
		w.write(strconv.Itoa(node.number) + ". ")
	}
	w.lineStart = len(w.out)
	w.depth++
	w.writeChildren(node)
	w.depth = max(0, w.depth-1)
}

// writeCodeSpan writes code as escaped text if it has delimiters that Hugo or Jekyll interpret even inside code.
func (w *markdownWriter) writeCodeSpan(code string) {
	if strings.TrimSpace(code) == "" || strings.Contains(code, "{{") || strings.Contains(code, "{%") || len(w.out) > 0 && w.out[len(w.out)-1] == '`' {
		w.writeText(escape.Line(code))
		return
	}
	w.write(escape.MarkdownCode(code))
}

// writeText escapes with a backslash where Python-Markdown allows one, and otherwise with a character reference.
func (w *markdownWriter) writeText(text string) {
	w.out = slices.Grow(w.out, len(text))
	for i := range len(text) {
		c, line := text[i], w.out[w.lineStart:]
		if len(line) > 0 && isAlnum(c) {
			w.out = append(w.out, c)
			continue
		}
		isWordBoundary := i == 0 || i+1 == len(text) || !isAlnum(text[i-1]) || !isAlnum(text[i+1])
		switch {
		case isSpace(c):
			if len(line) > 0 {
				w.write(" ")
			}
		case strings.IndexByte("\\`*{}[]", c) >= 0, c == '_' && isWordBoundary, c == '!' && i+1 == len(text),
			len(line) == 0 && strings.IndexByte("#>+-!", c) >= 0,
			(c == '.' || c == ')') && len(line) > 0 && len(line) < 10 && strings.Trim(string(line), "0123456789") == "":
			w.out = append(w.out, '\\', c)
		case c == '<':
			w.write("&lt;")
		case c == '&':
			w.write("&amp;")
		case c == '%' && i > 0 && text[i-1] == '{', c == '|', c == '~', c == '$', c == ':' && i+1 < len(text) && (isAlnum(text[i+1]) || text[i+1] == ':'),
			len(line) == 0 && (strings.IndexByte("=:?", c) >= 0 || strings.HasPrefix(text[i:], "import") || strings.HasPrefix(text[i:], "export")):
			w.write("&#" + strconv.Itoa(int(c)) + ";")
		default:
			w.out = append(w.out, c)
		}
	}
}

func escapeMarkdownURL(url string) string {
	return strings.ReplaceAll(strings.ReplaceAll(url, "(", "%28"), ")", "%29")
}

// breakShortcodes puts a space into the delimiters that Hugo interprets even inside code.
func breakShortcodes(code string) string {
	return strings.ReplaceAll(strings.ReplaceAll(code, "{{<", "{{ <"), "{{%", "{{ %")
}

// FormatMarkdownCodeBlock returns code as a fenced block with no trailing newline.
func FormatMarkdownCodeBlock(language, code string) string {
	delimiter := fence
	for strings.Contains(code, delimiter) {
		delimiter += delimiter
	}
	return delimiter + language + "\n" + breakShortcodes(strings.TrimSuffix(escape.Terminal(code), "\n")) + "\n" + delimiter
}
