package main

import (
	"errors"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/site"
)

const sourcesHelp = `A SOURCE is a file, a directory, a Helm chart, a .tar.gz or .zip, an HTTP(S) URL, "-" for standard input,
REF:PATH in this git repository, or git+URL#REF:PATH in another. It may hold CRDs, OpenAPI v2 or v3,
JSON Schema or a Pulumi package. With no SOURCE, the projects in fieldguide.yaml are read.`

// inputFlags are what build, serve and validate share.
type inputFlags struct {
	site.Options
	useCluster bool
	cluster    site.Cluster
}

func addHelmFlags(command *cobra.Command, options *site.Options) {
	command.Flags().StringArrayVar(&options.HelmValues, "values", nil, "a `file` of values for a chart's templates")
	command.Flags().StringArrayVar(&options.HelmSet, "set", nil, "a `key=value` for a chart's templates")
}

func (f *inputFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.Config, "config", "c", "", "the configuration `file` (default "+config.FileName+", if it exists)")
	flags.StringVar(&f.BaseURL, "base-url", "", "the `URL` that the site is published at")
	flags.BoolVar(&f.Sample, "sample", false, "use the built-in sample API")
	flags.BoolVar(&f.useCluster, "cluster", false, "read the APIs of a live cluster")
	flags.StringVar(&f.cluster.Kubeconfig, "kubeconfig", "", "with --cluster: the kubeconfig `file`")
	flags.StringVar(&f.cluster.Context, "context", "", "with --cluster: the kubeconfig's context")
	addHelmFlags(command, &f.Options)
}

// addPageFlags adds the flags of the commands that render pages. --packed overrides the configuration only if it is given.
func (f *inputFlags) addPageFlags(command *cobra.Command) {
	command.Flags().StringVar(&f.Title, "title", "", "the site's title")
	command.Flags().BoolFunc("packed", "store field pages in compressed packs instead of one file each", func(value string) error {
		packed, err := strconv.ParseBool(value)
		f.Packed = &packed
		return err
	})
}

func (a *app) resolveOptions(f *inputFlags, sources []string) (site.Options, error) {
	options := f.Options
	options.Sources, options.Stdin, options.Notify = sources, a.stdin, a.notify
	switch {
	case f.Sample && (len(sources) > 0 || f.useCluster || f.Config != ""):
		return options, exitError{exitUsage, errors.New("--sample cannot be combined with SOURCE, --cluster or --config")}
	case f.useCluster:
		options.Cluster = &f.cluster
	case f.cluster != site.Cluster{}:
		return options, exitError{exitUsage, errors.New("--kubeconfig and --context require --cluster")}
	}
	options.Config = findConfig(options.Config)
	return options, nil
}

// findConfig returns the value of --config, or else the default file if it exists.
func findConfig(flagValue string) string {
	if _, err := os.Stat(config.FileName); err == nil && flagValue == "" {
		return config.FileName
	}
	return flagValue
}
