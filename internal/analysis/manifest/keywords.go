package manifest

import (
	"math"
	"slices"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// measureSchema returns 0 if value satisfies a subschema, and otherwise an estimate of the
// number of edits that it needs. A validator would give no gradient for the search.
func measureSchema(subschema, value *document.Value) (distance int) {
	if subschema.False() {
		return 1
	}
	for i := range subschema.Members() {
		distance += measureKeyword(subschema, &subschema.Children[i], value)
	}
	return distance
}

func countFailure(isSatisfied bool) int {
	if isSatisfied {
		return 0
	}
	return 1
}

func measureKeyword(subschema, keyword, value *document.Value) (distance int) {
	switch keyword.Key {
	case "type":
		return countFailure(matchesType(keyword.Strings(), value))
	case "const":
		return countFailure(keyword.JSON() == value.JSON())
	case schema.Enum:
		return countFailure(slices.ContainsFunc(keyword.Items(), func(item document.Value) bool {
			return item.Type == value.Type && item.Text == value.Text && (len(item.Children) == 0 || item.JSON() == value.JSON())
		}))
	case "not":
		return countFailure(measureSchema(keyword, value) > 0)
	case "if":
		if measureSchema(keyword, value) == 0 {
			return measureSchema(subschema.Get("then"), value)
		}
		return measureSchema(subschema.Get("else"), value)
	case "allOf", "anyOf", "oneOf":
		return measureBranches(keyword, value)
	}
	switch value.Type {
	case document.String:
		return countFailure(satisfiesString(keyword, value.Text))
	case document.Number:
		return countFailure(satisfiesNumber(subschema, keyword, value))
	case document.Array:
		return measureList(subschema, keyword, value)
	case document.Object:
		return measureObject(keyword, value)
	}
	return 0
}

func measureBranches(keyword, value *document.Value) int {
	sum, smallest, matchCount := 0, math.MaxInt16, 0
	for i := range keyword.Items() {
		distance := measureSchema(&keyword.Children[i], value)
		sum, smallest = sum+distance, min(smallest, distance)
		if distance == 0 {
			matchCount++
		}
	}
	switch {
	case keyword.Key == "allOf" || len(keyword.Items()) == 0:
		return sum
	case keyword.Key == "oneOf" && matchCount > 1:
		return matchCount - 1
	}
	return smallest
}

func measureCount(keyword *document.Value, count int, minKeyword, maxKeyword string) int {
	bound, _ := parseNumber(keyword) // 0 for other keywords
	switch keyword.Key {
	case minKeyword:
		return int(max(0, min(bound, math.MaxInt16)-float64(count)))
	case maxKeyword:
		return int(max(0, float64(count)-bound))
	}
	return 0
}

func satisfiesString(keyword *document.Value, text string) bool {
	switch keyword.Key {
	case "pattern":
		return matchesPattern(keyword.Text, text)
	case "format":
		return !strfmt.Default.ContainsName(keyword.Text) || strfmt.Default.Validates(keyword.Text, text)
	}
	return measureCount(keyword, utf8.RuneCountInString(text), "minLength", "maxLength") == 0
}

func satisfiesNumber(subschema, keyword, value *document.Value) bool {
	number, _ := parseNumber(value) // a Number always parses
	bound, isNumeric := parseNumber(keyword)
	switch {
	case !isNumeric:
		return true
	case keyword.Key == "exclusiveMinimum", keyword.Key == "minimum" && subschema.Get("exclusiveMinimum").True():
		return number > bound
	case keyword.Key == "exclusiveMaximum", keyword.Key == "maximum" && subschema.Get("exclusiveMaximum").True():
		return number < bound
	case keyword.Key == "minimum":
		return number >= bound
	case keyword.Key == "maximum":
		return number <= bound
	case keyword.Key == "multipleOf":
		return math.Abs(math.Remainder(number, bound)) < 1e-9
	}
	return true
}

func measureList(subschema, keyword, list *document.Value) (distance int) {
	switch {
	case keyword.Key == "items":
		for i := range list.Children {
			distance += measureSchema(keyword, &list.Children[i])
		}
		return distance
	case keyword.Key == "uniqueItems" && keyword.True(), keyword.Key == schema.ListType && keyword.Text != "atomic":
		keys := map[string]bool{}
		for _, item := range list.Children {
			var key string
			for _, name := range subschema.Get(schema.ListMapKeys).Strings() {
				key += item.Get(name).JSON() + ","
			}
			if key == "" {
				key = item.JSON()
			}
			keys[key] = true
		}
		return len(list.Children) - len(keys)
	}
	return measureCount(keyword, len(list.Children), "minItems", "maxItems")
}

func measureObject(keyword, object *document.Value) (distance int) {
	switch keyword.Key {
	case "required":
		for _, name := range keyword.Strings() {
			distance += countFailure(object.Get(name) != nil)
		}
	case "properties", "dependencies", "dependentRequired", "dependentSchemas":
		for i := range object.Children {
			switch member, entry := &object.Children[i], keyword.Get(object.Children[i].Key); {
			case keyword.Key == "properties":
				distance += measureSchema(entry, member)
			case entry.Is(document.Array):
				distance += measureObject(new(document.NewMember("required", *entry)), object)
			default:
				distance += measureSchema(entry, object)
			}
		}
	}
	return distance + measureCount(keyword, len(object.Children), "minProperties", "maxProperties")
}

// collectReferences adds the field paths and the literals of a subschema to c.
func (c *constraint) collectReferences(subschema *document.Value, path []string) {
	for _, keyword := range subschema.Members() {
		switch keyword.Key {
		case "required":
			for _, name := range keyword.Strings() {
				c.addPath(append(slices.Clip(path), name))
			}
		case "properties":
			for _, property := range keyword.Members() {
				c.addPath(append(slices.Clip(path), property.Key))
				c.collectReferences(&property, append(slices.Clip(path), property.Key))
			}
		case "dependencies", "dependentRequired", "dependentSchemas":
			for _, entry := range keyword.Members() {
				c.collectReferences(new(document.NewObject(document.NewMember("required", entry), document.NewMember("then", entry))), path)
			}
		case "allOf", "anyOf", "oneOf":
			for _, branch := range keyword.Items() {
				c.collectReferences(&branch, path)
			}
		case "not", "if", "then", "else", "items":
			c.collectReferences(&keyword, path)
		case schema.Enum:
			c.addLiterals(keyword.Items()...)
		case "const", "pattern", "format", "minimum", "maximum", "minItems":
			c.addLiterals(keyword)
		}
	}
}
