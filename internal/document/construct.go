package document

import "strconv"

// NewString returns a string value.
func NewString(text string) Value { return Value{Type: String, Text: text} }

// NewBool returns a boolean value.
func NewBool(flag bool) Value { return Value{Type: Bool, Text: strconv.FormatBool(flag)} }

// NewArray returns an array that shares items.
func NewArray(items ...Value) Value { return Value{Type: Array, Children: items} }

// NewObject returns an object that shares members, which are results of NewMember.
func NewObject(members ...Value) Value { return Value{Type: Object, Children: members} }

// NewMember returns value as the member of an object.
func NewMember(key string, value Value) Value {
	value.Key = key
	return value
}
