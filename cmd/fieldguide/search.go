package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/escape"
	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/site"
)

// siteFlags are the flags of the commands that read a built site.
type siteFlags struct {
	location string
	json     bool
}

func (f *siteFlags) addTo(command *cobra.Command) {
	addSiteFlag(command, &f.location)
	command.Flags().BoolVar(&f.json, "json", false, "print JSON")
}

func addSiteFlag(command *cobra.Command, location *string) {
	command.Flags().StringVar(location, "site", cmp.Or(os.Getenv("FIELDGUIDE_SITE"), defaultSite), "the site's `directory` or URL; FIELDGUIDE_SITE sets the default")
}

var searchFilterFlags = []string{"project", "group", "kind"}

func (a *app) newSearchCommand() *cobra.Command {
	var flags siteFlags
	var limit int
	command := &cobra.Command{
		Use:   "search QUERY...",
		Short: "Find kinds and fields by name, path or description",
		Example: "  fieldguide search renewBefore\n  fieldguide search svc ports\n  fieldguide search how long to keep backups\n" +
			"  fieldguide search 'imagePullPolicy: Always'\n  fieldguide search --kind Prometheus --deprecated",
		RunE: func(command *cobra.Command, words []string) error {
			query := strings.Join(append(listSearchFilters(command), words...), " ")
			if strings.TrimSpace(query) == "" {
				return exitError{exitUsage, errors.New("missing QUERY argument, as in: fieldguide search replicas")}
			}
			if limit < 1 {
				return exitError{exitUsage, fmt.Errorf("--limit is %d, but must be at least 1", limit)}
			}
			opened, err := site.Open(command.Context(), flags.location)
			if err != nil {
				return err
			}
			defer opened.Close()
			if isTerminal(a.stderr) {
				opened.Notify = a.notify
			}
			hits, err := opened.Search(command.Context(), query, limit)
			switch {
			case errors.Is(err, site.ErrInvalidFilter):
				return exitError{exitUsage, err}
			case err != nil:
				return err
			case flags.json:
				return printJSON(a.stdout, hits)
			}
			return a.printHits(hits, words)
		},
	}
	flags.addTo(command)
	command.Flags().IntVarP(&limit, "limit", "n", 10, "the maximum number of results")
	command.Flags().Bool("deprecated", false, "only what is deprecated or removed; with =false, only what is not")
	for _, name := range searchFilterFlags {
		command.Flags().String(name, "", "only this "+name)
	}
	return command
}

// listSearchFilters returns the filters of a query that the command's flags stand for.
func listSearchFilters(command *cobra.Command) (filters []string) {
	for _, name := range searchFilterFlags {
		if words := strings.Fields(command.Flag(name).Value.String()); len(words) > 0 {
			filters = append(filters, name+":"+strings.Join(words, "-"))
		}
	}
	switch deprecated := command.Flag("deprecated"); {
	case deprecated.Value.String() == "true":
		filters = append(filters, "is:deprecated")
	case deprecated.Changed:
		filters = append(filters, "is:current")
	}
	return filters
}

func (a *app) printHits(hits []site.Hit, words []string) error {
	if len(hits) == 0 {
		a.notify("nothing matches")
	}
	p := newPrinter(a.stdout)
	for i, hit := range hits {
		if i > 0 {
			fmt.Fprintln(p)
		}
		var remark string
		if hit.FormerPath != "" {
			remark = "was " + hit.FormerPath
		} else if hit.AlsoIn > 0 {
			remark = "also in " + formatCount(hit.AlsoIn, "place")
		}
		p.printRow("", p.highlightWords(styleBold, cmp.Or(hit.Title, hit.Reference()), words), p.applyStyle(styleType, hit.Type), p.formatFlags(false, hit.State),
			p.applyStyle(styleFaint, hit.APIVersion()), p.applyStyle(styleFaint, remark))
		p.printRow("  ", p.highlightWords(stylePlain, hit.Summary, words))
		p.printRow("  ", p.applyStyle(styleFaint, hit.URL))
	}
	return p.Flush()
}

// highlightWords is applyStyle with the words of a query underlined.
func (p printer) highlightWords(style, text string, query []string) string {
	const minWordLength, maxWordCount = 3, 12
	words := slices.DeleteFunc(fuzzy.SplitWords(strings.Join(query, " ")), func(word string) bool { return len(word) < minWordLength })
	if !p.useColor || len(words) == 0 || text == "" {
		return p.applyStyle(style, text)
	}
	pattern := regexp.MustCompile("(?i)" + strings.Join(words[:min(len(words), maxWordCount)], "|")) // words have only letters and digits
	return "\x1b[" + cmp.Or(style, "0") + "m" + pattern.ReplaceAllString(escape.Line(text), "\x1b[4m$0\x1b[24m") + "\x1b[0m"
}
