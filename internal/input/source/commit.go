package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const maxLinkDepth = 40

// Commit is the fileSystem of a git commit. Absolute paths start at the top of the repository.
type Commit struct {
	repository *Repository
	objectID   string
	namePrefix string
	base       string // the directory that relative locations start from
}

// Open returns the files and directories that match a path or a glob pattern. It returns none if there is no match.
func (c *Commit) Open(ctx context.Context, pattern string) (sources []Source, err error) {
	if filepath.IsAbs(pattern) {
		return nil, fmt.Errorf("path %q is absolute; a path in git must be relative", pattern)
	}
	matches, err := expandGlob(ctx, c, "", filepath.ToSlash(pattern))
	for _, match := range matches {
		sources = append(sources, c.At(match))
	}
	return sources, err
}

// At returns the file or directory at a slash-separated path, which need not exist.
func (c *Commit) At(location string) Source { return tree{c, path.Clean(location)} }

// Contains reports whether a readable file or directory is at a slash-separated path.
func (c *Commit) Contains(ctx context.Context, location string) bool {
	_, err := c.resolve(ctx, location)
	return err == nil
}

// Top returns the path of the top of the repository, relative to the directory that locations start from.
func (c *Commit) Top() string { return path.Clean(strings.Repeat("../", strings.Count(c.base, "/")-1)) }

func (c *Commit) resolve(ctx context.Context, location string) (node, error) {
	if !path.IsAbs(location) {
		location = path.Join(c.base[1:], location) // the commit may lack the base directory itself
	}
	return c.resolveFrom(ctx, []node{{path: "/", mode: fs.ModeDir, objectID: c.objectID, repository: c.repository}}, strings.Split(location, "/"))
}

// resolveFrom descends through elements from the last of ancestors.
func (c *Commit) resolveFrom(ctx context.Context, ancestors []node, elements []string) (node, error) {
	var linkTarget string
	// The last literalCount elements come from the location itself; those before them come from link targets.
	for linkCount, literalCount := 0, len(elements); len(elements) > 0; {
		isFromLink := len(elements) > literalCount
		element := elements[0]
		elements = elements[1:]
		literalCount = min(literalCount, len(elements))

		switch {
		case element == "" || element == ".":
			continue
		case element == ".." && len(ancestors) > 1:
			ancestors = ancestors[:len(ancestors)-1]
			continue
		}
		child, err := c.findChild(ctx, ancestors[len(ancestors)-1], element)
		if isFromLink && errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w: its target %q is not in the commit", errBrokenLink, linkTarget)
		}
		if err != nil {
			return node{}, err
		}
		if child.mode&fs.ModeSymlink == 0 {
			ancestors = append(ancestors, child)
			continue
		}
		content, _, err := child.repository.readObject(ctx, child.objectID)
		if err != nil {
			return node{}, err
		}
		linkTarget = string(content)
		linkCount++
		if linkCount > maxLinkDepth || path.IsAbs(linkTarget) {
			return node{}, fmt.Errorf("%w: its target %q is not in the commit", errBrokenLink, linkTarget)
		}
		elements = append(strings.Split(linkTarget, "/"), elements...)
	}
	return ancestors[len(ancestors)-1], nil
}

func (c *Commit) findChild(ctx context.Context, directory node, name string) (node, error) {
	if !directory.mode.IsDir() {
		return node{}, fs.ErrNotExist
	}
	repository, entries, err := c.readDirectory(ctx, directory)
	if err != nil {
		return node{}, err
	}
	index, found := slices.BinarySearchFunc(entries, name, func(entry treeEntry, name string) int { return strings.Compare(entry.name, name) })
	if !found {
		return node{}, fs.ErrNotExist
	}
	return newGitNode(repository, directory.path, entries[index]), nil
}

func (c *Commit) list(ctx context.Context, directory node) ([]node, error) {
	repository, entries, err := c.readDirectory(ctx, directory)
	nodes := make([]node, len(entries))
	for i, entry := range entries {
		nodes[i] = newGitNode(repository, directory.path, entry)
	}
	return nodes, err
}

// readDirectory returns a directory's entries, and the repository that has their objects.
func (c *Commit) readDirectory(ctx context.Context, directory node) (repository *Repository, entries []treeEntry, err error) {
	if repository = directory.repository; directory.isSubmodule {
		if repository, err = c.repository.openSubmodule(ctx, directory.path); err != nil {
			return nil, nil, err
		}
	}
	if entries, err = repository.readTree(ctx, directory.objectID); err != nil && directory.isSubmodule {
		err = fmt.Errorf("in the git submodule %q: %w", directory.path[1:], err)
	}
	return repository, entries, err
}

func newGitNode(repository *Repository, directory string, entry treeEntry) node {
	child := node{path: path.Join(directory, entry.name), objectID: entry.objectID, repository: repository}
	switch entry.mode {
	case "40000", "040000":
		child.mode = fs.ModeDir
	case "160000":
		child.mode, child.isSubmodule = fs.ModeDir, true
	case "120000":
		child.mode = fs.ModeSymlink
	}
	return child
}

func (c *Commit) read(ctx context.Context, name string, file node) ([]byte, error) {
	content, err := file.repository.readBlob(ctx, name, file.objectID)
	return content, wrapFileError(name, err)
}

func (c *Commit) findRepositoryRoot(string) string { return "/" }

func (c *Commit) formatName(location string) string { return c.namePrefix + location }

func (c *Commit) getParentName(location string) string {
	return strings.Trim(path.Base(path.Dir(path.Join(c.base, location))), "/")
}
