package pulumi

import (
	"bytes"
	"path"
	"strings"

	"example.com/fieldguide/internal/lazyregexp"
)

// Each marker is a type where a program would have a value, so programs are never parsed.
var (
	wrappedMarker = lazyregexp.New(`apiVersion["']?[?!]?\s*:\s*pulumi\.(?:Input|Output)<\s*["']`)
	outputMarker  = lazyregexp.New(`apiVersion["']?\??\s*:\s*["'][^"'\n]+["'](?: \| undefined)?;`)
	erasedMarker  = lazyregexp.New(`apiVersion["']?\s*:\s*\{\s*["']?[$\w]+["']?\s*:\s*string;`)
)

// classify detects a file's type, and parses it if it may declare kinds.
func (m *module) classify() {
	has := func(text string) bool { return bytes.Contains(m.Data, []byte(text)) }
	if !has("apiVersion") {
		return
	}
	m.script = scanScript(m.Data)
	if m.compiled {
		return
	}
	isOutput := strings.EqualFold(path.Base(m.stem), "output") || has("outputs.")
	m.generated = has("pulumi.") && wrappedMarker().Match(m.Data) || isOutput && has("namespace ") && outputMarker().Match(m.Data)
	m.erased = !m.generated && has("definitions") && erasedMarker().Match(m.Data)
	if m.generated || m.erased {
		m.getSyntax()
	}
}
