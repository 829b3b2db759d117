package document

import (
	"path"
	"strings"
)

// File is a file that has been read into memory.
type File struct {
	Name string // as diagnostics show it
	Path string // slash-separated, relative to its source
	Data []byte
}

// IsDataFile reports whether a path has a YAML or JSON extension.
func IsDataFile(filePath string) bool {
	extension := strings.ToLower(path.Ext(filePath))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}
