package schema

import (
	"reflect"
	"slices"
	"testing"
)

func newTestField(interner *Interner, name string, children ...*Field) *Field {
	return interner.Intern(Definition{Name: name, Levels: []Level{{Type: Object}}}, children, nil)
}

// visitScalars calls visit for each exported scalar in value. It gives each empty slice one element.
func visitScalars(t *testing.T, name string, value reflect.Value, visit func(name string, scalar reflect.Value)) {
	t.Helper()
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() {
				visitScalars(t, name+"."+field.Name, value.Field(i), visit)
			}
		}
	case reflect.Slice:
		if value.Len() == 0 {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		visitScalars(t, name, value.Index(0), visit)
	default:
		visit(name, value)
	}
}

func TestDigestCoversEveryField(t *testing.T) {
	var interner Interner
	var input struct {
		Definition Definition
		History    History
	}
	visitScalars(t, "", reflect.ValueOf(&input).Elem(), func(string, reflect.Value) {})
	seen := map[*Field]string{interner.Intern(input.Definition, nil, input.History): "the zero value"}
	visitScalars(t, "", reflect.ValueOf(&input).Elem(), func(name string, scalar reflect.Value) {
		switch {
		case scalar.Kind() == reflect.String:
			scalar.SetString("x")
		case scalar.Kind() == reflect.Bool:
			scalar.SetBool(true)
		case scalar.CanInt():
			scalar.SetInt(1)
		case scalar.CanUint():
			scalar.SetUint(1)
		default:
			t.Fatalf("%s has the unsupported type %s", name, scalar.Type())
		}
		field := interner.Intern(input.Definition, nil, input.History)
		if other, ok := seen[field]; ok {
			t.Errorf("the digest does not distinguish %s from %s", name, other)
		}
		seen[field] = name
		scalar.SetZero()
	})
}

func TestInternSharesEqualFields(t *testing.T) {
	var interner Interner
	a, b := newTestField(&interner, "a"), newTestField(&interner, "b")
	parent := newTestField(&interner, "parent", b, a)
	if parent != newTestField(&interner, "parent", a, b) || parent == newTestField(&interner, "parent", a) {
		t.Error("pointer equality differs from equality of children")
	}
	if parent.Size() != 3 || parent.Height() != 1 || parent.HasEvents() {
		t.Errorf("size %d, height %d, has events %t", parent.Size(), parent.Height(), parent.HasEvents())
	}
}

func TestInternCopiesItsArguments(t *testing.T) {
	var interner Interner
	a, b := newTestField(&interner, "a"), newTestField(&interner, "b")
	unsorted := []*Field{b, a}
	newTestField(&interner, "unsorted", unsorted...)
	if unsorted[0] != b {
		t.Error("Intern sorted its argument")
	}
	keywords := append(make([]Keyword, 0, 9), Keyword{Default, "1"})
	levels := append(make([]Level, 0, 9), Level{Type: Object, Keywords: keywords})
	children, history := append(make([]*Field, 0, 9), a), append(make(History, 0, 9), Event{Release: "v1"})
	field := interner.Intern(Definition{Levels: levels}, children, history)
	keywords[0].JSON, levels[0].Type, children[0], history[0].Release = "2", Any, b, "v2"
	if field.Leaf().Keyword(Default) != "1" || field.Leaf().Type != Object || field.Children[0] != a || field.History[0].Release != "v1" {
		t.Errorf("modifying the arguments changed the field: %+v", field)
	}
	if capacity := cap(field.Levels) + cap(field.Leaf().Keywords) + cap(field.Children) + cap(field.History); capacity != 4 {
		t.Errorf("the four slices have a total capacity of %d, expected 4", capacity)
	}
}

func TestRewriteAndReplaceKeepTheOriginal(t *testing.T) {
	var interner Interner
	leaf := newTestField(&interner, "leaf")
	root := newTestField(&interner, "root", newTestField(&interner, "a", leaf), newTestField(&interner, "b", leaf))
	editCount := 0
	rewritten := interner.NewRewriter(func(definition *Definition) {
		editCount++
		definition.Levels[0].Type = Any
	})(root)
	if editCount != 4 || rewritten.Find("b", "leaf").Field().Leaf().Type != Any || leaf.Leaf().Type != Object {
		t.Errorf("%d edits; the original leaf has type %s", editCount, leaf.Leaf().Type)
	}
	replaced := interner.Replace(root.Find("a", "leaf"), newTestField(&interner, "other"))
	removed := interner.Replace(root.Find("a"), nil)
	if replaced.Find("a", "other") == nil || !slices.Equal(removed.Children, root.Children[1:]) || root.Find("a", "leaf") == nil {
		t.Error("Replace returned a wrong tree or changed the original")
	}
}

func TestNameTypeRecognizesEachFieldOnce(t *testing.T) {
	var interner Interner
	field, callCount := newTestField(&interner, "selector", newTestField(&interner, "matchLabels")), 0
	recognize := func(string, []*Field) string {
		callCount++
		return "LabelSelector"
	}
	named := interner.NameType(field, recognize)
	if interner.NameType(field, recognize) != named || callCount != 1 || named.Type() != "LabelSelector" || field.Type() != "Object" {
		t.Errorf("%d calls; type %s, original type %s", callCount, named.Type(), field.Type())
	}
}
