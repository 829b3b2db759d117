// Package manifest generates the minimal manifest of a kind, and sample values of fields.
//
// A value starts with its required fields. A local search (repair.go) then edits it until it
// satisfies its schema's alternatives and CEL rules.
package manifest

import (
	"slices"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/site/link"
)

// Generator caches generated values by subtree. Its zero value is ready for concurrent use.
type Generator struct {
	manifests   parallel.Memo[*schema.Kind, generated]
	samples     parallel.Memo[node, sample]
	constraints parallel.Memo[node, []constraint]
	defaults    parallel.Memo[*schema.Field, []document.Value]
}

// Generate returns the minimal manifest of kind: kind.Manifest if the project's examples set one.
func (g *Generator) Generate(kind *schema.Kind) schema.Manifest {
	if kind.Manifest != nil {
		return *kind.Manifest
	}
	value, incomplete := g.GenerateValue(kind)
	return schema.Manifest{YAML: FormatYAML(value), Incomplete: incomplete}
}

// GenerateValue returns the minimal manifest that follows from the schema alone, and the text of Manifest.Incomplete.
func (g *Generator) GenerateValue(kind *schema.Kind) (value document.Value, incomplete string) {
	result := g.manifests.Get(kind, func() generated {
		value, incomplete := g.newManifest(kind)
		return generated{value, incomplete}
	})
	return result.value, result.incomplete
}

type generated struct {
	value      document.Value
	incomplete string
}

func (g *Generator) newManifest(kind *schema.Kind) (value document.Value, incomplete string) {
	root := node{field: kind.Root}
	if kind.Kindless || kind.Root.Levels[0].IsContainer() {
		result := g.getSample(root)
		return result.Value, result.problem.format()
	}
	initial := document.NewObject(document.NewMember("apiVersion", document.NewString(kind.APIVersion())), document.NewMember("kind", document.NewString(kind.Kind)), g.newMetadata(root))
	fragment, isListed := findBuiltInFragment(kind)
	for _, member := range fragment.Members() {
		initial = setMember(initial, member)
	}
	if spec, found := root.findChild("spec"); found && initial.Get("spec") == nil && !isListed {
		initial = setMember(initial, document.NewMember("spec", g.getSample(spec).Value))
	}
	result := g.complete(root, initial, isListed, []string{"apiVersion", "kind"})
	if spec, found := root.findChild("spec"); found && result.problem == nil && !isListed {
		result.problem = g.getSample(spec).problem.under("spec")
	}
	switch {
	case result.problem != nil:
		incomplete = result.problem.format()
	case kind.Schemaless:
		incomplete = "This manifest may be incomplete: the source does not describe the kind's fields."
	case kind.Unrecorded&schema.RequiredFields != 0:
		incomplete = "This manifest may be incomplete: the source does not record which fields are required."
	case kind.Introduced != "" && !isListed:
		incomplete = "This manifest may be incomplete: the API server has checks that its schema does not describe."
	case len(kind.Hidden) > 0 && hasPartialObject(root, &result.Value):
		incomplete = "This manifest may be incomplete: the site does not show all fields."
	}
	return result.Value, incomplete
}

func (g *Generator) newMetadata(root node) document.Value {
	name := document.NewString(defaultString)
	if fieldPath := root.field.Find("metadata", "name"); fieldPath != nil {
		name = g.getSample(node{field: fieldPath.Field()}).Value
	}
	return document.NewMember("metadata", document.NewObject(document.NewMember("name", name)))
}

// hasPartialObject reports whether value has an object below the root whose schema omits fields, which may be required.
func hasPartialObject(n node, value *document.Value) bool {
	return slices.ContainsFunc(value.Children, func(child document.Value) bool {
		next, found := n.enter(child.Key)
		return found && child.Key != "metadata" && (next.field.Partial || hasPartialObject(next, &child))
	})
}

// GenerateField returns a sample value of field.
func (g *Generator) GenerateField(field *schema.Field) document.Value {
	return g.getSample(node{field: field}).Value
}

// GenerateMapKey returns a sample key of the map at field.Levels[level].
func GenerateMapKey(field *schema.Field, level int) string { return newMapKey(node{field, level}, 0) }

// HasDependentSiblings reports whether the result of ListSiblings can differ between the children of parent.
func (g *Generator) HasDependentSiblings(parent *schema.Field) bool {
	return len(g.getConstraints(getLeafNode(parent))) > 0
}

// ListSiblings returns the members that an object of parent needs in addition to child.
// With a nil child, it returns the required members.
func (g *Generator) ListSiblings(parent, child *schema.Field) []document.Value {
	if child == nil {
		return g.addRequired(getLeafNode(parent), document.NewObject()).Children
	}
	n, member := getLeafNode(parent), document.NewMember(child.Name, g.GenerateField(child))
	object := g.addRequired(n, document.NewObject(member)).Value
	if g.findProblem(n, object) != nil {
		// The parent's own sample usually stays valid, which saves a search for each child.
		if extended := setMember(g.getSample(n).Value, member); g.findProblem(n, extended) == nil {
			object = extended
		} else {
			object = g.repair(n, object, []string{child.Name}).Value
		}
	}
	return deleteMember(object, child.Name).Children
}

// problem is a constraint that a generated value does not satisfy.
type problem struct {
	path  []string
	cause string
}

// under returns the problem as that of the parent of the field called name. It accepts nil.
func (p *problem) under(name string) *problem {
	if p == nil {
		return nil
	}
	return &problem{slices.Concat([]string{name}, p.path), p.cause}
}

func (p *problem) format() string {
	switch {
	case p == nil:
		return ""
	case len(p.path) == 0:
		return "This manifest is incomplete: it " + p.cause + "."
	}
	return "This manifest is incomplete: `" + link.Path(p.path...) + "` " + p.cause + "."
}
