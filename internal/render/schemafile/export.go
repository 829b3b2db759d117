package schemafile

import (
	"encoding/json/jsontext"
	"slices"
	"strconv"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/description"
	"example.com/fieldguide/internal/schema/kubernetes"
)

// semantics says how the consumer of a document treats a subtree.
type semantics struct {
	// prunesNulls is set in a custom resource, whose nulls are removed or defaulted before validation.
	prunesNulls bool
	// decodesToGo is set in a built-in kind and in ObjectMeta, where null and "" are zero values.
	decodesToGo bool
	// isDiscarded is set in a status that a create or an apply drops. Only unknown fields are rejected there.
	isDiscarded bool
}

// Export appends a kind as a draft-07 schema for validators and editors. The schema accepts whatever
// an API server's strict dry run accepts, and rejects as much of the rest as draft-07 can express.
func Export(out []byte, kind *schema.Kind, comment string, options Options) ([]byte, error) {
	e := exporter{encoder: newEncoder(out), kind: kind, isBrief: options.Brief, useCounts: map[*schema.Field]int{}, references: map[definitionKey]string{}}
	e.countUses(kind.Root)
	isBuiltIn := kubernetes.IsBuiltIn(kind)
	e.beginDocument(comment)
	e.writeField(schema.FieldPath{kind.Root}, semantics{prunesNulls: !isBuiltIn && !kind.Kindless, decodesToGo: isBuiltIn})
	e.beginObject("definitions")
	for i := 0; i < len(e.definitions); i++ { // writing one can add others
		e.beginObject(strconv.Itoa(i))
		e.definitions[i]()
		e.endObject()
	}
	e.endObject()
	return e.endDocument()
}

type exporter struct {
	*encoder
	kind        *schema.Kind
	isBrief     bool
	useCounts   map[*schema.Field]int
	references  map[definitionKey]string
	definitions []func() // each writes the members of one definition
}

type definitionKey struct {
	field          *schema.Field
	semantics      semantics
	isPropertyList bool // only the field's properties, for a recursive type
}

// addDefinition returns the reference to a definition, which write produces later if it is new.
func (e *exporter) addDefinition(key definitionKey, write func()) string {
	if e.references[key] == "" {
		e.references[key] = "#/definitions/" + strconv.Itoa(len(e.definitions))
		e.definitions = append(e.definitions, write)
	}
	return e.references[key]
}

func (e *exporter) countUses(field *schema.Field) {
	e.useCounts[field]++
	if e.useCounts[field] == 1 {
		for _, child := range field.Children {
			e.countUses(child)
		}
	}
}

// writeProperty writes a field's schema, or a reference if the field is repeated and larger than one.
func (e *exporter) writeProperty(fieldPath schema.FieldPath, s semantics) {
	const minSharedSize, minSharedDescriptionLength = 3, 60
	field := fieldPath.Field()
	if e.useCounts[field] == 1 || field.Size() < minSharedSize && len(field.Description) < minSharedDescriptionLength {
		e.writeField(fieldPath, s)
		return
	}
	e.writeString("$ref", e.addDefinition(definitionKey{field, s, false}, func() { e.writeField(fieldPath, s) }))
}

func (e *exporter) writeField(fieldPath schema.FieldPath, s semantics) {
	field := fieldPath.Field()
	if text := e.getDescription(field, s); text != "" {
		e.writeString("description", text)
	}
	if field.Deprecation != "" {
		e.writeString("deprecationMessage", field.Deprecation)
	}
	if field.Leaf().Name == "ObjectMeta" && !e.kind.Kindless {
		s.prunesNulls, s.decodesToGo = false, true
	}
	if !field.Conditional { // otherwise the parent's alternatives constrain it
		e.writeLevel(fieldPath, 0, s)
	}
}

func (e *exporter) getDescription(field *schema.Field, s semantics) string {
	switch {
	case !e.isBrief:
		return field.Text()
	case s.decodesToGo && e.kind.Format == schema.CRD: // every kind repeats ObjectMeta
		return ""
	}
	return description.Summarize(field.Text())
}

func (e *exporter) writeLevel(fieldPath schema.FieldPath, index int, s semantics) {
	at := target{fieldPath.Field(), index}
	level := at.field.Levels[index]
	acceptsNull := len(fieldPath)+index > 1 && e.acceptsNull(at, s)
	if types := level.ListJSONTypes(); len(types) > 0 && !s.isDiscarded {
		switch {
		case acceptsNull:
			e.writeStrings("type", append(types, "null"))
		case len(types) > 1:
			e.writeStrings("type", types)
		default:
			e.writeString("type", types[0])
		}
	}
	e.writeKeywords(fieldPath, at, s, acceptsNull)
	if !level.IsContainer() {
		if at.field.RecursionDistance == 0 {
			e.writeProperties(fieldPath, s)
		}
		return
	}
	keyword := "items"
	if level.Type == schema.Map {
		keyword = "additionalProperties"
	}
	if !at.field.Levels[index+1].Conditional && level.Keyword(keyword) == "" {
		e.beginObject(keyword)
		e.writeLevel(fieldPath, index+1, s)
		e.endObject()
	}
}

