package document

import (
	"bytes"
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// minBlockSize is the size in bytes below which parsing a block costs less than caching it.
const minBlockSize = 100

// block is a "properties:" line and the lines that are indented under it. It is only a candidate
// for a mapping: it may be text in a scalar.
type block struct {
	hash               xxh3.Uint128 // independent of the block's own indentation
	indent             int
	keyLine, endLine   int // endLine is the first line after the block
	keyEnd, end        int // byte offsets
	isReusable, isLast bool
	isElided           bool
}

// scanBlocks returns the blocks of text in the order of their keys. Its first line has the number line.
func scanBlocks(text []byte, line int) (blocks []block) {
	type openBlock struct{ index, contentStart, sizeBefore int }
	var stack []openBlock
	var content []byte   // the lines of the open blocks, with a hash in place of each closed one
	offset, size := 0, 0 // size excludes indentation
	closeBlocks := func(indent int, isAtNode bool) {
		for ; len(stack) > 0 && blocks[stack[len(stack)-1].index].indent >= indent; stack = stack[:len(stack)-1] {
			open := stack[len(stack)-1]
			b := &blocks[open.index]
			b.hash, b.endLine, b.end = xxh3.Hash128(content[open.contentStart:]), line, offset
			b.isReusable, b.isLast = isAtNode && size-open.sizeBefore >= minBlockSize, offset == len(text)
			hash := b.hash.Bytes()
			content = append(append(content[:open.contentStart], hash[:]...), '\n')
		}
	}
	for lineText := range bytes.Lines(text) {
		indent := countLeadingSpaces(lineText)
		rest := bytes.TrimSuffix(bytes.TrimSuffix(lineText[indent:], []byte("\n")), []byte("\r"))
		if len(rest) > 0 {
			// After any other character, such as "," or "#", the block's end depends on its context.
			closeBlocks(indent, rest[0] == '-' || 'a' <= rest[0] && rest[0] <= 'z')
		}
		size += len(rest)
		if len(stack) > 0 {
			content = binary.AppendUvarint(content, uint64(max(0, indent-blocks[stack[len(stack)-1].index].indent)))
			content = append(content, lineText[indent:]...)
		}
		if string(rest) == "properties:" {
			stack = append(stack, openBlock{len(blocks), len(content), size})
			blocks = append(blocks, block{indent: indent, keyLine: line, keyEnd: offset + indent + len(rest)})
		}
		offset, line = offset+len(lineText), line+1
	}
	closeBlocks(0, true)
	return blocks
}

// countLeadingSpaces compares eight bytes at a time, because half of a CRD is indentation.
func countLeadingSpaces(line []byte) (count int) {
	for len(line)-count >= 8 && string(line[count:count+8]) == "        " {
		count += 8
	}
	for count < len(line) && line[count] == ' ' {
		count++
	}
	return count
}
