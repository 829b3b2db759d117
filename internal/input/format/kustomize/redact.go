package kustomize

import "example.com/fieldguide/internal/lazyregexp"

// getQuotedContentPattern matches the file content that kustomize's errors quote, which may be a Secret's:
// an alias, a scalar, an inline patch or a dumped resource.
var getQuotedContentPattern = lazyregexp.New("(anchor )'[^']*'|`[^`]*`|" + `(?s:\[patch: .*|map\[[^\]]*:.*|\n.*|"[^"]*\\n.*)`)

// redactError returns the message of one of kustomize's errors without the content that it quotes.
func redactError(err error) string {
	return getQuotedContentPattern().ReplaceAllString(err.Error(), "$1(withheld)")
}
