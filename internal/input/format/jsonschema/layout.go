package jsonschema

import (
	"cmp"
	"path"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/schema"
)

// layoutPattern matches backup_v1.json, service-v1.json and ingress-networking-v1.json.
var layoutPattern = lazyregexp.New(`(?i)^([a-z][a-z0-9]*)(?:(_)|-(?:([a-z0-9.-]+)-)?)(v\d[a-z0-9]*)\.json$`)

// groupPattern matches a domain name, but not a release such as v1.2.0.
var groupPattern = lazyregexp.New(`^[a-z0-9.-]+\.[a-z]+$`)

// fluxKindKey is the extension in which flux-schema records a kind's name.
const fluxKindKey = "x-flux-schema-type"

// findLayoutIDs derives a kind from its file's path, in the layouts that kubeconform supports.
// The path has the kind in lower case, so the letter case comes from the schema.
func findLayoutIDs(definition *document.Value, file source.File, naming format.Naming) []schema.ID {
	match := layoutPattern().FindStringSubmatch(path.Base(file.Path))
	hasTypeMeta := definition.Get("properties", "apiVersion") != nil && definition.Get("properties", "kind") != nil
	if match == nil || !hasTypeMeta && !isExtractedWithoutMetadata(definition, file) {
		return nil
	}
	id := schema.ID{Group: match[3], Version: match[4], Kind: match[1]}
	if match[2] != "" && file.Directory != "core" {
		id.Group = file.Directory
	}
	id.Group = cmp.Or(naming.Group, id.Group)
	for _, text := range []string{naming.Kind, getSingleValue(definition.Get("properties", "kind")), definition.Get(fluxKindKey).String(), definition.Get("description").String()} {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !fuzzy.IsWordRune(r) }) {
			if word != id.Kind && strings.EqualFold(word, id.Kind) {
				id.Kind = word
				return []schema.ID{id}
			}
		}
	}
	return []schema.ID{id}
}

// isExtractedWithoutMetadata detects <group>/<kind>_<version>.json extracted from a CRD that does
// not declare metadata, which a CRD need not do.
func isExtractedWithoutMetadata(definition *document.Value, file source.File) bool {
	return definition.Get("properties", "metadata") == nil && cmp.Or(definition.Get("properties", "spec"), definition.Get(fluxKindKey)) != nil &&
		strings.Contains(path.Base(file.Path), "_") && groupPattern().MatchString(file.Directory)
}
