// Package manifest streams the documents of files, directories, kustomizations and standard input.
package manifest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format/kustomize"
)

// StdinName is the file name of standard input in diagnostics.
const StdinName = "<stdin>"

// Document is the text of one YAML document or JSON file.
type Document struct {
	document.Part
	// IsDiscovered is set for a file found in a directory, which may not be a manifest at all.
	IsDiscovered bool
	// RenderedFrom lists the files that a kustomization read. Part then refers to its output.
	RenderedFrom []document.File
}

// Read yields the documents at paths, where "-" is stdin. An error that is a diag.Diagnostic is about one
// file, and the sequence continues after it. It returns an error at once if a path does not exist.
func Read(ctx context.Context, paths []string, stdin io.Reader) (iter.Seq2[Document, error], error) {
	for _, path := range paths {
		if _, err := os.Stat(path); path != "-" && err != nil {
			return nil, fmt.Errorf("manifest path %q: %w", path, errors.Unwrap(err))
		} else if path == "-" && stdin == nil {
			return nil, errors.New(`manifest path "-": there is no standard input`)
		}
	}
	return func(yield func(Document, error) bool) {
		w := walker{ctx: ctx, yield: yield, visited: map[string]bool{}, used: map[string]bool{}}
		for _, path := range paths {
			if path == "-" && !w.readStream(StdinName, stdin, false) || path != "-" && !w.readPath(path, false) {
				return
			}
		}
	}, nil
}

// walker's methods return false when the consumer has stopped.
type walker struct {
	ctx   context.Context
	yield func(Document, error) bool
	// visited holds the real paths of directories, which symbolic links can repeat.
	visited map[string]bool
	// used holds the absolute paths of the files that kustomizations have read.
	used map[string]bool
}

func (w *walker) reportError(path string, err error) bool {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == path {
		err = pathErr.Err
	}
	return w.yield(Document{}, diag.Position{File: path}.Errorf(diag.CodeSourceUnavailable, "%w", err))
}

func (w *walker) readPath(path string, isDiscovered bool) bool {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return w.readDirectory(path, isDiscovered)
	case isDiscovered && (!document.IsDataFile(path) || err == nil && !info.Mode().IsRegular()):
		return true
	case err != nil:
		return w.reportError(path, err)
	case kustomize.IsKustomizationFile(filepath.Base(path)):
		return w.readKustomization(path, isDiscovered)
	case info.Size() > MaxFileSize:
		return w.yield(Document{}, newFileSizeError(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return w.reportError(path, err)
	}
	defer file.Close()
	return w.readStream(path, file, isDiscovered)
}

func isIgnoredName(name string) bool { return name[0] == '.' || name == "node_modules" }

func (w *walker) readStream(name string, stream io.Reader, isDiscovered bool) bool {
	for part, err := range SplitStream(name, stream) {
		if !w.yield(Document{Part: part, IsDiscovered: isDiscovered}, err) {
			return false
		}
	}
	return true
}

func (w *walker) readDirectory(directory string, isDiscovered bool) bool {
	realPath, err := filepath.EvalSymlinks(directory)
	if err == nil {
		realPath, err = filepath.Abs(realPath)
	}
	if err != nil {
		return w.reportError(directory, err)
	}
	if w.visited[realPath] {
		return true
	}
	w.visited[realPath] = true
	entries, err := os.ReadDir(directory)
	if err != nil {
		return w.reportError(directory, err)
	}
	// The other files of a kustomization or a chart are patches and templates, which are not valid alone.
	for _, entry := range entries {
		if kustomize.IsKustomizationFile(entry.Name()) {
			return w.readKustomizationTree(filepath.Join(directory, entry.Name()), isDiscovered)
		}
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "Chart.yaml" }) {
		diagnostic := diag.Position{File: directory}.Warningf(diag.CodeSkipped, "a Helm chart is not validated; pipe the output of helm template to fieldguide validate -")
		if !isDiscovered {
			diagnostic.Severity = diag.SeverityError
		}
		return w.yield(Document{}, diagnostic)
	}
	for _, entry := range entries {
		if name := entry.Name(); !isIgnoredName(name) && !w.readPath(filepath.Join(directory, name), true) {
			return false
		}
	}
	return true
}
