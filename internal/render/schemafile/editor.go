package schemafile

import (
	"encoding/json/jsontext"
	"slices"
	"strings"

	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/sitepath"
	"example.com/fieldguide/site/link"
)

// EditorSchemaPath is the path of the schema that selects a kind's schema by apiVersion and kind.
const EditorSchemaPath = sitepath.SchemaDirectory + "manifests.json"

// These bound the file that an editor loads at start-up.
const (
	maxLinkCount      = 50_000
	maxBriefLinkCount = 10_000
)

// ExportEditorSchema appends the schema of any manifest of an API. If there is a base URL, each
// field has its page's URL as its title, which editors show on hover above the description.
// The titles are separate from the kinds' schemas, where equal fields share one definition.
func ExportEditorSchema(out []byte, api *schema.API, comment string, options Options) ([]byte, error) {
	kinds := slices.DeleteFunc(slices.Clone(api.Kinds), func(kind *schema.Kind) bool { return kind.Kindless || kind.State() >= schema.StateUnserved })
	e := editorExporter{encoder: newEncoder(out), baseURL: options.BaseURL}
	if options.BaseURL != "" && options.Brief {
		e.maxDepth = findMaxDepth(kinds, maxBriefLinkCount)
	} else if options.BaseURL != "" {
		e.maxDepth = findMaxDepth(kinds, maxLinkCount)
	}
	e.beginDocument(comment)
	var apiVersions, names []string
	for _, kind := range kinds {
		apiVersions, names = append(apiVersions, kind.APIVersion()), append(names, kind.Kind)
	}
	e.beginObject("properties")
	e.writeCompletions("apiVersion", apiVersions)
	e.writeCompletions("kind", names)
	e.endObject()
	if len(kinds) > 0 {
		e.beginArray("allOf")
		for _, kind := range kinds {
			e.writeKind(kind)
		}
		e.writeToken(jsontext.EndArray)
	}
	return e.endDocument()
}

// findMaxDepth returns the greatest depth down to which the kinds have at most maxCount fields.
func findMaxDepth(kinds []*schema.Kind, maxCount int) int {
	occurrences := map[*schema.Field]int{} // of the fields at the current depth
	for _, kind := range kinds {
		occurrences[kind.Root]++
	}
	for depth, total := 0, 0; ; depth++ {
		next := map[*schema.Field]int{}
		for field, count := range occurrences {
			for _, child := range field.Children {
				total += count
				if depth > 0 || child.Name != "status" {
					next[child] += count
				}
			}
		}
		if occurrences = next; total > maxCount {
			return depth
		} else if len(next) == 0 {
			return depth + 1
		}
	}
}

type editorExporter struct {
	*encoder
	baseURL  string
	maxDepth int
}

// writeCompletions offers values without rejecting others, since a file can hold kinds of other APIs.
func (e *editorExporter) writeCompletions(name string, values []string) {
	e.beginObject(name)
	e.writeStrings(schema.Examples, slices.Compact(slices.Sorted(slices.Values(values))))
	e.endObject()
}

func (e *editorExporter) writeKind(kind *schema.Kind) {
	e.writeToken(jsontext.BeginObject)
	e.beginObject("if")
	e.writeString("type", "object")
	e.writeStrings("required", []string{"apiVersion", "kind"})
	e.beginObject("properties")
	for _, property := range [][2]string{{"apiVersion", kind.APIVersion()}, {"kind", kind.Kind}} {
		e.beginObject(property[0])
		e.writeString("const", property[1])
		e.endObject()
	}
	e.endObject()
	e.endObject()

	e.beginObject("then")
	e.beginArray("allOf")
	if e.maxDepth > 0 {
		e.writeToken(jsontext.BeginObject)
		e.writeLinks(kind.Root, e.baseURL+kind.Folder()+"/", "", 0)
		e.endObject()
	}
	e.writeToken(jsontext.BeginObject)
	e.writeString("$ref", strings.TrimPrefix(sitepath.SchemaFile(kind.ID), sitepath.SchemaDirectory))
	e.endObject()
	e.writeToken(jsontext.EndArray)
	e.endObject()
	e.endObject()
}

// writeLinks writes the structure under a field, with nothing but titles. pathPrefix is the field's
// escaped path and a dot. Manifests do not set the fields of status, so those get no titles.
func (e *editorExporter) writeLinks(field *schema.Field, directoryURL, pathPrefix string, depth int) {
	if len(field.Children) == 0 || depth == e.maxDepth || pathPrefix == "status." {
		return
	}
	for _, level := range field.Levels {
		switch level.Type {
		case schema.List:
			e.beginObject("items")
		case schema.Map:
			e.beginObject("additionalProperties")
		default:
			e.beginObject("properties")
		}
	}
	for _, child := range field.Children {
		if field.RetainsChild(child) {
			path := pathPrefix + link.Name(child.Name)
			e.beginObject(child.Name)
			e.writeString("title", directoryURL+link.Stem(path)+".html")
			e.writeLinks(child, directoryURL, path+".", depth+1)
			e.endObject()
		}
	}
	for range field.Levels {
		e.endObject()
	}
}
