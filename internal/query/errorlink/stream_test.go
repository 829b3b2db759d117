package errorlink

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// recorder is a stream that records its output and its messages.
type recorder struct {
	*Stream
	out            bytes.Buffer
	messages       []string
	isContinuation []bool
	outputLengths  []int // at each report
}

func newRecorder() *recorder {
	r := &recorder{}
	r.Stream = NewStream(&r.out, func(text string, isContinuation bool) error {
		r.messages, r.isContinuation, r.outputLengths = append(r.messages, text), append(r.isContinuation, isContinuation), append(r.outputLengths, r.out.Len())
		return nil
	})
	return r
}

func (r *recorder) writeText(t *testing.T, text string) {
	t.Helper()
	before := r.out.Len()
	if n, err := io.WriteString(r, text); n != len(text) || err != nil || r.out.String()[before:] != text {
		t.Fatalf("wrote %d bytes of %q with error %v, and %q passed", n, text, err, r.out.String()[before:])
	}
}

func (r *recorder) requireMessages(t *testing.T, messages ...string) {
	t.Helper()
	if err := r.Close(); err != nil || !slices.Equal(r.messages, messages) {
		t.Fatalf("reported %q with error %v, expected %q", r.messages, err, messages)
	}
}

const (
	heading      = "The Pod \"a\" is invalid: \r\n"
	list         = "* spec.a: Required value\r\n* spec.b: Forbidden: \xff\x00é\r\n"
	warnings     = "Warning: unknown field \"spec.c\"\n\x1b[33mWarning:\x1b[0m spec.d: deprecated\npod/b created\n"
	unterminated = "error: no matches for kind \"Pod\" in version \"v2\""
)

func TestMessagesDoNotDependOnChunkBoundaries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for maxLength := 1; maxLength < 300; maxLength++ {
			r := newRecorder()
			for rest := heading + list + warnings + unterminated; rest != ""; {
				n := min(len(rest), 1+random.IntN(maxLength))
				r.writeText(t, rest[:n])
				rest = rest[n:]
			}
			r.requireMessages(t, heading+list, warnings, unterminated)
		}
	})
}

func TestMessageIsReportedBeforeNextIsWritten(t *testing.T) {
	r := newRecorder()
	r.writeText(t, heading+list+warnings)
	r.requireMessages(t, heading+list, warnings)
	if r.outputLengths[0] != len(heading+list) {
		t.Errorf("the first report came after %d bytes", r.outputLengths[0])
	}
}

func TestIdleTimeoutSplitsMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRecorder()
		for _, text := range []string{heading, list[:5], list[5:]} {
			r.writeText(t, text)
			time.Sleep(2 * idleTimeout)
			synctest.Wait()
		}
		// A timeout in the middle of a line reports nothing.
		if !slices.Equal(r.isContinuation, []bool{false, true}) {
			t.Errorf("before the end, isContinuation was %v", r.isContinuation)
		}
		r.requireMessages(t, heading, heading+list)
	})
}

func TestPlainTextIsNotReported(t *testing.T) {
	r := newRecorder()
	r.writeText(t, strings.Repeat("GET /healthz 200\n", 100))
	r.requireMessages(t)
}

func TestMemoryIsBounded(t *testing.T) {
	for _, unit := range []string{"an endless line is invalid ", "a plain line\n", "spec.a: Required value\n", "Warning: spec.a: old\n"} {
		maxLength := 0
		s := NewStream(io.Discard, func(text string, _ bool) error { maxLength = max(maxLength, len(text)); return nil })
		chunk := bytes.Repeat([]byte(unit), 4096)
		for written := 0; written < 6*MaxMessageBytes; written += len(chunk) {
			if _, err := s.Write(chunk); err != nil {
				t.Fatal(err)
			}
		}
		if err := s.Close(); err != nil || maxLength > MaxMessageBytes || cap(s.text) > 2*MaxMessageBytes {
			t.Errorf("%q: error %v, a message of %d bytes, a buffer of %d", unit, err, maxLength, cap(s.text))
		}
	}
}

func TestFailureEndsTheStream(t *testing.T) {
	failure := errors.New("full")
	s := NewStream(io.Discard, func(string, bool) error { return failure })
	if _, err := io.WriteString(s, heading+warnings); !errors.Is(err, failure) || !errors.Is(s.Close(), failure) {
		t.Errorf("got %v", err)
	}
}
