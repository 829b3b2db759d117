package kustomize

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/download"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/lazyregexp"
)

// remotePattern matches every reference that kustomize would download or clone.
var remotePattern = lazyregexp.New(`(?i)^(git::|https?:|[a-z][a-z0-9+.-]*://|[^/]*@|github\.com[/:])`)

type role uint8

const (
	roleSetting role = iota // a kustomization, a patch or any other input
	roleResource
)

// graph is the set of files that a kustomization refers to, directly or not. Collecting it before
// the build rejects remote references, which kustomize has no option to disable.
type graph struct {
	tree      *format.Tree
	treeFiles map[string]*format.File

	roles         map[string]role
	resourcePaths []string
	isVisited     map[visit]bool
	content       map[string]document.File
	loadedFiles   []document.File
	// deprecated holds the kustomizations that use deprecated fields, by path.
	deprecated map[string]*types.Kustomization
	// mayChangeDefinitions is false if the build leaves the schemas and names of all CRDs as they are.
	mayChangeDefinitions bool
	err                  error // the first
}

type visit struct {
	directory string
	isPlugin  bool
}

func newGraph(tree *format.Tree) *graph {
	return &graph{
		tree: tree, treeFiles: tree.IndexFiles(), roles: map[string]role{}, isVisited: map[visit]bool{},
		content: map[string]document.File{}, deprecated: map[string]*types.Kustomization{},
	}
}

func (g *graph) recordError(err error) { g.err = cmp.Or(g.err, err) }

func (g *graph) readFile(ctx context.Context, filePath string) (document.File, error) {
	if file, isLoaded := g.content[filePath]; isLoaded {
		return file, nil
	}
	file, err := g.tree.ReadExternalFile(ctx, filePath)
	if err == nil {
		file.Data = document.DecodeText(file.Data)
		g.content[filePath], g.loadedFiles = file, append(g.loadedFiles, file)
	}
	return file, err
}

// findKustomization returns the path of a directory's kustomization file, or "".
func (g *graph) findKustomization(ctx context.Context, directory string) string {
	var candidates []string
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		candidates = append(candidates, path.Join(directory, name))
	}
	if i := slices.IndexFunc(candidates, func(candidate string) bool { return g.treeFiles[candidate] != nil }); i >= 0 {
		return candidates[i]
	}
	for _, candidate := range candidates {
		if _, err := g.readFile(ctx, candidate); err == nil { // the caller reports that none is readable
			return candidate
		}
	}
	return ""
}

// addKustomization adds a kustomization and all that it refers to. With isPlugin, its resources are
// the configurations of generators or transformers.
func (g *graph) addKustomization(ctx context.Context, directory string, isPlugin bool) (pluginPaths []string) {
	if g.isVisited[visit{directory, isPlugin}] { // a diamond; kustomize reports a cycle
		return nil
	}
	g.isVisited[visit{directory, isPlugin}] = true
	filePath := g.findKustomization(ctx, directory)
	if filePath == "" {
		g.recordError(fmt.Errorf("directory %q has no kustomization file", directory))
		return nil
	}
	g.roles[filePath] = roleSetting
	var k types.Kustomization
	file, err := g.readFile(ctx, filePath)
	if err == nil {
		err = k.Unmarshal(file.Data)
	}
	if err != nil {
		g.recordError(fmt.Errorf("%s: %w", filePath, err))
		return nil
	}
	if len(*k.CheckDeprecatedFields()) > 0 {
		g.deprecated[filePath] = &k
	}
	k.FixKustomization()
	plugins := slices.Concat(k.Generators, k.Transformers, k.Validators)
	patches := listPatches(&k)
	switch {
	case len(k.HelmCharts) > 0:
		g.recordError(fmt.Errorf("%s: helmCharts is not supported", filePath))
	case isPlugin && len(plugins)+len(patches)+len(k.Replacements)+len(k.Vars) > 0: // edits could add a remote reference
		g.recordError(fmt.Errorf("%s: editing the configuration of a generator or transformer is not supported", filePath))
	}
	g.mayChangeDefinitions = g.mayChangeDefinitions || len(plugins) > 0 || slices.ContainsFunc(k.Replacements, mayReplacementChangeDefinition)
	for _, reference := range slices.Concat(k.Resources, k.Components) {
		pluginPaths = append(pluginPaths, g.addResource(ctx, directory, reference, isPlugin)...)
	}
	for _, plugin := range plugins {
		g.addPlugin(ctx, directory, plugin)
	}
	for _, patch := range patches {
		text := []byte(patch.Patch)
		if patch.Path != "" {
			text = g.addSetting(ctx, directory, patch.Path)
		}
		g.mayChangeDefinitions = g.mayChangeDefinitions || mayChangeDefinition(text, patch.Target)
	}
	for _, reference := range listSettingReferences(&k) {
		g.addSetting(ctx, directory, reference)
	}
	return pluginPaths
}

