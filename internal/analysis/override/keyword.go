package override

import (
	"slices"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/celrule"
)

// keywordFilter removes the references to a hidden field from one level of one of its ancestors.
// It only ever relaxes constraints, so that validation rejects no manifest that the API server accepts.
type keywordFilter struct {
	target       target
	original     *schema.Field // the ancestor before the target was removed
	relativePath []string      // from original to the target
	level        int
}

func isValueKeyword(name string) bool {
	return name == schema.Default || name == schema.Example || name == schema.Examples || name == schema.Enum || name == "const"
}

func (f keywordFilter) apply(keywords []schema.Keyword, cursor Cursor) (kept []schema.Keyword) {
	object := document.Value{Type: document.Object}
	for _, keyword := range keywords {
		member := *document.FromJSON(keyword.JSON)
		member.Key = keyword.Name
		object.Children = append(object.Children, member)
	}
	if rules := object.Get(schema.Validations); rules != nil {
		rules.Children = f.filterRules(rules.Children, cursor)
		if len(rules.Children) == 0 {
			deleteMembers(&object, schema.Validations)
		}
	}
	if isParent := f.target.field != nil && len(f.relativePath) == 1; isParent && object.Get("additionalProperties").False() {
		deleteMembers(&object, "additionalProperties")
	}
	pruneSchema(&object, cursor)
	for _, member := range object.Children {
		kept = append(kept, schema.Keyword{Name: member.Key, JSON: member.JSON()})
	}
	schema.SortKeywords(kept)
	return kept
}

func (f keywordFilter) filterRules(rules []document.Value, cursor Cursor) (kept []document.Value) {
	for _, rule := range rules {
		if f.refersToTarget(rule.Get("rule").String()) {
			continue
		}
		if expression := rule.Get("messageExpression").String(); expression != "" && f.refersToTarget(expression) {
			deleteMembers(&rule, "messageExpression")
		}
		if selectsHidden(rule.Get("fieldPath").String(), cursor) {
			deleteMembers(&rule, "fieldPath")
		}
		kept = append(kept, rule)
	}
	return kept
}

func (f keywordFilter) refersToTarget(expression string) bool {
	paths, isValid := celrule.ListFields(expression, f.original, f.level)
	hasPrefix := func(prefix []string) bool {
		return slices.ContainsFunc(paths, func(path []string) bool { return slices.Equal(path[:min(len(path), len(prefix))], prefix) })
	}
	if isValid && f.target.field != nil {
		return hasPrefix(f.relativePath)
	}
	// A key is not in the schema, so look for its text in a rule that selects its container.
	container := f.relativePath[:len(f.relativePath)-len(f.target.names)]
	return (!isValid || len(container) == 0 || hasPrefix(container)) && (f.target.exists || !isCommonWord(f.target.getName())) &&
		mention{text: f.target.getName()}.occursIn(celrule.UnescapeName(expression))
}

func deleteMembers(object *document.Value, keys ...string) {
	object.Children = slices.DeleteFunc(object.Children, func(member document.Value) bool { return slices.Contains(keys, member.Key) })
}

// pruneValue removes the hidden keys from value, and reports whether there were any.
func pruneValue(value *document.Value, cursor Cursor) (changed bool) {
	kept := value.Children[:0]
	for _, child := range value.Children {
		next, isHidden := cursor.EnterItem(), false
		if value.Is(document.Object) {
			next, isHidden = cursor.EnterKey(child.Key)
		}
		changed = isHidden || pruneValue(&child, next) || changed
		if !isHidden {
			kept = append(kept, child)
		}
	}
	value.Children = kept
	return changed
}

// pruneNames removes the hidden names from a list of property names.
func pruneNames(names *document.Value, cursor Cursor) (changed bool) {
	count := len(names.Children)
	names.Children = slices.DeleteFunc(names.Children, func(name document.Value) bool { return isHiddenKey(cursor, name.Text) })
	return len(names.Children) < count
}

func isHiddenKey(cursor Cursor, key string) bool {
	_, isHidden := cursor.EnterKey(key)
	return isHidden
}

// pruneEach calls prune for each item or member of container, and reports whether any call did.
func pruneEach(container *document.Value, cursor Cursor, prune func(*document.Value, Cursor) bool) (changed bool) {
	for i := range container.Children {
		changed = prune(&container.Children[i], cursor) || changed
	}
	return changed
}

