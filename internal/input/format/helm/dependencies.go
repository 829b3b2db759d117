package helm

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format"
)

// maxDependencyDepth ends a cycle of local dependencies.
const maxDependencyDepth = 8

// resolveDependencies does offline what helm dependency build does: it copies in each unvendored
// file:// dependency, and substitutes an empty chart for the others. It returns the CRDs in the
// crds directories of the copied charts.
func (c *chart) resolveDependencies(ctx context.Context, tree *format.Tree) format.Result {
	resolver := dependencyResolver{chart: c, tree: tree, loadedPaths: map[string]bool{}}
	for _, directory := range c.listDirectories() {
		if c.isFirstParty(directory) { // a packaged subchart contains its dependencies
			resolver.resolve(ctx, directory, c.prefix+directory, 0)
		}
	}
	return resolver.result
}

type dependencyResolver struct {
	*chart
	tree        *format.Tree
	loadedPaths map[string]bool
	result      format.Result
}

// resolve adds the dependencies of the chart in directory, whose path in the tree is treePath.
func (r *dependencyResolver) resolve(ctx context.Context, directory, treePath string, depth int) {
	for i, dependency := range r.listDependencies(directory) {
		name := dependency.Get("name").String()
		if r.hasSubchart(directory, name) {
			continue
		}
		target := fmt.Sprintf("%scharts/dependency-%d/", directory, i)
		relativePath, isLocal := strings.CutPrefix(dependency.Get("repository").String(), "file://")
		localPath := path.Join(treePath, relativePath)
		if isLocal && !path.IsAbs(relativePath) && depth < maxDependencyDepth && r.copyChart(ctx, localPath, target) {
			r.resolve(ctx, target, localPath, depth+1)
			continue
		}
		r.missingDependencies = append(r.missingDependencies, name)
		stub := "apiVersion: v2\nversion: 0.0.0\nname: " + document.YAMLString(name)
		r.addFile(target+ChartFileName, document.File{Data: []byte(stub)})
	}
}

func (c *chart) hasSubchart(directory, name string) bool {
	return slices.ContainsFunc(c.listDirectories(), func(subchart string) bool {
		parent, found := c.findParent(subchart)
		return found && parent == directory && c.metadata[subchart].Get("name").String() == name
	})
}

// copyChart reports whether localPath is a readable chart; if not, the caller reports it as missing.
func (r *dependencyResolver) copyChart(ctx context.Context, localPath, target string) bool {
	const maxCopyCount = 200
	if len(r.metadata) > maxCopyCount {
		return false
	}
	if _, err := r.tree.ReadExternalFile(ctx, path.Join(localPath, ChartFileName)); err != nil {
		return false
	}
	files, err := r.tree.LoadExternalDirectory(ctx, localPath)
	if err != nil {
		return false
	}
	var rules ignoreRules
	if i := slices.IndexFunc(files, func(file document.File) bool { return file.Path == ignoreFileName }); i >= 0 {
		rules = parseIgnoreRules(document.DecodeText(files[i].Data))
	}
	for _, file := range files {
		if rules.matches(file.Path) {
			continue
		}
		r.addFile(target+file.Path, file)
		isManifest := document.IsDataFile(file.Path)
		isStatic := isInDirectory(file.Path, "crds") && !isTemplate(file.Path) || isTemplate(file.Path) && !IsTemplated(file.Data) && declaresCRD(file.Data)
		if isManifest && isStatic && !r.loadedPaths[localPath] {
			r.result.Add(r.tree.ReadDocuments(ctx, file))
		}
	}
	r.loadedPaths[localPath] = true
	return r.metadata[target] != nil
}
