package manifest

import (
	"slices"
	"strconv"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// node is the schema of one value: a level of a field.
type node struct {
	field *schema.Field
	level int
}

func getLeafNode(field *schema.Field) node { return node{field, len(field.Levels) - 1} }

func (n node) getLevel() schema.Level { return n.field.Levels[n.level] }

func (n node) getElement() node { return node{n.field, n.level + 1} }

func (n node) isContainer() bool { return n.level+1 < len(n.field.Levels) }

func (n node) isObject() bool {
	return !n.isContainer() && (n.getLevel().Type == schema.Object || len(n.field.Children) > 0 ||
		n.getLevel().Keyword(schema.EmbeddedResource) != "")
}

// getKeyword returns the value of a keyword, or nil.
func (n node) getKeyword(name string) *document.Value {
	if text := n.getLevel().Keyword(name); text != "" {
		return document.FromJSON(text)
	}
	return nil
}

func (n node) getInteger(keyword string) int {
	value, _ := strconv.Atoi(n.getLevel().Keyword(keyword)) // 0 if it is absent
	return value
}

// findChild returns the node of a field that the newest release has.
func (n node) findChild(name string) (node, bool) {
	child := n.field.Child(name)
	return node{field: child}, child != nil && n.field.RetainsChild(child)
}

// enter returns the node of a list's item, a map's value, or an object's member called key.
func (n node) enter(key string) (node, bool) {
	if n.isContainer() {
		return n.getElement(), true
	}
	return n.findChild(key)
}

// The functions below never modify their arguments, since cached values share their children.

func newNumber(number float64) document.Value {
	return document.Value{Type: document.Number, Text: strconv.FormatFloat(number, 'f', -1, 64)}
}

func setMember(object, member document.Value) document.Value {
	index := slices.IndexFunc(object.Children, func(other document.Value) bool { return other.Key == member.Key })
	if index < 0 {
		object.Children = append(slices.Clip(object.Children), member)
	} else {
		object.Children = slices.Clone(object.Children)
		object.Children[index] = member
	}
	return object
}

func deleteMember(object document.Value, key string) document.Value {
	object.Children = slices.DeleteFunc(slices.Clone(object.Children), func(member document.Value) bool { return member.Key == key })
	return object
}

func parseNumber(value *document.Value) (float64, bool) {
	if !value.Is(document.Number) {
		return 0, false
	}
	number, err := strconv.ParseFloat(value.Text, 64)
	return number, err == nil
}
