package convert

import (
	"cmp"
	"slices"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// flattenedSchema is the set of schemas of one value, with "$ref" and allOf expanded.
type flattenedSchema struct {
	parts    []Schema // all of these apply
	branches []Schema // any of these may apply
	// choices are the separate declarations of a property that only alternatives declare.
	choices []*flattenedSchema
	// isConditional is set if no schema applies in every case.
	isConditional bool
	isReferenced  bool
	name          string // of the first definition that is referenced
	nullable      bool
	forbidden     bool // by the schema false
}

func (c *Converter) flatten(unconditional, conditional []Schema) *flattenedSchema {
	flat := &flattenedSchema{isConditional: len(unconditional) == 0 && len(conditional) > 0}
	if len(unconditional) == 0 && len(conditional) == 1 {
		unconditional, conditional = conditional, nil
	}
	for _, s := range unconditional {
		flat.parts = c.expand(flat.parts, s, flat)
	}
	for _, s := range conditional {
		flat.branches = c.expand(flat.branches, s, nil)
		if len(unconditional) == 0 {
			flat.choices = append(flat.choices, c.flatten([]Schema{s}, nil))
		}
	}
	for _, part := range flat.parts {
		flat.branches = c.expandAlternatives(flat.branches, part)
	}
	return flat
}

// expand appends s and every schema that applies along with it. flat is the owner of list,
// or nil for a list of branches, whose own alternatives are branches too.
func (c *Converter) expand(list []Schema, s Schema, flat *flattenedSchema) []Schema {
	if !s.Is(document.Object) {
		if flat != nil && s.False() {
			flat.forbidden = true
		} else if !s.Is(document.Null) && !s.Is(document.Bool) {
			c.reportError(s, "the schema of %s must be a mapping, not %v", cmp.Or(s.Key, "an item"), s.Type)
		}
		return list
	}
	if slices.Contains(list, s) || c.limitExceeded {
		return list
	}
	if len(list) > maxCombinedSchemas {
		c.diagnostics.Add(s.Position().Errorf(diag.CodeLimitExceeded, "count of combined schemas exceeds the maximum of %d", maxCombinedSchemas))
		c.limitExceeded = true
	}
	list = append(list, s)
	if target, name := c.followReference(s); target.Value != nil {
		if flat != nil {
			flat.isReferenced, flat.name = true, cmp.Or(flat.name, name)
		}
		list = c.expand(list, target, flat)
	}
	for _, key := range []string{"allOf", "extends"} {
		for _, part := range s.At(key).subschemas() {
			list = c.expand(list, part, flat)
		}
	}
	if flat == nil {
		return c.expandAlternatives(list, s)
	}
	if branch := findNonNullBranch(s); branch.Value != nil {
		flat.nullable = true
		list = c.expand(list, branch, flat)
	}
	return list
}

const maxCombinedSchemas = 5000

func (c *Converter) expandAlternatives(list []Schema, s Schema) []Schema {
	for i := range s.Children {
		keyword := Schema{&s.Children[i], s.File}
		var branches []Schema
		switch keyword.Key {
		case "oneOf", "anyOf":
			c.checkType(keyword, document.Array)
			if findNonNullBranch(s).Value == nil {
				branches = keyword.subschemas()
			}
		case "type": // draft-03 allows a schema as a member of a type union
			branches = slices.DeleteFunc(keyword.subschemas(), func(s Schema) bool { return !s.Is(document.Object) })
		case "then", "else":
			branches = keyword.subschemas()
		case "dependencies", "dependentSchemas":
			branches = keyword.memberSchemas()
		}
		for _, branch := range branches {
			list = c.expand(list, branch, nil)
		}
	}
	return list
}

// findNonNullBranch returns X for "X or null", which generators emit for an optional value.
func findNonNullBranch(s Schema) Schema {
	for _, key := range []string{"anyOf", "oneOf"} {
		if pair := s.At(key).subschemas(); len(pair) == 2 {
			for i, branch := range pair {
				if branch.Get("type").String() == "null" {
					return pair[1-i]
				}
			}
		}
	}
	return Schema{}
}

// subschemas returns the schemas of a keyword that takes one schema or a list of them.
func (s Schema) subschemas() []Schema {
	if s.Is(document.Object) {
		return []Schema{s}
	}
	var list []Schema
	for i := range s.Items() {
		list = append(list, Schema{&s.Children[i], s.File})
	}
	return list
}

func (s Schema) memberSchemas() []Schema {
	var list []Schema
	for i, member := range s.Members() {
		if member.Type == document.Object {
			list = append(list, Schema{&s.Children[i], s.File})
		}
	}
	return list
}

// subschemasOf returns the subschemas of these keywords.
func (s Schema) subschemasOf(keywords ...string) (list []Schema) {
	for i := range s.Members() {
		if slices.Contains(keywords, s.Children[i].Key) {
			list = append(list, Schema{&s.Children[i], s.File}.subschemas()...)
		}
	}
	return list
}

func listItemSchemas(s Schema) []Schema {
	return s.subschemasOf("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains")
}

func listValueSchemas(s Schema) []Schema {
	return append(s.subschemasOf("additionalProperties", "unevaluatedProperties"), s.At("patternProperties").memberSchemas()...)
}

// getKeyword returns the first part's value of a keyword, or nil.
func (flat *flattenedSchema) getKeyword(keyword string) *document.Value {
	for _, part := range flat.parts {
		if value := part.Get(keyword); value != nil {
			return value
		}
	}
	return nil
}

func (flat *flattenedSchema) identity() *document.Value {
	if len(flat.parts) == 0 {
		return nil
	}
	return flat.parts[len(flat.parts)-1].Value
}

// descriptions returns the distinct descriptions, the field's own first.
func (flat *flattenedSchema) descriptions() []string {
	var texts []string
	for _, part := range flat.parts {
		if text := strings.TrimSpace(part.Get("description").String()); text != "" && !slices.Contains(texts, text) &&
			(len(texts) == 0 || part.File != standardFile()) {
			texts = append(texts, text)
		}
	}
	for _, choice := range flat.choices {
		if text := choice.description(); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func (flat *flattenedSchema) description() string {
	if texts := flat.descriptions(); len(texts) > 0 {
		return texts[0]
	}
	return flat.getKeyword("title").String()
}

func (flat *flattenedSchema) deprecation() string {
	if message := flat.getKeyword("deprecationMessage").String(); message != "" {
		return message
	}
	if flat.getKeyword("deprecated").True() {
		return schema.MarkedDeprecated
	}
	return ""
}
