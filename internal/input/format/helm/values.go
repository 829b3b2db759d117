package helm

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/convert"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/format/jsonschema"
	"example.com/fieldguide/internal/schema"
)

// readChartValues documents the values of the chart in a directory. A third-party subchart is
// documented only if it has a schema.
func readChartValues(ctx context.Context, tree *format.Tree, chart *chart, directory string, treeFiles map[string]*format.File) format.Result {
	metadata := chart.metadata[directory]
	kind := format.NewValuesKind(metadata.Get("name").String(), tree.Naming)
	schemaFile := treeFiles[chart.prefix+directory+jsonschema.ValuesFileName]
	switch {
	case schemaFile != nil && len(schemaFile.Kinds)+len(schemaFile.Errors) > 0:
		return format.Result{}
	case schemaFile != nil && schemaFile.Kindless:
		schemaFile.Kindless = false
		if err := readValuesSchema(ctx, tree, kind, schemaFile.Path); err != nil {
			return format.NewResult(nil, err)
		}
	case !chart.isFirstParty(directory):
		return format.Result{}
	}
	result := readValuesFile(tree.Interner, kind, chart.files[directory+valuesFileName], metadata.Get("description").String())
	// Unless the values are all that the source has, an invalid values.yaml does not fail the build.
	if len(result.Errors) > 0 && (kind.Root != nil || tree.HasKinds()) {
		for _, diagnostic := range result.Errors {
			tree.Warn(diagnostic.AsWarning())
		}
		return readValuesFile(tree.Interner, kind, document.File{}, "")
	}
	return result
}

// readExplicitValues documents a values.yaml that is a source by itself.
func readExplicitValues(ctx context.Context, tree *format.Tree, file *format.File) error {
	if path.Base(file.Path) != valuesFileName || len(file.Kinds) > 0 || file.Kindless || file.Errors.Err() != nil && !errors.Is(file.Errors, diag.CodeSyntax) {
		return nil
	}
	name := file.Directory
	if chartFile, err := tree.ReadFile(ctx, ChartFileName); err == nil { // the chart is optional
		name = cmp.Or(parseMetadata(chartFile).Get("name").String(), name)
	}
	return tree.Walk(ctx, "", func(string) bool { return true }, func(content document.File) {
		file.Result = readValuesFile(tree.Interner, format.NewValuesKind(name, tree.Naming), content, "")
	})
}

func readValuesSchema(ctx context.Context, tree *format.Tree, kind *schema.Kind, schemaPath string) error {
	file, err := tree.ReadFile(ctx, schemaPath)
	if err != nil {
		return err
	}
	root, err := format.ParseSchema(file)
	if err != nil {
		return err
	}
	kind.Origin = root.Position()
	return format.ConvertRoot(kind, tree.NewConverter(ctx, nil), root, false)
}

// readValuesFile merges a values.yaml into kind, whose Root is nil unless the chart has a schema.
func readValuesFile(interner *schema.Interner, kind *schema.Kind, file document.File, description string) format.Result {
	values, err := parseLeniently(file)
	if err != nil {
		return format.NewResult(nil, err)
	}
	if !values.Is(document.Null) && !values.Is(document.Object) {
		return format.NewResult(nil, values.Position(file.Name).Errorf(diag.CodeInvalidSchema, "values must be a mapping, not %v", values.Type))
	}
	if count := values.CountValues(); count > convert.MaxFields {
		return format.NewResult(nil, values.Position(file.Name).Errorf(diag.CodeLimitExceeded, "value count %d exceeds the maximum of %d", count, convert.MaxFields))
	}
	builder := valuesBuilder{interner: interner, comments: parseComments(document.DecodeText(file.Data))}
	root := schema.Definition{Name: kind.Kind, Levels: []schema.Level{{Type: schema.Object}}}
	if kind.Root != nil {
		root = *kind.Root.Definition
	} else {
		kind.Origin = values.Position(file.Name)
		kind.Unrecorded = schema.RequiredFields | schema.Enums | schema.Bounds | schema.Alternatives
	}
	root.Description = cmp.Or(root.Description, description)
	field := interner.Intern(root, builder.buildChildren(nil, values.Members(), kind.Root, true), nil)
	switch {
	case field.Height() > convert.MaxLevels:
		return format.NewResult(nil, kind.Origin.Errorf(diag.CodeLimitExceeded, "field nesting depth %d exceeds the maximum of %d", field.Height(), convert.MaxLevels))
	case kind.Root == nil && len(field.Children) == 0:
		return format.Result{}
	}
	kind.Root, kind.Format = field, ValuesFormat
	return format.NewResult([]*schema.Kind{kind}, nil)
}

// valuesBuilder merges default values and their comments into the fields that a schema declares.
type valuesBuilder struct {
	interner *schema.Interner
	comments *comments
}

// buildChildren returns the children of declared, which may be nil, merged with members.
// hasDefaults is false inside a list, where a value is no default for its field.
func (b *valuesBuilder) buildChildren(parentPath []string, members []document.Value, declared *schema.Field, hasDefaults bool) []*schema.Field {
	var children []*schema.Field
	isBuilt := map[string]bool{}
	for _, member := range slices.Concat(members, b.comments.listExtraMembers(parentPath)) {
		if isBuilt[member.Key] {
			continue
		}
		fieldPath := append(slices.Clip(parentPath), member.Key)
		if comment := b.comments.lookup(fieldPath, &member); !comment.isIgnored || declared.Child(member.Key) != nil {
			children = append(children, b.buildField(fieldPath, &member, comment, declared.Child(member.Key), hasDefaults))
			isBuilt[member.Key] = true
		}
	}
	if declared != nil {
		children = append(children, slices.DeleteFunc(slices.Clone(declared.Children), func(child *schema.Field) bool { return isBuilt[child.Name] })...)
	}
	return children
}

