package validate

import (
	"cmp"
	"context"
	"strings"

	"example.com/fieldguide/internal/analysis/validation"
	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/fieldpath"
)

// documentCheck is the state of checking one Document.
type documentCheck struct {
	*Checker
	ctx       context.Context
	document  Document
	result    Result
	hasSecret bool
	// subjects is parallel to result.Diagnostics.
	subjects []subject
}

// subject is what a diagnostic is about.
type subject struct {
	resource *document.Value
	segments []fieldpath.Segment
}

func (c *Checker) check(ctx context.Context, input Document) (Result, error) {
	d := &documentCheck{Checker: c, ctx: ctx, document: input, result: Result{File: input.File}}
	values, err := input.Parse()
	if err != nil {
		d.reportSyntaxErrors(err)
	}
	for _, value := range values {
		if err := d.checkItem(value, schema.ID{}, input.IsDiscovered); err != nil {
			return Result{}, err
		}
	}
	if len(d.result.Diagnostics) > 0 {
		for _, value := range values {
			d.hasSecret = d.hasSecret || validation.ContainsSecret(value)
		}
		d.addExcerpts()
	}
	return d.result, nil
}

var (
	getSecretPattern = lazyregexp.New(`(?i)kind\W*secret|stringData|(?m:^\W*data\W*:)`)
	// getQuotePattern matches what a syntax error can quote of the text.
	getQuotePattern = lazyregexp.New("`.*`|'.{2,}'|\".*\"|[*&!][^ ]+")
)

func (d *documentCheck) reportSyntaxErrors(err error) {
	d.hasSecret = getSecretPattern().Match(d.document.Text)
	d.result.InvalidCount++
	var diagnostics diag.List
	diagnostics.Add(err)
	for _, diagnostic := range diagnostics {
		if d.hasSecret && !strings.HasPrefix(diagnostic.Message, "duplicate key") {
			diagnostic.Message = getQuotePattern().ReplaceAllString(diagnostic.Message, "(withheld)")
		}
		d.add(Diagnostic{Diagnostic: diagnostic, Cause: diagnostic.Message}, subject{})
	}
}

func (d *documentCheck) add(diagnostic Diagnostic, about subject) {
	diagnostic.Name = about.resource.Get("metadata", "name").String()
	if diagnostic.Kind != (schema.ID{}) && d.store.URL("") != "" { // sources without a base URL have no pages
		diagnostic.URL = d.store.URL(diagnostic.Kind.Address(diagnostic.Names...))
	}
	d.result.Diagnostics, d.subjects = append(d.result.Diagnostics, diagnostic), append(d.subjects, about)
}

// report adds a diagnostic about a top-level key of resource, or about resource if it lacks the key.
func (d *documentCheck) report(resource *document.Value, key string, severity diag.Severity, code diag.Code, page schema.ID, message string) {
	position := cmp.Or(resource.Get(key), resource).ValuePosition(d.document.File)
	diagnostic := diag.Diagnostic{Position: position, Severity: severity, Code: code, Message: message}
	d.add(Diagnostic{Diagnostic: diagnostic, Cause: message, Kind: page}, subject{resource, []fieldpath.Segment{{Text: key}}})
	if severity == diag.SeverityError {
		d.result.InvalidCount++
	}
}