// pruneSchema removes the references to hidden keys from a JSON Schema, and reports whether there were any.
func pruneSchema(object *document.Value, cursor Cursor) (changed bool) {
	var dropped []string
	for i := range object.Members() {
		member := &object.Children[i]
		if !pruneKeyword(member, cursor) {
			continue
		}
		changed = true
		switch member.Key {
		case schema.Enum, "const", "not", "propertyNames", "x-kubernetes-unions":
			dropped = append(dropped, member.Key)
		case "if":
			dropped = append(dropped, "if", "then", "else")
		case "properties":
			if object.Get("additionalProperties").False() {
				dropped = append(dropped, "additionalProperties")
			}
		case schema.ListMapKeys:
			dropped = append(dropped, member.Key, schema.ListType)
		case "x-kubernetes-patch-merge-key":
			dropped = append(dropped, member.Key, "x-kubernetes-patch-strategy")
		case "oneOf", "anyOf":
			// Relaxed branches can overlap, so oneOf becomes anyOf.
			if slices.ContainsFunc(member.Items(), isUnconstrained) || member.Key == "oneOf" && object.Get("anyOf") != nil {
				dropped = append(dropped, member.Key)
			} else {
				member.Key = "anyOf"
			}
		case "required", schema.Default, schema.Example:
			if len(member.Children) == 0 {
				dropped = append(dropped, member.Key)
			}
		}
	}
	deleteMembers(object, dropped...)
	return changed
}

func isUnconstrained(branch document.Value) bool {
	return !slices.ContainsFunc(branch.Members(), func(member document.Value) bool {
		hasConstraints := member.Key != "properties" || slices.ContainsFunc(member.Members(), func(property document.Value) bool { return len(property.Children) > 0 })
		return member.Key != "description" && member.Key != "title" && hasConstraints
	})
}

func pruneKeyword(keyword *document.Value, cursor Cursor) (changed bool) {
	switch keyword.Key {
	case schema.Default, schema.Example, "const":
		return pruneValue(keyword, cursor)
	case schema.Examples, schema.Enum:
		return pruneEach(keyword, cursor, pruneValue)
	case "required", schema.ListMapKeys:
		return pruneNames(keyword, cursor)
	case "x-kubernetes-patch-merge-key", "x-kubernetes-unions", "propertyNames":
		return containsHiddenName(*keyword, cursor)
	case "oneOf", "anyOf", "allOf":
		return pruneEach(keyword, cursor, pruneSchema)
	case "not", "if", "then", "else":
		return pruneSchema(keyword, cursor)
	case "items", "contains", "additionalItems", "unevaluatedItems":
		return pruneSchema(keyword, cursor.EnterItem())
	case "prefixItems":
		return pruneEach(keyword, cursor.EnterItem(), pruneSchema)
	case "additionalProperties", "unevaluatedProperties":
		values, _ := cursor.EnterKey("*")
		return pruneSchema(keyword, values)
	case "patternProperties":
		values, _ := cursor.EnterKey("*")
		return pruneEach(keyword, values, pruneSchema)
	case "properties", "dependencies", "dependentRequired", "dependentSchemas":
		return pruneProperties(keyword, cursor)
	}
	return false
}

// pruneProperties prunes a keyword whose members are named after properties.
func pruneProperties(keyword *document.Value, cursor Cursor) (changed bool) {
	kept := keyword.Children[:0]
	for _, member := range keyword.Members() {
		next, isHidden := cursor.EnterKey(member.Key)
		switch {
		case isHidden:
			changed = true
			continue
		case keyword.Key == "properties":
			changed = pruneSchema(&member, next) || changed
		case member.Is(document.Array):
			changed = pruneNames(&member, cursor) || changed
		default:
			changed = pruneSchema(&member, cursor) || changed
		}
		kept = append(kept, member)
	}
	keyword.Children = kept
	return changed
}

func containsHiddenName(value document.Value, cursor Cursor) bool {
	return value.Is(document.String) && isHiddenKey(cursor, value.Text) || slices.ContainsFunc(value.Children, func(child document.Value) bool {
		return isHiddenKey(cursor, child.Key) || containsHiddenName(child, cursor)
	})
}
