package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/fieldguide/internal/escape"
	"example.com/fieldguide/internal/query/errorlink"
	"example.com/fieldguide/internal/query/explain"
	"example.com/fieldguide/internal/schema"
)

// SearchHit is a result of Backend.Search. A guide page has a Title and no Kind.
type SearchHit struct {
	Kind                             schema.ID
	Names                            []string
	Title, Type, State, Summary, URL string
}

// Validation is the result of Backend.Validate.
type Validation struct {
	ValidCount, InvalidCount, SkippedCount int
	Diagnostics                            []Diagnostic
}

// Diagnostic is an error or a warning about a manifest.
type Diagnostic struct {
	Line, Column           int
	Severity, Message, URL string
}

func formatHeading(name, fieldType string, isRequired bool, state string) string {
	marks := []string{fieldType}
	if isRequired {
		marks = append(marks, "required")
	}
	if state != schema.StateCurrent.String() {
		marks = append(marks, state)
	}
	return name + " (" + strings.Join(slices.DeleteFunc(marks, func(mark string) bool { return mark == "" }), ", ") + ")"
}

func formatField(field explain.Field) string {
	return formatHeading(schema.FormatFullReference(field.Kind, field.Names), field.Type, field.Required, field.State.String())
}

// addLabel returns "" if text is empty.
func addLabel(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ": " + text
}

type searchInput struct {
	Query string `json:"query" jsonschema:"words, a field name or a path; may have the filters project:NAME, group:NAME, kind:NAME and is:deprecated"`
	Paging
}

func searchFields(ctx context.Context, backend *Backend, input searchInput) (result, error) {
	const pageSize, maxOffset = 10, 200
	if strings.TrimSpace(input.Query) == "" {
		return result{}, errors.New("query is empty")
	}
	if input.Offset > maxOffset {
		return result{}, fmt.Errorf("offset %d exceeds the maximum of %d; use a more specific query", input.Offset, maxOffset)
	}
	limit := input.Offset + pageSize
	hits, err := backend.Search(ctx, input.Query, limit+1)
	answer := result{isTruncated: len(hits) > limit}
	if len(hits) == 0 {
		answer.header = "Nothing matches."
	}
	for _, hit := range hits[:min(len(hits), limit)] {
		heading := cmp.Or(hit.Title, formatHeading(schema.FormatFullReference(hit.Kind, hit.Names), hit.Type, false, hit.State))
		answer.items = append(answer.items, joinLines(heading, hit.Summary, hit.URL))
	}
	return answer, err
}

type explainInput struct {
	Reference string `json:"reference" jsonschema:"[GROUP/[VERSION/]]KIND[.PATH], such as Deployment.spec.strategy or apps/v1/Deployment"`
	Paging
}

func explainReference(ctx context.Context, backend *Backend, input explainInput) (result, error) {
	const maxDescriptionRunes, maxConstraintCount, maxHistoryCount = 2500, 12, 5
	e, err := explain.Explain(ctx, backend.Store, input.Reference, 1)
	if err != nil {
		return result{}, err
	}
	lines := slices.Concat([]string{formatField(e.Field), e.URL}, e.Warnings, []string{addLabel("Move", e.Move), addLabel("Migration", e.MigrationURL)})
	for _, constraint := range e.Constraints[:min(len(e.Constraints), maxConstraintCount)] {
		lines = append(lines, constraint.Label+": "+strings.Join(constraint.Lines(), "; "))
	}
	lines = append(lines, addLabel("History", strings.Join(e.History[:min(len(e.History), maxHistoryCount)], "; ")), addLabel("Also", strings.Join(e.Alternatives, ", ")))
	sections := []string{joinLines(lines...), escape.Truncate(e.Description, maxDescriptionRunes)}
	if manifest := e.GenerateManifest(); manifest.YAML != "" {
		sections = append(sections, "Minimal manifest:\n"+escape.Truncate(strings.TrimSpace(manifest.YAML), maxDescriptionRunes), manifest.Incomplete)
	}
	var answer result
	for _, field := range e.Fields {
		heading := formatHeading(field.Names[len(field.Names)-1], field.Type, field.Required, field.State.String())
		answer.items = append(answer.items, joinLines(heading, field.Summary, addLabel("Allowed", strings.Join(field.Allowed, ", "))))
	}
	if len(answer.items) > 0 {
		sections = append(sections, "Fields:")
	}
	answer.header = strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n\n")
	return answer, nil
}

type linkInput struct {
	Message string `json:"message" jsonschema:"the error text, unchanged"`
	Kind    string `json:"kind,omitempty" jsonschema:"the kind to assume if the message names none"`
	Paging
}

func linkMessage(ctx context.Context, backend *Backend, input linkInput) (result, error) {
	finder, err := errorlink.NewFinder(backend.Store, input.Kind)
	if err != nil {
		return result{}, err
	}
	answers, err := finder.Find(ctx, input.Message)
	var answer result
	if len(answers) == 0 {
		answer.header = "The message names no kind or field of this site."
	}
	for _, found := range answers {
		answer.items = append(answer.items, formatAnswer(backend, found))
	}
	return answer, err
}

func formatAnswer(backend *Backend, answer errorlink.Answer) string {
	match := answer.Match
	if answer.Suggestion.Kind != nil {
		match = answer.Suggestion
	}
	field := explain.DescribeField(backend.Store, match)
	heading := formatField(field)
	if answer.IsGuess {
		heading = "Guess: " + heading
	}
	return joinLines(answer.Advice(), heading, field.Summary, addLabel("Allowed", strings.Join(field.Allowed, ", ")),
		strings.Join(answer.Warnings, " "), field.URL, addLabel("Migration", answer.MigrationURL))
}

type validateInput struct {
	Manifests string   `json:"manifests" jsonschema:"YAML or JSON text with one or more Kubernetes resources"`
	Releases  []string `json:"releases,omitempty" jsonschema:"releases to check against instead of the newest, each [PROJECT=]NAME"`
	Paging
}

func validateManifests(ctx context.Context, backend *Backend, input validateInput) (result, error) {
	if strings.TrimSpace(input.Manifests) == "" {
		return result{}, errors.New("manifests is empty")
	}
	validation, err := backend.Validate(ctx, input.Manifests, input.Releases)
	answer := result{header: fmt.Sprintf("Resources: %d valid, %d invalid, %d skipped (their groups are not on this site). Diagnostics: %d.",
		validation.ValidCount, validation.InvalidCount, validation.SkippedCount, len(validation.Diagnostics))}
	for _, d := range validation.Diagnostics {
		answer.items = append(answer.items, joinLines(fmt.Sprintf("%d:%d: %s: %s", d.Line, d.Column, d.Severity, d.Message), d.URL))
	}
	return answer, err
}
