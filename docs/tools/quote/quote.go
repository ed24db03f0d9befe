package quote

import (
	"fmt"
	"go/scanner"
	"go/token"
	"path"
	"strings"

	"vksteps/docs/tools/tree"
)

// Language names a file's language as code fences do.
func Language(file string) string {
	if tree.IsGLSL(file) {
		return "glsl"
	}
	return strings.TrimPrefix(path.Ext(file), ".")
}

// Named returns the named declarations of a file, or all of it given no names.
func Named(file, text string, names []string) (string, error) {
	if len(names) == 0 {
		return text, nil
	}
	decls, err := Decls(file, text)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	end := -1
	for _, name := range names {
		d, err := Find(decls, name)
		if err != nil {
			return "", fmt.Errorf("%s: %w", file, err)
		}
		if end >= 0 && end != d.Start {
			out.WriteByte('\n')
		}
		out.WriteString(text[d.Start:d.End])
		end = d.End
	}
	return out.String(), nil
}

// Stretch picks lines [first, end) by their content. It starts at the one line
// that contains from, with the comment above it, and runs through the next line
// that contains to, and on until the statement there is complete. An empty from
// means the first line. An empty to means the statement at from alone.
func Stretch(lines []string, from, to string) (first, end int, err error) {
	if from == "" && to == "" {
		return 0, len(lines), nil
	}
	if from != "" {
		found := containing(lines, from)
		if len(found) != 1 {
			return 0, 0, fmt.Errorf("from=%q is on %d lines: it must be on exactly one", from, len(found))
		}
		first = found[0]
	}
	last := first
	if to != "" {
		found := containing(lines[first:], to)
		if len(found) == 0 {
			return 0, 0, fmt.Errorf("to=%q is on no line at or after the start of the stretch", to)
		}
		last += found[0]
	}
	for last+1 < len(lines) && isComment(lines[last]) {
		last++
	}
	end = last + 1
	for end < len(lines) && depth(strings.Join(lines[last:end], "\n")) > 0 {
		end++
	}
	for first > 0 && isComment(lines[first-1]) {
		first--
	}
	return first, end, nil
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }

// containing ignores the width of white space, which gofmt changes at will.
func containing(lines []string, text string) (found []int) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for i, line := range lines {
		if strings.Contains(squeeze(line), squeeze(text)) {
			found = append(found, i)
		}
	}
	return found
}

// depth counts the brackets left open. Go's scanner serves for GLSL too, which
// has the same comments and brackets.
func depth(code string) (open int) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for {
		switch _, t, _ := s.Scan(); t {
		case token.LPAREN, token.LBRACE, token.LBRACK:
			open++
		case token.RPAREN, token.RBRACE, token.RBRACK:
			open--
		case token.EOF:
			return open
		}
	}
}

// Indent is the white space that a line starts with.
func Indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// Dedent returns the lines without the indentation that they all share.
func Dedent(lines []string) []string {
	shared, seen := "", false
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if !seen {
			shared, seen = Indent(line), true
		}
		for !strings.HasPrefix(line, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = strings.TrimPrefix(line, shared)
	}
	return out
}
