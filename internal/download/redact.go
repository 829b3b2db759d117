package download

import (
	"strings"

	"example.com/fieldguide/internal/lazyregexp"
)

var (
	// hostPattern matches a host name or IP address with an optional port.
	hostPattern = lazyregexp.New(`^(\[[^\]]*\]|[^:]*)(:\d+)?$`)
	urlPattern  = lazyregexp.New(`[A-Za-z][A-Za-z0-9+.-]*://[^\s'"]+`)
)

// Redact removes the parts of rawURL that may hold a password or a token: the user information,
// the query and the fragment. Text without "://" is returned as it is.
func Redact(rawURL string) string {
	scheme, rest, found := strings.Cut(rawURL, "://")
	if !found {
		return rawURL
	}
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		return Redact(scheme + "://" + rest[at+1:])
	}
	if !hostPattern().MatchString(authority) {
		// This is "user:password" with an unescaped '/', '?' or '#' in the password.
		at := strings.LastIndexByte(rest, '@')
		if at < 0 {
			return scheme + "://"
		}
		return Redact(scheme + "://" + rest[at+1:])
	}
	return scheme + "://" + rest[:strings.IndexAny(rest+"?", "?#")]
}

// RedactText applies Redact to every URL in a message from another program or library.
func RedactText(text string) string { return urlPattern().ReplaceAllStringFunc(text, Redact) }

// RedactError returns an error that wraps err, with RedactText applied to its message.
func RedactError(err error) error {
	if err == nil {
		return nil
	}
	return redactedError{err}
}

type redactedError struct{ cause error }

func (e redactedError) Error() string { return RedactText(e.cause.Error()) }
func (e redactedError) Unwrap() error { return e.cause }
