package reader

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/source"
)

// ScanFiles calls onFile with the name and content key of each file that Read would visit,
// without parsing any.
func ScanFiles(ctx context.Context, from source.Source, onFile func(name, key string)) error {
	return source.UnpackArchives(from).Walk(ctx, source.Visitor{Filter: isInputFile, Warn: diag.Discard, Visit: func(file source.File) error {
		key, _, err := computeContentKey(file)
		onFile(file.Name, key)
		return err
	}})
}

// computeContentKey returns a key for a file's content, and the content if it had to be read.
func computeContentKey(file source.File) (key string, data []byte, err error) {
	if file.ContentKey != "" {
		return file.ContentKey, nil, nil
	}
	data, err = file.Read()
	return fmt.Sprint(xxh3.Hash128(data)), data, err
}

func isTreeFormatFile(filePath string) bool {
	return slices.ContainsFunc(treeFormats, func(treeFormat format.TreeFormat) bool { return treeFormat.DetectFile(filePath) })
}

func isInputFile(filePath string) bool {
	return document.IsDataFile(filePath) || isTreeFormatFile(filePath)
}