func (b *valuesBuilder) buildField(fieldPath []string, value *document.Value, comment comment, declared *schema.Field, hasDefault bool) *schema.Field {
	levels, members := inferLevels(value, comment.typeName)
	definition := schema.Definition{Name: value.Key, Levels: levels}
	if declared != nil {
		definition = *declared.Definition
		definition.Levels = slices.Clone(definition.Levels)
		if first := definition.Levels[0]; len(definition.Levels) == 1 && (first.Type == schema.Any || first.Type == schema.Unknown) && levels[0].Type != schema.Any {
			first.Type, first.Implied = levels[0].Type, true
			definition.Levels = append([]schema.Level{first}, levels[1:]...)
		}
	}
	if text := combineDescriptions(definition.Text(), comment.description); text != definition.Text() {
		definition.Description = text
	}
	// The keys of a map are data, not fields.
	hasFields := definition.RecursionDistance == 0 && len(definition.Levels) == len(levels) &&
		!slices.ContainsFunc(definition.Levels, func(level schema.Level) bool { return level.Type == schema.Map })
	var children []*schema.Field
	if hasFields {
		children = b.buildChildren(fieldPath, members, declared, hasDefault && len(levels) == 1 && !isSecret(value))
	} else if declared != nil {
		children = declared.Children
	}
	if isExpanded := hasFields && len(value.Members()) > 0; hasDefault && !isExpanded && !value.Is(document.Null) && !containsSecret(value) {
		definition.Levels[0].Keywords = withKeyword(definition.Levels[0].Keywords, schema.Keyword{Name: schema.Default, JSON: value.JSON()})
	}
	return b.interner.Intern(definition, children, nil)
}

// isSecret detects a Secret's manifest, such as an item of extraObjects, whose values are never published.
func isSecret(value *document.Value) bool {
	return value.Get("kind").String() == "Secret" && cmp.Or(value.Get("data"), value.Get("stringData")) != nil
}

func containsSecret(value *document.Value) bool {
	return isSecret(value) || slices.ContainsFunc(value.Children, func(child document.Value) bool { return containsSecret(&child) })
}

// commentTypes maps the type names in helm-docs and @param comments to the model's.
var commentTypes = map[string]string{
	"string": "string", "tpl": "string", "int": "integer", "integer": "integer", "float": "number", "number": "number",
	"bool": "boolean", "boolean": "boolean", "list": schema.List, "array": schema.List, "object": schema.Object, "map": schema.Object, "dict": schema.Object,
}

// inferLevels returns the levels of a value, and the members of the mappings at the innermost one.
// A type from a comment applies only to null, which has no type of its own.
func inferLevels(value *document.Value, typeName string) (levels []schema.Level, members []document.Value) {
	for values := []document.Value{*value}; ; {
		var types []string
		var items []document.Value
		for _, value := range values {
			types, items = append(types, inferType(value, typeName)), append(items, value.Items()...)
		}
		level := schema.Level{Type: schema.Any}
		if types = slices.Compact(types); len(types) == 1 && types[0] != schema.Any {
			level = schema.Level{Type: types[0], Implied: true}
		}
		if levels = append(levels, level); level.Type != schema.List {
			for _, value := range values {
				members = append(members, value.Members()...)
			}
			return levels, members
		}
		values, typeName = items, ""
	}
}

func inferType(value document.Value, typeName string) string {
	if value.Type == document.Number && !strings.ContainsAny(value.Text, ".eE") && commentTypes[typeName] != "number" {
		return "integer"
	}
	return [...]string{
		document.Null: cmp.Or(commentTypes[typeName], schema.Any), document.Bool: "boolean", document.Number: "number",
		document.String: "string", document.Array: schema.List, document.Object: schema.Object,
	}[value.Type]
}

func withKeyword(keywords []schema.Keyword, keyword schema.Keyword) []schema.Keyword {
	keywords = append(slices.DeleteFunc(slices.Clone(keywords), func(other schema.Keyword) bool { return other.Name == keyword.Name }), keyword)
	schema.SortKeywords(keywords)
	return keywords
}

// combineDescriptions returns both texts, unless one has most words of the other, as when the
// schema is generated from the comments.
func combineDescriptions(fromSchema, fromComment string) string {
	switch {
	case isCoveredBy(fromComment, fromSchema):
		return fromSchema
	case isCoveredBy(fromSchema, fromComment):
		return fromComment
	}
	return fromSchema + "\n\n" + fromComment
}

func isCoveredBy(text, other string) bool {
	const minCoverage = 0.8
	listWords := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	isInOther := map[string]bool{}
	for _, word := range listWords(other) {
		isInOther[word] = true
	}
	words, coveredCount := listWords(text), 0
	for _, word := range words {
		if isInOther[word] {
			coveredCount++
		}
	}
	return float64(coveredCount) >= minCoverage*float64(len(words))
}
