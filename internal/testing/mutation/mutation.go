package mutation

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/site/link"
)

// Mutation is a manifest before and after one invalid edit.
type Mutation struct {
	link.Kind
	Class          string
	Valid, Invalid corpus.Object
	// Path is the expected page, and Suggest the expected suggestion for an unknown field.
	Path, Suggest string
}

// Classes lists the types of error.
var Classes = []string{"typo", "case", "level", "type", "enum", "missing", "key", "value", "cel"}

// GenerateMutations returns countPerClass mutations of every class, determined by seed.
func GenerateMutations(seed uint64, builtIn, crds []corpus.Occurrence, countPerClass int) (mutations []Mutation) {
	random := rand.New(rand.NewPCG(seed, 0))
	families := [][]*kind{listKinds(builtIn, false), listKinds(crds, true)}
	for _, class := range Classes {
		for count, attemptCount := 0, 0; count < countPerClass && attemptCount < 1000*countPerClass; attemptCount++ {
			k := pickRandom(random, pickRandom(random, families))
			// Most paths are deep ones that few people write, so the shorter of two is taken.
			path, other := pickRandom(random, k.paths), pickRandom(random, k.paths)
			if len(other) < len(path) {
				path = other
			}
			if m, ok := k.mutateField(random, class, k.occurrences[path]); ok {
				mutations, count = append(mutations, m), count+1
			}
		}
	}
	return mutations
}

func pickRandom[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (k *kind) mutateField(random *rand.Rand, class string, occurrence corpus.Occurrence) (Mutation, bool) {
	names, leaf := occurrence.Names, occurrence.Levels[len(occurrence.Levels)-1]
	name, parent := names[len(names)-1], names[:len(names)-1]
	m := Mutation{Kind: k.Kind, Class: class, Valid: k.generateManifest(occurrence), Path: strings.Join(names, ".")}
	m.Invalid = cloneObject(m.Valid)
	parentObject := k.ensureParent(m.Invalid, names)
	set := func(value any) {
		for _, level := range slices.Backward(occurrence.Levels[:len(occurrence.Levels)-1]) {
			value = wrapValue(level, value)
		}
		parentObject[name] = value
	}
	move := func(under []string, to corpus.Object, as string) bool {
		_, exists := k.occurrences[strings.Join(append(slices.Clip(under), as), ".")]
		to[as], m.Suggest, m.Path = parentObject[name], m.Path, strings.Join(under, ".")
		delete(parentObject, name)
		return !exists
	}
	ok := true
	switch class {
	case "typo":
		at := random.IntN(len(name))
		ok = len(name) > 3 && move(parent, parentObject, name[:at]+pickRandom(random, []string{"", "x", name[at:at+1] + name[at:at+1]})+name[at+1:])
	case "case":
		ok = move(parent, parentObject, pickRandom(random, []string{strings.ToLower(name), strings.ToUpper(name[:1]) + name[1:]}))
	case "level":
		ok = len(parent) > 0 && move(parent[:len(parent)-1], k.ensureParent(m.Invalid, parent), name)
	case "type":
		invalidValue := map[any]any{"string": true, "integer": "many", "boolean": "on", "object": "text"}[leaf["type"]]
		ok = invalidValue != nil
		set(invalidValue)
	case "enum":
		ok = leaf["enum"] != nil
		set("Sometimes")
	case "missing":
		ok = occurrence.Required
		delete(parentObject, name)
	case "key":
		entries, isMap := parentObject[name].(corpus.Object)
		if ok = isMap && len(occurrence.Levels) == 2 && leaf["type"] == "string"; ok && k.isCustom {
			entries["app.example.com/part.of"] = 7 // a schema checks only the values
		} else if ok {
			entries["app.example.com/part of"] = "data"
		}
	case "value":
		invalidValue := map[any]any{"string": "Not: valid, \"at\" all!", "integer": -7}[leaf["type"]]
		ok = invalidValue != nil && leaf["enum"] == nil && (!k.isCustom || leaf["pattern"] != nil || leaf["minimum"] != nil)
		set(invalidValue)
	case "cel":
		ok = strings.Contains(string(encodeJSON(leaf["x-kubernetes-validations"])), RejectedValue)
		set(RejectedValue)
		if leaf["type"] == "object" {
			set(corpus.Object{"mode": RejectedValue})
		}
	}
	return m, ok
}

// RejectedValue is the value that the test's CEL rules reject, in a string or in an object's field "mode".
const RejectedValue = "refused"
