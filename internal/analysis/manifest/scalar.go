package manifest

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

const (
	defaultString = "example"
	// maxStringLength bounds the padding for minLength.
	maxStringLength = 512
)

var formatSamples = map[string]string{
	"date-time": "2030-01-01T00:00:00Z", "datetime": "2030-01-01T00:00:00Z", "date": "2030-01-01", "duration": "10m",
	"byte": "ZXhhbXBsZQ==", "uri": "https://example.com", "url": "https://example.com", "email": "user@example.com",
	"hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "cidr": "192.0.2.0/24", "mac": "02:00:00:00:00:01",
	"uuid": "123e4567-e89b-42d3-a456-426614174000", "uuid4": "123e4567-e89b-42d3-a456-426614174000",
}

// nameSamples has the samples for the suffixes of lower-case field names.
var nameSamples = []struct{ suffix, value string }{
	{"url", "https://example.com"}, {"uri", "https://example.com"}, {"endpoint", "https://example.com"},
	{"image", "example.com/app:1.0"}, {"namespace", "default"}, {"apiversion", "v1"}, {"email", "user@example.com"},
	{"host", "example.com"}, {"hostname", "example.com"}, {"domain", "example.com"}, {"cidr", "192.0.2.0/24"},
	{"interval", "10m"}, {"timeout", "10m"}, {"duration", "10m"}, {"period", "10m"}, {"ttl", "10m"},
	{"schedule", "0 0 * * *"}, {"path", "/example"}, {"protocol", "TCP"}, {"kind", "Example"}, {"apigroup", "example.com"},
}

// commonStrings are tried, for readability, before a string is generated from a pattern.
var commonStrings = []string{
	"example.com", "https://example.com", "10m", "1Gi", "1", "Example", "EXAMPLE", "/example", "example.com/example", "192.0.2.1",
	"192.0.2.0/24", "example.com:443", "1.0.0", "v1", "v1.0.0", "0 0 * * *", "user@example.com", "2030-01-01T00:00:00Z", "2031-01-01T00:00:00Z",
	"2001:db8::1", "2001:db8::/64",
}

func (g *Generator) newScalar(n node) sample {
	if valid := g.listValidScalars(n, 1); len(valid) > 0 {
		return sample{Value: valid[0]}
	}
	for candidate := range g.iterateScalars(n) {
		return sample{candidate, g.findProblem(n, candidate)}
	}
	return sample{Value: document.NewString(defaultString)}
}

// listValidScalars returns up to count distinct values that satisfy the constraints of n.
func (g *Generator) listValidScalars(n node, count int) (valid []document.Value) {
	for candidate := range g.iterateScalars(n) {
		isDuplicate := slices.ContainsFunc(valid, func(other document.Value) bool { return other.Text == candidate.Text })
		if !isDuplicate && g.findProblem(n, candidate) == nil {
			if valid = append(valid, candidate); len(valid) == count {
				break
			}
		}
	}
	return valid
}

// iterateScalars yields the candidates of the right type for a scalar, most readable first.
func (g *Generator) iterateScalars(n node) iter.Seq[document.Value] {
	return func(yield func(document.Value) bool) {
		yieldAll := func(values ...document.Value) bool {
			return !slices.ContainsFunc(values, func(value document.Value) bool {
				return hasType(n, &value) && value.CountValues() <= maxDefaultValues && !yield(value)
			})
		}
		if !yieldAll(listStatedValues(n)...) || !yieldAll(getPreferredScalar(n)) {
			return
		}
		var literals []document.Value
		for _, c := range g.getConstraints(n) {
			literals = append(literals, c.literals...)
		}
		_ = yieldAll(document.NewString(defaultString)) && yieldAll(listNumbers(n)...) && yieldAll(listCommonScalars()...) &&
			yieldAll(expandLiterals(literals)...) && yieldAll(listStrings(n, literals)...) && yieldAll(document.NewObject(), document.NewArray())
	}
}

