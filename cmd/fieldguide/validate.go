package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/fieldguide/site"
)

// validateFlags select the schemas and the output of validate.
type validateFlags struct {
	site     siteFlags
	input    inputFlags
	sources  []string
	releases []string
	format   string
	failOn   string
}

func (a *app) newValidateCommand() *cobra.Command {
	var flags validateFlags
	command := &cobra.Command{
		Use:   "validate PATH...",
		Short: "Check manifests as an API server would, with a link for each error",
		Long: `Check manifests offline, as an API server's strict dry run does, CEL rules included.
A PATH is a file, a directory, a kustomization, or "-" for standard input.

Schemas come from --site, or from --source, --config or --cluster. With none of these, they come from
the default site, or from fieldguide.yaml if that site has not been built.
The exit status is 1 if a manifest has an error, and 2 if the check could not be run.`,
		Example: "  fieldguide validate deploy/\n  helm template . | fieldguide validate - --site https://example.github.io/apis/\n" +
			"  fieldguide validate config/samples --source config/crd\n  fieldguide validate deploy/ --release velero=v1.18.1",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			summary, err := a.validatePaths(command, &flags, paths)
			if err != nil {
				return exitError{exitUsage, err}
			}
			if summary.Errors > 0 || flags.failOn == "warning" && summary.Warnings > 0 {
				return exitError{exitFailure, nil}
			}
			return nil
		},
	}
	flags.site.addTo(command)
	flags.input.addTo(command)
	command.Flags().StringArrayVar(&flags.sources, "source", nil, "read schemas from a `SOURCE`, as build does, instead of a site")
	command.Flags().StringArrayVar(&flags.releases, "release", nil, "validate against the release `[PROJECT=]NAME` instead of the newest")
	command.Flags().StringVar(&flags.format, "format", "text", "the output `format`: text, json, sarif or github")
	command.Flags().StringVar(&flags.failOn, "fail-on", "error", "the lowest `severity` that fails: error or warning")
	command.MarkFlagsMutuallyExclusive("site", "base-url")
	command.MarkFlagsMutuallyExclusive("json", "format")
	for _, name := range schemaFlagNames {
		command.MarkFlagsMutuallyExclusive("site", name)
	}
	return command
}

// schemaFlagNames are the flags that select schemas other than a site's.
var schemaFlagNames = []string{"source", "config", "cluster", "sample"}

func (a *app) validatePaths(command *cobra.Command, flags *validateFlags, paths []string) (summary site.ValidationSummary, err error) {
	if flags.site.json {
		flags.format = "json"
	}
	newWriter := diagnosticWriters[flags.format]
	switch {
	case newWriter == nil:
		return summary, fmt.Errorf("--format %q: expected text, json, sarif or github", flags.format)
	case flags.failOn != "error" && flags.failOn != "warning":
		return summary, fmt.Errorf("--fail-on %q: expected error or warning", flags.failOn)
	case slices.Contains(paths, "-") && slices.Contains(flags.sources, "-"):
		return summary, errors.New(`standard input ("-") cannot be both a PATH and a --source`)
	}
	validator, err := a.openValidator(command, flags)
	if err != nil {
		return summary, err
	}
	output, plan := newPrinter(a.stdout), upgradePlan{}
	writer := newWriter(output)
	summary, err = validator.ValidatePaths(command.Context(), paths, func(diagnostic site.ManifestDiagnostic) error {
		if len(flags.releases) > 0 {
			plan.add(diagnostic)
		}
		return writer.write(diagnostic)
	})
	if err != nil {
		return summary, errors.Join(err, output.Flush())
	}
	if err = writer.close(); flags.format == "text" {
		plan.print(output)
	}
	err = errors.Join(err, output.Flush())
	a.notify(formatValidationSummary(summary))
	return summary, err
}

func (a *app) openValidator(command *cobra.Command, flags *validateFlags) (*site.Validator, error) {
	options := site.ValidateOptions{Releases: flags.releases, Stdin: a.stdin}
	var siteErr error
	if !slices.ContainsFunc(schemaFlagNames, command.Flags().Changed) {
		var opened *site.Site
		if opened, siteErr = site.Open(command.Context(), flags.site.location); siteErr == nil {
			return opened.NewValidator(options)
		}
		if !errors.Is(siteErr, site.ErrNoSite) || command.Flags().Changed("site") || os.Getenv("FIELDGUIDE_SITE") != "" {
			return nil, siteErr
		}
	}
	return a.loadValidator(command.Context(), flags, options, siteErr)
}

func (a *app) loadValidator(ctx context.Context, flags *validateFlags, options site.ValidateOptions, siteErr error) (*site.Validator, error) {
	schemas, err := a.resolveOptions(&flags.input, flags.sources)
	if err != nil {
		return nil, err
	}
	if siteErr != nil && schemas.Config == "" {
		return nil, fmt.Errorf("%w or --source", siteErr)
	}
	return site.LoadValidator(ctx, schemas, options)
}

func formatValidationSummary(summary site.ValidationSummary) string {
	const maxListedGroups = 5
	text := fmt.Sprintf("%s in %s: %d valid, %d invalid, %d skipped; %s, %s", formatCount(summary.Resources, "resource"), formatCount(summary.Files, "file"),
		summary.Valid, summary.Invalid, summary.Skipped, formatCount(summary.Errors, "error"), formatCount(summary.Warnings, "warning"))
	groups := slices.SortedFunc(maps.Keys(summary.SkippedGroups), func(a, b string) int {
		return cmp.Or(summary.SkippedGroups[b]-summary.SkippedGroups[a], strings.Compare(a, b))
	})
	if len(groups) == 0 {
		return text
	}
	for i, group := range groups {
		groups[i] = fmt.Sprintf("%s (%d)", group, summary.SkippedGroups[group])
	}
	if len(groups) > maxListedGroups {
		groups = append(groups[:maxListedGroups], fmt.Sprintf("%d more", len(groups)-maxListedGroups))
	}
	return text + "\nskipped groups, which have no schemas here: " + strings.Join(groups, ", ")
}
