// Package discovery finds the files of a repository that define custom resources, without parsing them,
// and ranks the copies of a definition. It serves init, and the search for moved CRDs at old tags.
package discovery

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/lazyregexp"
)

// Definition is a resource that a CRD or a Crossplane XRD defines.
type Definition struct {
	Group, Plural string
	Size          int // of the document, in bytes
}

// Name returns the resource's name, such as "backups.velero.io".
func (d Definition) Name() string { return d.Plural + "." + d.Group }

// ScanDefinitions returns the resources that a file defines. It matches lines of text, so it is fast
// and also works on templates. A kustomize patch, which has no plural, defines none.
func ScanDefinitions(data []byte) (definitions []Definition) {
	text := document.DecodeText(data)
	if !isDefinition(text) {
		return nil
	}
	for _, part := range document.Split("", text) {
		if isDefinition(part.Text) {
			definitions = append(definitions, scanDocument(part.Text)...)
		}
	}
	return definitions
}

func isDefinition(text []byte) bool {
	return bytes.Contains(text, []byte("apiextensions.")) && bytes.Contains(text, []byte("ResourceDefinition")) && bytes.Contains(text, []byte("plural"))
}

// keyPattern matches the keys group and plural with a plain value, in block YAML, flow YAML or JSON.
var keyPattern = lazyregexp.New(`(?:^\s*|[{,]\s*)"?(group|plural)"?: ?["']?([a-z0-9][a-z0-9.-]*)["']?\s*(?:$|[,}#])`)

func scanDocument(text []byte) (definitions []Definition) {
	// The keys of spec and spec.names are less indented than any in the schema. An item of a List adds a level.
	const maxIndentation = 16
	var groups, plurals []string
	minIndentation := map[string]int{"group": maxIndentation, "plural": maxIndentation}
	for line := range bytes.Lines(text) {
		indentation := len(line) - len(bytes.TrimLeft(line, " \t"))
		if indentation > maxIndentation || !bytes.Contains(line, []byte("group")) && !bytes.Contains(line, []byte("plural")) {
			continue
		}
		for _, match := range keyPattern().FindAllSubmatch(line, -1) {
			key, values := string(match[1]), &plurals
			if key == "group" {
				values = &groups
			}
			if indentation < minIndentation[key] {
				minIndentation[key], *values = indentation, nil
			}
			if indentation == minIndentation[key] {
				*values = append(*values, string(match[2]))
			}
		}
	}
	for i, plural := range plurals {
		if len(groups) > 0 { // an XRD has two plurals in one group
			definitions = append(definitions, Definition{Group: groups[min(i, len(groups)-1)], Plural: plural, Size: len(text) / len(plurals)})
		}
	}
	return definitions
}

var foreignDirectoryPattern = lazyregexp.New(`(?i)^_?(vendor(ed)?|third[_-]?party|external|deps|dependencies|bin|testbin|e2e.*|.*[_-]e2e|fixtures?|mocks?|golden|` +
	`test(s|ing|data|files|utils?)?|tests?[_-].*|.*[_-]test(s|data)?|.*test-?data)$`)

// IsForeignDirectory reports whether a directory's name marks vendored code or test fixtures.
func IsForeignDirectory(directory string) bool {
	return foreignDirectoryPattern().MatchString(path.Base(directory))
}

// FindChart returns the directory of the Helm chart that has file among its templates.
func FindChart(file string) (directory string, found bool) {
	chart, _, found := strings.Cut("/"+file, "/templates/")
	return path.Clean("./" + chart), found
}

// Ranks of files. See RankFile.
const (
	// DefinitionsRank is the worst rank of a directory that exists to hold definitions.
	DefinitionsRank = 2
	// DefaultRank is the rank of a directory whose name says nothing.
	DefaultRank = 4
	// AuxiliaryRank is the best rank of a directory of documentation, examples or development tools.
	AuxiliaryRank = 10
	// TemplateRank is the rank of a chart's templates: rendering is slow, and depends on values.
	TemplateRank = AuxiliaryRank - 1
)

// RankFile estimates from its path how far a file of definitions is from the generated original. 0 is best.
func RankFile(file string) int {
	directory := path.Dir(file)
	rank := DefaultRank
	switch {
	case HasWord(directory, "chart", "charts", "helm"):
		rank = 3
	case strings.Contains(directory+"/", "config/crd/") || strings.Contains(directory+"/", "config/crds/") || strings.Contains(directory, "crd/bases"):
		rank = 0
	case HasWord(directory, "bundle", "bundles", "olm", "catalog", "operatorhub"):
		rank = 6
	case HasWord(directory, "crd", "crds", "xrd", "xrds", "api", "apis"):
		rank = DefinitionsRank
	}
	if HasWord(directory, "v1beta1", "minimal", "legacy", "old", "deprecated", "patches", "overlays") {
		rank++
	}
	if !HasWord(directory, "example", "examples", "sample", "samples", "doc", "docs", "design", "site", "website", "releases",
		"hack", "scripts", "demo", "demos", "contrib", "tools", "ci", "dev") {
		return rank
	}
	// Some projects generate their CRDs in such a directory.
	if HasWord(path.Base(directory), "crd", "crds") {
		return max(rank, DefinitionsRank) + 1
	}
	if HasWord(path.Base(file), "crds") {
		return max(rank, DefaultRank) + 1
	}
	return rank + AuxiliaryRank
}

// HasWord reports whether one of words is in a path, between punctuation. It ignores letter case.
func HasWord(filePath string, words ...string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(filePath), func(r rune) bool { return strings.ContainsRune("/-_. ", r) }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

// HasTemplateSyntax reports whether text has the delimiters of Go, Jinja, ERB, shell or make templates.
func HasTemplateSyntax(text []byte) bool {
	return slices.ContainsFunc([]string{"{{", "{%", "<%", "${", "$("}, func(delimiter string) bool { return bytes.Contains(text, []byte(delimiter)) })
}

// FindChannel returns the release channel that a directory is named after, or "".
func FindChannel(directory string) string {
	for element := range strings.SplitSeq(directory, "/") {
		if element == "experimental" || element == "alpha" {
			return element
		}
	}
	return ""
}
