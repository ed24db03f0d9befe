package main

import (
	"fmt"
	"strconv"
	"strings"
)

// table is a suite's result: Markdown rows, and a note on how to read them.
type table struct {
	note string
	rows [][]string
}

func newTable(note string, headings ...string) *table {
	rule := make([]string, len(headings))
	for i := range rule {
		rule[i] = "---"
	}
	return &table{note, [][]string{headings, rule}}
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t *table) String() string {
	var text strings.Builder
	for _, row := range t.rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
	}
	return text.String() + "\n" + t.note + "\n"
}

// figure keeps about three digits, which is more than a timing deserves.
func figure(x float64) string {
	decimals := 0
	for limit := 100.0; x != 0 && x < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func megabytes(bytes float64) string { return figure(bytes / (1 << 20)) }

// speed says how many times as fast as theirs our time is.
func speed(ours, theirs float64) string { return figure(theirs/ours) + "x" }
