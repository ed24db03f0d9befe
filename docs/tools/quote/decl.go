// Package quote finds declarations in Go and GLSL source, and stretches of
// them, so that chapters can show code with no markers in it.
package quote

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Decl is a top-level declaration with the comment above it.
type Decl struct {
	Names      []string // several for a group of constants; "Type.Method" for a method
	Start, End int      // byte offsets, on line boundaries
}

// Decls lists the declarations of a Go or GLSL file, imports aside.
func Decls(file, text string) ([]Decl, error) {
	if path.Ext(file) != ".go" {
		return glslDecls(text), nil
	}
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, file, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var decls []Decl
	for _, node := range parsed.Decls {
		names, doc := describe(node)
		if len(names) == 0 {
			continue
		}
		start := node.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		from, to := files.Position(start).Offset, files.Position(node.End()).Offset
		decls = append(decls, Decl{names, strings.LastIndexByte(text[:from], '\n') + 1, lineEnd(text, to)})
	}
	return decls, nil
}

func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}

func describe(node ast.Decl) (names []string, doc *ast.CommentGroup) {
	switch d := node.(type) {
	case *ast.FuncDecl:
		return []string{receiver(d) + d.Name.Name}, d.Doc
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, s.Name.Name)
			case *ast.ValueSpec:
				for _, name := range s.Names {
					names = append(names, name.Name)
				}
			}
		}
		return names, d.Doc
	}
	return nil, nil
}

// receiver is "Type." for a method: the first name in *Type[T], say.
func receiver(d *ast.FuncDecl) string {
	if d.Recv == nil || len(d.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(d.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}

var (
	glslLayout = regexp.MustCompile(`layout\s*\([^)]*\)`)
	glslName   = regexp.MustCompile(`(\w+)\s*(\[[^\]]*\]\s*)*[({;=]`)
)

// glslDecls finds functions, structs, blocks and variables. Each is named by
// the word before its first bracket, brace, equals sign or semicolon.
func glslDecls(text string) []Decl {
	var decls []Decl
	start, at, code := 0, 0, ""
	for line := range strings.Lines(text) {
		at += len(line)
		trimmed := strings.TrimSpace(line)
		if code == "" && (trimmed == "" || trimmed[0] == '#') {
			start = at
			continue
		}
		bare, _, _ := strings.Cut(trimmed, "//")
		code = strings.TrimSpace(code + " " + bare)
		if depth(code) == 0 && (strings.HasSuffix(code, ";") || strings.HasSuffix(code, "}")) {
			if match := glslName.FindStringSubmatch(glslLayout.ReplaceAllString(code, "")); match != nil {
				decls = append(decls, Decl{[]string{match[1]}, start, at})
			}
			start, code = at, ""
		}
	}
	return decls
}

// Find picks a declaration by name. A method may go without its type when
// nothing else has its name.
func Find(decls []Decl, name string) (Decl, error) {
	var methods []Decl
	var all []string
	for _, d := range decls {
		if slices.Contains(d.Names, name) {
			return d, nil
		}
		if strings.HasSuffix(d.Names[0], "."+name) {
			methods = append(methods, d)
		}
		all = append(all, d.Names[0])
	}
	if len(methods) == 1 {
		return methods[0], nil
	}
	return Decl{}, fmt.Errorf("no one declaration is called %s: choose from %s", name, strings.Join(all, ", "))
}
