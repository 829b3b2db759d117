package diff

import (
	"slices"

	"example.com/fieldguide/internal/schema"
)

const (
	atomicListType = `"atomic"`
)

func (c Comparison) compareKeywords(olderField, newerField *schema.Definition, level int) (changes []schema.Change) {
	older, newer := olderField.Levels[level], newerField.Levels[level]
	if slices.Equal(older.Keywords, newer.Keywords) {
		return nil
	}
	for _, name := range schema.KeywordNames(older, newer) {
		info, _ := schema.LookupKeyword(name)
		oldValue, newValue := older.Keyword(name), newer.Keyword(name)
		if !c.records(info.Aspect) || schema.SameValue(name, oldValue, newValue) ||
			info.Aspect == schema.Annotations && (info.Effect == schema.Annotation || c.MixedFormat) {
			continue
		}
		change, differs := c.compareKeyword(info, older, newer)
		if differs {
			change.Subject = schema.NewKeywordSubject(change.Subject, newerField, level)
			changes = append(changes, change)
		}
	}
	return changes
}

// compareKeyword returns false if the two values have the same meaning.
func (c Comparison) compareKeyword(info schema.KeywordInfo, older, newer schema.Level) (schema.Change, bool) {
	oldValue, newValue := older.Keyword(info.Name), newer.Keyword(info.Name)
	change := newChange(schema.Subject(info.Name), oldValue, newValue, schema.Harmless)
	switch {
	case info.Name == schema.Validations:
		return compareCELRules(oldValue, newValue)
	case c.BuiltIn && oldValue == "":
		// The schema began to publish what the server's code already did.
	case c.Kindless && info.Name == schema.Default:
		change.Severity = schema.Review
	case schema.GetSubschemaForm(info.Name) != schema.NoSubschemas && oldValue != "" && newValue != "":
		var differs bool
		change.Severity, differs = compareSubschemas(info.Name, oldValue, newValue)
		return change, differs
	default:
		change.Severity = classifyKeyword(info, older, newer)
	}
	return change, true
}

func classifyKeyword(info schema.KeywordInfo, older, newer schema.Level) schema.Severity {
	oldValue, newValue := older.Keyword(info.Name), newer.Keyword(info.Name)
	if severity, decided := classifyByEnum(info.Name, older, newer); decided {
		return severity
	}
	switch info.Name {
	case "multipleOf":
		return severityIf(isTighterMultiple(older, newValue), schema.Breaking)
	case "pattern":
		return severityIf(newValue != "", schema.Review)
	case "format":
		return severityIf(!isWiderFormat(older.Type, oldValue, newValue), schema.Review)
	case schema.Nullable:
		return classifyNullable(newer)
	case schema.ListType: // a list is atomic by default
		return severityIf(oldValue+newValue != atomicListType, schema.Review)
	case "additionalProperties":
		if newValue == "false" {
			return schema.Breaking
		}
		return severityIf(newValue != "" && newValue != "true" && oldValue != "false", schema.Review)
	case "oneOf", "anyOf", "allOf", "not":
		return severityIf(newValue != "", schema.Review)
	}
	return classifyByEffect(info, older, newValue)
}

func classifyByEffect(info schema.KeywordInfo, older schema.Level, newValue string) schema.Severity {
	switch info.Effect {
	case schema.LowerBound:
		return severityIf(isTighterBound(info.Name, older, newValue, lowerBound), schema.Breaking)
	case schema.UpperBound:
		return severityIf(isTighterBound(info.Name, older, newValue, upperBound), schema.Breaking)
	case schema.Restriction:
		return severityIf(newValue != "", schema.Breaking)
	case schema.Relaxation:
		return severityIf(newValue == "", schema.Breaking)
	case schema.Enumeration:
		oldValues := listAllowedValues(older)
		return severityIf(newValue != "" && (oldValues == nil || len(subtract(oldValues, schema.ParseItems(newValue))) > 0), schema.Breaking)
	case schema.RequiredKeys:
		return severityIf(len(subtract(schema.ParseItems(newValue), schema.ParseItems(older.Keyword(info.Name)))) > 0, schema.Breaking)
	case schema.Substitution:
		return schema.Breaking
	case schema.NeedsReview:
		return schema.Review
	}
	return schema.Harmless
}

func classifyNullable(newer schema.Level) schema.Severity {
	if newer.Keyword(schema.Nullable) == "" {
		return schema.Breaking
	}
	// The server no longer prunes a null or replaces it with the default, so an enum now rejects it.
	enum := schema.ParseItems(newer.Keyword(schema.Enum))
	return severityIf(newer.Keyword(schema.Default) != "" || enum != nil && !slices.Contains(enum, "null"), schema.Review)
}

// isWiderFormat is false for strings: their format sets their CEL type, and relaxes the API server's type check.
func isWiderFormat(levelType, oldFormat, newFormat string) bool {
	switch levelType {
	case "integer":
		return newFormat == "" || newFormat == `"int64"` && (oldFormat == "" || oldFormat == `"int32"`)
	case "number":
		return newFormat == "" || newFormat == `"double"` && (oldFormat == "" || oldFormat == `"float"`)
	}
	return false
}