func (e *exporter) acceptsNull(at target, s semantics) bool {
	level := at.field.Levels[at.index]
	switch {
	case level.Keyword(schema.Nullable) != "":
		return true
	case at.index == 0:
		return !at.field.Required || level.Keyword(schema.Default) != "" && !e.kind.Kindless
	case s.prunesNulls && at.field.Levels[at.index-1].Type == schema.List:
		return level.Keyword(schema.Default) != "" || e.kind.Unrecorded&schema.Alternatives != 0
	}
	return s.prunesNulls || s.decodesToGo
}

// writeKeywords writes a level's keywords, and for a recursive field the reference to the properties that it repeats.
func (e *exporter) writeKeywords(fieldPath schema.FieldPath, at target, s semantics, acceptsNull bool) {
	level := at.field.Levels[at.index]
	source := document.Value{Type: document.Object}
	for _, keyword := range level.Keywords {
		switch name, json := keyword.Name, keyword.JSON; {
		case name == "$comment" || name == schema.Nullable || name == schema.ExternalRef || name == schema.Examples && json[0] != '[':
		case s.isDiscarded && name != schema.Default && name != schema.Validations:
		case name == "additionalProperties" && at.field.Partial, name == "minProperties" && at.field.Partial:
		case name == schema.Enum && len(at.field.Children) == 0:
			if s.decodesToGo && level.Type == "string" {
				json = schema.UnionItems(json, `[""]`)
			}
			if acceptsNull {
				json = schema.UnionItems(json, "[null]")
			}
			e.writeJSON(name, schema.UnionItems(json, "")) // a repeated value makes a schema invalid
		case name == schema.ListType && json == `"set"` && s.prunesNulls && level.Keyword("uniqueItems") == "":
			e.writeJSON(name, json)
			e.writeJSON("uniqueItems", "true")
		case needsTranslation(name):
			source.Children = append(source.Children, document.NewMember(name, *document.FromJSON(json)))
		default:
			e.writeJSON(name, json)
		}
	}
	var translated builder
	if len(source.Children) > 0 {
		translator{prunesNulls: s.prunesNulls, keepsFormats: e.kind.Kindless}.translateMembers(&translated, &source, at)
	}
	if !level.IsContainer() && at.field.RecursionDistance > 0 {
		repeated := fieldPath.ResolveRecursion()
		reference := e.addDefinition(definitionKey{repeated.Field(), s, true}, func() { e.writeProperties(repeated, s) })
		translated.addConjunct(document.NewMember("$ref", document.NewString(reference))) // draft-07 ignores the siblings of a $ref
	}
	e.writeTranslated(translated.build(), level, acceptsNull)
}

func (e *exporter) writeTranslated(translated document.Value, level schema.Level, acceptsNull bool) {
	var nonNull []document.Value // keywords that would also apply to null
	for _, member := range translated.Children {
		switch {
		case acceptsNull && slices.Contains([]string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", schema.Enum}, member.Key):
			nonNull = append(nonNull, member)
		case member.Key != "required" || level.IsContainer(): // writeProperties merges it with the required fields
			e.writeJSON(member.Key, member.JSON())
		}
	}
	if len(nonNull) > 0 {
		e.writeJSON("if", isNull.JSON())
		e.writeJSON("else", new(document.NewObject(nonNull...)).JSON())
	}
}

func (e *exporter) writeProperties(fieldPath schema.FieldPath, s semantics) {
	field := fieldPath.Field()
	var required []string
	if json := field.Leaf().Keyword("required"); json != "" {
		required = slices.Compact(slices.Sorted(slices.Values(document.FromJSON(json).Strings())))
	}
	if len(field.Children) > 0 {
		e.beginObject("properties")
		for _, child := range field.Children {
			if !field.RetainsChild(child) {
				continue
			}
			childSemantics := s
			if len(fieldPath) == 1 && child.Name == "status" {
				childSemantics.isDiscarded = slices.Contains(e.kind.Subresources, "status")
			}
			e.beginObject(child.Name)
			e.writeProperty(fieldPath.Append(child), childSemantics)
			e.endObject()
			if child.IsRequiredInManifest() && (!s.decodesToGo || !field.IsOptionalInBuiltIn(child)) {
				required = append(required, child.Name)
			}
		}
		e.endObject()
	}
	if e.rejectsUnknownFields(field, s) {
		e.writeToken(jsontext.String("additionalProperties"))
		e.writeToken(jsontext.False)
	}
	if len(required) > 0 && !s.isDiscarded {
		e.writeStrings("required", required)
	}
}

func (e *exporter) rejectsUnknownFields(field *schema.Field, s semantics) bool {
	leaf := field.Leaf()
	if e.kind.Kindless || field.Partial || leaf.Keyword("additionalProperties") != "" || leaf.Keyword("patternProperties") != "" ||
		e.kind.PreservesUnknownFields && !s.decodesToGo {
		return false
	}
	// A list passes x-kubernetes-preserve-unknown-fields on to its items.
	for i := len(field.Levels) - 1; i >= 0 && field.Levels[i].Type != schema.Map; i-- {
		if field.Levels[i].Keyword(schema.PreserveUnknown) != "" {
			return false
		}
	}
	// In other formats, and in ObjectMeta, an object without properties is free-form.
	return len(field.Children) > 0 || e.kind.Format == schema.CRD && leaf.Type == schema.Object && !s.decodesToGo
}
