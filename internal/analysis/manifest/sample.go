package manifest

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

const (
	// maxValues bounds a generated value, since shared subtrees can expand exponentially.
	maxValues = 300
	// maxDefaultValues is the size above which a default or an example is too long for a sample.
	maxDefaultValues = 12
	// defaultKey is the key of a generated map entry.
	defaultKey = "key"
)

// sample is a generated value, with the first constraint that it does not satisfy.
type sample struct {
	document.Value
	problem *problem
}

func (g *Generator) getSample(n node) sample {
	if !n.isContainer() && !n.isObject() && len(n.getLevel().Keywords) == 0 {
		return g.newScalar(n) // cheaper than a cache entry
	}
	return g.samples.Get(n, func() sample {
		if !n.isContainer() && !n.isObject() {
			return g.newScalar(n)
		}
		// Where the schema does not describe the content, an empty default is better than a guess.
		isUntyped := len(n.field.Children) == 0 && (n.field.Leaf().Type == schema.Any || n.field.Leaf().Type == schema.Unknown)
		for _, value := range listStatedValues(n) {
			if (len(value.Children) > 0 || isUntyped) && value.CountValues() <= maxDefaultValues {
				if result := g.completeAll(n, value); result.problem == nil {
					return result
				}
			}
		}
		if n.isObject() {
			return g.complete(n, document.NewObject(), false, nil)
		}
		minCount := max(n.getInteger("minItems"), n.getInteger("minProperties"))
		result := g.newContainer(n, max(minCount, 1))
		if isUntyped && minCount == 0 {
			result = g.newContainer(n, 0)
		}
		if result.problem != nil && minCount == 0 {
			if empty := g.newContainer(n, 0); empty.problem == nil {
				return empty
			}
		}
		return result
	})
}

// listStatedValues returns the default, the examples and the enum of a node.
func listStatedValues(n node) (values []document.Value) {
	for _, keyword := range []string{schema.Default, schema.Example, "const"} {
		if value := n.getKeyword(keyword); !value.Is(document.Null) {
			values = append(values, *value)
		}
	}
	values = append(values, n.getKeyword(schema.Examples).Items()...)
	enum := n.getKeyword(schema.Enum).Items()
	isEmpty := func(value document.Value) bool { return value.Text == "" && len(value.Children) == 0 }
	if slices.ContainsFunc(enum, isEmpty) { // such a value means "unset", so it comes last
		values = append(values, slices.DeleteFunc(slices.Clone(enum), isEmpty)...)
	}
	return slices.DeleteFunc(append(values, enum...), func(value document.Value) bool { return value.Is(document.Null) })
}

// complete adds the required members to an object and repairs it, without changing the pinned members.
// With isRecursive, it first completes the members that the object already has.
func (g *Generator) complete(n node, object document.Value, isRecursive bool, pinned []string) sample {
	var firstProblem *problem
	if isRecursive {
		object, firstProblem = g.completeChildren(n, object)
	}
	result := g.addRequired(n, object)
	repaired := g.repair(n, result.Value, pinned)
	repaired.problem = cmp.Or(firstProblem, result.problem, repaired.problem)
	return repaired
}

// completeAll completes a value from another source, such as a default, at every depth.
func (g *Generator) completeAll(n node, value document.Value) sample {
	switch {
	case n.isObject() && value.Is(document.Object):
		return g.complete(n, value, true, nil)
	case !hasType(n, &value):
		return sample{value, &problem{cause: "has the wrong type"}}
	}
	value, childProblem := g.completeChildren(n, value)
	return sample{value, cmp.Or(childProblem, g.findProblem(n, value))}
}

func (g *Generator) completeChildren(n node, value document.Value) (document.Value, *problem) {
	var firstProblem *problem
	value.Children = slices.Clone(value.Children)
	for i, child := range value.Children {
		next, found := n.enter(child.Key)
		if !found {
			if len(n.field.Children) > 0 && n.getLevel().Keyword(schema.PreserveUnknown) == "" {
				firstProblem = cmp.Or(firstProblem, &problem{cause: "has an unknown field"})
			}
			continue
		}
		result := g.completeAll(next, child)
		if value.Children[i] = document.NewMember(child.Key, result.Value); !n.isContainer() {
			result.problem = result.problem.under(child.Key)
		}
		firstProblem = cmp.Or(firstProblem, result.problem)
	}
	return value, firstProblem
}