// checkItem checks a resource or a list of them. The items of a typed list may omit their type, which is then inherited.
func (d *documentCheck) checkItem(value *document.Value, inherited schema.ID, isDiscovered bool) error {
	apiVersion := cmp.Or(value.Get("apiVersion").String(), inherited.APIVersion())
	id := schema.ParseID(apiVersion, cmp.Or(value.Get("kind").String(), inherited.Kind))
	isList := strings.HasSuffix(id.Kind, "List") && d.store.Index().FindEntry(id) == nil && (value.Get("items") != nil || id.Kind == "List")
	switch {
	case isList && !value.Get("items").Is(document.Array) && !value.Get("items").Is(document.Null):
		d.report(value, "items", diag.SeverityError, CodeInvalidManifest, schema.ID{}, "items must be a list, not "+value.Get("items").Type.String())
	case isList || value.Is(document.Array):
		items := value.Items()
		if inherited = (schema.ID{}); isList {
			items, isDiscovered = value.Get("items").Items(), false
		}
		if itemKind := strings.TrimSuffix(id.Kind, "List"); isList && itemKind != "" {
			inherited = schema.ParseID(apiVersion, itemKind)
		}
		for i := range items {
			if err := d.checkItem(&items[i], inherited, isDiscovered); err != nil {
				return err
			}
		}
	case isDiscovered && value.Get("metadata") == nil && (id.Kind == "" || apiVersion == ""):
		// Settings, chart values and JSON patches share directories with manifests.
	case id.Kind == "" || id.Version == "":
		d.hasSecret = true // it cannot be ruled out
		d.report(value, "apiVersion", diag.SeverityError, CodeInvalidManifest, schema.ID{}, formatMissingType(value, id))
	case strings.Contains(id.Version, "/") || id.Group == "" && strings.ContainsAny(apiVersion, "./"):
		d.report(value, "apiVersion", diag.SeverityError, CodeInvalidManifest, schema.ID{}, "apiVersion "+document.Quote(apiVersion)+" must have the form GROUP/VERSION")
	default:
		d.hasSecret = d.hasSecret || strings.EqualFold(id.Kind, "Secret")
		return d.checkResource(value, id)
	}
	return nil
}

func formatMissingType(value *document.Value, id schema.ID) string {
	switch {
	case !value.Is(document.Object):
		return "a manifest must be a mapping, not " + value.Type.String()
	case id.Kind != "":
		return "apiVersion is missing"
	case id.Version != "":
		return "kind is missing"
	}
	return "apiVersion and kind are missing"
}

func (d *documentCheck) checkResource(resource *document.Value, id schema.ID) error {
	if !d.groups[id.Group] {
		d.result.SkippedGroups = append(d.result.SkippedGroups, id.GroupName())
		return nil
	}
	entry := d.store.Index().FindEntry(id)
	if entry == nil {
		d.reportUnknownKind(resource, id)
		return nil
	}
	t, err := d.loadTarget(d.ctx, entry)
	if err != nil {
		return err
	}
	if t.enforced == nil || t.enforced.Unserved {
		d.report(resource, "apiVersion", diag.SeverityError, CodeUnservedVersion, id, t.describeUnserved())
		return nil
	}
	if t.enforced.Deprecation != nil {
		d.report(resource, "apiVersion", diag.SeverityWarning, CodeDeprecatedVersion, id, t.describeDeprecation())
	}
	isValid := true
	for _, problem := range d.validator.Validate(d.ctx, t.enforced, resource) {
		diagnostic, err := d.explainProblem(d.ctx, t, problem, d.document.File)
		if err != nil {
			return err
		}
		d.add(diagnostic, subject{resource, problem.Segments})
		isValid = isValid && problem.Severity != diag.SeverityError
	}
	if isValid {
		d.result.ValidCount++
	} else {
		d.result.InvalidCount++
	}
	return nil
}

func (d *documentCheck) reportUnknownKind(resource *document.Value, id schema.ID) {
	key, message, page := "kind", "unknown kind "+id.Kind+" in "+id.APIVersion(), schema.ID{}
	if unknown, found := d.store.Index().DiagnoseUnknownKind(fieldpath.Reference{Group: id.GroupName(), Version: id.Version, Kind: id.Kind}); found {
		if page = unknown.Entry.ID; page.Kind == id.Kind {
			key = "apiVersion"
		}
		suggestion := cmp.Or(unknown.Successor, page)
		message += "; did you mean " + suggestion.APIVersion() + " " + suggestion.Kind + "?"
	}
	d.report(resource, key, diag.SeverityError, CodeUnknownKind, page, message)
}
