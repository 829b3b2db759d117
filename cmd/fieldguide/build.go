package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/site"
)

const defaultSite = "public"

func (a *app) newBuildCommand() *cobra.Command {
	var flags inputFlags
	var outputDirectory string
	var checkOnly bool
	command := &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Build a site",
		Long:  "Build a site, or update one. Files that fieldguide did not generate are never modified.\n\n" + sourcesHelp,
		Example: "  fieldguide build config/crd\n  fieldguide build charts/operator --set crds.enabled=true -o docs/api\n" +
			"  fieldguide build config/crd --format mkdocs -o docs/reference --check\n" +
			"  kubectl get crds -o yaml | fieldguide build -\n  fieldguide build --cluster --context staging --packed",
		RunE: func(command *cobra.Command, sources []string) error {
			options, err := a.resolveOptions(&flags, sources)
			if err != nil {
				return err
			}
			if checkOnly {
				return a.checkSite(command.Context(), outputDirectory, options)
			}
			return a.buildSite(command.Context(), outputDirectory, options)
		},
	}
	command.Flags().StringVarP(&outputDirectory, "output", "o", defaultSite, "the output `directory`")
	command.Flags().StringVar(&flags.Format, "format", "", "the output `format`: "+strings.Join(config.Formats, ", ")+" (default html)")
	command.Flags().BoolVar(&checkOnly, "check", false, "write nothing; list the outdated files, and exit with 1 if there are any")
	flags.addTo(command)
	flags.addPageFlags(command)
	return command
}

func (a *app) buildSite(ctx context.Context, outputDirectory string, options site.Options) error {
	start := time.Now()
	progress := &progressBar{out: a.stderr, start: start}
	if isTerminal(a.stderr) {
		options.Progress = progress.update
	}
	summary, err := site.Build(ctx, outputDirectory, options)
	progress.clear()
	if err != nil {
		return err
	}
	if summary.Skipped != "" {
		a.notify("skipped, as they define no kind: " + summary.Skipped)
	}
	a.notify(fmt.Sprintf("built %s: %s, %s, %s, %.1f MB (%d written, %d removed) in %.2f s", outputDirectory,
		formatCount(summary.Kinds, "kind version"), formatCount(summary.Pages, "page"), formatCount(summary.Files, "file"), float64(summary.Bytes)/1e6,
		summary.Written, summary.Removed, time.Since(start).Seconds()))
	return nil
}

func (a *app) checkSite(ctx context.Context, outputDirectory string, options site.Options) error {
	const maxListed = 50
	outdated, err := site.Check(ctx, outputDirectory, options)
	if err != nil {
		return err
	}
	if len(outdated) == 0 {
		a.notify(outputDirectory + " is up to date")
		return nil
	}
	p := newPrinter(a.stdout)
	for _, filePath := range outdated[:min(len(outdated), maxListed)] {
		p.printRow("", p.applyStyle(stylePlain, filePath))
	}
	if err := p.Flush(); err != nil {
		return err
	}
	return fmt.Errorf("%s is out of date in %s; run the same command without --check", outputDirectory, formatCount(len(outdated), "file"))
}
