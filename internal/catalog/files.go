package catalog

import (
	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/sitepath"
)

// Files collects content-addressed scripts by their paths in the site.
type Files map[string][]byte

// Add stores the script of value and returns its hash.
func (f Files) Add(value any) string { return f.AddScript(datascript.Encode(value)) }

// AddScript stores a script and returns its hash.
func (f Files) AddScript(script []byte) string {
	hash := sitepath.Hash(script)
	f[sitepath.DataFile(hash)] = script
	return hash
}

// Size returns the total size of the files in bytes.
func (f Files) Size() (size int) {
	for _, script := range f {
		size += len(script)
	}
	return size
}
