// Package document parses YAML and JSON into one tree type that records source positions.
package document

import (
	"encoding/json/jsontext"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/diag"
)

// Type is the JSON type of a value.
type Type uint8

// The zero Type is Null, which also represents a missing value.
const (
	Null Type = iota
	Bool
	Number
	String
	Array
	Object
)

func (t Type) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "a mapping"}[t]
}

// JSONName returns the type's name in JSON Schema.
func (t Type) JSONName() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[t]
}

// Value is a scalar, an array or an object. Its methods accept nil, which reads as null,
// so that lookups can be chained.
type Value struct {
	Type Type
	// IsShared is set if a BlockCache gives equal mappings these same Children. They contain no reference.
	IsShared bool
	// Line and Column locate the key of an object's member, and any other value itself.
	// They start at 1. Columns count characters.
	Line, Column int32
	// ValueLine and ValueColumn always locate the value.
	ValueLine, ValueColumn int32

	Key      string  // set on an object's members
	Text     string  // a string's content, or the JSON literal of a number or boolean
	Children []Value // an array's items or an object's members, in source order
}

// Position returns the position of a member's key, or of any other value, in file.
func (v *Value) Position(file string) diag.Position {
	if v == nil {
		return diag.Position{File: file}
	}
	return diag.Position{File: file, Line: int(v.Line), Column: int(v.Column)}
}

// ValuePosition returns the position of the value in file, also for an object's member.
func (v *Value) ValuePosition(file string) diag.Position {
	if v == nil {
		return diag.Position{File: file}
	}
	return diag.Position{File: file, Line: int(v.ValueLine), Column: int(v.ValueColumn)}
}

// Get follows keys through nested objects and returns nil if one is missing.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		v = findMember(v.Members(), key)
	}
	return v
}

func findMember(members []Value, key string) *Value {
	for i := range members {
		if members[i].Key == key {
			return &members[i]
		}
	}
	return nil
}

// Is reports whether the value has this type.
func (v *Value) Is(t Type) bool {
	return v == nil && t == Null || v != nil && v.Type == t
}

// Members returns an object's members.
func (v *Value) Members() []Value {
	if !v.Is(Object) {
		return nil
	}
	return v.Children
}

// Items returns an array's items.
func (v *Value) Items() []Value {
	if !v.Is(Array) {
		return nil
	}
	return v.Children
}

// CountValues returns the number of values in the tree, its root included.
func (v *Value) CountValues() int {
	count := 1
	for i := range len(v.Members()) + len(v.Items()) {
		count += v.Children[i].CountValues()
	}
	return count
}

// String returns a scalar's text, or "".
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Strings returns the texts of an array's items, or of a single string.
func (v *Value) Strings() []string {
	if v.Is(String) {
		return []string{v.Text}
	}
	var texts []string
	for _, item := range v.Items() {
		texts = append(texts, item.Text)
	}
	return texts
}

// True reports whether the value is the boolean true.
func (v *Value) True() bool { return v.Is(Bool) && v.Text == "true" }

// False reports whether the value is the boolean false.
func (v *Value) False() bool { return v.Is(Bool) && v.Text == "false" }

// newNumber normalizes 1.0, 1e0 and 1 to one literal, and preserves every digit of an integer.
func newNumber(literal string) Value {
	if strings.ContainsAny(literal, ".eE") {
		if parsed, err := strconv.ParseFloat(literal, 64); err == nil {
			literal = jsontext.Float(parsed).String()
		}
	}
	return Value{Type: Number, Text: literal}
}
