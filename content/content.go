// Package content is the starter site: a sample API in three releases, with a guide and examples.
package content

import "embed"

// Files holds a fieldguide.yaml and all that it names.
//
//go:embed fieldguide.yaml guide releases examples
var Files embed.FS
