package highlight

import (
	"html"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCode(t *testing.T) {
	for _, test := range []struct{ language, code, expected string }{
		{"yaml", "a: 1 # <c>", "<b>a</b>: <var>1</var> <i># &lt;c></i>"},
		{"YAML", `"a b": '{"c": 1}'`, `<b>"a b"</b>: <em>'{"c": 1}'</em>`},
		{"yaml", "- url: http://a#b c\n  v: 1.2.3", "- <b>url</b>: <em>http://a#b c</em>\n  <b>v</b>: <em>1.2.3</em>"},
		{"yaml", "a: |\n  b: 1\n\n  # c\nd: ~", "<b>a</b>: |<em>\n  b: 1\n\n  # c</em>\n<b>d</b>: <var>~</var>"},
		{"yaml", "a: &x {b: [-1, c], d: true}", "<b>a</b>: &amp;x {<b>b</b>: [<var>-1</var>, <em>c</em>], <b>d</b>: <var>true</var>}"},
		{"yaml", "a:\n  b: |\n  c: 1", "<b>a</b>:\n  <b>b</b>: <em>|</em>\n  <b>c</b>: <var>1</var>"},
		{"sh", "echo done; done", "echo done; <b>done</b>"},
		{"json", `{"a": ["b", null]}`, `{<b>"a"</b>: [<em>"b"</em>, <var>null</var>]}`},
		{"bash", "a --for=x 'b' ${#c} <<EOF\nif\nEOF\n# d", "a --for=x <em>'b'</em> ${#c} <em>&lt;&lt;EOF\nif\nEOF</em>\n<i># d</i>"},
		{"console", "$ echo \"a\"\nif \"a\"", "$ echo <em>\"a\"</em>\nif \"a\""},
		{"python", "def f(): # a", "<b>def</b> f(): <i># a</i>"},
		{"sql", "Select 1", "<b>Select</b> <var>1</var>"},
		{"toml", "[a]\nb = 'c'", "<b>[a]</b>\n<b>b</b> = <em>'c'</em>"},
		{"html", `<a b="c">"d"`, `&lt;<b>a</b> b=<em>"c"</em>>"d"`},
		{"diff", "-a\n+b\n c", "<i>-a</i>\n<em>+b</em>\n c"},
		{"golang", `return "a"`, `<b>return</b> <em>"a"</em>`},
		{"sh", "if true", "<b>if</b> true"},
		{"cel", `has(self.a) && self.b in ['(', 1] // c`, `<b>has</b>(self.a) &amp;&amp; self.b <b>in</b> [<em>'('</em>, <var>1</var>] <i>// c</i>`},
		{"cel", `r'\' + "\"é" + é + 'a`, `<em>r'\'</em> + <em>"\"é"</em> + é + <em>'a</em>`},
		{"no-such-language", "<a>\x1b\u0085", "&lt;a>\uFFFD\uFFFD"},
		{"", "a & b", "a &amp; b"},
	} {
		if actual := strings.TrimSuffix(Formatter{}.Code(test.language, test.code), "\n"); actual != test.expected {
			t.Errorf("Code(%q, %q) = %q, expected %q", test.language, test.code, actual, test.expected)
		}
	}
}

func TestCodeLinksTokens(t *testing.T) {
	formatter := Formatter{Link: func(line, column int) string {
		if line == 2 && column == 3 {
			return "b?x&y"
		}
		return ""
	}}
	if actual := formatter.Code("yaml", "a:\n  b: 1\n"); actual != "<b>a</b>:\n  <a href=\"b?x&amp;y\"><b>b</b></a>: <var>1</var>\n" {
		t.Errorf("the HTML is %q", actual)
	}
}

func TestLexersKeepTheText(t *testing.T) {
	fragments := strings.Split("a,if,1,0x,é, ,\t,\n,\n  ,:,: ,- ,#,//,/*,*/,--,\",',`,\\,{,},[,],{{,|,>,<,<!--,<<EOF,EOF,$ ,=,&", ",")
	tags := regexp.MustCompile(`</?(b|i|em|var)>`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, language := range slices.Sorted(maps.Keys(getLexersByName())) {
		for range 50 {
			var code strings.Builder
			for range 20 {
				code.WriteString(fragments[random.IntN(len(fragments))])
			}
			if actual := html.UnescapeString(tags.ReplaceAllString(Formatter{}.Code(language, code.String()), "")); actual != code.String() {
				t.Fatalf("%s turns %q into %q", language, code.String(), actual)
			}
		}
	}
}
