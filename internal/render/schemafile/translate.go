package schemafile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// translator rewrites keywords of any dialect for draft-07. Where it cannot do so exactly, the result
// accepts more values than the source, and is marked so that it is never negated.
type translator struct {
	prunesNulls  bool
	keepsFormats bool
}

// target is the level that a subschema constrains. field is nil if the model does not have it.
type target struct {
	field *schema.Field
	index int
}

func (t target) findElements() target {
	if t.field == nil || t.index+1 == len(t.field.Levels) {
		return target{}
	}
	return target{t.field, t.index + 1}
}

func (t target) findProperty(name string) target {
	if t.field == nil || t.field.Levels[t.index].IsContainer() {
		return t.findElements()
	}
	return target{field: t.field.Child(name)}
}

func (t target) hasKeyword(name string) bool {
	return t.field != nil && t.field.Levels[t.index].Keyword(name) != ""
}

func (t target) countDefaults() (count int) {
	if t.field != nil && !t.field.Levels[t.index].IsContainer() {
		for _, child := range t.field.Children {
			if child.Levels[0].Keyword(schema.Default) != "" {
				count++
			}
		}
	}
	return count
}

func needsTranslation(name string) bool {
	switch name {
	case "pattern", "format", "multipleOf", "required", "minProperties", "maxProperties", "dependentRequired", "minContains", "maxContains", schema.Enum:
		return true
	}
	return schema.GetSubschemaForm(name) != schema.NoSubschemas
}

// builder collects the members of one translated schema.
type builder struct {
	members, conjuncts []document.Value
	isWidened          bool
}

func (b *builder) add(name string, value document.Value) {
	b.members = append(b.members, document.NewMember(name, value))
}

// addConjunct adds a schema with these members to allOf.
func (b *builder) addConjunct(members ...document.Value) {
	b.conjuncts = append(b.conjuncts, document.NewObject(members...))
}

func (b *builder) build() document.Value {
	if len(b.conjuncts) > 0 {
		b.add("allOf", document.Value{Type: document.Array, Children: b.conjuncts})
	}
	return document.NewObject(b.members...)
}

var (
	isNull    = document.NewObject(document.NewMember("type", document.NewString("null")))
	isNotNull = document.NewObject(document.NewMember("not", isNull))
)

// translate returns a subschema, or a list of them, and whether it was widened.
func (t translator) translate(source *document.Value, at target) (_ document.Value, isWidened bool) {
	switch source.Type {
	case document.Object:
		var b builder
		t.translateMembers(&b, source, at)
		return b.build(), b.isWidened
	case document.Array:
		list := document.Value{Type: document.Array, Children: make([]document.Value, len(source.Children))}
		for i := range source.Children {
			item, isItemWidened := t.translate(&source.Children[i], at)
			list.Children[i], isWidened = item, isWidened || isItemWidened
		}
		return list, isWidened
	case document.Null:
		return document.NewObject(), false
	default:
		return *source, false
	}
}

func (t translator) translateMembers(b *builder, source *document.Value, at target) {
	for i := range source.Children {
		if member := &source.Children[i]; schema.GetSubschemaForm(member.Key) == schema.NoSubschemas {
			t.translateAssertion(b, source, member, at)
		} else {
			t.translateApplicator(b, source, member, at)
		}
	}
}

// translateApplicator translates a keyword that holds subschemas.
func (t translator) translateApplicator(b *builder, parent, member *document.Value, at target) {
	translate := func(source *document.Value, at target) document.Value {
		translated, isWidened := t.translate(source, at)
		b.isWidened = b.isWidened || isWidened
		return translated
	}
	switch name := member.Key; name {
	case "allOf":
		b.conjuncts = append(b.conjuncts, translate(member, at).Children...)
	case "anyOf":
		b.add(name, translate(member, at))
	case "oneOf", "not", "if":
		translated, isWidened := t.translate(member, at)
		if b.isWidened = b.isWidened || isWidened; isWidened {
			if name == "oneOf" { // widened branches can overlap
				b.addConjunct(document.NewMember("anyOf", translated))
			}
			return
		}
		b.add(name, translated)
		for _, branch := range []string{"then", "else"} {
			if name == "if" && parent.Get(branch) != nil {
				b.add(branch, translate(parent.Get(branch), at))
			}
		}
	case "then", "else", "definitions", "$defs":
	case "prefixItems":
		b.add("items", translate(member, target{}))
	case "items":
		if parent.Get("prefixItems") != nil {
			name = "additionalItems"
		}
		b.add(name, translate(member, at.findElements()))
	case "contains":
		if parent.Get("minContains").String() != "0" {
			b.add(name, translate(member, at.findElements()))
		}
	case "additionalItems", "additionalProperties", "propertyNames":
		b.add(name, translate(member, target{}))
	case "properties":
		b.add(name, t.translateProperties(b, member, at))
	case "patternProperties", "dependencies", "dependentSchemas":
		entries := document.NewObject()
		for _, entry := range member.Members() {
			entries.Children = append(entries.Children, document.NewMember(entry.Key, translate(&entry, target{})))
		}
		if name == "dependentSchemas" {
			b.addConjunct(document.NewMember("dependencies", entries))
		} else {
			b.add(name, entries)
		}
	default:
		b.isWidened = true
	}
}

