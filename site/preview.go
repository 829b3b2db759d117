package site

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"example.com/fieldguide/internal/input/config"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/output"
	"example.com/fieldguide/internal/server/preview"
)

// Preview serves the HTML site on listener until ctx ends, rendering pages on demand. When a local
// input changes, open pages reload; if it has errors they show those over the last valid site.
// ready is called once with the site's URL.
func Preview(ctx context.Context, listener net.Listener, options Options, ready func(siteURL string)) error {
	options.Format = config.FormatHTML
	p := newPipeline(options)
	defer p.close()
	origin := "http://" + listener.Addr().String()
	handler, err := preview.New(ctx, previewLoader{p, origin}, func(err error) { p.notify(err.Error()) })
	if err != nil {
		return err
	}
	defer handler.Close()

	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports the result
	ready(origin + handler.BasePath())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// previewLoader implements preview.Loader.
type previewLoader struct {
	*pipeline
	origin string
}

func (previewLoader) IsIgnored(name string) bool { return source.IsIgnored(name) }

// Load watches every file that is read, since a symbolic link or a $ref may lead outside the configured paths.
func (l previewLoader) Load(ctx context.Context) preview.Site {
	var mutex sync.Mutex
	var readPaths []string
	site := l.loadSite(source.WithFileTrace(ctx, func(path string) {
		mutex.Lock()
		defer mutex.Unlock()
		readPaths = append(readPaths, path)
	}))
	site.WatchPaths = append(site.WatchPaths, readPaths...)
	return site
}

func (l previewLoader) loadSite(ctx context.Context) preview.Site {
	in, err := l.readInputs(ctx)
	if err != nil {
		return preview.Site{WatchPaths: in.watchPaths, Err: err}
	}
	// Pages are served under the published site's path, and their absolute URLs lead to the preview.
	published, _ := url.Parse(in.config.BaseURL) // the configuration has validated it
	site := preview.Site{BasePath: cmp.Or(published.EscapedPath(), "/")}
	in.config.BaseURL = l.origin + site.BasePath
	m, generators, err := l.listGenerators(ctx, in)
	if site.WatchPaths, site.Err = in.watchPaths, err; err != nil {
		return site
	}
	site.Fingerprint = m.fingerprint
	for _, generator := range generators {
		site.Generators = append(site.Generators, output.Memoize(generator))
	}
	return site
}
