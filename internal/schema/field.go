// Package schema defines the model that every reader produces and every later stage reads.
//
// A kind is a tree of fields. Equal subtrees share one immutable value (see Interner), so a
// pointer can be the cache key of anything derived from it.
package schema

import (
	"iter"
	"slices"
	"strings"
)

// MaxFields is the maximum number of fields in a kind.
const MaxFields = 1_000_000

// Field is a named property and its descendants. Lists and maps add no field:
// the children of "containers" are the fields of one container.
type Field struct {
	*Definition
	Children []*Field // sorted by name
	History  History

	id        digest
	size      int
	height    int
	hasEvents bool
}

// Definition describes one field, excluding its children.
type Definition struct {
	Name        string `json:"n"`
	Description string `json:"d,omitempty"`
	Required    bool   `json:"r,omitzero"`
	// Levels describes the field's value, then the items or values of each list or map in it.
	Levels []Level `json:"l"`
	// RecursionDistance is the number of levels up to the ancestor whose fields this one repeats; 0 if none.
	RecursionDistance int `json:"c,omitzero"`
	// Conditional marks a field declared only in an alternative, such as a branch of oneOf.
	Conditional bool `json:"b,omitzero"`
	// Partial marks an object that has fields which the model omits, such as hidden ones.
	Partial bool `json:"p,omitzero"`
	// Deprecation is the sentence that deprecates the field; empty if it is current.
	Deprecation string `json:"x,omitempty"`
	// Channel is set if only a release channel other than the default has the field, such as "experimental".
	Channel string `json:"h,omitempty"`

	id digest
}

// Size returns the number of fields in the subtree, including f.
func (f *Field) Size() int { return f.size }

// Height returns the number of levels of descendants.
func (f *Field) Height() int { return f.height }

// HasEvents reports whether the field or any descendant has a history.
func (f *Field) HasEvents() bool { return f.hasEvents }

// Child returns the child with this name, or nil. It accepts a nil field.
func (f *Field) Child(name string) *Field {
	if f == nil {
		return nil
	}
	i, found := f.FindChildIndex(name)
	if !found {
		return nil
	}
	return f.Children[i]
}

// FindChildIndex returns the index in Children of the child with this name.
func (f *Field) FindChildIndex(name string) (index int, found bool) {
	return slices.BinarySearchFunc(f.Children, name, func(child *Field, name string) int { return strings.Compare(child.Name, name) })
}

// Find returns the path from f through these names, or nil if one is missing.
func (f *Field) Find(names ...string) FieldPath {
	fieldPath := FieldPath{f}
	for _, name := range names {
		if f = f.Child(name); f == nil {
			return nil
		}
		fieldPath = append(fieldPath, f)
	}
	return slices.Clip(fieldPath)
}

// All yields the path to f and to each descendant, parents first.
// The path is reused between iterations; clone it to retain it.
func (f *Field) All() iter.Seq[FieldPath] {
	return func(yield func(FieldPath) bool) {
		walk(append(make(FieldPath, 0, f.height+1), f), yield)
	}
}

func walk(fieldPath FieldPath, yield func(FieldPath) bool) bool {
	if !yield(slices.Clip(fieldPath)) {
		return false
	}
	for _, child := range fieldPath.Field().Children {
		if !walk(append(fieldPath, child), yield) {
			return false
		}
	}
	return true
}

// Text returns the description, or that of the field's type if it has none of its own.
func (d *Definition) Text() string {
	text := d.Description
	for i := 0; text == "" && i < len(d.Levels); i++ {
		text = d.Levels[i].Description
	}
	return text
}

// FieldPath identifies one occurrence of a field: the kind's root, each ancestor, and the field.
type FieldPath []*Field

// Field returns the last field of the path.
func (p FieldPath) Field() *Field { return p[len(p)-1] }

// Names returns the names of the fields after the root.
func (p FieldPath) Names() []string {
	names := make([]string, len(p)-1)
	for i, field := range p[1:] {
		names[i] = field.Name
	}
	return names
}

// Append returns a new path that ends with child.
func (p FieldPath) Append(child *Field) FieldPath {
	return append(slices.Clip(p), child)
}

// ResolveRecursion returns the path of the field that holds this one's children: the ancestor that a
// recursive field repeats, or else p.
func (p FieldPath) ResolveRecursion() FieldPath {
	return slices.Clip(p[:max(1, len(p)-p.Field().RecursionDistance)])
}

// FindDeprecated returns the path to the nearest deprecated field, this one included, or nil.
func (p FieldPath) FindDeprecated() FieldPath {
	for ; len(p) > 1; p = p[:len(p)-1] {
		if p.Field().Deprecation != "" {
			return slices.Clip(p)
		}
	}
	return nil
}

// MarkedDeprecated is the Deprecation of a field that a schema flags without a message.
const MarkedDeprecated = "The schema marks this field as deprecated."