func isInline(reference string) bool {
	return strings.Contains(reference, "\n") || strings.HasPrefix(reference, "{")
}

// listPatches returns a kustomization's patches in the order in which kustomize applies them.
func listPatches(k *types.Kustomization) (patches []types.Patch) {
	for _, patch := range k.PatchesStrategicMerge {
		if isInline(string(patch)) {
			patches = append(patches, types.Patch{Patch: string(patch)})
		} else {
			patches = append(patches, types.Patch{Path: string(patch)})
		}
	}
	return slices.Concat(patches, k.Patches, k.PatchesJson6902)
}

func listSettingReferences(k *types.Kustomization) []string {
	references := slices.Concat(k.Crds, k.Configurations, []string{k.OpenAPI["path"]})
	for _, replacement := range k.Replacements {
		references = append(references, replacement.Path)
	}
	var generators []types.GeneratorArgs
	for _, generator := range k.ConfigMapGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range k.SecretGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range generators {
		references = append(references, generator.EnvSources...)
		for _, fileSource := range generator.FileSources {
			references = append(references, stripGeneratorKey(fileSource))
		}
	}
	return slices.DeleteFunc(references, func(reference string) bool { return reference == "" })
}

// stripGeneratorKey returns the path in "KEY=PATH" or "PATH".
func stripGeneratorKey(fileSource string) string {
	if _, filePath, hasKey := strings.Cut(fileSource, "="); hasKey {
		return filePath
	}
	return fileSource
}

// resolve returns the path of a local reference, or "".
func (g *graph) resolve(directory, reference string) string {
	switch {
	case remotePattern().MatchString(reference):
		g.recordError(fmt.Errorf("reference %q is remote", download.Redact(reference)))
	case path.IsAbs(reference):
		g.recordError(fmt.Errorf("reference %q is an absolute path", reference))
	default:
		return path.Join(directory, reference)
	}
	return ""
}

// addResource adds a file or a directory. With isPlugin it returns the paths of the files.
func (g *graph) addResource(ctx context.Context, directory, reference string, isPlugin bool) (pluginPaths []string) {
	filePath := g.resolve(directory, reference)
	if filePath == "" {
		return nil
	}
	if g.treeFiles[filePath] == nil {
		if !document.IsDataFile(filePath) && g.findKustomization(ctx, filePath) != "" {
			return g.addKustomization(ctx, filePath, isPlugin)
		}
		if _, err := g.readFile(ctx, filePath); err != nil {
			g.recordError(fmt.Errorf("resource %q is neither a readable file nor a directory with a kustomization: %w", filePath, err))
			return nil
		}
	}
	if isPlugin {
		g.roles[filePath] = roleSetting
		return []string{filePath}
	}
	if g.roles[filePath] != roleResource {
		g.roles[filePath] = roleResource
		g.resourcePaths = append(g.resourcePaths, filePath)
	}
	return nil
}

// addSetting adds a file that is not a resource, and returns its content.
func (g *graph) addSetting(ctx context.Context, directory, reference string) []byte {
	filePath := g.resolve(directory, reference)
	if filePath == "" {
		return nil
	}
	file, err := g.readFile(ctx, filePath)
	if err != nil {
		g.recordError(err)
		return nil
	}
	if _, isKnown := g.roles[filePath]; !isKnown {
		g.roles[filePath] = roleSetting
	}
	return file.Data
}

// addPlugin adds the configuration of built-in generators or transformers, and the files that it names.
func (g *graph) addPlugin(ctx context.Context, directory, reference string) {
	texts := [][]byte{[]byte(reference)}
	if !isInline(reference) {
		texts = nil
		for _, filePath := range g.addResource(ctx, directory, reference, true) {
			texts = append(texts, g.addSetting(ctx, ".", filePath))
		}
	}
	for _, text := range texts {
		configurations, err := document.Parse("", text)
		g.recordError(err)
		for _, configuration := range configurations {
			g.addPluginReferences(ctx, directory, configuration)
		}
	}
}

func (g *graph) addPluginReferences(ctx context.Context, directory string, configuration *document.Value) {
	for _, member := range configuration.Members() {
		switch strings.ToLower(member.Key) { // kustomize ignores the case of keys
		case "path", "paths", "files", "env", "envs", "targetfilepath":
			for _, reference := range member.Strings() {
				if !isInline(reference) {
					g.resolve(directory, reference)
					g.addSetting(ctx, directory, stripGeneratorKey(reference))
				}
			}
		case "replacements", "items":
			for i := range member.Items() {
				g.addPluginReferences(ctx, directory, &member.Children[i])
			}
		}
	}
}
