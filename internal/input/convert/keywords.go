package convert

import (
	"slices"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// keywordSet collects one level's keywords. If two parts have different values, both apply.
type keywordSet struct {
	keywords  []schema.Keyword
	conflicts []document.Value // the schemas of allOf
}

func (s *keywordSet) add(name, json string) {
	i := slices.IndexFunc(s.keywords, func(k schema.Keyword) bool { return k.Name == name })
	if i < 0 {
		s.keywords = append(s.keywords, schema.Keyword{Name: name, JSON: json})
		return
	}
	first := &s.keywords[i]
	switch info, _ := schema.LookupKeyword(name); {
	case first.JSON == json || info.Effect == schema.Annotation || info.Effect == schema.Substitution:
	case name == "additionalProperties": // it would match every key in a schema without the properties
	case name == schema.Validations:
		first.JSON = schema.UnionItems(first.JSON, json)
	default:
		s.addConflict(schema.Keyword{Name: name, JSON: json})
	}
}

// addConflict adds a schema with these keywords to allOf.
func (s *keywordSet) addConflict(keywords ...schema.Keyword) {
	conflict := document.Value{Type: document.Object}
	for _, keyword := range keywords {
		member := *document.FromJSON(keyword.JSON)
		member.Key = keyword.Name
		conflict.Children = append(conflict.Children, member)
	}
	s.conflicts = append(s.conflicts, conflict)
}

func (c *Converter) convertKeywords(flat *flattenedSchema, level schema.Level) []schema.Keyword {
	var set keywordSet
	hasCondition := false
	for partIndex, part := range flat.parts {
		var condition []schema.Keyword // if, then and else only have a meaning together
		for i := range part.Children {
			switch name, json := c.normalizeKeyword(flat, level, part, &part.Children[i]); {
			case name == "":
			case name == "if" || name == "then" || name == "else":
				condition = append(condition, schema.Keyword{Name: name, JSON: json})
			case name == schema.Enum && partIndex > 0 && !flat.isReferenced && flat.getKeyword(schema.Nullable).True():
				set.addConflict(schema.Keyword{Name: name, JSON: json}) // an API server checks null against enum, but not against allOf
			default:
				set.add(name, json)
			}
		}
		if len(condition) > 0 && hasCondition {
			set.addConflict(condition...)
		} else if len(condition) > 0 {
			set.keywords, hasCondition = append(set.keywords, condition...), true
		}
	}
	if len(flat.choices) > 0 {
		set.keywords = c.intersectKeywords(flat.choices, level)
	}
	if flat.forbidden {
		set.add("not", "{}")
	}
	if flat.nullable {
		set.add(schema.Nullable, "true")
	}
	if len(set.conflicts) > 0 {
		set.add("allOf", (&document.Value{Type: document.Array, Children: set.conflicts}).JSON())
	}
	schema.SortKeywords(set.keywords)
	return set.keywords
}

// intersectKeywords returns the keywords that hold in every alternative.
func (c *Converter) intersectKeywords(choices []*flattenedSchema, level schema.Level) []schema.Keyword {
	common := c.convertKeywords(choices[0], level)
	for _, choice := range choices[1:] {
		other := schema.Level{Keywords: c.convertKeywords(choice, level)}
		var kept []schema.Keyword
		for _, keyword := range common {
			switch json := other.Keyword(keyword.Name); {
			case json == keyword.JSON:
				kept = append(kept, keyword)
			case json != "" && keyword.Name == schema.Enum:
				kept = append(kept, schema.Keyword{Name: schema.Enum, JSON: schema.UnionItems(keyword.JSON, json)})
			}
		}
		common = kept
	}
	return common
}

// normalizeKeyword returns a member of a schema in canonical form. name is empty if the member
// has no effect, or if fields and levels represent it.
func (c *Converter) normalizeKeyword(flat *flattenedSchema, level schema.Level, part Schema, member *document.Value) (name, json string) {
	name, kept := member.Key, true
	switch name {
	case "type", "description", "properties", "allOf", "extends", "deprecated", "deprecationMessage", "definitions", "$defs",
		"$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$dynamicRef", "$recursiveAnchor", "$recursiveRef", "$vocabulary",
		"x-kubernetes-group-version-kind", "x-kubernetes-selectable-fields":
		kept = false
	case "required":
		return c.filterUndeclaredRequired(flat, Schema{member, part.File})
	case "const":
		return schema.Enum, "[" + member.JSON() + "]"
	case "divisibleBy":
		name = "multipleOf"
	case "minimum", "maximum":
		c.checkType(Schema{member, part.File}, document.Number)
		if exclusive := "exclusiveM" + name[1:]; part.Get(exclusive).True() {
			name = exclusive
		}
	case "exclusiveMinimum", "exclusiveMaximum":
		kept = member.Is(document.Number)
	case schema.Enum, schema.Validations:
		c.checkType(Schema{member, part.File}, document.Array)
		kept = len(member.Items()) > 0
	case schema.Default:
		if json = member.JSON(); c.Generated && slices.Contains([]string{`""`, "0", "false", "{}", "[]"}, json) {
			return "", ""
		}
		return name, json
	case schema.Nullable, "uniqueItems", "readOnly", "writeOnly", schema.PreserveUnknown, schema.EmbeddedResource:
		kept = member.True()
	case schema.IntOrStringFlag:
		kept = level.Type == schema.Quantity
	case "format":
		kept = member.Text != "int-or-string" && member.Text != ""
	case "title":
		kept = member.Text != flat.description()
	case schema.ExternalRef:
		kept = c.isRemote(part)
	case "items":
		kept = level.Type != schema.List || member.Is(document.Array) || member.False() || part.Get("prefixItems") != nil
	case "additionalProperties":
		kept = level.Type != schema.Map || member.False()
	case "oneOf", "anyOf":
		kept = findNonNullBranch(part).Value == nil && slices.ContainsFunc(member.Items(), hasConstraintsBeyondType)
	}
	if !kept || member.Is(document.Null) {
		return "", ""
	}
	if schema.GetSubschemaForm(name) != schema.NoSubschemas {
		return name, c.inlineReferences(Schema{member, part.File})
	}
	return name, member.JSON()
}

func hasConstraintsBeyondType(branch document.Value) bool {
	return len(branch.Members()) != 1 || branch.Get("type") == nil
}

// filterUndeclaredRequired keeps the required names that have no field, such as keys of a map.
func (c *Converter) filterUndeclaredRequired(flat *flattenedSchema, required Schema) (name, json string) {
	if !required.Is(document.Bool) {
		c.checkType(required, document.Array)
	}
	undeclared := document.Value{Type: document.Array}
	for _, item := range required.Items() {
		declares := func(s Schema) bool { return s.Get("properties", item.Text) != nil }
		if !slices.ContainsFunc(flat.parts, declares) && !slices.ContainsFunc(flat.branches, declares) {
			undeclared.Children = append(undeclared.Children, item)
		}
	}
	if len(undeclared.Children) == 0 {
		return "", ""
	}
	return "required", undeclared.JSON()
}
