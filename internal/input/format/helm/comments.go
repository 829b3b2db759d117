package helm

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/lazyregexp"
)

var (
	// paramPattern matches Bitnami's "@param a.b [array] Text", and its variant "@param {type} a.b - Text".
	paramPattern = lazyregexp.New(`^@(param|extra)\s+(?:\{[^}]*\}\s+)?(\S+)\s*(?:\[([^\]]*)\](?:\s+|$))?(?:- )?(.*)`)
	// pathCommentPattern matches helm-docs' older style, "a.b -- Text".
	pathCommentPattern = lazyregexp.New(`^([\w][\w."/\[\]-]*) -- (.*)`)
	typePattern        = lazyregexp.New(`^\(([\w/]+)\)\s*`)
	entityPattern      = lazyregexp.New(`&[a-z]+;`)
	indexPattern       = lazyregexp.New(`\[\d+\]|"`)
	// noisePattern matches directives for other tools, decoration, and the header of helm create.
	noisePattern = lazyregexp.New(`^\s*(@(section|skip|raw|notationType|schema|descriptionStart|descriptionEnd)\b|\+docs:|yaml-language-server:|renovate:|yamllint |[-=*#~_ ]{4,}$|` +
		`Default values for \S+$|This is a YAML-formatted file|Declare variables to be passed into your templates)`)
)

// comment is the documentation of one value.
type comment struct {
	description string
	typeName    string
	isIgnored   bool
}

// comments finds the documentation of values in a values.yaml. It works on lines, because a YAML
// parser attaches a comment between two keys to either of them.
type comments struct {
	lines []string
	// byPath holds the comments that name their value, by dotted path.
	byPath map[string]comment
	// extraKeys holds, by parent path, the keys that @extra documents although they have no value.
	extraKeys map[string][]string
}

func parseComments(text []byte) *comments {
	lineBreaks := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n") // as the YAML parser counts them
	c := &comments{lines: strings.Split(lineBreaks.Replace(string(text)), "\n"), byPath: map[string]comment{}, extraKeys: map[string][]string{}}
	for _, line := range c.lines {
		content, isComment := stripCommentMarker(line)
		if !isComment {
			continue
		}
		if match := paramPattern().FindStringSubmatch(strings.TrimSpace(content)); match != nil {
			keyPath := indexPattern().ReplaceAllString(match[2], "")
			typeName, _, _ := strings.Cut(match[3], ",")
			c.byPath[keyPath] = comment{description: entityPattern().ReplaceAllStringFunc(match[4], html.UnescapeString), typeName: typeName}
			if dot := strings.LastIndexByte(keyPath, '.'); match[1] == "extra" {
				parent := keyPath[:max(dot, 0)]
				c.extraKeys[parent] = append(c.extraKeys[parent], keyPath[dot+1:])
			}
		} else if match := pathCommentPattern().FindStringSubmatch(content); match != nil {
			c.byPath[indexPattern().ReplaceAllString(match[1], "")] = parseBlock([]string{"-- " + match[2]})
		}
	}
	return c
}

// stripCommentMarker removes the indentation, the number signs and one space from a comment line.
func stripCommentMarker(line string) (content string, isComment bool) {
	line = strings.TrimSpace(line)
	return strings.TrimPrefix(strings.TrimLeft(line, "#"), " "), strings.HasPrefix(line, "#")
}

func countIndent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (c *comments) listExtraMembers(parentPath []string) (members []document.Value) {
	for _, key := range c.extraKeys[strings.Join(parentPath, ".")] {
		members = append(members, document.Value{Key: key})
	}
	return members
}

// lookup combines the comments that name a member, precede it, follow it on its line, and show an
// example below it.
func (c *comments) lookup(fieldPath []string, member *document.Value) comment {
	result := c.byPath[strings.Join(fieldPath, ".")]
	index, indent := int(member.Line)-1, int(member.Column)-1
	if index < 0 || index >= len(c.lines) || indent > len(c.lines[index]) || strings.Trim(c.lines[index][:indent], " -") != "" {
		return result // the key does not start its line
	}
	above := parseBlock(c.listLinesAbove(index, indent))
	inline := parseBlock(c.listInlineLines(index))
	paragraphs := []string{result.description, above.description, inline.description}
	if isEmptyValueLine(c.lines[index]) && len(member.Children) == 0 {
		paragraphs = append(paragraphs, parseBlock(c.listLinesBelow(index, indent)).description)
	}
	description := strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n")
	if strings.HasPrefix(description, "```") { // the first paragraph is the field's summary
		description = "Example:\n\n" + description
	}
	return comment{
		description: description,
		typeName:    cmp.Or(result.typeName, above.typeName, inline.typeName),
		isIgnored:   above.isIgnored,
	}
}