func getPreferredScalar(n node) document.Value {
	level, name := n.getLevel(), strings.ToLower(n.field.Name)
	firstType, _, _ := strings.Cut(level.Type, "|")
	switch {
	case firstType == "boolean":
		return document.NewBool(true)
	case firstType == schema.Quantity || firstType == schema.IntOrString && level.Keyword("pattern") != "":
		if name == "limits" || name == "requests" || strings.HasSuffix(name, "cpu") {
			return document.NewString("1")
		}
		return document.NewString("1Gi")
	case firstType == "integer" || firstType == "number" || firstType == schema.IntOrString:
		if strings.HasSuffix(name, "port") || strings.HasSuffix(name, "ports") {
			return newNumber(8080)
		}
		return newNumber(1)
	case firstType == schema.Any && level.Keyword(schema.PreserveUnknown) != "":
		return document.NewObject()
	}
	if text, found := formatSamples[strings.Trim(level.Keyword("format"), `"`)]; found {
		return document.NewString(text)
	}
	for _, entry := range nameSamples {
		if strings.HasSuffix(name, entry.suffix) || n.level > 0 && strings.HasSuffix(strings.TrimSuffix(name, "s"), entry.suffix) {
			return document.NewString(entry.value)
		}
	}
	return document.NewString(defaultString)
}

func listCommonScalars() []document.Value {
	values := []document.Value{document.NewBool(true), document.NewBool(false)}
	for _, text := range commonStrings {
		values = append(values, document.NewString(text))
	}
	return values
}

// listNumbers returns small numbers, and those at and near the bounds.
func listNumbers(n node) (values []document.Value) {
	numbers := []float64{1}
	var bounds []float64
	for _, keyword := range []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"} {
		if bound, ok := parseNumber(n.getKeyword(keyword)); ok {
			bounds, numbers = append(bounds, bound), append(numbers, bound, bound+1, bound-1)
		}
	}
	if len(bounds) > 1 {
		numbers = append(numbers, (bounds[0]+bounds[len(bounds)-1])/2)
	}
	if factor, ok := parseNumber(n.getKeyword("multipleOf")); ok && factor > 0 {
		for _, number := range numbers {
			numbers = append(numbers, math.Ceil(number/factor)*factor, math.Floor(number/factor)*factor)
		}
	}
	for _, number := range append(numbers, 2, 3, 4, 5, 0) {
		values = append(values, newNumber(number))
	}
	return values
}

// expandLiterals returns the literals of a constraint, and values that compare closely with them.
func expandLiterals(literals []document.Value) []document.Value {
	values := slices.Clone(literals)
	for _, literal := range literals {
		if number, ok := parseNumber(&literal); ok {
			values = append(values, newNumber(number+1), newNumber(number-1))
			if number > 0 && number < maxStringLength {
				values = append(values, document.NewString(padString(int(number))), document.NewString(padString(int(number)+1)))
			}
		} else if literal.Is(document.String) && literal.Text != "" {
			values = append(values, document.NewString(literal.Text+defaultString), document.NewString(defaultString+literal.Text))
			if strings.ContainsAny(literal.Text, `^$[\`) {
				values = append(values, document.NewString(generateMatch(literal.Text, 1, 0)))
			}
		}
	}
	return values
}

func padString(length int) string {
	return strings.Repeat(defaultString, length/len(defaultString)+1)[:length]
}

// listStrings returns strings generated from the pattern and the length bounds.
func listStrings(n node, literals []document.Value) (values []document.Value) {
	minLength := min(n.getInteger("minLength"), maxStringLength)
	for _, length := range []int{max(minLength, 1), min(n.getInteger("maxLength"), maxStringLength)} {
		values = append(values, document.NewString(padString(length)))
	}
	for i := 2; i <= 9; i++ {
		values = append(values, document.NewString(defaultString+strconv.Itoa(i)))
	}
	for _, literal := range literals {
		if text, found := formatSamples[literal.Text]; found {
			values = append(values, document.NewString(text))
		}
	}
	pattern := n.getKeyword("pattern").String()
	for variant := 0; pattern != "" && variant < 4; variant++ {
		for repeatCount := 0; repeatCount <= max(minLength, 2); repeatCount++ {
			if text := generateMatch(pattern, repeatCount, variant); len(text) >= max(minLength, 1) {
				values = append(values, document.NewString(text))
				break
			}
		}
		if text := generateMatch(pattern, 1, variant); len(text) < minLength { // the pattern may match only a part
			values = append(values, document.NewString(text+padString(minLength-len(text))))
		}
	}
	return values
}

func hasType(n node, value *document.Value) bool {
	types := n.getLevel().ListJSONTypes()
	if n.getLevel().Implied && !n.isContainer() && !n.isObject() {
		return true
	}
	return len(types) == 0 || matchesType(types, value)
}

func matchesType(types []string, value *document.Value) bool {
	name := value.Type.JSONName()
	return slices.Contains(types, name) || name == "number" && slices.Contains(types, "integer") && !strings.ContainsAny(value.Text, ".eE")
}
