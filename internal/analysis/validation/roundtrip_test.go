package validation

import (
	"encoding/json/v2"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	conversion "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
)

type jsonObject = map[string]any

// TestCorpusRoundTrip converts every CRD schema to the model and back to the schema that the validator
// enforces, and compares that with the original as Kubernetes decodes it.
func TestCorpusRoundTrip(t *testing.T) {
	prereq.RequireCorpus(t)
	schemaCount := 0
	for _, directory := range []string{"crds", "odd", "upgrade", "large"} {
		files, err := corpus.ReadFiles(corpus.Path("corpus", directory))
		if err != nil {
			t.Fatal(err)
		}
		for name, data := range files {
			values, _ := document.Parse(name, data) // other tests cover the files that do not parse
			for _, value := range values {
				for _, original := range listSchemas(value) {
					schemaCount++
					var decoded apiextensionsv1.JSONSchemaProps
					if err := utiljson.Unmarshal([]byte(original.JSON()), &decoded); err != nil {
						t.Fatalf("%s: %v", name, err)
					}
					var restored apiextensionsv1.JSONSchemaProps
					props := restoreProps(new(Validator).compileKind(convertKind(t, original)))
					if err := conversion.Convert_apiextensions_JSONSchemaProps_To_v1_JSONSchemaProps(&props, &restored, nil); err != nil {
						t.Fatalf("%s: %v", name, err)
					}
					compareSchemas(t, name+" ", toJSONObject(t, decoded), toJSONObject(t, restored), true)
				}
			}
		}
	}
	t.Logf("%d schemas", schemaCount)
	if schemaCount < 500 {
		t.Errorf("found only %d schemas", schemaCount)
	}
}

func listSchemas(value *document.Value) (schemas []*document.Value) {
	if value.Key == "openAPIV3Schema" {
		return []*document.Value{value}
	}
	for i := range value.Children {
		schemas = append(schemas, listSchemas(&value.Children[i])...)
	}
	return schemas
}

// restoreProps joins the levels that the validator checks separately.
func restoreProps(n *node) apiextensions.JSONSchemaProps {
	props := n.props
	for _, keyword := range n.level.Keywords {
		if isComposite(keyword.Name) {
			setKeyword(&props, keyword.Name, document.FromJSON(keyword.JSON))
		}
	}
	props.Properties = map[string]apiextensions.JSONSchemaProps{}
	for name, property := range n.properties {
		if !property.field.Conditional {
			props.Properties[name] = restoreProps(property)
		}
	}
	if n.structural.AdditionalProperties != nil {
		props.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true}
	}
	if n.level.Type == schema.List {
		props.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: new(restoreProps(n.elements))}
	} else if n.elements != nil {
		props.AdditionalProperties.Schema = new(restoreProps(n.elements))
	}
	return props
}

func toJSONObject(t *testing.T, props apiextensionsv1.JSONSchemaProps) (object jsonObject) {
	t.Helper()
	data, err := utiljson.Marshal(props)
	if err == nil {
		err = json.Unmarshal(data, &object)
	}
	if err != nil {
		t.Fatal(err)
	}
	return object
}

// listConjuncts returns a schema's distinct constraints as sorted "keyword=JSON" texts, and its subschemas.
// It removes only differences without effect: documentation, order, repetition, and nesting in allOf.
func listConjuncts(s jsonObject, conjuncts map[string]bool, subschemas map[string]jsonObject) {
	encode := func(value any) string {
		data, _ := json.Marshal(value, json.Deterministic(true)) // it was decoded from JSON
		return string(data)
	}
	addSubschema := func(name string, value any) {
		subschemas[name] = jsonObject{"allOf": []any{subschemas[name], value}}
	}
	for keyword, value := range s {
		list, _ := value.([]any)
		object, isObject := value.(jsonObject)
		switch {
		case slices.Contains([]string{"description", "title", "example", "externalDocs", "id", "$schema"}, keyword):
		case keyword == "type" && s[schema.IntOrStringFlag] == true: // the server overrides it
		case keyword == "allOf":
			for _, item := range list {
				listConjuncts(item.(jsonObject), conjuncts, subschemas)
			}
		case keyword == "anyOf" && encode(value) == `[{"type":"integer"},{"type":"string"}]`:
			conjuncts["x-kubernetes-int-or-string=true"] = true
		case keyword == "required" || keyword == "x-kubernetes-validations":
			for _, item := range list {
				conjuncts[keyword+"="+encode(item)] = true
			}
		case keyword == "properties":
			for name, property := range object {
				addSubschema("."+name, property)
			}
		case isObject && (keyword == "items" || keyword == "additionalProperties"):
			addSubschema("["+keyword+"]", value)
		case isComposite(keyword):
			conjuncts[keyword+"="+encode(removeDocumentation(value))] = true
		default:
			conjuncts[keyword+"="+encode(value)] = true
		}
	}
}

func removeDocumentation(value any) any {
	switch value := value.(type) {
	case jsonObject:
		for key, member := range value {
			if _, isText := removeDocumentation(member).(string); isText && (key == "description" || key == "title") {
				delete(value, key)
			}
		}
	case []any:
		for _, item := range value {
			removeDocumentation(item)
		}
	}
	return value
}

func compareSchemas(t *testing.T, path string, original, restored jsonObject, isResource bool) {
	t.Helper()
	expected, expectedSubschemas := map[string]bool{}, map[string]jsonObject{}
	actual, actualSubschemas := map[string]bool{}, map[string]jsonObject{}
	listConjuncts(original, expected, expectedSubschemas)
	listConjuncts(restored, actual, actualSubschemas)
	isEmbedded := expected["x-kubernetes-embedded-resource=true"]
	if isEmbedded { // the server requires them too
		expected[`required="apiVersion"`], expected[`required="kind"`] = true, true
	}
	if !reflect.DeepEqual(expected, actual) {
		t.Errorf("%s:\n     got %v\nexpected %v", path, slices.Sorted(maps.Keys(actual)), slices.Sorted(maps.Keys(expected)))
	}
	for name, subschema := range actualSubschemas {
		// The model adds the fields that a server gives every resource.
		isStandard := (isResource || isEmbedded) && slices.Contains([]string{".apiVersion", ".kind", ".metadata"}, name)
		switch source := expectedSubschemas[name]; {
		case source == nil && !isStandard:
			t.Errorf("%s%s is not in the original", path, name)
		case source != nil && isStandard:
			assertSubset(t, path+name, source, subschema)
		case source != nil:
			compareSchemas(t, path+name, source, subschema, false)
		}
		delete(expectedSubschemas, name)
	}
	for name := range expectedSubschemas {
		t.Errorf("%s%s is lost", path, name)
	}
}

// assertSubset checks that restored has every constraint of original.
func assertSubset(t *testing.T, path string, original, restored jsonObject) {
	t.Helper()
	expected, expectedSubschemas := map[string]bool{}, map[string]jsonObject{}
	actual, actualSubschemas := map[string]bool{}, map[string]jsonObject{}
	listConjuncts(original, expected, expectedSubschemas)
	listConjuncts(restored, actual, actualSubschemas)
	for conjunct := range expected {
		// Decoding ObjectMeta removes its nulls.
		if !actual[conjunct] && !strings.HasPrefix(conjunct, "nullable=") {
			t.Errorf("%s lost %s", path, conjunct)
		}
	}
	for name, subschema := range expectedSubschemas {
		assertSubset(t, path+name, subschema, actualSubschemas[name])
	}
}
