package site

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/fieldguide/internal/analysis/diff"
	"example.com/fieldguide/internal/analysis/history"
	"example.com/fieldguide/internal/analysis/migration"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/loader"
	"example.com/fieldguide/internal/schema"
)

// The release names of the two sources in Diff.
const (
	oldReleaseName = "old"
	newReleaseName = "new"
)

// Change is one difference between two sources.
type Change struct {
	Location
	// Change is added, removed, deprecated, changed or reworded.
	Change   string `json:"change"`
	Breaking bool   `json:"breaking"`
	// Review marks a change that may break manifests, such as a new pattern or CEL rule.
	Review bool `json:"review"`
	// Accepted marks a breaking change, or one to review, that the configuration accepts or exempts. Reason says why.
	Accepted bool   `json:"accepted,omitzero"`
	Reason   string `json:"reason,omitempty"`
	// Heading is the group to list it under, such as "Breaking" or "Added".
	Heading string `json:"-"`
	// Subject is what changed, such as "type", "enum" or "enum of items".
	Subject string `json:"subject,omitempty"`
	Old     string `json:"old,omitempty"`
	New     string `json:"new,omitempty"`
	// Successor is the apiVersion to use instead, where one is known.
	Successor string `json:"successor,omitempty"`
	// Suggest is the new path of a removed field that moved, and MovedFrom the old path of an added one.
	Suggest   string `json:"suggest,omitempty"`
	MovedFrom string `json:"movedFrom,omitempty"`
	// Moves lists where a removed field and its descendants went, or the fields of a version that has a Successor.
	Moves []Move `json:"moves,omitempty"`

	phrase []schema.Clause
}

// Move says where a field went.
type Move struct {
	// From is the field's old path.
	From string `json:"from"`
	// To is nil if the configuration states that the field has no counterpart.
	To *Location `json:"to,omitempty"`
	// Inferred is set unless the configuration states the move.
	Inferred bool `json:"inferred"`
	// OldType and NewType are set if they differ.
	OldType string `json:"oldType,omitempty"`
	NewType string `json:"newType,omitempty"`
	// Conversion says how else the value changes, such as "now in seconds".
	Conversion string `json:"conversion,omitempty"`
	Note       string `json:"note,omitempty"`

	phrase []schema.Clause
}

// Describe returns the change as text. code formats the values in it.
func (c Change) Describe(code func(value string) string) string { return formatClauses(c.phrase, code) }

// Describe returns the move without its Note, such as "moved to spec.classRef.name (inferred)". code formats the values in it.
func (m Move) Describe(code func(value string) string) string { return formatClauses(m.phrase, code) }

func formatClauses(clauses []schema.Clause, code func(value string) string) string {
	var text strings.Builder
	for _, clause := range clauses {
		text.WriteString(clause.Words)
		if clause.Value != "" {
			text.WriteString(code(clause.Value))
		}
	}
	return text.String()
}

// Diff compares two sources. Breaking changes come first and accepted ones last. A subtree that was added
// or removed is reported once, at its root. Of the options it uses Stdin, Notify, OnWarning, Helm's,
// and Config for the keys moves and diff.
func Diff(ctx context.Context, older, newer string, options Options) ([]Change, error) {
	if older == "-" && newer == "-" {
		return nil, errors.New(`OLD and NEW are both "-": only one can be standard input`)
	}
	var settings config.Changes
	if options.Config != "" {
		loaded, err := config.Load(options.Config)
		if err != nil {
			return nil, err
		}
		settings = loaded.Changes
	}
	api, err := loadComparison(ctx, older, newer, options, settings.Moves)
	if err != nil {
		return nil, err
	}
	policy := diff.Policy{ExemptPaths: settings.ExemptPaths, ExemptAlpha: settings.ExemptAlpha}
	for _, accepted := range settings.Accepted {
		policy.Accepted = append(policy.Accepted, diff.Acceptance(accepted))
	}
	changes, acceptedChanges := []Change{}, []Change{}
	for _, finding := range history.CollectFindings(api.Kinds)[newReleaseName] {
		change := newChange(api, finding)
		if finding.Severity != schema.Harmless {
			change.Reason = policy.FindReason(finding.Kind, finding.Path, finding.Change)
		}
		if change.Reason == "" {
			changes = append(changes, change)
		} else {
			change.Accepted, change.Heading = true, "Accepted"
			acceptedChanges = append(acceptedChanges, change)
		}
	}
	return append(changes, acceptedChanges...), nil
}

// loadComparison loads two sources as two releases of one project.
func loadComparison(ctx context.Context, older, newer string, options Options, moves []config.Move) (*schema.API, error) {
	p := newPipeline(options)
	defer p.close()
	releases := []config.Release{{Name: oldReleaseName, Sources: []string{older}}, {Name: newReleaseName, Sources: []string{newer}}}
	plan, err := p.planProject(ctx, "", config.Project{Releases: releases})
	if err != nil {
		return nil, err
	}
	plan.IsComparison = true
	loaded, err := p.loader.Load(ctx, []loader.Plan{plan}, nil, nil)
	if err != nil {
		return nil, err
	}
	var rules []migration.Rule
	for _, move := range moves {
		rules = append(rules, migration.Rule(move))
	}
	// An unused rule is not reported: it is about releases other than these two.
	_, err = migration.Annotate(ctx, loaded.API, rules)
	return loaded.API, err
}

func newChange(api *schema.API, finding history.Finding) Change {
	kind := finding.Kind
	change := Change{
		Location: newLocation(kind.ID, finding.Path.Names()), Change: string(finding.Type), Heading: finding.Category().String(),
		Breaking: finding.Severity == schema.Breaking, Review: finding.Severity == schema.Review,
		Subject: string(finding.Subject), Old: finding.Old, New: finding.New, phrase: finding.Phrase(),
	}
	moves := finding.ListMoves()
	if len(finding.Path) == 1 && finding.NeedsSuccessor() {
		if successor, found := api.Successor(kind); found {
			change.Successor, moves = successor.APIVersion(), kind.Moves.ListWithin(kind.ID, "", nil)
			change.phrase = append(change.phrase, schema.Clause{Words: "; use ", Value: change.Successor})
		}
	}
	for _, move := range moves {
		change.Moves = append(change.Moves, newMove(move))
		if len(move.To) > 0 && move.ToKind == kind.ID && slices.Equal(move.From, change.Segments) {
			change.Suggest = strings.Join(move.To, ".")
		}
	}
	if origin, found := finding.FindOrigin(); found {
		change.MovedFrom = strings.Join(origin.From, ".")
		change.phrase = append(change.phrase, schema.Clause{Words: "; was ", Value: change.MovedFrom})
	}
	return change
}

func newMove(move schema.Move) Move {
	result := Move{
		From: strings.Join(move.From, "."), Inferred: move.Inferred,
		OldType: move.OldType, NewType: move.NewType, Conversion: move.Conversion, Note: move.Note,
	}
	clause := schema.Clause{Words: "has no counterpart"}
	if len(move.To) > 0 {
		result.To = new(newLocation(move.ToKind, move.To))
		clause = schema.Clause{Words: "moved to ", Value: result.To.Path}
		if move.ToKind.Kind != move.FromKind.Kind {
			clause.Value = result.To.Reference()
		}
	}
	move.Note = "" // Describe formats only values, so the caller escapes and appends the note
	result.phrase = []schema.Clause{clause, {Words: move.FormatDetails()}}
	return result
}
