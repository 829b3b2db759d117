package helm

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/format/crd"
	"example.com/fieldguide/internal/input/format/xrd"
	"example.com/fieldguide/internal/lazyregexp"
)

var (
	crdFilesPattern   = lazyregexp.New(`\.Files\.\w+[^}]*(?i:crd)`)
	conditionPattern  = lazyregexp.New(`\{\{-?\s*if\s+([^}]*\.Values\.[^}]*)`)
	operandPattern    = lazyregexp.New(`(not\s+\(?\s*)?\$?\.Values\.([\w.]+)`)
	capabilityPattern = lazyregexp.New(`\.Capabilities\.APIVersions\.Has\s+"([^"]+)"`)
	includePattern    = lazyregexp.New(`\b(include|template|define|block)\s+"([^"\\]+)"`)
)

func declaresCRD(text []byte) bool {
	return format.DeclaresKind(text, crd.Kind) || format.DeclaresKind(text, xrd.Kind)
}

func mentionsCRD(text []byte) bool {
	return bytes.Contains(text, []byte(crd.Kind)) || bytes.Contains(text, []byte(xrd.Kind))
}

// mayRenderCRD also accepts a template that takes CRDs from the chart's other files.
func mayRenderCRD(text []byte) bool {
	return IsTemplated(text) && (mentionsCRD(text) || crdFilesPattern().Match(text))
}

// listTemplates returns the sorted paths of the templates whose text satisfies predicate.
func (c *chart) listTemplates(predicate func(text []byte) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.files)), func(relativePath string) bool {
		return !isTemplate(relativePath) || !isChartContent(relativePath) || c.ignoreRules.matches(relativePath) || !predicate(c.files[relativePath].Data)
	})
}

// findSwitches returns the keys of the boolean values that are off by default and that the first
// condition of a top-level template requires.
func (c *chart) findSwitches(templates []string) (keys []string) {
	defaults, _ := parseLeniently(c.files[valuesFileName]) // readChartValues reports the error
	for _, template := range templates {
		condition := conditionPattern().FindSubmatch(c.files[template].Data)
		if condition == nil || !strings.HasPrefix(template, "templates/") {
			continue
		}
		for _, operand := range operandPattern().FindAllSubmatch(condition[1], -1) {
			key := string(operand[2])
			value := defaults.Get(strings.Split(key, ".")...)
			if len(operand[1]) > 0 || !value.False() && !value.Is(document.Null) {
				continue
			}
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
			if bytes.HasPrefix(bytes.TrimLeft(condition[1], "( "), []byte("or ")) {
				break
			}
		}
	}
	return keys
}

// findCapabilities returns the API versions that templates test for.
func (c *chart) findCapabilities(templates []string) (apiVersions []string) {
	for _, template := range templates {
		for _, match := range capabilityPattern().FindAllSubmatch(c.files[template].Data, -1) {
			apiVersions = append(apiVersions, string(match[1]))
		}
	}
	slices.Sort(apiVersions)
	return slices.Compact(apiVersions)
}

// generateStubs defines as empty each named template that files include but do not define.
func generateStubs(files map[string][]byte) []byte {
	isDefined := map[string]bool{}
	for relativePath, text := range files {
		if isTemplate(relativePath) {
			for _, match := range includePattern().FindAllSubmatch(text, -1) {
				keyword, name := string(match[1]), string(match[2])
				isDefined[name] = isDefined[name] || keyword == "define" || keyword == "block"
			}
		}
	}
	var stubs []byte
	for _, name := range slices.Sorted(maps.Keys(isDefined)) {
		if !isDefined[name] && !strings.ContainsAny(name, "\r\n") {
			stubs = append(stubs, `{{ define "`+name+`" }}{{ end }}`+"\n"...)
		}
	}
	return stubs
}
