package schemafile

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// re2Constructs start the syntax that ECMAScript lacks or reads differently.
var re2Constructs = []string{"[:", "[]", "[^]", `\A`, `\z`, `\Q`, `\p`, `\P`, `\x{`, `\a`, "(?i", "(?m", "(?s", "(?U", "(?P", "(?-"}

const maxBasicRune = 0xFFFF

// translatePattern converts an API server's RE2 pattern to the syntax that it shares with ECMAScript:
// validators use one or the other.
// If isExact is false, the result matches more strings; "" matches all.
func translatePattern(pattern string) (_ string, isExact bool) {
	const maxLength = 1000 // Unicode classes expand to hundreds of ranges
	if !slices.ContainsFunc(re2Constructs, func(construct string) bool { return strings.Contains(pattern, construct) }) {
		return pattern, true
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return pattern, true // it is ECMAScript already
	}
	var printer patternPrinter
	printer.print(tree)
	if printer.isUnsupported || printer.Len() > maxLength {
		return "", false
	}
	return printer.String(), true
}

type patternPrinter struct {
	strings.Builder
	isUnsupported bool
}

var fixedPatterns = map[syntax.Op]string{
	syntax.OpEmptyMatch: "(?:)", syntax.OpAnyCharNotNL: `[^\n]`, syntax.OpAnyChar: `[\s\S]`, syntax.OpBeginText: "^", syntax.OpEndText: "$",
	syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
}

func (p *patternPrinter) print(tree *syntax.Regexp) {
	switch tree.Op {
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			ranges := []rune{r, r}
			for folded := unicode.SimpleFold(r); tree.Flags&syntax.FoldCase != 0 && folded != r; folded = unicode.SimpleFold(folded) {
				ranges = append(ranges, folded, folded)
			}
			if len(ranges) > 2 {
				p.printClass(ranges)
			} else {
				p.printRune(r)
			}
		}
	case syntax.OpCharClass:
		p.printClass(tree.Rune)
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range tree.Sub {
			p.print(sub)
		}
	case syntax.OpAlternate:
		p.printGroup(tree.Sub)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if tree.Sub[0].Op == syntax.OpCharClass {
			p.print(tree.Sub[0])
		} else {
			p.printGroup(tree.Sub)
		}
		p.WriteString(formatQuantifier(tree))
	default:
		p.WriteString(fixedPatterns[tree.Op])
		p.isUnsupported = p.isUnsupported || fixedPatterns[tree.Op] == ""
	}
}

func formatQuantifier(tree *syntax.Regexp) string {
	switch {
	case tree.Op == syntax.OpStar:
		return "*"
	case tree.Op == syntax.OpPlus:
		return "+"
	case tree.Op == syntax.OpQuest:
		return "?"
	case tree.Max < 0:
		return fmt.Sprintf("{%d,}", tree.Min)
	}
	return fmt.Sprintf("{%d,%d}", tree.Min, tree.Max)
}

func (p *patternPrinter) printGroup(alternatives []*syntax.Regexp) {
	p.WriteString("(?:")
	for i, alternative := range alternatives {
		if i > 0 {
			p.WriteByte('|')
		}
		p.print(alternative)
	}
	p.WriteByte(')')
}

// printClass prints pairs of inclusive bounds. A class that includes the last code point is printed as a negation.
func (p *patternPrinter) printClass(ranges []rune) {
	p.WriteByte('[')
	if len(ranges) > 0 && ranges[len(ranges)-1] == unicode.MaxRune {
		p.WriteByte('^')
		var gaps []rune
		for i, next := 0, rune(0); i < len(ranges); i, next = i+2, ranges[i+1]+1 {
			if ranges[i] > next {
				gaps = append(gaps, next, ranges[i]-1)
			}
		}
		ranges = gaps
	}
	for bounds := range slices.Chunk(ranges, 2) {
		p.printRune(bounds[0])
		if bounds[1] > bounds[0] {
			p.WriteByte('-')
			p.printRune(bounds[1])
		}
	}
	p.WriteByte(']')
	p.isUnsupported = p.isUnsupported || len(ranges) == 0
}

func (p *patternPrinter) printRune(r rune) {
	switch {
	case r > maxBasicRune || utf16.IsSurrogate(r): // its meaning depends on a flag that validators set differently
		p.isUnsupported = true
	case r < ' ' || r == '-':
		fmt.Fprintf(p, `\x%02x`, r)
	default:
		p.WriteString(regexp.QuoteMeta(string(r)))
	}
}
