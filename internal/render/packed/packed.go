// Package packed stores field pages in compressed packs instead of one file each.
// themes/default/js/packed.js displays them.
//
// The pages of <group>/<version>/<Kind>/ are in -/packs/<group>/<version>/<Kind>.js. If they need
// several packs, that file lists the first name in each, and the packs are <Kind>/0.js, 1.js and so on.
// These paths do not depend on content, so a pack is rendered only when it is written.
package packed

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/fieldguide/internal/datascript"
	"example.com/fieldguide/internal/output"
	"example.com/fieldguide/internal/sitepath"
)

// pagesPerPack keeps a pack of long descriptions under 75 KB.
const pagesPerPack = 160

// packFile is the value of a script: an index of packs, or a pack.
type packFile struct {
	FirstNames []string `json:"firstNames,omitempty"`
	// Pages is the compressed sequence of NUL, name, NUL, page.
	Pages []byte `json:"pages,omitempty"`
}

// Wrap returns a generator that replaces the Packable batches of inner with packs.
func Wrap(inner output.Generator) output.Generator { return generator{inner} }

type generator struct{ inner output.Generator }

func (g generator) MayGenerate(filePath string) bool {
	if rest, isPack := strings.CutPrefix(filePath, sitepath.PackDirectory); isPack {
		filePath = strings.TrimSuffix(rest, ".js") + "/"
	}
	return g.inner.MayGenerate(filePath)
}

func (g generator) Generate(ctx context.Context) (result []output.Batch, err error) {
	batches, err := g.inner.Generate(ctx)
	for _, batch := range batches {
		if batch.Packable {
			result = append(result, listPacks(batch)...)
		} else {
			result = append(result, batch)
		}
	}
	return result, err
}

func listPacks(pages output.Batch) []output.Batch {
	// Sorting lets the browser find a page's pack, and puts similar pages next to each other.
	order := make([]int, len(pages.Names))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(pages.Names[a], pages.Names[b]) })

	directory := sitepath.PackDirectory + pages.Directory
	indexPath := strings.TrimSuffix(directory, "/") + ".js"
	if len(order) <= pagesPerPack {
		return []output.Batch{output.File(indexPath, func(buffer []byte) ([]byte, error) { return appendPack(buffer, indexPath, pages, order) })}
	}
	var index packFile
	packs, indicesByPack := output.Batch{Directory: directory}, slices.Collect(slices.Chunk(order, pagesPerPack))
	for i, indices := range indicesByPack {
		packs.Names = append(packs.Names, strconv.Itoa(i)+".js")
		index.FirstNames = append(index.FirstNames, pages.Names[indices[0]])
	}
	packs.Render = func(i int, buffer []byte) ([]byte, error) {
		return appendPack(buffer, directory+packs.Names[i], pages, indicesByPack[i])
	}
	return []output.Batch{packs, output.StaticFile(indexPath, datascript.AppendMarked(nil, indexPath, index))}
}

func appendPack(out []byte, filePath string, pages output.Batch, indices []int) ([]byte, error) {
	buffer := out[len(out):] // the spare capacity holds each page until the pack is appended
	compressed, err := datascript.Compress(func(w io.Writer) (err error) {
		for _, i := range indices {
			header := "\x00" + pages.Names[i] + "\x00"
			if buffer, err = pages.Render(i, append(buffer[:0], header...)); err != nil {
				return err
			}
			if page := buffer[len(header):]; bytes.IndexByte(page, 0) >= 0 {
				// HTML parsers make the same replacement.
				buffer = append(buffer[:len(header)], bytes.ReplaceAll(page, []byte{0}, []byte("\uFFFD"))...)
			}
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return datascript.AppendMarked(out, filePath, packFile{Pages: compressed}), nil
}
