package main

import (
	"fmt"
	"io"
	"sync"
)

// jsonArrayWriter prints the elements of a JSON array as they arrive, so that a log can be followed.
type jsonArrayWriter struct {
	mutex        sync.Mutex
	out          io.Writer
	elementCount int
}

func (w *jsonArrayWriter) appendElement(value any) error {
	encoded, err := encodeJSON(value, "  ")
	if err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	separator := ","
	if w.elementCount == 0 {
		separator = "["
	}
	w.elementCount++
	_, err = fmt.Fprint(w.out, separator, "\n  ", encoded)
	return err
}

func (w *jsonArrayWriter) close() error {
	end := "\n]"
	if w.elementCount == 0 {
		end = "[]"
	}
	_, err := fmt.Fprintln(w.out, end)
	return err
}