func (g *Generator) addRequired(n node, object document.Value) sample {
	result, size := sample{Value: object}, 0
	add := func(name string, member sample) {
		size += member.CountValues()
		if size > maxValues {
			result.problem = cmp.Or(result.problem, &problem{cause: "has more required fields than fit here"})
		} else if result.Get(name) == nil {
			result.Value, result.problem = setMember(result.Value, document.NewMember(name, member.Value)), cmp.Or(result.problem, member.problem.under(name))
		}
	}
	if n.getLevel().Keyword(schema.EmbeddedResource) != "" {
		add("apiVersion", sample{Value: document.NewString("v1")})
		add("kind", sample{Value: document.NewString("ConfigMap")})
	}
	for _, child := range n.field.Children {
		if size <= maxValues && child.IsRequiredInManifest() && !child.Conditional && n.field.RetainsChild(child) && object.Get(child.Name) == nil {
			add(child.Name, g.getSample(node{field: child}))
		}
	}
	return result
}

// newContainer returns a list or a map with count distinct elements.
func (g *Generator) newContainer(n node, count int) sample {
	isMap := n.getLevel().Type == schema.Map
	container := document.NewArray()
	if isMap {
		container = document.NewObject()
	}
	var elementProblem *problem
	if count > 0 {
		element := g.getSample(n.getElement())
		elementProblem, count = element.problem, min(count, max(1, maxValues/element.CountValues()))
		for i, value := range g.listVariants(n, element.Value, count) {
			if isMap {
				value.Key = newMapKey(n, i)
			}
			container.Children = append(container.Children, value)
		}
	}
	result := g.repair(n, container, nil)
	if len(result.Children) > 0 {
		result.problem = cmp.Or(elementProblem, result.problem)
	}
	return result
}

func newMapKey(n node, index int) string {
	pattern := n.getKeyword("propertyNames").Get("pattern").String()
	if patterns := n.getKeyword("patternProperties").Members(); len(patterns) > 0 {
		pattern = patterns[0].Key
	}
	key := defaultKey
	if index > 0 {
		key += strconv.Itoa(index + 1)
	}
	if pattern != "" && !matchesPattern(pattern, key) {
		return generateMatch(pattern, index+1, 0)
	}
	return key
}

// listVariants returns count copies of a container's element, which differ where the schema allows.
func (g *Generator) listVariants(container node, first document.Value, count int) []document.Value {
	variants := slices.Repeat([]document.Value{first}, count)
	element, key := container.getElement(), ""
	if count == 1 || element.isContainer() {
		return variants
	}
	if element.isObject() {
		keys := container.getKeyword(schema.ListMapKeys).Strings()
		if len(keys) == 0 && len(first.Children) > 0 {
			keys = []string{first.Children[0].Key}
		}
		var found bool
		if len(keys) > 0 {
			key = keys[0]
			element, found = element.findChild(key)
		}
		if !found || element.isObject() || element.isContainer() {
			return variants
		}
	}
	for i, scalar := range g.listValidScalars(element, count) {
		if variants[i] = scalar; key != "" {
			variants[i] = setMember(first, document.NewMember(key, scalar))
		}
	}
	return variants
}

// applyDefaults returns value as the API server validates it, with the defaults of its missing fields.
func (g *Generator) applyDefaults(n node, value document.Value) document.Value {
	if !n.isContainer() && len(n.field.Children) == 0 {
		return value
	}
	value.Children = slices.Clone(value.Children)
	for i, child := range value.Children {
		if next, found := n.enter(child.Key); found {
			value.Children[i] = g.applyDefaults(next, child)
		}
	}
	if !n.isContainer() {
		for _, member := range g.getDefaults(n.field) {
			if value.Get(member.Key) == nil {
				value.Children = append(value.Children, member)
			}
		}
	}
	return value
}

func (g *Generator) getDefaults(field *schema.Field) []document.Value {
	return g.defaults.Get(field, func() (members []document.Value) {
		size := 0
		for _, child := range field.Children {
			n := node{field: child}
			if value := n.getKeyword(schema.Default); value != nil && field.RetainsChild(child) && size <= maxValues {
				member := document.NewMember(child.Name, g.applyDefaults(n, *value))
				members, size = append(members, member), size+member.CountValues()
			}
		}
		return members
	})
}
