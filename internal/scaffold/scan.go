package scaffold

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/discovery"
	"example.com/fieldguide/internal/input/source"
	"example.com/fieldguide/internal/lazyregexp"
)

// maxExampleBytes bounds an example file. A larger one is a bundle or generated data.
const maxExampleBytes = 128 << 10

// repositoryScan is what one pass over a repository found.
type repositoryScan struct {
	files []*dataFile // in lexical order
	// goGroups holds the API groups that the repository's Go packages declare.
	goGroups map[string]bool
}

// dataFile is a YAML or JSON file.
type dataFile struct {
	path        string
	size        int
	definitions []discovery.Definition
	isTemplate  bool
	isForeign   bool   // in a directory of vendored code or test fixtures
	text        []byte // nil unless the file may be an example
}

var goGroupPattern = lazyregexp.New(`(?:\+groupName=|(?i:group)\w*(?: string)?\s*[:=]\s*")([a-z0-9-]+(?:\.[a-z0-9-]+)+)`)

func isGroupDeclaration(file string) bool {
	return slices.Contains([]string{"doc.go", "groupversion_info.go", "register.go", "groupversion.go"}, path.Base(file))
}

// scanRepository reads the files under directory. isIgnored prunes files and directories.
func scanRepository(ctx context.Context, directory string, isIgnored func(path string) bool) (*repositoryScan, error) {
	s := &repositoryScan{goGroups: map[string]bool{}}
	return s, source.Local(directory).Walk(ctx, source.Visitor{
		Warn: diag.Discard, Links: source.SkipLinks,
		SkipDirectory: func(name string) bool { return path.Base(name) == "vendor" || isIgnored(name) },
		Filter: func(name string) bool {
			return (document.IsDataFile(name) || isGroupDeclaration(name)) && !isIgnored(name)
		},
		Visit: func(file source.File) error {
			data, _ := file.Read() // an unreadable file is neither a definition nor an example
			s.addFile(file.Path, document.DecodeText(data))
			return nil
		},
	})
}

func (s *repositoryScan) addFile(name string, text []byte) {
	isForeign := slices.ContainsFunc(strings.Split(path.Dir(name), "/"), discovery.IsForeignDirectory)
	if isGroupDeclaration(name) {
		for _, match := range goGroupPattern().FindAllSubmatch(text, -1) {
			s.goGroups[string(match[1])] = s.goGroups[string(match[1])] || !isForeign
		}
		return
	}
	file := &dataFile{path: name, size: len(text), definitions: discovery.ScanDefinitions(text), isTemplate: bytes.Contains(text, []byte("{{")), isForeign: isForeign}
	if len(file.definitions) == 0 && len(text) <= maxExampleBytes {
		file.text = text
	}
	s.files = append(s.files, file)
}

// listGitIgnored returns the untracked files and directories that git ignores, such as downloaded dependencies.
func listGitIgnored(ctx context.Context, repository *source.Repository) map[string]bool {
	output, _ := repository.Run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory") // there may be no repository
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(output, "\x00") {
		if name != "" {
			ignored[strings.TrimSuffix(name, "/")] = true
		}
	}
	return ignored
}
