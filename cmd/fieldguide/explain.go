package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/schema/fieldpath"
	"example.com/fieldguide/site"
)

func (a *app) newExplainCommand() *cobra.Command {
	var flags siteFlags
	var recursive bool
	var depth int
	var apiVersion string
	command := &cobra.Command{
		Use:   "explain REFERENCE",
		Short: "Describe a kind or a field, like kubectl explain with no cluster",
		Long:  "Describe a kind or a field. A REFERENCE is [GROUP/[VERSION/]]KIND[.PATH]; KIND may be a plural or a short name.",
		Example: "  fieldguide explain Backup.spec.ttl\n  fieldguide explain deploy.spec.strategy --recursive\n" +
			"  fieldguide explain hpa.spec --api-version autoscaling/v1 --depth 2",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if parsed := fieldpath.ParseReference(args[0]); apiVersion != "" && parsed.Group+parsed.Version != "" {
				return exitError{exitUsage, fmt.Errorf("--api-version cannot be combined with the group or version in %q", args[0])}
			}
			opened, err := site.Open(command.Context(), flags.location)
			if err != nil {
				return err
			}
			if recursive && !command.Flags().Changed("depth") {
				depth = -1
			}
			reference := args[0]
			if apiVersion != "" {
				reference = apiVersion + "/" + reference
			}
			explanation, err := opened.Explain(command.Context(), reference, depth)
			if errors.Is(err, site.ErrKindNotFound) {
				return fmt.Errorf("%w\nto find a field by its name, run %s search", err, a.name)
			}
			if err != nil {
				return err
			}
			if flags.json {
				return printJSON(a.stdout, explanation)
			}
			return newPrinter(a.stdout).printExplanation(explanation, depth == 1)
		},
		ValidArgsFunction: func(command *cobra.Command, args []string, input string) ([]string, cobra.ShellCompDirective) {
			opened, err := site.Open(command.Context(), flags.location)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return opened.Complete(command.Context(), input), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		},
	}
	flags.addTo(command)
	command.Flags().BoolVarP(&recursive, "recursive", "r", false, "list all descendant fields")
	command.Flags().IntVar(&depth, "depth", 1, "the number of `levels` of fields to list")
	command.Flags().StringVar(&apiVersion, "api-version", "", "the `group/version` to describe, instead of the preferred one")
	return command
}

func (p printer) printExplanation(e *site.Explanation, withSummaries bool) error {
	printLabel := func(text string, cells ...string) {
		fmt.Fprint(p, p.applyStyle(styleFaint, text+":"), strings.Repeat(" ", 9-len(text)))
		p.printRow("", cells...)
	}
	printSection := func(heading string, lines []string) {
		if len(lines) > 0 && lines[0] != "" {
			fmt.Fprintf(p, "\n%s\n", p.applyStyle(styleFaint, heading+":"))
			p.printParagraph("  ", strings.Join(lines, "\n"))
		}
	}
	printLabel("KIND", p.applyStyle(styleBold, e.Kind))
	printLabel("VERSION", p.applyStyle(stylePlain, e.APIVersion()))
	if len(e.Segments) > 0 {
		printLabel("FIELD", p.applyStyle(styleBold, e.Path), p.applyStyle(styleType, "<"+e.Type+">"), p.formatFlags(e.Required, e.State))
	}
	printLabel("PAGE", p.applyStyle(stylePlain, e.URL))
	printSection(strings.ToUpper(e.State), e.Warnings)
	printSection("MOVE", []string{e.Move})
	printSection("MIGRATION", []string{e.Migration})
	printSection("DESCRIPTION", []string{e.Description})
	var constraints []string
	for _, constraint := range e.Constraints {
		separator := ": "
		if len(constraint.Lines) > 1 {
			separator = ":\n  "
		}
		constraints = append(constraints, constraint.Label+separator+strings.Join(constraint.Lines, "\n  "))
	}
	printSection("CONSTRAINTS", constraints)
	if len(e.Fields) > 0 {
		fmt.Fprintf(p, "\n%s\n", p.applyStyle(styleFaint, "FIELDS:"))
	}
	for _, field := range e.Fields {
		indent := strings.Repeat("  ", 1+len(field.Segments)-len(e.Fields[0].Segments))
		p.printRow(indent, p.applyStyle(styleBold, field.Segments[len(field.Segments)-1]), p.applyStyle(styleType, "<"+field.Type+">"), p.formatFlags(field.Required, field.State))
		if withSummaries {
			p.printParagraph(indent+"    ", field.Summary)
		}
	}
	printSection("HISTORY", e.History)
	printSection("ALSO AS", e.Also)
	return p.Flush()
}
