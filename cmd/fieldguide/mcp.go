package main

import (
	"github.com/spf13/cobra"

	"example.com/fieldguide/site"
)

func (a *app) newMCPCommand() *cobra.Command {
	var location string
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve a site to an AI assistant, over the Model Context Protocol",
		Long: "Serve the tools search, explain, link, validate and changes over standard input and output.\n" +
			"An MCP client starts this command; it is not for interactive use.",
		Example: "  fieldguide mcp --site https://example.github.io/apis/",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return site.ServeMCP(command.Context(), location, a.stdin, a.stdout, getProgramVersion())
		},
	}
	addSiteFlag(command, &location)
	return command
}
