package schema

import (
	"slices"
	"strings"
)

// Aspects is a set of the categories of information that a source format can record.
type Aspects uint16

// An aspect that a source does not record is unknown: never a change, and never a conflict.
const (
	Descriptions Aspects = 1 << iota
	Types
	RequiredFields
	Enums
	Defaults
	Bounds
	Rules
	Alternatives // and nullable, which OpenAPI v2 lacks too
	MergeStrategies
	Annotations
)

// Effect classifies how a change to a keyword affects valid manifests.
type Effect uint8

// The effects of keywords.
const (
	Annotation   Effect = iota // no effect
	LowerBound                 // breaking if added or increased
	UpperBound                 // breaking if added or decreased
	Restriction                // breaking if added or changed
	Relaxation                 // breaking if removed
	Enumeration                // breaking if a value is removed
	RequiredKeys               // breaking if a value is added
	Substitution               // breaking on any change
	NeedsReview                // possibly breaking
)

// Keywords that later stages treat specially.
const (
	Default          = "default"
	Example          = "example"
	Examples         = "examples"
	Enum             = "enum"
	Nullable         = "nullable"
	Validations      = "x-kubernetes-validations"
	PreserveUnknown  = "x-kubernetes-preserve-unknown-fields"
	EmbeddedResource = "x-kubernetes-embedded-resource"
	IntOrStringFlag  = "x-kubernetes-int-or-string"
	ExternalRef      = "$ref"
	ListType         = "x-kubernetes-list-type"
	ListMapKeys      = "x-kubernetes-list-map-keys"
)

// KeywordInfo describes a keyword.
type KeywordInfo struct {
	Name   string
	Label  string
	Aspect Aspects
	Effect Effect
}

// Keywords lists the known keywords in the order that pages show them.
var Keywords = []KeywordInfo{
	{Default, "Default", Defaults, Substitution},
	{Enum, "Allowed values", Enums, Enumeration},
	{Example, "Example", Annotations, Annotation},
	{Examples, "Examples", Annotations, Annotation},
	{"format", "Format", Bounds, NeedsReview},
	{"pattern", "Pattern", Bounds, NeedsReview},
	{"minimum", "Minimum", Bounds, LowerBound},
	{"exclusiveMinimum", "Exclusive minimum", Bounds, LowerBound},
	{"maximum", "Maximum", Bounds, UpperBound},
	{"exclusiveMaximum", "Exclusive maximum", Bounds, UpperBound},
	{"multipleOf", "Multiple of", Bounds, Restriction},
	{"minLength", "Min length", Bounds, LowerBound},
	{"maxLength", "Max length", Bounds, UpperBound},
	{"minItems", "Min items", Bounds, LowerBound},
	{"maxItems", "Max items", Bounds, UpperBound},
	{"uniqueItems", "Unique items", Bounds, Restriction},
	{"minProperties", "Min properties", Bounds, LowerBound},
	{"maxProperties", "Max properties", Bounds, UpperBound},
	{Nullable, "Nullable", Alternatives, Relaxation},
	{"required", "Required keys", RequiredFields, RequiredKeys},
	{"oneOf", "One of", Alternatives, NeedsReview},
	{"anyOf", "Any of", Alternatives, NeedsReview},
	{"allOf", "All of", Alternatives, NeedsReview},
	{"not", "Not", Alternatives, NeedsReview},
	{"if", "If", Alternatives, NeedsReview},
	{"then", "Then", Alternatives, NeedsReview},
	{"else", "Else", Alternatives, NeedsReview},
	{"dependencies", "Dependencies", Alternatives, NeedsReview},
	{"dependentRequired", "Dependent keys", Alternatives, NeedsReview},
	{"dependentSchemas", "Dependent schemas", Alternatives, NeedsReview},
	{"prefixItems", "First items", Alternatives, NeedsReview},
	{"additionalItems", "Other items", Alternatives, NeedsReview},
	{"unevaluatedItems", "Unevaluated items", Alternatives, NeedsReview},
	{"contains", "Contains", Alternatives, NeedsReview},
	{"minContains", "Min matching items", Bounds, LowerBound},
	{"maxContains", "Max matching items", Bounds, UpperBound},
	{"unevaluatedProperties", "Unevaluated keys", Alternatives, NeedsReview},
	{"propertyNames", "Key names", Alternatives, NeedsReview},
	{"patternProperties", "Key patterns", Alternatives, NeedsReview},
	{"additionalProperties", "Other keys", Annotations, NeedsReview},
	{ListType, "List type", MergeStrategies, NeedsReview},
	{ListMapKeys, "List keys", MergeStrategies, NeedsReview},
	{"x-kubernetes-map-type", "Map type", MergeStrategies, Annotation},
	{"x-kubernetes-patch-strategy", "Patch strategy", MergeStrategies, Annotation},
	{"x-kubernetes-patch-merge-key", "Patch merge key", MergeStrategies, Annotation},
	{"x-kubernetes-unions", "Union", Annotations, Annotation},
	{IntOrStringFlag, "Accepts", Annotations, Annotation},
	{PreserveUnknown, "Unknown fields", Rules, Relaxation},
	{EmbeddedResource, "Embedded resource", Rules, NeedsReview},
	{Validations, "CEL rules", Rules, NeedsReview},
	{"readOnly", "Read-only", Annotations, Annotation},
	{"writeOnly", "Write-only", Annotations, Annotation},
	{"title", "Title", Annotations, Annotation},
	{"javaType", "Java type", Annotations, Annotation},
	{"externalDocs", "See also", Annotations, Annotation},
	{ExternalRef, "Defined at", Annotations, NeedsReview},
}

// SubschemaForm says how the value of a keyword holds subschemas.
type SubschemaForm uint8

// The forms.
const (
	NoSubschemas SubschemaForm = iota
	SchemaOrList               // one schema, or a list of schemas
	SchemaMap                  // an object whose values are schemas
)

// GetSubschemaForm returns how the keyword with this name holds subschemas.
func GetSubschemaForm(name string) SubschemaForm {
	switch name {
	case "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "extends", "items", "prefixItems", "additionalItems",
		"unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties", "propertyNames":
		return SchemaOrList
	case "properties", "patternProperties", "dependencies", "dependentSchemas", "definitions", "$defs":
		return SchemaMap
	}
	return NoSubschemas
}

// LookupKeyword returns a keyword's description and its index in Keywords.
// Any other keyword is an annotation labeled with its name, ordered after the known ones.
func LookupKeyword(name string) (info KeywordInfo, order int) {
	order = slices.IndexFunc(Keywords, func(known KeywordInfo) bool { return known.Name == name })
	if order < 0 {
		return KeywordInfo{name, name, Annotations, Annotation}, len(Keywords)
	}
	return Keywords[order], order
}

// SortKeywords puts keywords in the order of Level.Keywords, which is by name.
func SortKeywords(keywords []Keyword) {
	slices.SortFunc(keywords, func(a, b Keyword) int { return strings.Compare(a.Name, b.Name) })
}
