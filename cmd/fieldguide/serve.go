package main

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/site"
)

func (a *app) newServeCommand() *cobra.Command {
	var flags inputFlags
	var port int
	command := &cobra.Command{
		Use:     "serve [SOURCE...]",
		Short:   "Preview a site on this machine, with live reload",
		Long:    "Preview a site on loopback without writing it. With no input at all, it shows a sample API.\n\n" + sourcesHelp,
		Example: "  fieldguide serve\n  fieldguide serve config/crd --port 0",
		RunE: func(command *cobra.Command, sources []string) error {
			options, err := a.resolveOptions(&flags, sources)
			if err != nil {
				return err
			}
			if len(sources) == 0 && options.Config == "" && options.Cluster == nil && !options.Sample {
				a.notify("no source and no " + config.FileName + ", so this is the sample API")
				options.Sample = true
			}
			listen := func(port int) (net.Listener, error) {
				return new(net.ListenConfig).Listen(command.Context(), "tcp", "127.0.0.1:"+strconv.Itoa(port))
			}
			listener, err := listen(port)
			if err != nil && !command.Flags().Changed("port") {
				listener, err = listen(0)
			}
			if err != nil {
				return fmt.Errorf("cannot listen on port %d (%w); --port 0 takes any free one", port, errors.Unwrap(err))
			}
			return site.Preview(command.Context(), listener, options, func(siteURL string) {
				fmt.Fprintln(a.stdout, "serving at", siteURL, "(Ctrl-C stops)")
			})
		},
	}
	command.Flags().IntVarP(&port, "port", "p", 4300, "the port; 0 for any free one")
	flags.addTo(command)
	flags.addPageFlags(command)
	return command
}
