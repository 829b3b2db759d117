package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
)

// MaxFileSize is the maximum size in bytes of one file, or of standard input.
const MaxFileSize = 100 << 20

// SplitStream yields the documents of a stream while it reads, so that memory depends on the size
// of a document and not on that of the stream. An error ends the sequence.
func SplitStream(name string, stream io.Reader) iter.Seq2[document.Part, error] {
	const initialSize = 4 << 10
	const maxChunkSize = 128 << 10
	return func(yield func(document.Part, error) bool) {
		limited := &io.LimitedReader{R: stream, N: MaxFileSize + 1}
		decoded := transform.NewReader(limited, unicode.BOMOverride(transform.Nop))
		var buffer []byte
		lineOffset, documentCount := 0, 0
		for chunkSize, isEOF := initialSize, false; !isEOF; chunkSize = min(8*chunkSize, maxChunkSize) {
			// Reading at least as much as is pending keeps the repeated splitting of a large document linear.
			buffer = slices.Grow(slices.Clip(buffer), max(chunkSize, len(buffer)))
			count, err := io.ReadFull(decoded, buffer[len(buffer):cap(buffer)])
			buffer, isEOF = buffer[:len(buffer)+count], errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
			if err != nil && !isEOF {
				yield(document.Part{}, fmt.Errorf("read %s: %w", name, err))
				return
			}
			if limited.N == 0 {
				yield(document.Part{}, newFileSizeError(name))
				return
			}
			end := len(buffer)
			if !isEOF {
				end = bytes.LastIndexByte(buffer, '\n') + 1 // a partial line could look like a marker
			}
			parts := document.Split(name, buffer[:end])
			pending := parts[len(parts)-1]
			if !isEOF {
				parts = parts[:len(parts)-1]
			}
			for _, part := range parts {
				part.Line += lineOffset
				documentCount++
				if documentCount > document.MaxDocuments {
					yield(part, part.Errorf(diag.CodeLimitExceeded, "document count exceeds the maximum of %d per file", document.MaxDocuments))
					return
				}
				if !yield(part, nil) {
					return
				}
			}
			buffer, lineOffset = buffer[end-len(pending.Text):], lineOffset+pending.Line-1
		}
	}
}

func newFileSizeError(name string) error {
	return diag.Position{File: name}.Errorf(diag.CodeLimitExceeded, "file size exceeds the maximum of %d MB", MaxFileSize>>20)
}
