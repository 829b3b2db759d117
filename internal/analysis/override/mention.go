package override

import (
	"iter"
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// placeholder replaces the name of a hidden field in text.
const placeholder = "(hidden field)"

// commonWords are field names that descriptions also use as ordinary words.
const commonWords = ` access account action address admin annotations api args auth backend backup body cache capacity certificate
channel class client cluster code command condition conditions config configuration container containers content context controller count
data database debug default defaults delay description destination directory disabled disk domain driver duration enable enabled endpoint
env error event events experimental features field fields file filter filters force format gateway group groups header headers health host
hosts id identity image images index ingress instance internal interval items job key keys kind label labels level limit limits
list location log logging logs match matches max memory message metadata method metrics min mode monitoring name names namespace network node
nodes number object operator optional options output override overrides owner parameters password path paths pattern paused phase pod pods
policy port ports prefix priority private protocol provider proxy public ready reason region replicas request requests required resource
resources response retry role route rule rules schedule schema scope secret secrets security selector server service set settings size
source spec state status storage strategy tag tags target template test time timeout tls token type unit update url user value values version
volume volumes weight zone `

func isCommonWord(name string) bool {
	return slices.Contains(strings.Fields(commonWords), strings.ToLower(name))
}

// mention matches a hidden field's name or dotted path in text, as whole words in any letter case.
type mention struct {
	text string
	// requiresContext is set for a common word, which matches only where it is used as a field name.
	requiresContext bool
}

func newMention(name string) mention { return mention{name, isCommonWord(name)} }

// findAll yields the offset of each match.
func (m mention) findAll(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for start := 0; m.text != "" && start+len(m.text) <= len(text); start++ {
			end := start + len(m.text)
			if text[start]|0x20 != m.text[0]|0x20 || !strings.EqualFold(text[start:end], m.text) ||
				start > 0 && isWordByte(text[start-1]) || end < len(text) && isWordByte(text[end]) ||
				m.requiresContext && !isFieldContext(text[:start], text[end:]) {
				continue
			}
			if !yield(start) {
				return
			}
			start = end - 1
		}
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isFieldContext(before, after string) bool {
	before, after = strings.ToLower(before[max(0, len(before)-20):]), strings.ToLower(after[:min(len(after), 20)])
	if strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`") {
		return true
	}
	before, after = strings.TrimRight(before, `"' `), strings.TrimLeft(after, `"' `)
	return slices.ContainsFunc([]string{"field", "instead", "is set", "is not set", "is specified", "must be set"}, func(prefix string) bool {
		return strings.HasPrefix(after, prefix)
	}) || slices.ContainsFunc([]string{"in favor of", "in favour of", "replaced by", "exclusive with"}, func(suffix string) bool { //nolint:misspell // descriptions use both spellings
		return strings.HasSuffix(before, suffix)
	})
}

func (m mention) occursIn(text string) bool {
	for range m.findAll(text) {
		return true
	}
	return false
}

func (m mention) redact(text string) string {
	var redacted strings.Builder
	offset := 0
	for start := range m.findAll(text) {
		redacted.WriteString(text[offset:start] + placeholder)
		offset = start + len(m.text)
	}
	if offset == 0 {
		return text
	}
	return redacted.String() + text[offset:]
}

// redactDefinition redacts a definition's descriptions, and the messages and descriptions in its keywords.
func (m mention) redactDefinition(definition *schema.Definition) {
	definition.Description, definition.Deprecation = m.redact(definition.Description), m.redact(definition.Deprecation)
	definition.Levels = slices.Clone(definition.Levels)
	for i := range definition.Levels {
		level := &definition.Levels[i]
		level.Description, level.Keywords = m.redact(level.Description), slices.Clone(level.Keywords)
		for j, keyword := range level.Keywords {
			if strings.Contains(strings.ToLower(keyword.JSON), strings.ToLower(m.text)) && !isValueKeyword(keyword.Name) {
				value := document.FromJSON(keyword.JSON)
				value.Key = keyword.Name
				m.redactDescriptions(value)
				level.Keywords[j].JSON = value.JSON()
			}
		}
	}
}

func (m mention) redactDescriptions(value *document.Value) {
	switch value.Key {
	case "description", "title", "message", "messageExpression":
		if value.Is(document.String) {
			value.Text = m.redact(value.Text)
		}
	}
	for i := range value.Children {
		m.redactDescriptions(&value.Children[i])
	}
}