// translateProperties accounts for the server, which prunes nulls and applies defaults first.
func (t translator) translateProperties(b *builder, properties *document.Value, at target) document.Value {
	translated := document.NewObject()
	for _, member := range properties.Members() {
		property := at.findProperty(member.Key)
		value, isWidened := t.translate(&member, property)
		if t.prunesNulls && len(value.Children) > 0 {
			value = document.NewObject(document.NewMember("if", isNull), document.NewMember("else", value))
			isWidened = isWidened || property.hasKeyword(schema.Default) || property.hasKeyword(schema.Nullable)
		}
		translated.Children, b.isWidened = append(translated.Children, document.NewMember(member.Key, value)), b.isWidened || isWidened
	}
	return translated
}

// dateTimePattern is wider than the server's check of date-time, which is wider than RFC 3339.
const dateTimePattern = `^[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt][0-9]{2}:[0-9]{2}:[0-9]{2}`

// translateAssertion translates a keyword that holds no subschemas.
func (t translator) translateAssertion(b *builder, parent, member *document.Value, at target) {
	name, value := member.Key, *member
	switch name {
	case "$id", "id", "$schema", "$anchor", "$dynamicAnchor", schema.Examples, schema.Nullable:
		return
	case "$ref", "$dynamicRef", "$recursiveRef", "minContains", "maxContains":
		b.isWidened = true
		return
	case "type":
		if parent.Get(schema.Nullable).True() || slices.ContainsFunc(member.Strings(), func(name string) bool { return name == "" || name == schema.Any }) {
			b.isWidened = true
			return
		}
	case "minimum", "maximum":
		if exclusive := "exclusiveM" + name[1:]; parent.Get(exclusive).True() {
			name = exclusive
		}
	case "exclusiveMinimum", "exclusiveMaximum":
		if member.Is(document.Bool) {
			return
		}
	case "multipleOf":
		if !t.keepsFormats && strings.ContainsAny(member.Text, ".e") { // the server allows for rounding
			b.isWidened = true
			return
		}
	case "pattern":
		pattern, isExact := translatePattern(member.Text)
		if value.Text, b.isWidened = pattern, b.isWidened || !isExact; pattern == "" {
			return
		}
	case "format":
		if !t.keepsFormats { // validators are stricter than the server
			if b.isWidened = true; member.Text != "date-time" || parent.Get("pattern") != nil {
				return
			}
			name, value.Text = "pattern", dateTimePattern
		}
	case schema.Enum:
		if t.prunesNulls && slices.ContainsFunc(member.Items(), func(item document.Value) bool { return item.Type == document.Object }) {
			b.isWidened = true // the server compares the object after defaulting
			return
		}
		value = *document.FromJSON(schema.UnionItems(member.JSON(), ""))
	case "dependentRequired":
		b.addConjunct(document.NewMember("dependencies", value))
		return
	case "required":
		t.translateRequired(b, member, at)
		return
	case "minProperties", "maxProperties":
		if t.prunesNulls {
			translatePropertyCount(b, member, at)
			return
		}
	}
	b.add(name, value)
}

func (t translator) translateRequired(b *builder, required *document.Value, at target) {
	names, nonNull := document.Value{Type: document.Array}, document.NewObject()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(required.Strings()))) {
		property := at.findProperty(name)
		if t.prunesNulls && property.index == 0 && property.hasKeyword(schema.Default) {
			continue
		}
		if names.Children = append(names.Children, document.NewString(name)); t.prunesNulls && property.field != nil && !property.hasKeyword(schema.Nullable) {
			nonNull.Children = append(nonNull.Children, document.NewMember(name, isNotNull))
		}
	}
	if len(names.Children) > 0 {
		b.add("required", names)
	}
	if len(nonNull.Children) > 0 {
		b.addConjunct(document.NewMember("properties", nonNull))
	}
}

// translatePropertyCount allows for the defaults that the server adds and the nulls that it removes before it counts.
func translatePropertyCount(b *builder, member *document.Value, at target) {
	b.isWidened = true
	if member.Key == "maxProperties" {
		b.addConjunct(document.NewMember("if", document.NewObject(document.NewMember("additionalProperties", isNotNull))), document.NewMember("then", document.NewObject(*member)))
	} else if count, err := strconv.Atoi(member.Text); err == nil && count > at.countDefaults() {
		b.add(member.Key, document.Value{Type: document.Number, Text: strconv.Itoa(count - at.countDefaults())})
	}
}
