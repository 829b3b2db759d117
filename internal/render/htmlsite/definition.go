package htmlsite

import (
	"cmp"
	"html/template"
	"strconv"
	"strings"
	"sync"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/escape"
	"example.com/fieldguide/internal/render/highlight"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/describe"
	"example.com/fieldguide/internal/schema/description"
)

// Limits of what a table row displays. The field's own page has the rest.
const (
	maxRowValueCount  = 8
	maxRowValueLength = 60
)

// definitionHTML is the HTML that depends only on a definition.
type definitionHTML struct {
	*constraintHTML
	description *descriptionHTML
}

// descriptionHTML is a rendered description and the HTML of its summary.
type descriptionHTML struct {
	*description.Rendered
	summary string
}

// constraintHTML is the HTML of a definition apart from its name and description. Far fewer
// distinct ones exist than definitions, so few templates are executed.
type constraintHTML struct {
	typeName string
	body     prerenderedTemplate // definition.html, with a slot for the description
	rules    string
	rowView  RowView
	getRow   func() prerenderedTemplate // of a current field
}

// constraintKey has every input of newConstraintHTML.
type constraintKey struct {
	levels, badges                        string
	required, conditional, hasDescription bool
}

func newConstraintKey(definition *schema.Definition, badges []Badge, hasDescription bool) constraintKey {
	var levels, labels []byte
	appendPart := func(out []byte, parts ...string) []byte {
		for _, part := range parts {
			out = append(append(strconv.AppendInt(out, int64(len(part)), 10), ':'), part...)
		}
		return out
	}
	for _, level := range definition.Levels {
		levels = appendPart(append(levels, '\n'), level.Type, level.Name, getTypeDescription(definition, level),
			strconv.FormatBool(level.Implied), strconv.FormatBool(level.Conditional))
		for _, keyword := range level.Keywords {
			levels = appendPart(levels, keyword.Name, keyword.JSON)
		}
	}
	for _, badge := range badges {
		labels = appendPart(labels, badge.Label)
	}
	return constraintKey{string(levels), string(labels), definition.Required, definition.Conditional, hasDescription}
}

// getTypeDescription returns a level's description unless the field displays it as its own.
func getTypeDescription(definition *schema.Definition, level schema.Level) string {
	if level.Description == definition.Text() {
		return ""
	}
	return level.Description
}

func (r *Renderer) getDefinitionHTML(definition *schema.Definition) *definitionHTML {
	cache := r.getFragmentCache()
	return cache.definitions.Get(definition, func() *definitionHTML {
		cache.definitionCount.Add(1)
		rendered, badges := r.getDescriptionHTML(definition.Text()), listBadges(definition)
		key := newConstraintKey(definition, badges, rendered.HTML != "")
		return &definitionHTML{cache.constraints.Get(key, func() *constraintHTML { return r.newConstraintHTML(definition, badges, key.hasDescription) }), rendered}
	})
}

func (r *Renderer) getDescriptionHTML(text string) *descriptionHTML {
	return r.getFragmentCache().descriptions.Get(text, func() *descriptionHTML {
		return &descriptionHTML{description.Render(text), escapeText(description.Summarize(text))}
	})
}

func (r *Renderer) newConstraintHTML(definition *schema.Definition, badges []Badge, hasDescription bool) *constraintHTML {
	view, rules := r.newDefinitionView(definition, badges)
	if hasDescription {
		view.Description = newSlot(0)
	}
	result := &constraintHTML{
		typeName: escapeText(view.Type), body: r.prerender("definition.html", view), rules: rules, rowView: newRowView(definition, view),
	}
	result.getRow = sync.OnceValue(func() prerenderedTemplate { return r.prerenderRow(result.rowView, rowState{}) })
	return result
}

// newDefinitionView returns a view without its description, and the HTML of the definition's CEL rules.
func (r *Renderer) newDefinitionView(definition *schema.Definition, badges []Badge) (view DefinitionView, rules string) {
	view = DefinitionView{Type: definition.Type(), Family: getTypeFamily(definition), Required: definition.Required, Badges: badges}
	for i, level := range definition.Levels {
		if text := getTypeDescription(definition, level); text != "" {
			name := cmp.Or(level.Name, "its "+cmp.Or(definition.LevelName(i), "type"))
			view.Types = append(view.Types, TypeView{name, template.HTML(r.getDescriptionHTML(text).HTML)})
		}
	}
	for _, fact := range describe.ListConstraints(definition) {
		if len(fact.Rules) > 0 {
			_, level, _ := strings.Cut(strings.TrimSuffix(fact.Label, ")"), " (")
			rules += r.renderRules(RuleListView{Level: level}, fact.Rules)
			continue
		}
		factView := FactView{Fact: fact}
		if fact.Block != "" {
			factView.Code = template.HTML(highlight.Formatter{}.Code("yaml", fact.Block))
		}
		view.Facts = append(view.Facts, factView)
	}
	return view, rules
}

func newRowView(definition *schema.Definition, definitionView DefinitionView) RowView {
	view := RowView{Type: definitionView.Type, Family: definitionView.Family, Required: definition.Required}
	for _, badge := range definitionView.Badges {
		if badge.Class != featureGateClass {
			view.Badges = append(view.Badges, badge)
		}
	}
	if value := document.FromJSON(definition.Levels[0].Keyword(schema.Default)); value != nil {
		text := value.JSON()
		if len(value.Children) == 0 {
			text = value.YAML()
		}
		view.Default = escape.Truncate(text, maxRowValueLength)
	}
	values := describe.ListAllowedValues(definition)
	for _, value := range values[:min(len(values), maxRowValueCount)] {
		view.Values = append(view.Values, escape.Truncate(value, maxRowValueLength))
	}
	view.OmittedValueCount = len(values) - len(view.Values)
	return view
}

const featureGateClass = "gate"

func listBadges(definition *schema.Definition) (badges []Badge) {
	if definition.Channel != "" {
		badges = append(badges, Badge{definition.Channel + " channel", "channel"})
	}
	for _, badge := range describe.ListBadges(definition) {
		switch {
		case badge.Type == describe.BadgeFeatureGate:
			badges = append(badges, Badge{badge.Label(), featureGateClass})
		case badge.Label() != definition.Channel:
			badges = append(badges, Badge{badge.Label(), string(badge.Type)})
		}
	}
	return badges
}

// getTypeFamily returns the first letter of the innermost type, which is the CSS class of the type's color.
func getTypeFamily(definition *schema.Definition) string {
	return strings.ToLower(definition.Leaf().Type[:1])
}

// appendDefinition appends definition.html, with the names of siblings in the description as links.
func (k *kindRenderer) appendDefinition(out []byte, location fieldLocation, definition *definitionHTML) []byte {
	node := k.nodes[location.getNode()]
	parent := k.nodes[node.parent]
	return definition.body.appendFunc(out, func(out []byte, _ int) []byte {
		return definition.description.AppendHTML(out, parent.Field, node.Field, func(childIndex int) string {
			return k.fileNames[int(parent.firstChild)+childIndex]
		})
	})
}
