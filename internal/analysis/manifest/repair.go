package manifest

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// These limits bound one search.
const (
	maxSteps               = 40
	maxEditAttempts        = 800 // including those of nested searches
	maxScalarAlternatives  = 48  // values tried for one field
	maxElementAlternatives = 24  // elements tried for one list or map
)

// repair edits value until it satisfies the constraints of n, without changing the pinned members.
// It first takes any edit that helps, which is cheap and usually enough, and then the best edit of each step.
func (g *Generator) repair(n node, value document.Value, pinned []string) sample {
	return g.repairWithin(n, value, pinned, new(maxEditAttempts))
}

func (g *Generator) repairWithin(n node, value document.Value, pinned []string, remainingAttempts *int) sample {
	distance, violated := g.measure(n, value)
	if distance == 0 {
		return sample{Value: value}
	}
	best, bestDistance := value, distance
	for _, isGreedy := range []bool{true, false} {
		s := search{Generator: g, node: n, pinned: pinned, remainingAttempts: remainingAttempts, value: value, distance: distance, violated: violated}
		for step := 0; step < maxSteps && s.improve(isGreedy); step++ {
			if s.distance == 0 {
				return sample{Value: s.value}
			}
			if s.distance < bestDistance {
				best, bestDistance = s.value, s.distance
			}
		}
	}
	return sample{best, g.findProblem(n, best)}
}

// search is the state of a local search for a valid value of a node.
type search struct {
	*Generator
	node              node
	pinned            []string
	remainingAttempts *int

	value    document.Value
	distance int
	violated []*constraint
}

// improve applies an edit that reduces the distance, and reports whether it found one. Unless isGreedy,
// it falls back to an addition that keeps the distance, since a new field may require another.
func (s *search) improve(isGreedy bool) (found bool) {
	size := s.value.CountValues()
	for edited := range s.iterateEdits(s.value, s.violated) {
		if !s.consumeAttempt() {
			break
		}
		distance, violated := s.measure(s.node, edited)
		if distance < s.distance || distance == s.distance && !isGreedy && !found && edited.CountValues() > size {
			s.value, s.distance, s.violated, found = edited, distance, violated, true
			if isGreedy || distance == 0 {
				break
			}
		}
	}
	return found
}

func (s *search) consumeAttempt() bool {
	const rulesPerAttempt = 10 // an attempt counts more where it evaluates many rules
	*s.remainingAttempts -= 1 + len(s.getConstraints(s.node))/rulesPerAttempt
	return *s.remainingAttempts >= 0
}

// edit yields the replacements for the value of a node. current is nil if the field is absent,
// and a nil replacement removes it.
type edit func(n node, current *document.Value) iter.Seq[*document.Value]

// iterateEdits yields value with one field added, then with one changed, then with one removed.
func (s *search) iterateEdits(value document.Value, violated []*constraint) iter.Seq[document.Value] {
	return func(yield func(document.Value) bool) {
		// A field that several violated rules refer to may satisfy them all.
		referenceCounts := map[string]int{}
		for _, c := range violated {
			for _, path := range c.paths {
				referenceCounts[strings.Join(path, ".")]++
			}
		}
		for phase := range 3 {
			for _, c := range violated {
				apply := [...]edit{s.addField, s.newReplacer(c.literals), removeField}[phase]
				paths := slices.SortedStableFunc(slices.Values(c.paths), func(a, b []string) int {
					return referenceCounts[strings.Join(b, ".")] - referenceCounts[strings.Join(a, ".")]
				})
				for _, path := range append(paths, nil) {
					if len(path) > 0 && slices.Contains(s.pinned, path[0]) || len(path) == 0 && !s.node.isContainer() {
						continue
					}
					for edited := range s.editPath(s.node, &value, path, apply) {
						if edited != nil && !yield(*edited) {
							return
						}
					}
				}
			}
		}
	}
}

// editPath yields value with apply applied at path. It enters the first element of each list and
// map, creates missing parents, and skips the results that violate a constraint below n.
func (s *search) editPath(n node, value *document.Value, path []string, apply edit) iter.Seq[*document.Value] {
	if len(path) == 0 {
		return apply(n, value)
	}
	return func(yield func(*document.Value) bool) {
		var current sample
		if value != nil {
			current.Value = *value
		} else if current = s.getSample(n); current.problem != nil {
			current = sample{Value: document.Value{Type: current.Type}}
		}
		for edited := range s.editChild(n, current.Value, path, apply) {
			if n != s.node {
				if !s.consumeAttempt() {
					return
				}
				result := s.repairParent(n, edited, path[0])
				if edited = result.Value; result.problem != nil {
					continue
				}
			}
			if !yield(&edited) {
				return
			}
		}
	}
}

