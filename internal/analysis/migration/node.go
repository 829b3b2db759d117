package migration

import (
	"slices"

	"example.com/fieldguide/internal/schema"
)

// tree is one side of a comparison: a version of a kind, as one release has it.
type tree struct {
	kind *schema.Kind
	// contains reports whether that release has a field, given that it has the field's parent.
	contains func(*schema.Field) bool
	// release is set unless the tree is the last release that has the kind.
	release string
}

// newLatestTree returns the kind as the last release with it has it.
func newLatestTree(kind *schema.Kind) tree {
	return tree{kind: kind, contains: kind.Root.RetainsChild}
}

func (t tree) getChild(parent *schema.Field, name string) *schema.Field {
	if child := parent.Child(name); child != nil && t.contains(child) {
		return child
	}
	return nil
}

// findField returns nil if the tree has no field at path.
func (t tree) findField(path []string) schema.FieldPath {
	fieldPath := t.kind.Root.Find(path...)
	if fieldPath == nil || slices.ContainsFunc(fieldPath[1:], func(field *schema.Field) bool { return !t.contains(field) }) {
		return nil
	}
	return fieldPath
}

// node is a field that only one side of a comparison has, or the destination of such a field.
type node struct {
	*schema.Field
	kind     schema.ID
	path     schema.FieldPath
	parent   *node // nil if both sides have the parent
	children []*node

	// match is the counterpart on the other side.
	match *node
	// rule is set if the configuration decides the match, or the lack of one.
	rule *Rule
	// matchRound is the round of inference that set match, from 1.
	matchRound int

	features *features
}

// newNode returns the node of the subtree at path.
func (t tree) newNode(path schema.FieldPath, parent *node) *node {
	n := &node{Field: path.Field(), kind: t.kind.ID, path: path, parent: parent}
	for _, child := range n.Children {
		if t.contains(child) {
			n.children = append(n.children, t.newNode(path.Append(child), n))
		}
	}
	return n
}

func (n *node) findChild(name string) *node {
	if index := slices.IndexFunc(n.children, func(child *node) bool { return child.Name == name }); index >= 0 {
		return n.children[index]
	}
	return nil
}

func (n *node) isAncestorOf(other *node) bool {
	for other = other.parent; other != nil; other = other.parent {
		if other == n {
			return true
		}
	}
	return false
}

// findNode returns the node at path in a forest, or nil.
func findNode(roots []*node, path []string) *node {
	for _, n := range roots {
		depth := len(n.path) - 1
		if depth > len(path) || n.Name != path[depth-1] || !slices.Equal(n.path.Names(), path[:depth]) {
			continue
		}
		for ; n != nil && depth < len(path); depth++ {
			n = n.findChild(path[depth])
		}
		return n
	}
	return nil
}

// listBreadthFirst returns at most limit nodes of a forest.
func listBreadthFirst(roots []*node, limit int) []*node {
	nodes := slices.Clone(roots)
	for i := 0; i < len(nodes) && len(nodes) < limit; i++ {
		nodes = append(nodes, nodes[i].children...)
	}
	return nodes[:min(len(nodes), limit)]
}
