package manifest

import (
	_ "embed"
	"sync"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/fieldpath"
)

//go:embed builtin.yaml
var builtInYAML []byte

var getBuiltInTable = sync.OnceValue(func() *document.Value {
	documents, err := document.Parse("builtin.yaml", builtInYAML)
	if err != nil {
		panic(err) // a test parses the embedded file
	}
	return documents[0]
})

// findBuiltInFragment returns the fields that the Go validation of a built-in kind requires,
// without those that this version of the kind does not have.
func findBuiltInFragment(kind *schema.Kind) (fragment *document.Value, found bool) {
	if kind.Format == schema.CRD || !fieldpath.IsBuiltInGroup(kind.Group) {
		return nil, false
	}
	if fragment = getBuiltInTable().Get(kind.GroupName(), kind.Kind); fragment == nil {
		return nil, false
	}
	return new(removeUnknownFields(node{field: kind.Root}, *fragment)), true
}

func removeUnknownFields(n node, value document.Value) document.Value {
	if !n.isContainer() && len(n.field.Children) == 0 {
		return value
	}
	children := value.Children
	value.Children = nil
	for _, child := range children {
		if next, found := n.enter(child.Key); found {
			value.Children = append(value.Children, removeUnknownFields(next, child))
		}
	}
	return value
}