func (s *search) repairParent(n node, value document.Value, editedName string) sample {
	if n.isContainer() {
		return sample{value, s.findProblem(n, value)}
	}
	completed := s.addRequired(n, value)
	if completed.problem != nil {
		return completed
	}
	return s.repairWithin(n, completed.Value, []string{editedName}, s.remainingAttempts)
}

func (s *search) editChild(n node, value document.Value, path []string, apply edit) iter.Seq[document.Value] {
	return func(yield func(document.Value) bool) {
		// A name selects a map's key if the map's values have no fields.
		if n.isContainer() && (n.getLevel().Type != schema.Map || len(n.field.Children) > 0) {
			var first *document.Value
			key := defaultKey
			if len(value.Children) > 0 {
				first, key = &value.Children[0], value.Children[0].Key
			}
			for element := range s.editPath(n.getElement(), first, path, apply) {
				if element == nil {
					continue
				}
				edited := value
				edited.Children = append([]document.Value{document.NewMember(key, *element)}, value.Children[min(1, len(value.Children)):]...)
				if !yield(edited) {
					return
				}
			}
			return
		}
		name := path[0]
		child, found := n.enter(name)
		if !found {
			isOpen := n.getLevel().Keyword(schema.PreserveUnknown) != "" || n.getLevel().Keyword("additionalProperties") == "true"
			if isOpen && value.Is(document.Object) && value.Get(name) == nil {
				yield(setMember(value, document.NewMember(name, document.NewString(defaultString))))
			}
			return
		}
		for member := range s.editPath(child, value.Get(name), path[1:], apply) {
			edited := deleteMember(value, name)
			if member != nil {
				edited = setMember(value, document.NewMember(name, *member))
			}
			if !value.Is(document.Object) || !yield(edited) {
				return
			}
		}
	}
}

func (s *search) addField(n node, current *document.Value) iter.Seq[*document.Value] {
	return func(yield func(*document.Value) bool) {
		if current == nil && n.field.Deprecation == "" {
			if result := s.getSample(n); result.problem == nil {
				yield(&result.Value)
			}
		}
	}
}

func removeField(n node, current *document.Value) iter.Seq[*document.Value] {
	return func(yield func(*document.Value) bool) {
		if current != nil && !n.field.IsRequiredInManifest() && n.field.Name != "spec" {
			yield(nil)
		}
	}
}

// newReplacer returns the edit that tries other valid values, including those derived from literals.
func (s *search) newReplacer(literals []document.Value) edit {
	return func(n node, _ *document.Value) iter.Seq[*document.Value] {
		return func(yield func(*document.Value) bool) {
			count := 0
			for candidate := range s.iterateAlternatives(n, literals) {
				if n != s.node && s.findProblem(n, candidate) != nil {
					continue
				}
				count++
				if count > maxScalarAlternatives || !yield(&candidate) {
					return
				}
			}
		}
	}
}

func (s *search) iterateAlternatives(n node, literals []document.Value) iter.Seq[document.Value] {
	switch {
	case n.isObject():
		result := s.getSample(n)
		if result.problem != nil {
			return slices.Values([]document.Value{})
		}
		return slices.Values([]document.Value{result.Value})
	case n.isContainer():
		return slices.Values(s.listContainerAlternatives(n, literals))
	case n.getLevel().Keyword(schema.Enum) != "":
		return slices.Values(listStatedValues(n))
	}
	return func(yield func(document.Value) bool) {
		for _, candidate := range expandLiterals(literals) {
			if hasType(n, &candidate) && !yield(candidate) {
				return
			}
		}
		s.iterateScalars(n)(yield)
	}
}

// listContainerAlternatives returns lists or maps of other lengths, and those with another element or key.
func (s *search) listContainerAlternatives(n node, literals []document.Value) (alternatives []document.Value) {
	element := s.getSample(n.getElement())
	add := func(key string, elements ...document.Value) {
		container := document.NewArray(elements...)
		if n.getLevel().Type == schema.Map {
			container = document.NewObject()
			for i, value := range elements {
				container.Children = append(container.Children, document.NewMember(cmp.Or(key, newMapKey(n, i)), value))
			}
		}
		alternatives = append(alternatives, container)
	}
	if element.problem == nil {
		add("", element.Value)
		if !n.getElement().isObject() && !n.getElement().isContainer() {
			for candidate := range s.iterateAlternatives(n.getElement(), literals) {
				if len(alternatives) < maxElementAlternatives && s.findProblem(n.getElement(), candidate) == nil {
					add("", candidate)
				}
			}
		}
		for _, literal := range literals {
			if count, ok := parseNumber(&literal); ok && count >= 1 && count < 10 {
				add("", s.listVariants(n, element.Value, int(count))...)
				add("", s.listVariants(n, element.Value, int(count)+1)...)
			} else if literal.Is(document.String) && n.getLevel().Type == schema.Map {
				add(literal.Text, element.Value)
			}
		}
	}
	add("")
	return alternatives
}
