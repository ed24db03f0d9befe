// Package textdiff compares two texts line by line and groups the result into
// hunks, for the terminal, the chapters and the book to print in their own ways.
package textdiff

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Mark is the first column of a unified diff.
type Mark byte

// A line is in both texts, or in only one.
const (
	Kept    Mark = ' '
	Removed Mark = '-'
	Added   Mark = '+'
)

// Omitted stands between two hunks of a diff in a chapter.
const Omitted = "⋮"

// Line is one line of either text.
type Line struct {
	Mark     Mark
	Text     string
	Old, New int // its place in each text, from 1; in a text that lacks it, the next line's
}

// Split cuts text into lines, without their ends.
func Split(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Exact is the key under which every difference counts.
func Exact(line string) string { return line }

// Unaligned is the key that forgives gofmt for realigning a block of fields
// around a new one. It keeps indentation, which shows structure.
func Unaligned(line string) string {
	rest := strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)] + strings.Join(strings.Fields(rest), " ")
}

// Compare lists every line of both texts. Two lines with the same key count as
// one, which is shown as it stands after.
func Compare(before, after string, key func(string) string) []Line {
	a, b := Split(before), Split(after)
	var out []Line
	i, j := 0, 0
	keepUntil := func(end int) {
		for ; j < end; i, j = i+1, j+1 {
			out = append(out, Line{Kept, b[j], i + 1, j + 1})
		}
	}
	for _, d := range lcs.DiffLines(keys(a, key), keys(b, key)) {
		keepUntil(d.ReplStart)
		for ; i < d.End; i++ {
			out = append(out, Line{Removed, a[i], i + 1, j + 1})
		}
		for ; j < d.ReplEnd; j++ {
			out = append(out, Line{Added, b[j], i + 1, j + 1})
		}
	}
	keepUntil(len(b))
	return out
}

func keys(lines []string, key func(string) string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = key(line)
	}
	return out
}

// Count returns how many of the lines bear a mark.
func Count(lines []Line, mark Mark) (n int) {
	for _, line := range lines {
		if line.Mark == mark {
			n++
		}
	}
	return n
}

// Hunks keeps the changed lines, each with context lines on either side.
func Hunks(lines []Line, context int) [][]Line {
	var hunks [][]Line
	start, end := 0, 0
	for i, line := range lines {
		if line.Mark == Kept {
			continue
		}
		if from := max(i-context, 0); end == 0 || from > end {
			start = from
			hunks = append(hunks, nil)
		}
		end = min(i+1+context, len(lines))
		hunks[len(hunks)-1] = lines[start:end]
	}
	return hunks
}

// Header is the @@ line of a hunk in a unified diff.
func Header(hunk []Line) string {
	span := func(first, count int) string {
		if count == 0 {
			first--
		}
		return fmt.Sprintf("%d,%d", first, count)
	}
	return fmt.Sprintf("@@ -%s +%s @@",
		span(hunk[0].Old, len(hunk)-Count(hunk, Added)), span(hunk[0].New, len(hunk)-Count(hunk, Removed)))
}
