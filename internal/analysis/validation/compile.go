package validation

import (
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// dialect says how a server enforces a schema.
type dialect uint8

const (
	// dialectCRD is the exact schema of a custom resource.
	dialectCRD dialect = iota
	// dialectPublished is a custom resource's schema in another format, which may omit details.
	dialectPublished
	// dialectGo describes Go types: null decodes to a zero value, and list types only affect merging.
	dialectGo
)

// node is the compiled form of one level of a field. Its validators are built on first use, so that a
// manifest pays only for the fields that it sets; see BenchmarkFirstManifest.
type node struct {
	field   *schema.Field
	level   schema.Level
	dialect dialect
	types   []string // see Level.ListJSONTypes
	// hasOnlyType is set if types is the level's only constraint on a value.
	hasOnlyType bool

	// props holds the keywords of this level, without its properties and elements.
	props apiextensions.JSONSchemaProps
	// structural is the whole subtree without value constraints or CEL rules.
	structural *structuralschema.Structural
	properties map[string]*node
	elements   *node // of a list or a map

	// These are true if they hold for any node of the subtree.
	hasEmbeddedResource, hasUniqueList, hasRecursion bool

	getConstraints   func() []constraint
	getRuleValidator func() *ruleValidator
}

type nodeKey struct {
	field   *schema.Field
	dialect dialect
	isRoot  bool
}

// compiler builds the nodes of one kind.
type compiler struct {
	validator *Validator
	// ancestors holds the innermost node of each field from the root to the current one.
	ancestors []*node
}

func (v *Validator) compileKind(kind *schema.Kind) *node {
	key := nodeKey{kind.Root, getDialect(kind), true}
	return v.nodes.Get(key, func() *node {
		root := *(&compiler{validator: v}).compileField(kind.Root, key.dialect)
		root.structural = new(*root.structural)
		root.structural.XPreserveUnknownFields = root.structural.XPreserveUnknownFields || kind.Schemaless
		root.getRuleValidator = sync.OnceValue(func() *ruleValidator { return newRuleValidator(&root, true) })
		return &root
	})
}

func (c *compiler) compileField(field *schema.Field, dialect dialect) *node {
	key := nodeKey{field: field, dialect: dialect}
	if cached, ok := c.validator.nodes.Lookup(key); ok {
		return cached
	}
	if field.Leaf().Name == "ObjectMeta" {
		dialect = dialectGo
	}
	compiled := c.compileLevel(field, 0, dialect)
	if compiled.hasRecursion {
		return compiled // it refers to ancestors, which differ between occurrences
	}
	return c.validator.nodes.Get(key, func() *node { return compiled })
}

func (c *compiler) compileLevel(field *schema.Field, index int, dialect dialect) *node {
	n := &node{field: field, level: field.Levels[index], dialect: dialect}
	if field.Conditional || n.level.Conditional {
		n.level = schema.Level{Type: schema.Any} // the parent's alternatives constrain it
	}
	n.types = n.level.ListJSONTypes()
	n.props = n.buildProps(index)
	n.structural = newStructural(&n.props)
	n.hasEmbeddedResource = n.props.XEmbeddedResource
	n.hasUniqueList = n.props.XListType != nil && *n.props.XListType != "atomic"
	n.getConstraints = sync.OnceValue(n.buildConstraints)
	n.getRuleValidator = sync.OnceValue(func() *ruleValidator { return newRuleValidator(n, n.props.XEmbeddedResource) })

	switch {
	case n.level.Type == schema.Map && dialect == dialectCRD && field.Levels[index+1].Type == schema.Any && len(field.Levels[index+1].Keywords) == 0:
		n.structural.AdditionalProperties = &structuralschema.StructuralOrBool{Bool: true}
	case n.level.IsContainer():
		n.elements = c.compileLevel(field, index+1, dialect)
		n.addSubtreeFlags(n.elements)
		if n.level.Type == schema.List {
			n.structural.Items = n.elements.structural
		} else {
			n.structural.AdditionalProperties = &structuralschema.StructuralOrBool{Bool: true, Structural: n.elements.structural}
		}
	case field.Conditional || field.Levels[index].Conditional:
	case field.RecursionDistance > 0 && field.RecursionDistance <= len(c.ancestors):
		ancestor := c.ancestors[len(c.ancestors)-field.RecursionDistance]
		n.properties, n.structural.Properties, n.hasRecursion = ancestor.properties, ancestor.structural.Properties, true
	default:
		c.compileProperties(n)
	}
	n.hasOnlyType = len(n.props.Required) == 0 && !slices.ContainsFunc(n.level.Keywords, isValueConstraint)
	return n
}

func isValueConstraint(keyword schema.Keyword) bool {
	info, _ := schema.LookupKeyword(keyword.Name)
	return info.Aspect&(schema.Enums|schema.Bounds|schema.Alternatives|schema.RequiredFields) != 0
}

func (c *compiler) compileProperties(n *node) {
	if n.dialect == dialectCRD && n.level.Keyword("additionalProperties") == "true" {
		n.structural.AdditionalProperties = &structuralschema.StructuralOrBool{Bool: true}
	}
	if len(n.field.Children) == 0 {
		return
	}
	n.properties = make(map[string]*node, len(n.field.Children))
	n.structural.Properties = make(map[string]structuralschema.Structural, len(n.field.Children))
	c.ancestors = append(c.ancestors, n)
	for _, child := range n.field.Children {
		if !n.field.RetainsChild(child) {
			continue
		}
		compiled := c.compileField(child, n.dialect)
		n.properties[child.Name], n.structural.Properties[child.Name] = compiled, *compiled.structural
		n.addSubtreeFlags(compiled)
		if child.Required && (n.dialect != dialectGo || !n.field.IsOptionalInBuiltIn(child)) {
			n.props.Required = append(n.props.Required, child.Name)
		}
	}
	c.ancestors = c.ancestors[:len(c.ancestors)-1]
}

func (n *node) addSubtreeFlags(child *node) {
	n.hasEmbeddedResource = n.hasEmbeddedResource || child.hasEmbeddedResource
	n.hasUniqueList = n.hasUniqueList || child.hasUniqueList
	n.hasRecursion = n.hasRecursion || child.hasRecursion
}

// buildProps returns the keywords of the level at index, except those that hold subschemas.
func (n *node) buildProps(index int) (props apiextensions.JSONSchemaProps) {
	for _, keyword := range n.level.Keywords {
		// Hidden fields are pruned here, but count on a server.
		if schema.GetSubschemaForm(keyword.Name) == schema.NoSubschemas && (keyword.Name != "minProperties" || !n.field.Partial) {
			setKeyword(&props, keyword.Name, document.FromJSON(keyword.JSON))
		}
	}
	if n.level.Type == schema.IntOrString {
		props.XIntOrString = true
	} else if len(n.types) == 1 {
		props.Type = n.types[0]
	}
	if n.dialect == dialectGo {
		isItem := index > 0 && n.field.Levels[index-1].Type == schema.List
		props.XListType, props.XListMapKeys, props.Nullable = nil, nil, isItem || props.Format == "date-time"
		if props.Type == "string" && len(props.Enum) > 0 {
			props.Enum = append(props.Enum, "") // the zero value selects the default
		}
	}
	if n.dialect != dialectCRD && n.hasUndeclaredKeys() {
		props.XPreserveUnknownFields = new(true)
	}
	return props
}

// hasUndeclaredKeys reports whether a format other than a CRD leaves the keys of an object open.
func (n *node) hasUndeclaredKeys() bool {
	if n.level.IsContainer() {
		return false
	}
	additional := n.level.Keyword("additionalProperties")
	return n.level.Type != schema.Object && (n.level.Type == schema.Any || n.level.Type == schema.Unknown || strings.Contains(n.level.Type, "|")) ||
		n.level.Type == schema.Object && len(n.field.Children) == 0 && n.field.RecursionDistance == 0 && additional != "false" ||
		additional != "" && additional != "false" || n.level.Keyword("patternProperties") != ""
}

// newStructural returns what pruning, defaulting, list types and CEL's type system read of one level.
func newStructural(props *apiextensions.JSONSchemaProps) *structuralschema.Structural {
	structural := &structuralschema.Structural{
		Type: props.Type, Nullable: props.Nullable,
		XPreserveUnknownFields: props.XPreserveUnknownFields != nil, XEmbeddedResource: props.XEmbeddedResource, XIntOrString: props.XIntOrString,
		XListType: props.XListType, XListMapKeys: props.XListMapKeys, XMapType: props.XMapType,
	}
	if props.Default != nil {
		structural.Default.Object = *props.Default
	}
	if props.Format != "" {
		structural.ValueValidation = &structuralschema.ValueValidation{Format: props.Format}
	}
	return structural
}
