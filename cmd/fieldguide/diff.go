package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/escape"
	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/schema/description"
	"example.com/fieldguide/site"
	"example.com/fieldguide/site/link"
)

type diffFlags struct {
	site.Options
	asJSON, asMarkdown bool
	failOn             string
	acceptReason       string
}

func (a *app) newDiffCommand() *cobra.Command {
	var f diffFlags
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two sources, breaking changes first",
		Long: "Compare two sources of any kind that build takes. The keys diff and moves of " + config.FileName + " apply.\n" +
			"The exit status is 1 if --fail-on finds a change that the configuration does not accept, and 2 if the comparison could not be made.",
		Example: "  fieldguide diff v1.2.0:config/crd config/crd\n  fieldguide diff origin/main:config/crd config/crd --markdown --fail-on breaking",
		Args:    cobra.ExactArgs(2),
		RunE:    func(command *cobra.Command, args []string) error { return a.runDiff(command, f, args[0], args[1]) },
	}
	flags := command.Flags()
	flags.StringVarP(&f.Config, "config", "c", "", "the configuration `file` (default "+config.FileName+", if it exists)")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.BoolVar(&f.asMarkdown, "markdown", false, "print Markdown, for a pull request")
	flags.StringVar(&f.failOn, "fail-on", "", "fail if a change is `breaking`; review also fails on changes that may be, such as a new CEL rule")
	flags.StringVar(&f.acceptReason, "print-accept", "", "print the configuration that accepts the failing changes, with this `reason`")
	command.MarkFlagsMutuallyExclusive("json", "markdown", "print-accept")
	addHelmFlags(command, &f.Options)
	return command
}

func (a *app) runDiff(command *cobra.Command, f diffFlags, older, newer string) error {
	if !slices.Contains([]string{"", "breaking", "review"}, f.failOn) {
		return exitError{exitUsage, fmt.Errorf("invalid --fail-on %q: expected breaking or review", f.failOn)}
	}
	f.Config = findConfig(f.Config)
	f.Stdin, f.Notify = a.stdin, a.notify
	changes, err := site.Diff(command.Context(), older, newer, f.Options)
	if err != nil {
		return exitError{exitUsage, err}
	}
	failing := slices.DeleteFunc(slices.Clone(changes), func(change site.Change) bool {
		return change.Accepted || !change.Breaking && (!change.Review || f.failOn != "review")
	})
	switch {
	case f.asJSON:
		err = printJSON(a.stdout, changes)
	case f.asMarkdown:
		err = newPrinter(a.stdout).printChangesAsMarkdown(changes)
	case f.acceptReason != "":
		err, failing = newPrinter(a.stdout).printAcceptances(failing, f.acceptReason), nil
	default:
		err = newPrinter(a.stdout).printChanges(changes)
	}
	if err != nil {
		return exitError{exitUsage, err}
	}
	if f.failOn != "" && len(failing) > 0 {
		return exitError{exitFailure, fmt.Errorf("--fail-on %s forbids %s; to accept intended ones, add the output of --print-accept REASON to %s",
			f.failOn, formatCount(len(failing), "change"), cmp.Or(f.Config, config.FileName))}
	}
	return nil
}

// groupByHeading splits changes that are sorted by heading.
func groupByHeading(changes []site.Change) (groups [][]site.Change) {
	for i, change := range changes {
		if i == 0 || change.Heading != changes[i-1].Heading {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], change)
	}
	return groups
}

// describeChange returns a change's line, which includes the field's own move, and the moves to list below it.
func describeChange(change site.Change, formatCode, formatText func(string) string) (line string, nestedMoves []site.Move) {
	line, nestedMoves = change.Describe(formatCode), change.Moves
	if len(nestedMoves) > 0 && nestedMoves[0].From == change.Path {
		line, nestedMoves = line+"; "+describeMove(nestedMoves[0], formatCode, formatText), nestedMoves[1:]
	}
	if change.Accepted {
		line += " (accepted: " + formatText(change.Reason) + ")"
	}
	return line, nestedMoves
}

func describeMove(move site.Move, formatCode, formatText func(string) string) string {
	if move.Note == "" {
		return move.Describe(formatCode)
	}
	return move.Describe(formatCode) + "; " + formatText(move.Note)
}

func (p printer) printChanges(changes []site.Change) error {
	if len(changes) == 0 {
		p.printRow("", "No changes.")
	}
	for i, group := range groupByHeading(changes) {
		if i > 0 {
			fmt.Fprintln(p)
		}
		p.printRow("", p.applyStyle(styleBold, fmt.Sprintf("%s (%d)", group[0].Heading, len(group))))
		for _, change := range group {
			line, moves := describeChange(change, strings.Clone, strings.Clone)
			// Spaces are kept, since they may be all that changed in a CEL string literal.
			line = escape.Terminal(strings.ReplaceAll(line, "\n", " "))
			p.printRow("  ", p.applyStyle(styleFaint, change.APIVersion()), p.applyStyle(styleType, change.Reference()), line)
			for _, move := range moves {
				p.printRow("      ", p.applyStyle(styleType, move.From), p.applyStyle(stylePlain, describeMove(move, strings.Clone, strings.Clone)))
			}
		}
	}
	return p.Flush()
}

// printChangesAsMarkdown collapses the harmless groups.
func (p printer) printChangesAsMarkdown(changes []site.Change) error {
	fmt.Fprint(p, "## API changes\n")
	if len(changes) == 0 {
		fmt.Fprint(p, "\nNo changes.\n")
	}
	for _, group := range groupByHeading(changes) {
		start, end := "\n### %s (%d)\n\n", ""
		if first := group[0]; !first.Breaking && !first.Review && first.Change != "deprecated" {
			start, end = "\n<details><summary>%s (%d)</summary>\n\n", "\n</details>\n"
		}
		fmt.Fprintf(p, start, group[0].Heading, len(group))
		for _, change := range group {
			line, moves := describeChange(change, escape.MarkdownCode, description.EscapeMarkdown)
			fmt.Fprintf(p, "- %s %s: %s\n", escape.MarkdownCode(change.APIVersion()), escape.MarkdownCode(change.Reference()), line)
			for _, move := range moves {
				fmt.Fprintf(p, "  - %s %s\n", escape.MarkdownCode(move.From), describeMove(move, escape.MarkdownCode, description.EscapeMarkdown))
			}
		}
		fmt.Fprint(p, end)
	}
	return p.Flush()
}

// printAcceptances prints the key diff.accept. A JSON string is a YAML string too.
func (p printer) printAcceptances(changes []site.Change, reason string) error {
	if len(changes) > 0 {
		fmt.Fprint(p, "diff:\n  accept:\n")
	}
	quote := func(text string) string { return escape.Terminal(document.Quote(text)) }
	for _, change := range changes {
		id := link.Kind{Group: change.Group, Version: change.Version, Kind: change.Kind}
		fmt.Fprintf(p, "    - reference: %s\n      change: %s\n", quote(id.GroupName()+"/"+id.Version+"/"+change.Reference()), change.Change)
		if change.Subject != "" {
			fmt.Fprintf(p, "      subject: %s\n", quote(change.Subject))
		}
		fmt.Fprintf(p, "      reason: %s\n", quote(reason))
	}
	return p.Flush()
}
