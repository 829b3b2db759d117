package output

import (
	"context"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"example.com/fieldguide/internal/parallel"
)

const (
	maxChunkSize = 512
	// Rendering this many bytes between system calls keeps the processor's caches warm. It saved 4% of a build of 36,000 pages.
	renderAheadSize = 512 << 10
)

// chunk is the part of a batch that one worker processes at a time.
type chunk struct {
	Batch
	start, end int
	// checksums has the checksum of each file that exists, and 0 for the others. It is nil if none exists.
	checksums []uint64
}

// splitBatches returns the first chunk of every batch, then the second, and so on:
// workers that create files in the same directory contend for its lock.
func splitBatches(batches []Batch) (chunks []*chunk) {
	for i := range batches {
		for start := 0; start < len(batches[i].Names); start += maxChunkSize {
			chunks = append(chunks, &chunk{Batch: batches[i], start: start, end: min(start+maxChunkSize, len(batches[i].Names))})
		}
	}
	slices.SortStableFunc(chunks, func(a, b *chunk) int { return a.start - b.start })
	return chunks
}

// computeChecksum never returns 0.
func computeChecksum(content []byte) uint64 { return xxh3.Hash(content) | 1 }

// exists reports whether the scan found the batch's i-th file.
func (c *chunk) exists(i int) bool { return c.checksums != nil && c.checksums[i-c.start] != 0 }

// isUnchanged reports whether the batch's i-th file already has this content.
func (c *chunk) isUnchanged(i int, content []byte) bool {
	return c.exists(i) && c.checksums[i-c.start] == computeChecksum(content)
}

var bufferPool = sync.Pool{New: func() any { return new([]byte) }}

// render passes the content of each file to consume, which must not retain it.
func (c *chunk) render(ctx context.Context, consume func(i int, content []byte) error) error {
	buffer, _ := bufferPool.Get().(*[]byte)
	defer bufferPool.Put(buffer)
	var offsets []int
	for i := c.start; i < c.end && ctx.Err() == nil; {
		first, contents := i, (*buffer)[:0]
		for offsets = append(offsets[:0], 0); i < c.end && len(contents) < renderAheadSize; i++ {
			var err error
			if contents, err = c.Render(i, contents); err != nil {
				return err
			}
			offsets = append(offsets, len(contents))
		}
		*buffer = contents
		for j, end := range offsets[1:] {
			if err := consume(first+j, contents[offsets[j]:end]); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// DryRun renders every file and discards it, to find errors before a directory is modified.
func DryRun(ctx context.Context, batches []Batch) error {
	return parallel.Each(ctx, splitBatches(batches), func(_ int, c *chunk) error {
		return c.render(ctx, func(int, []byte) error { return nil })
	})
}