var emptyValuePattern = lazyregexp.New(`^[^#]*:\s*(\{\s*\}|\[\s*\]|""|''|null|~)?\s*(#.*)?$`)

func isEmptyValueLine(line string) bool { return emptyValuePattern().MatchString(line) }

// listCommentLines returns the content of consecutive comment lines from start, in the direction of step.
func (c *comments) listCommentLines(start, step int, acceptsIndent func(indent int) bool) (lines []string) {
	for i := start; i >= 0 && i < len(c.lines); i += step {
		content, isComment := stripCommentMarker(c.lines[i])
		if !isComment || !acceptsIndent(countIndent(c.lines[i])) {
			break
		}
		lines = append(lines, content)
	}
	return lines
}

// listLinesAbove returns the comment above a key, without the example of the previous key. A comment
// that is indented further belongs to the previous value.
func (c *comments) listLinesAbove(index, indent int) []string {
	lines := c.listCommentLines(index-1, -1, func(lineIndent int) bool { return lineIndent <= indent })
	slices.Reverse(lines)
	if previous := index - len(lines) - 1; previous >= 0 && countIndent(c.lines[previous]) >= indent && isEmptyValueLine(c.lines[previous]) {
		return lines[countYAMLLines(lines):]
	}
	return lines
}

// listLinesBelow returns the comment below an empty value, which usually shows an example of it.
func (c *comments) listLinesBelow(index, indent int) []string {
	if lines := c.listCommentLines(index+1, 1, func(lineIndent int) bool { return lineIndent > indent }); len(lines) > 0 {
		return lines
	}
	lines := c.listCommentLines(index+1, 1, func(int) bool { return true })
	return lines[:countYAMLLines(lines)]
}

func (c *comments) listInlineLines(index int) []string {
	var root yaml.Node
	// A line that is not YAML by itself starts a multi-line value, so a "#" in it is content.
	if !strings.Contains(c.lines[index], " #") || yaml.Unmarshal([]byte(strings.TrimLeft(c.lines[index], " -")), &root) != nil || len(root.Content) == 0 {
		return nil
	}
	for _, node := range root.Content[0].Content {
		if content, isComment := stripCommentMarker(node.LineComment); isComment {
			return []string{content}
		}
	}
	return nil
}

// parseBlock interprets the lines of one comment. In helm-docs style the description starts at "--".
func parseBlock(lines []string) (result comment) {
	var text []string
	defaultText, isInSchemaBlock := "", false
	for _, line := range lines {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "@schema":
			isInSchemaBlock = !isInSchemaBlock
		case isInSchemaBlock:
		case trimmed == "@ignored" || trimmed == "@ignore":
			result.isIgnored = true
		case trimmed == "--" || strings.HasPrefix(trimmed, "-- "):
			trimmed = strings.TrimSpace(trimmed[len("--"):])
			if match := typePattern().FindStringSubmatch(trimmed); match != nil && commentTypes[strings.TrimPrefix(match[1], "tpl/")] != "" {
				result.typeName, trimmed = strings.TrimPrefix(match[1], "tpl/"), trimmed[len(match[0]):]
			}
			text = []string{trimmed}
		case strings.HasPrefix(trimmed, "@default"):
			defaultText = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(trimmed[len("@default"):]), "--"))
		case !noisePattern().MatchString(line) && !paramPattern().MatchString(trimmed) && !pathCommentPattern().MatchString(line):
			text = append(text, line)
		}
	}
	// helm-docs users write "See values.yaml" for a default that is too long for a table.
	if defaultText != "" && !strings.Contains(strings.ToLower(defaultText), "values.yaml") {
		text = append(text, "", "Default: "+defaultText)
	}
	result.description = strings.Trim(strings.Join(fenceExamples(text), "\n"), " \n")
	return result
}
