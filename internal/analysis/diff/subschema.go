package diff

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// compareSubschemas classifies a change to a keyword that holds schemas. It returns false if only
// annotations or the order of branches differ.
func compareSubschemas(keyword, oldJSON, newJSON string) (severity schema.Severity, differs bool) {
	older, newer := normalizeSubschemas(keyword, *document.FromJSON(oldJSON)), normalizeSubschemas(keyword, *document.FromJSON(newJSON))
	oldBranches, newBranches := schema.ParseItems(older.JSON()), schema.ParseItems(newer.JSON())
	switch {
	case older.JSON() == newer.JSON():
		return schema.Harmless, false
	case keyword == "additionalProperties" && (older.False() || newer.False()):
		return severityIf(newer.False(), schema.Breaking), true
	case keyword == "anyOf" && len(subtract(oldBranches, newBranches)) == 0,
		keyword == "allOf" && len(subtract(newBranches, oldBranches)) == 0:
		return schema.Harmless, true
	case keyword == "oneOf" || keyword == "anyOf":
		return classifyAlternatives(keyword, older.Items(), newer.Items()), true
	}
	return schema.Review, true
}

// normalizeSubschemas drops annotations, and sorts whatever has no meaningful order.
func normalizeSubschemas(keyword string, value document.Value) document.Value {
	if value.Type != document.Array && schema.GetSubschemaForm(keyword) != schema.SchemaMap {
		return normalizeSchema(value)
	}
	children := make([]document.Value, len(value.Children))
	for i, child := range value.Children {
		children[i] = normalizeSchema(child)
	}
	if keyword != "items" && keyword != "prefixItems" {
		sortValues(children)
	}
	value.Children = children
	return value
}

func normalizeSchema(value document.Value) document.Value {
	if value.Type != document.Object {
		return value
	}
	var members []document.Value
	for _, member := range value.Children {
		switch member.Key {
		case "description", "title", "$comment", schema.Example, schema.Examples:
			continue
		case "const":
			member = document.Value{Type: document.Array, Key: schema.Enum, Children: []document.Value{{Type: member.Type, Text: member.Text, Children: member.Children}}}
		case schema.Enum, "required":
			member.Children = slices.Clone(member.Children)
			sortValues(member.Children)
		}
		if schema.GetSubschemaForm(member.Key) != schema.NoSubschemas {
			member = normalizeSubschemas(member.Key, member)
		}
		members = append(members, member)
	}
	sortValues(members)
	value.Children = members
	return value
}

func sortValues(values []document.Value) {
	slices.SortFunc(values, func(a, b document.Value) int {
		if a.Key != b.Key {
			return strings.Compare(a.Key, b.Key)
		}
		return strings.Compare(a.JSON(), b.JSON())
	})
}

// classifyAlternatives decides the changes to branches that enumerate their values. Others need review.
func classifyAlternatives(keyword string, older, newer []document.Value) schema.Severity {
	severity := schema.Harmless
	for _, branch := range older {
		values := branch.Get(schema.Enum).Items()
		if values == nil && !isKeptExclusively(keyword, branch, newer) {
			severity = schema.Review
		}
		for _, value := range values {
			certainCount, possibleCount := countAcceptingBranches(newer, value)
			if possibleCount == 0 {
				return schema.Breaking
			}
			if certainCount == 0 || keyword == "oneOf" && possibleCount > 1 {
				severity = schema.Review
			}
		}
	}
	return severity
}

// isKeptExclusively reports whether branches has the branch, and for oneOf no other one of an overlapping type.
func isKeptExclusively(keyword string, branch document.Value, branches []document.Value) bool {
	json, overlapCount := branch.JSON(), 0
	for _, other := range branches {
		if mayShareType(branch.Get("type").Strings(), other.Get("type").Strings()) {
			overlapCount++
		}
	}
	return (keyword == "anyOf" || overlapCount == 1) && slices.ContainsFunc(branches, func(other document.Value) bool { return other.JSON() == json })
}

// mayShareType treats an empty list as any type.
func mayShareType(a, b []string) bool {
	isNumeric := func(name string) bool { return name == "integer" || name == "number" }
	return len(a) == 0 || len(b) == 0 || len(subtract(a, b)) < len(a) || slices.ContainsFunc(a, isNumeric) && slices.ContainsFunc(b, isNumeric)
}

// countAcceptingBranches returns how many branches certainly accept value, and how many may.
func countAcceptingBranches(branches []document.Value, value document.Value) (certainCount, possibleCount int) {
	valueType := []string{value.Type.JSONName()}
	for _, branch := range branches {
		enum := branch.Get(schema.Enum)
		if !mayShareType(valueType, branch.Get("type").Strings()) || enum != nil && !slices.Contains(schema.ParseItems(enum.JSON()), value.JSON()) {
			continue
		}
		possibleCount++
		if !slices.ContainsFunc(branch.Members(), func(member document.Value) bool { return member.Key != "type" && member.Key != schema.Enum }) && !branch.False() {
			certainCount++
		}
	}
	return certainCount, possibleCount
}
