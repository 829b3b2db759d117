package manifest

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/celrule"
)

// These limits keep the search for one value at a constant cost.
const (
	maxRules      = 100
	maxReferences = 40 // paths, and also literals, of one constraint
)

// constraint is a CEL rule or the keywords of one node.
type constraint struct {
	// Exactly one of rule and keywords is set.
	rule     *rule
	keywords *document.Value

	// paths and literals are what the constraint refers to, from which the search derives its edits.
	paths    [][]string
	literals []document.Value
}

func (c *constraint) addPath(path []string) {
	if len(c.paths) < maxReferences && !slices.ContainsFunc(c.paths, func(other []string) bool { return slices.Equal(other, path) }) {
		c.paths = append(c.paths, path)
	}
}

func (c *constraint) addLiterals(literals ...document.Value) {
	for _, literal := range literals {
		if len(c.literals) < maxReferences && !slices.ContainsFunc(c.literals, func(other document.Value) bool { return other.Text == literal.Text }) {
			c.literals = append(c.literals, document.NewMember("", literal))
		}
	}
}

func isConstraint(keyword schema.Keyword) bool {
	info, _ := schema.LookupKeyword(keyword.Name)
	return info.Aspect&(schema.Enums|schema.Bounds|schema.Alternatives|schema.RequiredFields) != 0 && keyword.Name != schema.Nullable ||
		keyword.Name == "const" || strings.HasPrefix(keyword.Name, "x-kubernetes-list-")
}

func (g *Generator) getConstraints(n node) []constraint {
	level := n.getLevel()
	if !slices.ContainsFunc(level.Keywords, func(keyword schema.Keyword) bool { return keyword.Name == schema.Validations || isConstraint(keyword) }) {
		return nil
	}
	return g.constraints.Get(n, func() (constraints []constraint) {
		keywords := document.NewObject()
		for _, keyword := range level.Keywords {
			if isConstraint(keyword) {
				keywords.Children = append(keywords.Children, document.NewMember(keyword.Name, *document.FromJSON(keyword.JSON)))
			}
		}
		if len(keywords.Children) > 0 {
			constraints = append(constraints, newKeywordConstraint(n, &keywords))
		}
		for _, item := range n.getKeyword(schema.Validations).Items() {
			if compiled := getRule(item.Get("rule").String(), item.Get("optionalOldSelf").True()); compiled != nil && len(constraints) < maxRules {
				paths, _ := celrule.ListFields(compiled.expression, n.field, n.level) // getRule has parsed it
				constraints = append(constraints, constraint{rule: compiled, paths: paths[:min(len(paths), maxReferences)], literals: compiled.literals})
			}
		}
		return constraints
	})
}

func newKeywordConstraint(n node, keywords *document.Value) constraint {
	c := constraint{keywords: keywords}
	c.collectReferences(keywords, nil)
	if keywords.Get("minProperties") != nil && !n.isContainer() {
		for _, child := range n.field.Children {
			c.addPath([]string{child.Name})
		}
		if len(n.field.Children) == 0 {
			c.addPath([]string{defaultKey})
		}
	}
	return c
}

// measure returns the total distance of value from the constraints of n, and those that it violates.
func (g *Generator) measure(n node, value document.Value) (total int, violated []*constraint) {
	constraints := g.getConstraints(n)
	if len(constraints) == 0 {
		return 0, nil
	}
	value = g.applyDefaults(n, value)
	var self any
	for i := range constraints {
		var distance int
		if c := &constraints[i]; c.rule == nil {
			distance = measureSchema(c.keywords, &value)
		} else {
			if self == nil {
				self = convertToCEL(n, true, &value)
			}
			distance = c.rule.measure(self)
		}
		if distance > 0 {
			total, violated = total+distance, append(violated, &constraints[i])
		}
	}
	return total, violated
}

// findProblem returns the first constraint of n that value violates, or nil.
func (g *Generator) findProblem(n node, value document.Value) *problem {
	_, violated := g.measure(n, value)
	switch {
	case len(violated) == 0:
		return nil
	case violated[0].rule != nil:
		return &problem{cause: "does not satisfy one of its CEL rules"}
	}
	return &problem{cause: "does not satisfy its constraints"}
}
