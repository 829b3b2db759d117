package errorlink

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"time"
)

const (
	// maxQuietLines is the number of lines after a trigger that can still belong to its message.
	maxQuietLines = 16
	// maxContextLines and maxContextBytes bound the text before a trigger that is kept, as it can name the kind.
	maxContextLines, maxContextBytes = 8, 8192
	// idleTimeout ends a message if no input arrives.
	idleTimeout = 150 * time.Millisecond
)

// getTriggers returns keywords of which every message that has an answer contains one.
var getTriggers = sync.OnceValue(func() *keywordSet {
	rules := getRules()
	keywords := slices.Clone(rules.Problem.keywords)
	for _, r := range slices.Concat(rules.Subjects, rules.Faults) {
		if r.Failure || r.Type == typeManifest || slices.Contains(rules.Faults, r) {
			keywords = append(keywords, r.keywords...)
		}
	}
	slices.Sort(keywords)
	return newKeywordSet(slices.Compact(keywords))
})

func (r *rule) matchesLineStart(line []byte) bool {
	const maxPrefixBytes = 300
	return r.getPattern().Match(line[:min(len(line), maxPrefixBytes)])
}

// Stream passes text through unchanged as it is written, and after each message that may be an
// error calls a function, which may write more. Its memory use is bounded.
type Stream struct {
	out       io.Writer
	onMessage func(text string, isContinuation bool) error

	mutex          sync.Mutex
	timer          *time.Timer
	text           []byte // the current message
	lineStart      int    // offset in text
	isMidLine      bool
	isPending      bool // text may hold an error that has not been reported
	isReported     bool // text was reported once, after idleTimeout
	isAfterWarning bool
	quietLineCount int // lines since the last trigger
	err            error
}

// NewStream returns a stream to out. isContinuation tells onMessage that text extends that of its previous call.
func NewStream(out io.Writer, onMessage func(text string, isContinuation bool) error) *Stream {
	s := &Stream{out: out, onMessage: onMessage}
	s.timer = time.AfterFunc(time.Hour, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if !s.isMidLine {
			s.reportMessage()
		}
	})
	return s
}

func (s *Stream) Write(chunk []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	writtenCount, offset := 0, 0
	for line := range bytes.Lines(chunk) {
		if s.isMidLine {
			s.writeOutput(line) // before any report that the end of this line causes
			writtenCount = len(line)
		} else if len(s.text) > 0 && (s.quietLineCount >= maxQuietLines || len(s.text) >= MaxMessageBytes || isComplete(line) && s.isMessageStart(line)) {
			if s.isPending {
				s.writeOutput(chunk[writtenCount:offset])
				writtenCount = offset
			}
			s.endMessage(line)
		}
		s.appendLine(line)
		offset += len(line)
	}
	s.writeOutput(chunk[writtenCount:])
	s.timer.Reset(idleTimeout)
	return len(chunk), s.err
}

func isComplete(line []byte) bool { return line[len(line)-1] == '\n' }

func (s *Stream) isMessageStart(line []byte) bool {
	return getRules().MessageStart.matchesLineStart(line) && (!s.isAfterWarning || !getRules().WarningContinuation.matchesLineStart(line))
}

func (s *Stream) writeOutput(text []byte) {
	if s.err == nil && len(text) > 0 {
		_, s.err = s.out.Write(text)
	}
}

// endMessage reports the current message. Lines that had no trigger remain as context for nextLine.
func (s *Stream) endMessage(nextLine []byte) {
	contextStart := len(s.text)
	if !s.isPending && !s.isReported && !s.isMessageStart(nextLine) {
		for lineCount := 0; lineCount < maxContextLines && contextStart > 0; lineCount++ {
			contextStart = bytes.LastIndexByte(s.text[:contextStart-1], '\n') + 1
		}
	}
	s.reportMessage()
	s.text = s.text[:copy(s.text, s.text[max(contextStart, len(s.text)-maxContextBytes):])]
	s.lineStart, s.quietLineCount, s.isReported = len(s.text), 0, false
}

func (s *Stream) appendLine(line []byte) {
	s.text = append(s.text, line[:min(len(line), max(0, MaxMessageBytes-len(s.text)))]...)
	wasSplit := s.isMidLine
	s.isMidLine = !isComplete(line)
	if !s.isMidLine {
		s.endLine(wasSplit)
	}
}

func (s *Stream) endLine(wasSplit bool) {
	line := s.text[s.lineStart:]
	// Write cannot test a line that arrives in several chunks.
	if wasSplit && s.lineStart > 0 && s.isMessageStart(line) {
		line, s.text = bytes.Clone(line), s.text[:s.lineStart]
		s.endMessage(line)
		s.text = append(s.text, line...)
	}
	s.lineStart, s.isAfterWarning = len(s.text), false
	s.quietLineCount++
	if getTriggers().occursIn(line) {
		s.isPending, s.quietLineCount, s.isAfterWarning = true, 0, getRules().WarningStart.matchesLineStart(line)
	} else if s.isReported {
		s.isPending = true // the line may continue a list of paths
	}
}

func (s *Stream) reportMessage() {
	if s.isPending && s.err == nil {
		s.err = s.onMessage(string(s.text), s.isReported)
		s.isPending, s.isReported = false, true
	}
}

// IsMidLine reports whether the output so far ends without a line break. Only onMessage may call it.
func (s *Stream) IsMidLine() bool { return s.isMidLine }

// Close reports the last message.
func (s *Stream) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.timer.Stop()
	if s.isMidLine {
		s.endLine(true)
	}
	s.reportMessage()
	return s.err
}
