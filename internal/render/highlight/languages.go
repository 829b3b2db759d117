package highlight

const (
	quotedText     = doubleQuoted + "|" + singleQuoted
	commonLiterals = "true false null"
	// bracedKeywords are common to the languages that descend from C.
	bracedKeywords = "break case catch class const continue default do else enum finally for if import new return static switch throw try while "
)

var shell = language{
	names: "sh bash shell zsh ksh", comment: hashComment, hasHyphenatedWords: true,
	// An apostrophe within a word more often belongs to pasted output than starts a string.
	text:          `"(?:[^"\\]|\\[\s\S])*"|(?<!\w)'[^']*'|<<-? ?['"]?([A-Z]\w*)\b[\s\S]*?(?:^[ \t]*\1$|\z)`,
	keywordPrefix: `(?<=(?:^|[;&|(])[ \t]*)`, // the start of a command
	keywords:      "case do done elif else esac fi for function if select then until while",
}

var languages = []language{
	shell,
	{names: "json jsonc json5 jsonl", key: doubleQuoted + `(?=\s*:)`, comment: slashComments, text: doubleQuoted, constants: commonLiterals},
	{
		names: "toml ini cfg properties", key: `(?<=^[ \t]*)(?:\[.*\](?=[ \t]*$)|[\w.-]+(?=[ \t]*=))`, comment: hashComment + `|^;.*`,
		text: tripleQuoted + "|" + quotedText, constants: "true false",
	},
	{
		names: "go golang", comment: slashComments, text: quotedText + "|" + backQuoted, constants: "true false nil iota",
		keywords: "any bool break byte case chan const continue default defer else error fallthrough float32 float64 for func go goto if import " +
			"int int32 int64 interface map package range return rune select string struct switch type uint uint32 uint64 var",
	},
	{
		names: "python py python3 starlark", comment: `#.*`, text: tripleQuoted + "|" + quotedText, constants: "True False None",
		keywords: "and as assert async await break class continue def del elif else except finally for from global if import in is lambda " +
			"not or pass raise return try while with yield",
	},
	{
		names: "javascript js jsx mjs typescript ts tsx", comment: slashComments, text: quotedText + "|" + backQuoted, constants: commonLiterals + " undefined",
		keywords: bracedKeywords + "as async await delete export extends from function implements in instanceof interface let of this type typeof var void yield",
	},
	{
		names: "java kotlin kt groovy scala csharp cs c#", comment: slashComments, text: tripleQuoted + "|" + quotedText, constants: commonLiterals,
		keywords: bracedKeywords + "abstract async await bool boolean def double extends final fun implements int interface long namespace override " +
			"package private protected public this throws using val var void",
	},
	{
		names: "c cpp c++", comment: slashComments + `|^#\w+`, text: quotedText, constants: "true false NULL nullptr",
		keywords: bracedKeywords + "auto bool char double float int long namespace private public sizeof struct template typedef unsigned using void",
	},
	{
		names: "rust rs", comment: slashComments, text: doubleQuoted, constants: "true false",
		keywords: "as async await break const continue crate dyn else enum fn for if impl in let loop match mod move mut pub ref return self " +
			"static struct trait type unsafe use where while",
	},
	{
		names: "ruby rb", comment: hashComment, text: quotedText, constants: "true false nil",
		keywords: "begin case class def do else elsif end ensure if module require rescue return self then unless until when while yield",
	},
	{
		names: "lua", comment: `--\[\[[\s\S]*?(?:\]\]|\z)|--.*`, text: quotedText, constants: "true false nil",
		keywords: "and break do else elseif end for function if in local not or repeat return then until while",
	},
	{
		names: "protobuf proto", comment: slashComments, text: quotedText, constants: "true false",
		keywords: "bool bytes double enum float import int32 int64 map message oneof option optional package repeated reserved returns rpc " +
			"service stream string syntax uint32 uint64",
	},
	{
		names: "hcl terraform tf", key: `(?<=^[ \t]*)[\w-]+(?=[ \t]*(?:=(?!=)|["{]))`, comment: `#.*|` + slashComments, text: doubleQuoted,
		keywords: "for if in", constants: commonLiterals,
	},
	{
		names: "cue jsonnet libsonnet", key: `[\w#]+(?=[?!+]?:)`, comment: slashComments + `|#(?!\w).*`, text: tripleQuoted + "|" + quotedText,
		keywords: "assert else error for function if import importstr in let local package self super then", constants: commonLiterals,
	},
	{
		names: "rego", comment: `#.*`, text: doubleQuoted + "|" + backQuoted, constants: commonLiterals,
		keywords: "as contains default else every if import in not package some with",
	},
	{
		names: "promql", comment: `#.*`, text: quotedText + "|" + backQuoted, key: `\w+(?=\()`,
		keywords: "and avg bool by count group_left group_right ignoring max min offset on or sum unless without",
	},
	{
		names: "sql mysql postgres postgresql", comment: `--.*|/\*[\s\S]*?(?:\*/|\z)`, text: `'[^']*'`, constants: commonLiterals, ignoresCase: true,
		keywords: "all alter and as by create database delete drop exists from grant group having if in index insert into is join key limit not on " +
			"or order primary select set show table to update user values where with",
	},
	{
		names: "powershell pwsh ps1", comment: hashComment, text: `"[^"\n]*"|'[^'\n]*'`, ignoresCase: true, hasHyphenatedWords: true,
		keywords: "catch else elseif for foreach function if in param return switch try while",
	},
	{names: "dockerfile docker containerfile", key: `^[A-Z]+\b`, comment: hashComment, text: quotedText, hasHyphenatedWords: true},
	{names: "makefile make", key: `^[\w./%-]+(?=[ \t]*[:?+]?[:=])`, comment: hashComment, text: quotedText, hasHyphenatedWords: true},
	{names: "css", key: `[\w-]+(?=:\s)`, comment: `/\*[\s\S]*?(?:\*/|\z)`, text: quotedText, hasHyphenatedWords: true},
}
