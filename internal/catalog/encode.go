package catalog

import (
	"context"
	"encoding/json/jsontext"
	"maps"
	"slices"

	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/description"
)

// Encode returns the manifest of an API and the files that it refers to. With packed, the kinds' files are compressed.
func Encode(ctx context.Context, api *schema.API, pages []Page, packed bool) (*Manifest, Files, error) {
	e := &encoder{encodeScript: datascript.Encode}
	if packed {
		e.encodeScript = datascript.EncodeCompressed
	}
	entries := NewIndex(api).Kinds
	kindFiles := make([]Files, len(api.Kinds))
	err := parallel.Each(ctx, api.Kinds, func(i int, kind *schema.Kind) error {
		kindFiles[i] = Files{}
		e.addKind(kindFiles[i], kind, &entries[i])
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	files := Files{}
	for _, added := range kindFiles {
		maps.Copy(files, added)
	}
	manifest := &Manifest{Format: Format, Packed: packed, Projects: api.Projects, KindShards: addKindShards(files, entries)}
	manifest.FieldIndex = addFieldIndex(files, api.Kinds)
	if len(pages) > 0 {
		manifest.Guide = files.Add(pages)
	}
	return manifest, files, nil
}

// addKindShards splits the entries between groups, so that a page loads only the shard of its own group.
func addKindShards(files Files, entries []Entry) (shards []KindShard) {
	const minShardSize, maxShardCount = 256, 32
	shardSize := max(minShardSize, len(entries)/maxShardCount+1)
	for len(entries) > 0 {
		end := min(shardSize, len(entries))
		for end < len(entries) && entries[end].Group == entries[end-1].Group {
			end++
		}
		shards = append(shards, KindShard{FirstGroup: entries[0].Group, Count: end, File: files.Add(entries[:end])})
		entries = entries[end:]
	}
	return shards
}

// encoder encodes each definition once, however many kinds have it. It is safe for concurrent use.
type encoder struct {
	encodeScript       func(value any) []byte
	definitions, texts parallel.Memo[*schema.Definition, jsontext.Value]
}

// addKind adds the files of a kind and sets their hashes in entry. Revisions are only used for validation, so they have no texts.
func (e *encoder) addKind(files Files, kind *schema.Kind, entry *Entry) {
	table := newTableBuilder()
	table.addField(kind.Root)
	file := kindFile[jsontext.Value]{Kind: kind, fieldTable: table.encode(e.encodeDefinition)}
	entry.Texts = files.AddScript(e.encodeScript(datascript.Array(table.encode(e.encodeText).Definitions)))
	if len(kind.Revisions) > 0 {
		table = newTableBuilder()
		var revisions revisionsFile[jsontext.Value]
		for _, revision := range kind.Revisions {
			revisions.Revisions = append(revisions.Revisions, storedRevision{revision.Releases, revision.Kind, table.addField(revision.Kind.Root)})
		}
		revisions.fieldTable = table.encode(e.encodeDefinition)
		file.Revisions = files.AddScript(e.encodeScript(revisions))
	}
	entry.File = files.AddScript(e.encodeScript(file))
}

// displayedDefinition adds what the browser displays but should not have to compute.
type displayedDefinition struct {
	schema.Definition
	Type string `json:"t"`
}

// encodeDefinition omits what encodeText has.
func (e *encoder) encodeDefinition(definition *schema.Definition) jsontext.Value {
	return e.definitions.Get(definition, func() jsontext.Value {
		displayed := displayedDefinition{*definition, definition.Type()}
		displayed.Description, displayed.Levels = "", slices.Clone(definition.Levels)
		for i := range displayed.Levels {
			displayed.Levels[i].Description = ""
		}
		return datascript.Marshal(&displayed)
	})
}

func (e *encoder) encodeText(definition *schema.Definition) jsontext.Value {
	return e.texts.Get(definition, func() jsontext.Value {
		text := definitionText{Description: definition.Description}
		if summary := description.Summarize(definition.Text()); summary != definition.Description {
			text.Summary = &summary
		}
		if slices.ContainsFunc(definition.Levels, func(level schema.Level) bool { return level.Description != "" }) {
			for _, level := range definition.Levels {
				text.Levels = append(text.Levels, level.Description)
			}
		}
		return datascript.Marshal(&text)
	})
}
