package browse

import (
	"bufio"
	"encoding/json"
	"fmt"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
)

// List writes a JSON object whose last field is an array, an item at a time, so that none has to be kept.
type List[T any] struct {
	w     *bufio.Writer
	head  string
	count int
}

// NewList takes the object's text up to the array.
func NewList[T any](w *bufio.Writer, head string) *List[T] { return &List[T]{w: w, head: head} }

// Add writes an item.
func (l *List[T]) Add(item T) error {
	text, err := json.MarshalIndent(item, "  ", "  ")
	if err != nil {
		return err
	}
	separator := ","
	if l.count++; l.count == 1 {
		separator = l.head + "["
	}
	_, err = fmt.Fprintf(l.w, "%s\n  %s", separator, text)
	return err
}

// Close ends the object. The writer keeps any error for its flush.
func (l *List[T]) Close() {
	if l.count == 0 {
		fmt.Fprint(l.w, l.head, "[")
	}
	fmt.Fprint(l.w, "\n]}\n")
}

// Table writes rows as a List or, under a heading, as text. Text with no rows has no heading.
type Table[T fmt.Stringer] struct {
	list    *List[T]
	format  cli.Format
	heading string
}

// NewTable takes the heading of the text, and the JSON up to the array.
func NewTable[T fmt.Stringer](w *bufio.Writer, format cli.Format, heading, head string) Table[T] {
	return Table[T]{list: NewList[T](w, head), format: format, heading: heading}
}

// Add writes a row.
func (t Table[T]) Add(row T) error {
	if t.format == cli.JSON {
		return t.list.Add(row)
	}
	if t.list.count++; t.list.count == 1 {
		fmt.Fprint(t.list.w, t.heading)
	}
	_, err := t.list.w.WriteString(row.String())
	return err
}

// Empty reports whether no row has been added.
func (t Table[T]) Empty() bool { return t.list.count == 0 }

// Close ends the JSON.
func (t Table[T]) Close() {
	if t.format == cli.JSON {
		t.list.Close()
	}
}
