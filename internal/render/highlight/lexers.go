package highlight

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// The lexers are defined here because importing chroma's own parses 280 XML files, a third of every command's start-up.
// These tell apart only the four classes that Formatter marks. Chroma compiles each on first use.
var getLexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	lexers := map[string]chroma.Lexer{}
	register := func(names string, listRules func() chroma.Rules) {
		lexer := chroma.MustNewLexer(&chroma.Config{}, listRules)
		for name := range strings.FieldsSeq(names) {
			lexers[name] = lexer
		}
	}
	register("yaml yml", listYAMLRules)
	register("console shell-session shellsession bash-session", listConsoleRules)
	register("diff udiff patch", listDiffRules)
	register("xml html svg", listMarkupRules)
	register("markdown md", listMarkdownRules)
	for _, l := range languages {
		register(l.names, l.listRules)
	}
	return lexers
})

const (
	doubleQuoted  = `"(?:[^"\\\n]|\\[\s\S])*"`
	singleQuoted  = `'(?:[^'\\\n]|\\.)*'`
	backQuoted    = "`[^`]*`"
	tripleQuoted  = `"""[\s\S]*?"""|'''[\s\S]*?'''`
	hashComment   = `(?<!\S)#.*`
	slashComments = `//.*|/\*[\s\S]*?(?:\*/|\z)`
	number        = `(?<![\w.])(?:0[xX][\da-fA-F]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(?![\w.])`
	anyCharacter  = `[\s\S]`
)

func newRule(pattern string, emitter chroma.Emitter) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: emitter}
}

// language describes a syntax whose tokens need no state.
type language struct {
	names               string // separated by spaces, as are keywords and constants
	comment, text, key  string // patterns; text matches a string literal
	keywords, constants string
	keywordPrefix       string // a pattern that every keyword needs
	ignoresCase         bool
	hasHyphenatedWords  bool
}

func (l language) listRules() chroma.Rules {
	word, wordEnd, flags := `\w+`, `\b`, ""
	if l.hasHyphenatedWords {
		word, wordEnd = `[\w./-]+`, `(?![\w./=-])`
	}
	if l.ignoresCase {
		flags = "(?i)"
	}
	matchWords := func(prefix, words string) string {
		if words == "" {
			return ""
		}
		return flags + chroma.Words(prefix, wordEnd, strings.Fields(words)...)
	}
	rules := []chroma.Rule{
		newRule(`\s+`, chroma.Text),
		newRule(l.key, chroma.NameTag),
		newRule(l.comment, chroma.Comment),
		newRule(l.text, chroma.LiteralString),
		newRule(matchWords(l.keywordPrefix, l.keywords), chroma.Keyword),
		newRule(matchWords("", l.constants), chroma.KeywordConstant),
		newRule(number+wordEnd, chroma.LiteralNumber),
		newRule(word+`|\\.|`+anyCharacter, chroma.Text),
	}
	return chroma.Rules{"root": slices.DeleteFunc(rules, func(rule chroma.Rule) bool { return rule.Pattern == "" })}
}

func listYAMLRules() chroma.Rules {
	// listNodeRules takes the characters that end a plain scalar, in addition to a comment and the line's end.
	listNodeRules := func(terminators string) []chroma.Rule {
		const quoted = `"(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*'`
		character := `(?:[^\s:` + terminators + `]|:(?![\s` + terminators + `]|\z))`
		plain := `(?![\[{"'])(?>` + character + `+(?:[ \t]+(?!#)` + character + `+)*)`
		scalarEnd := `(?=[ \t]*(?:$|[` + terminators + `\n])|[ \t]+#)`
		return []chroma.Rule{
			newRule(`\s+|(?:[-?:]|^---|^\.\.\.)(?!\S)|[&*!][^\s,\]}]+|\{\{.*?\}\}`, chroma.Text),
			newRule(`#.*`, chroma.Comment),
			newRule(`(?>`+quoted+`|`+plain+`)(?=[ \t]*:)`, chroma.NameTag),
			newRule(quoted, chroma.LiteralString),
			newRule(`(?:true|false|null|True|False|Null|~|[-+]?`+number+`)`+scalarEnd, chroma.KeywordConstant),
			{Pattern: `[\[{]`, Type: chroma.Text, Mutator: chroma.Push("flow")},
			newRule(plain, chroma.Literal),
			newRule(anyCharacter, chroma.Text),
		}
	}
	// A block scalar's first line is indented further than its header's, and the others at least as far as the first.
	blockScalar := newRule(`(?=[|>])(?<=^( *)(?:\S.*)?)([|>][-+\d]*[ \t]*)(#.*)?(\n+(\1 +).*(?:\n+\5.*|\n[ \t]+$)*)`,
		chroma.ByGroups(nil, chroma.Text, chroma.Comment, chroma.LiteralString, nil))
	return chroma.Rules{
		"root": append([]chroma.Rule{blockScalar}, listNodeRules("")...),
		"flow": append([]chroma.Rule{{Pattern: `[\]}]|^---`, Type: chroma.Text, Mutator: chroma.Pop(1)}}, listNodeRules(`,\]}`)...),
	}
}

// listConsoleRules highlights the commands after a prompt, and not their output.
func listConsoleRules() chroma.Rules {
	shellLexer := chroma.MustNewLexer(&chroma.Config{}, shell.listRules)
	return chroma.Rules{"root": {
		newRule(`^([ \t]*[$%>] )((?:.*\\\n)*.*)`, chroma.ByGroups(chroma.Text, chroma.UsingLexer(shellLexer))),
		newRule(`^#.*`, chroma.Comment),
		newRule(`.+|\n`, chroma.Text),
	}}
}

func listDiffRules() chroma.Rules {
	return chroma.Rules{"root": {
		newRule(`^(?:diff |@@|--- |\+\+\+ ).*`, chroma.Keyword),
		newRule(`^\+.*`, chroma.LiteralString),
		newRule(`^-.*`, chroma.Comment),
		newRule(`.+|\n`, chroma.Text),
	}}
}

func listMarkupRules() chroma.Rules {
	return chroma.Rules{
		"root": {
			newRule(`<!--[\s\S]*?(?:-->|\z)`, chroma.Comment),
			{Pattern: `(<[/?!]?)([\w:.-]+)`, Type: chroma.ByGroups(chroma.Text, chroma.NameTag), Mutator: chroma.Push("tag")},
			newRule(`[^<]+|<`, chroma.Text),
		},
		"tag": {
			{Pattern: `>`, Type: chroma.Text, Mutator: chroma.Pop(1)},
			newRule(`"[^"]*"|'[^']*'`, chroma.LiteralString),
			newRule(anyCharacter, chroma.Text),
		},
	}
}

func listMarkdownRules() chroma.Rules {
	return chroma.Rules{"root": {
		newRule(`^#+ .*`, chroma.Keyword),
		newRule("`[^`\n]+`", chroma.LiteralString),
		newRule("[^`\n]+|"+anyCharacter, chroma.Text),
	}}
}
