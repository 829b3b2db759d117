package schema

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/fieldguide/internal/parallel"
)

type digest = xxh3.Uint128

// Interner creates fields, and returns the same pointer for equal ones. About 90% of fields
// duplicate another, so interning bounds both memory and repeated work.
// Its zero value is ready for concurrent use.
type Interner struct {
	definitions parallel.Memo[digest, *Definition]
	fields      parallel.Memo[digest, *Field]
	named       parallel.Memo[*Field, *Field]
}

// Intern returns the field with this definition, children and history. It neither
// modifies nor retains its arguments, and the slices of the result have no spare capacity.
func (in *Interner) Intern(definition Definition, children []*Field, history History) *Field {
	definition.id = definition.digest()
	shared := in.definitions.Get(definition.id, definition.clone)
	if !slices.IsSortedFunc(children, CompareNames) {
		children = slices.Clone(children)
		slices.SortFunc(children, CompareNames)
	}

	field := Field{Definition: shared, size: 1, hasEvents: len(history) > 0}
	key := make(digester, 0, 512).appendDigest(shared.id).appendNumber(len(children))
	for _, child := range children {
		key = key.appendDigest(child.id)
		field.size = min(field.size+child.size, math.MaxInt32/2) // references can expand exponentially
		field.height = max(field.height, child.height+1)
		field.hasEvents = field.hasEvents || child.hasEvents
	}
	for _, event := range history {
		key = key.appendText(event.Release).appendText(event.Previous).appendFlag(event.Gap).appendFlag(event.Branch).appendText(event.Exactly).
			appendText(string(event.Type)).appendText(string(event.Subject)).appendText(event.Old).appendText(event.New).
			appendText(string(event.Severity))
	}
	field.id = xxh3.Hash128(key)
	return in.fields.Get(field.id, func() *Field {
		field.Children, field.History = cloneExact(children), cloneExact(history)
		return new(field)
	})
}

// NameType returns field with the type name that recognize finds, if it is an object without one.
// It calls recognize once for each distinct field, so recognize must always be the same function.
func (in *Interner) NameType(field *Field, recognize func(fieldName string, children []*Field) string) *Field {
	if leaf := field.Leaf(); leaf.Type != Object || leaf.Name != "" || len(field.Children) == 0 {
		return field
	}
	return in.named.Get(field, func() *Field {
		name := recognize(field.Name, field.Children)
		if name == "" {
			return field
		}
		definition := field.clone()
		definition.Levels[len(definition.Levels)-1].Name = name
		return in.Intern(*definition, field.Children, field.History)
	})
}

// CompareNames orders fields by name, as in Field.Children.
func CompareNames(a, b *Field) int { return strings.Compare(a.Name, b.Name) }

func (d *Definition) clone() *Definition {
	cloned := *d
	cloned.Levels = cloneExact(d.Levels)
	for i, level := range cloned.Levels {
		cloned.Levels[i].Keywords = cloneExact(level.Keywords)
	}
	return &cloned
}

// cloneExact returns a copy without spare capacity, so that appending to it never writes to shared memory.
func cloneExact[S ~[]E, E any](items S) S {
	if len(items) == 0 {
		return nil
	}
	return slices.Clip(slices.Clone(items))
}

// NewRewriter returns a function that copies trees with edit applied to each distinct definition.
// edit receives a deep copy. The function is safe for concurrent use if edit is.
func (in *Interner) NewRewriter(edit func(*Definition)) func(*Field) *Field {
	var definitions parallel.Memo[*Definition, *Definition]
	var fields parallel.Memo[*Field, *Field]
	var rewrite func(*Field) *Field
	rewrite = func(field *Field) *Field {
		return fields.Get(field, func() *Field {
			definition := definitions.Get(field.Definition, func() *Definition {
				edited := field.clone()
				edit(edited)
				if edited.digest() == field.Definition.id {
					return field.Definition
				}
				return edited
			})
			children := make([]*Field, len(field.Children))
			for i, child := range field.Children {
				children[i] = rewrite(child)
			}
			if definition == field.Definition && slices.Equal(children, field.Children) {
				return field
			}
			return in.Intern(*definition, children, field.History)
		})
	}
	return rewrite
}

// Replace returns the root of fieldPath with its last field replaced, or removed if field is nil.
func (in *Interner) Replace(fieldPath FieldPath, field *Field) *Field {
	for ; len(fieldPath) > 1; fieldPath = fieldPath[:len(fieldPath)-1] {
		parent := fieldPath[len(fieldPath)-2]
		children := slices.DeleteFunc(slices.Clone(parent.Children), func(child *Field) bool { return child == fieldPath.Field() })
		if field != nil {
			children = append(children, field)
		}
		field = in.Intern(*parent.Definition, children, parent.History)
	}
	return field
}

func (d *Definition) digest() digest {
	key := make(digester, 0, 1024).appendText(d.Name).appendText(d.Description).appendFlag(d.Required).
		appendNumber(d.RecursionDistance).appendFlag(d.Conditional).appendFlag(d.Partial).
		appendText(d.Deprecation).appendText(d.Channel)
	for _, level := range d.Levels {
		key = key.appendText(level.Type).appendText(level.Name).appendText(level.Description).
			appendFlag(level.Implied).appendFlag(level.Conditional).appendNumber(len(level.Keywords))
		for _, keyword := range level.Keywords {
			key = key.appendText(keyword.Name).appendText(keyword.JSON)
		}
	}
	return xxh3.Hash128(key)
}

// digester is an unambiguous encoding of values, the input of a digest.
type digester []byte

func (d digester) appendNumber(n int) digester  { return binary.AppendUvarint(d, uint64(n)) }
func (d digester) appendText(s string) digester { return append(d.appendNumber(len(s)), s...) }

func (d digester) appendDigest(id digest) digester {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(d, id.Hi), id.Lo)
}

func (d digester) appendFlag(set bool) digester {
	if set {
		return append(d, 1)
	}
	return append(d, 0)
}
