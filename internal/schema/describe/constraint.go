// Package describe produces the format-neutral text for constraints, notices and badges, which pages and commands share.
package describe

import (
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// Phrase is alternating text and code values.
type Phrase []schema.Clause

func (p Phrase) String() string {
	var text strings.Builder
	for _, clause := range p {
		text.WriteString(clause.Words + clause.Value)
	}
	return text.String()
}

func newText(text string) Phrase { return Phrase{{Words: text}} }
func newCode(text string) Phrase { return Phrase{{Value: text}} }

// ParseCodeSpans parses a sentence's `code spans` as values, and removes its **emphasis**.
func ParseCodeSpans(sentence string) (phrase Phrase) {
	parts := strings.Split(sentence, "`")
	if len(parts)%2 == 0 {
		return newText(sentence)
	}
	for pair := range slices.Chunk(append(parts, ""), 2) {
		if strings.Count(pair[0], "**")%2 == 0 {
			pair[0] = strings.ReplaceAll(pair[0], "**", "")
		}
		phrase = append(phrase, schema.Clause{Words: pair[0], Value: pair[1]})
	}
	return phrase
}

// Fact is one constraint or note. Any of the parts after Label may be empty.
type Fact struct {
	Label   string
	Phrase  Phrase
	Values  []string // each on one line
	Block   string   // YAML of several lines
	Choices []Phrase
	Rules   []Rule
	Address string // an HTTP(S) URL
}

var fixedTexts = map[string]string{
	schema.Nullable:         "may be null",
	schema.IntOrStringFlag:  "an integer or a string (int-or-string)",
	schema.PreserveUnknown:  "kept, not pruned (preserve-unknown-fields)",
	schema.EmbeddedResource: "a whole Kubernetes object, with its own apiVersion, kind and metadata",
	"uniqueItems":           "no two items may be equal",
	"readOnly":              "yes",
	"writeOnly":             "yes",
}

var mergeStrategyTexts = map[string]string{
	"atomic":   ": replaced as a whole",
	"set":      ": each item occurs once, and items are merged by value",
	"map":      ": items are merged by their keys",
	"granular": ": merged key by key",
}

// ListConstraints returns the facts of a field's value, then those of its items or values.
func ListConstraints(definition *schema.Definition) (facts []Fact) {
	if definition.Conditional {
		facts = append(facts, Fact{Label: "Applies", Phrase: newText("only in some cases, which its parent's constraints describe")})
	}
	for i, level := range definition.Levels {
		keywords := slices.Clone(level.Keywords)
		slices.SortStableFunc(keywords, func(a, b schema.Keyword) int {
			_, first := schema.LookupKeyword(a.Name)
			_, second := schema.LookupKeyword(b.Name)
			return first - second
		})
		for _, keyword := range keywords {
			fact := describeKeyword(keyword)
			if name := definition.LevelName(i); name != "" {
				fact.Label += " (" + name + ")"
			}
			facts = append(facts, fact)
		}
	}
	return facts
}

func describeKeyword(keyword schema.Keyword) Fact {
	info, _ := schema.LookupKeyword(keyword.Name)
	fact := Fact{Label: info.Label}
	if text, isFixed := fixedTexts[keyword.Name]; isFixed {
		fact.Phrase = newText(text)
		return fact
	}
	v := document.FromJSON(keyword.JSON)
	switch keyword.Name {
	case schema.Validations:
		fact.Rules = parseRules(v)
	case "oneOf", "anyOf", "allOf":
		fact.Phrase, fact.Choices = describeAlternatives(keyword.Name, v)
	case "not":
		fact.Label, fact.Phrase = "Constraint", formatCondition(parseCondition("", v, 0).negate())
		if len(v.Members()) == 0 {
			fact.Label, fact.Phrase = "Forbidden", newText("it must not be set")
		}
	case "if", "then", "else", "contains", "propertyNames":
		fact.Phrase = describeSchema(v)
	case "patternProperties", "prefixItems", "dependencies", "dependentRequired", "dependentSchemas":
		fact.Choices = describeEntries(keyword.Name, v)
	case schema.ListType, "x-kubernetes-map-type":
		fact.Phrase = append(newCode(v.String()), newText(mergeStrategyTexts[v.String()])...)
	case schema.ExternalRef, "externalDocs":
		url := v.String() + v.Get("url").String()
		if fact.Phrase = newText(v.Get("description").String()); strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://") {
			fact.Address = url
		} else {
			fact.Values = []string{url}
		}
	default:
		fact.setValue(keyword.Name, v)
	}
	return fact
}

func (f *Fact) setValue(name string, v *document.Value) {
	isFlatList := !slices.ContainsFunc(v.Items(), func(item document.Value) bool { return len(item.Children) > 0 })
	isLiteral := name == schema.Default || name == schema.Example
	switch {
	case name == "additionalProperties" && v.True():
		f.Phrase = newText("allowed")
	case name == "additionalProperties" && v.False():
		f.Phrase = newText("not allowed")
	case name == "additionalProperties":
		f.Phrase = describeSchema(v)
	case v.Is(document.String) && !isLiteral && v.Text != "":
		f.Values = []string{v.Text} // a pattern is more readable without quotes
	case len(v.Items()) > 0 && !isLiteral && isFlatList:
		for _, item := range v.Items() {
			f.Values = append(f.Values, item.YAML())
		}
	case v != nil && len(v.Children) > 0:
		f.Block = v.YAML()
	default:
		f.Values = []string{v.YAML()}
	}
}

// ListAllowedValues returns the enum of a field or of its items, as YAML, or nil if there is none.
func ListAllowedValues(definition *schema.Definition) (values []string) {
	for _, item := range document.FromJSON(definition.Leaf().Keyword(schema.Enum)).Items() {
		values = append(values, item.YAML())
	}
	return values
}

// FormatUnrecorded lists the aspects that a kind's source format does not record, or returns "".
func FormatUnrecorded(kind *schema.Kind) string {
	var missing []string
	for i, name := range []string{"descriptions", "types", "which fields are required", "allowed values", "defaults", "bounds and patterns"} {
		if kind.Unrecorded&(1<<i) != 0 {
			missing = append(missing, name)
		}
	}
	if len(missing) > 1 {
		return strings.Join(missing[:len(missing)-1], ", ") + " or " + missing[len(missing)-1]
	}
	return strings.Join(missing, "")
}

// Lines returns the fact as plain text, without its label.
func (f Fact) Lines() (lines []string) {
	if first := strings.TrimSpace(f.Phrase.String() + " " + strings.Join(f.Values, ", ") + f.Address); first != "" {
		lines = append(lines, first)
	}
	if f.Block != "" {
		lines = append(lines, strings.Split(f.Block, "\n")...)
	}
	for _, choice := range f.Choices {
		lines = append(lines, "- "+choice.String())
	}
	for _, rule := range f.Rules {
		lines = append(lines, strings.Join(strings.Fields(rule.Expression), " "))
		for _, text := range []string{rule.Meaning.String(), rule.Message, rule.Details.String()} {
			if text != "" {
				lines = append(lines, "  "+text)
			}
		}
	}
	return lines
}
