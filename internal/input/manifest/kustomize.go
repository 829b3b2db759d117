package manifest

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format/kustomize"
)

// readKustomizationTree builds the kustomization at path, and those under its directory that it does not use.
// The remaining files may be disabled patches, so they are counted instead of checked.
func (w *walker) readKustomizationTree(path string, isDiscovered bool) bool {
	directory := filepath.Dir(path)
	var kustomizations, others []string
	// The callback never fails: a build reports an unreadable file that matters.
	_ = fs.WalkDir(os.DirFS(directory), ".", func(relative string, entry fs.DirEntry, _ error) error {
		switch name := filepath.Join(directory, relative); {
		case relative == "." || name == path:
		case isIgnoredName(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case kustomize.IsKustomizationFile(relative):
			kustomizations = append(kustomizations, name)
		case document.IsDataFile(name) && !isIgnoredName(entry.Name()):
			others = append(others, name)
		}
		return nil
	})
	isUsed := func(name string) bool { return w.used[getAbsolutePath(name)] }
	if !w.readKustomization(path, isDiscovered) {
		return false
	}
	isComplete := isUsed(path) // otherwise the build failed or was skipped, and its files are unknown
	for _, nested := range kustomizations {
		if !isUsed(nested) && !w.readKustomization(nested, true) {
			return false
		}
	}
	if others = slices.DeleteFunc(others, isUsed); len(others) == 0 || !isComplete {
		return true
	}
	return w.yield(Document{}, diag.Position{File: path}.Warningf(diag.CodeSkipped,
		"files that no kustomization uses were not checked (%d, such as %s); name them as PATH to check them", len(others), others[0]))
}

func getAbsolutePath(path string) string {
	absolute, _ := filepath.Abs(path) // it fails only without a working directory, and then so did the build
	return absolute
}

func (w *walker) readKustomization(path string, isDiscovered bool) bool {
	if isDiscovered && isComponent(path) {
		return true // it is checked through the kustomizations that use it
	}
	rendered, files, err := kustomize.Build(w.ctx, filepath.Dir(path))
	if err != nil {
		message := diag.FromError(err).Message
		return w.yield(Document{}, diag.Position{File: path}.Errorf(kustomize.CodeBuild, "%s", message))
	}
	for _, file := range files {
		w.used[getAbsolutePath(file.Name)] = true
	}
	for part, err := range SplitStream(path, bytes.NewReader(rendered)) {
		if !w.yield(Document{Part: part, RenderedFrom: files}, err) {
			return false
		}
	}
	return true
}

// isComponent is false for a file that cannot be read, so that the build reports the cause.
func isComponent(path string) bool {
	data, _ := os.ReadFile(path)
	values, _ := document.Parse(path, data)
	return len(values) > 0 && values[0].Get("kind").String() == "Component"
}
