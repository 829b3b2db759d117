// Package highlight converts chroma's tokens into HTML that is only a few bytes longer than the code.
// Chroma's own formatter would add about 1,500 bytes to every page.
package highlight

import (
	"html"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"example.com/fieldguide/internal/escape"
)

// Formatter marks keys and keywords with b, comments with i, strings with em and other literals with var.
// The colors come from the theme's CSS.
type Formatter struct {
	// Link, if set, returns the URL of the token at a line and column, or "".
	Link func(line, column int) string
}

// Code returns code as highlighted HTML. An unknown language is plain text.
func (f Formatter) Code(language, code string) string {
	language = strings.ToLower(language)
	if language == "cel" {
		return FormatCEL(code)
	}
	lexer := getLexersByName()[language]
	if lexer == nil {
		return FormatToken(chroma.Text, code)
	}
	tokens, err := lexer.Tokenise(nil, code)
	if err != nil {
		return FormatToken(chroma.Text, code) // highlighting is optional
	}
	var out strings.Builder
	line, column := 1, 1
	for token := tokens(); token != chroma.EOF; token = tokens() {
		text := FormatToken(token.Type, token.Value)
		if f.Link != nil && strings.TrimSpace(token.Value) != "" {
			if url := f.Link(line, column); url != "" {
				text = `<a href="` + html.EscapeString(url) + `">` + text + "</a>"
			}
		}
		out.WriteString(text)
		for _, r := range token.Value {
			column++
			if r == '\n' {
				line, column = line+1, 1
			}
		}
	}
	return out.String()
}

// FormatToken returns the HTML of text that is known to be one token.
func FormatToken(tokenType chroma.TokenType, text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(escape.Terminal(text), "&", "&amp;"), "<", "&lt;")
	tag := getTag(tokenType)
	if tag == "" || strings.TrimSpace(text) == "" {
		return text
	}
	return "<" + tag + ">" + text + "</" + tag + ">"
}

func getTag(tokenType chroma.TokenType) string {
	switch {
	case tokenType == chroma.KeywordConstant || tokenType.InSubCategory(chroma.LiteralNumber):
		return "var"
	case tokenType == chroma.NameTag || tokenType.InCategory(chroma.Keyword):
		return "b"
	case tokenType.InCategory(chroma.Comment):
		return "i"
	case tokenType.InCategory(chroma.Literal):
		return "em"
	}
	return ""
}
