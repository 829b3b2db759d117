package description

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/schema"
)

// maxMentions bounds the distinct words of one description that are looked up on each page.
const maxMentions = 40

// Rendered is a description as HTML. It does not depend on the field's siblings, so it can be
// cached by the description's text.
type Rendered struct {
	HTML     string
	mentions []mention
}

// mention is the first occurrence of a word that is written like a field name.
type mention struct {
	start, end int    // byte offsets in HTML
	name       string // as written
	jsonName   string // with Go's leading capitals in lower case
}

// SiblingLink is a part of Rendered.HTML that names a sibling field.
type SiblingLink struct {
	Start, End int // byte offsets
	ChildIndex int // of the sibling in the parent's Children
}

// ListSiblingLinks returns the first mention of each child of parent, other than field.
func (r *Rendered) ListSiblingLinks(parent, field *schema.Field) (links []SiblingLink) {
	if parent == nil {
		return nil
	}
	for _, m := range r.mentions {
		index, found := parent.FindChildIndex(m.name)
		if !found && m.jsonName != m.name {
			index, found = parent.FindChildIndex(m.jsonName)
		}
		if found && parent.Children[index].Name != field.Name &&
			!slices.ContainsFunc(links, func(link SiblingLink) bool { return link.ChildIndex == index }) {
			links = append(links, SiblingLink{m.start, m.end, index})
		}
	}
	return links
}

// AppendHTML appends the HTML with each of ListSiblingLinks as a link. getURL returns the
// HTML-escaped URL of parent.Children[childIndex]. parent may be nil.
func (r *Rendered) AppendHTML(out []byte, parent, field *schema.Field, getURL func(childIndex int) string) []byte {
	offset := 0
	for _, link := range r.ListSiblingLinks(parent, field) {
		out = append(out, r.HTML[offset:link.Start]...)
		out = append(out, `<a href="`+getURL(link.ChildIndex)+`">`+r.HTML[link.Start:link.End]+"</a>"...)
		offset = link.End
	}
	return append(out, r.HTML[offset:]...)
}

// findMentions scans htmlWriter's output, in which every "<" starts a tag. It skips links and code blocks.
func findMentions(html string) (mentions []mention) {
	add := func(start, end int, name string) {
		if !slices.ContainsFunc(mentions, func(m mention) bool { return m.name == name }) {
			mentions = append(mentions, mention{start, end, name, toJSONName(name)})
		}
	}
	for i := 0; i < len(html) && len(mentions) < maxMentions; {
		rest := html[i:]
		length := 1
		switch {
		case isLetter(rest[0]):
			length = measureWord(rest, "_")
			if isFieldName(html[:i], rest[:length], rest[length:]) {
				add(i, i+length, rest[:length])
			}
		case rest[0] != '<':
		case strings.HasPrefix(rest, "<a "):
			length = strings.Index(rest, "</a>")
		case strings.HasPrefix(rest, "<pre>"):
			length = strings.Index(rest, "</pre>")
		case strings.HasPrefix(rest, "<code>"):
			length = strings.Index(rest, "</code>") + len("</code>")
			if name := rest[len("<code>") : length-len("</code>")]; name != "" && measureWord(name, "_-") == len(name) {
				add(i, i+length, name)
			}
		default:
			length = strings.IndexByte(rest, '>')
		}
		i += length
	}
	return mentions
}

// isFieldName reports whether a word in running text is in camel case or snake case, or is followed by "field".
func isFieldName(before, word, after string) bool {
	if before != "" && strings.IndexByte("./-&$_=", before[len(before)-1]) >= 0 ||
		len(after) > 1 && strings.IndexByte("./-", after[0]) >= 0 && isAlnum(after[1]) {
		return false // part of a path, a file name or an entity
	}
	for i := 1; i < len(word); i++ {
		if word[i] == '_' || isUpper(word[i]) && (isLower(word[i-1]) || i+2 < len(word) && isLower(word[i+1])) {
			return true
		}
	}
	after = strings.TrimLeft(after, `"'`)
	return len(after) > len(" field") && isSpace(after[0]) && after[1:1+measureWord(after[1:], "")] == "field" &&
		(isUpper(word[0]) || endsWith(before, `"'`) || strings.HasSuffix(before, "the "))
}

// toJSONName converts a Go field name such as TLSConfig to tlsConfig.
func toJSONName(name string) string {
	length := 0
	for length < len(name) && isUpper(name[length]) {
		length++
	}
	if length > 1 && length < len(name) && isLower(name[length]) {
		length--
	}
	return strings.ToLower(name[:length]) + name[length:]
}
