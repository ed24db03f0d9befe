package tree

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// IncludeDir holds the GLSL that shaders share.
const IncludeDir = "shaders/include"

// IsGLSL reports whether a file is shader source.
func IsGLSL(name string) bool { return IsStage(name) || path.Ext(name) == ".glsl" }

// IsStage reports whether a file is a shader that compiles on its own.
func IsStage(name string) bool {
	return slices.Contains([]string{".vert", ".frag", ".comp"}, path.Ext(name))
}

// Sources lists the Go and GLSL in one folder, without tests, main.go first.
func (t *Tree) Sources(dir string) []string {
	var files []string
	for _, name := range t.Glob(dir + "/*") {
		switch base := path.Base(name); {
		case strings.HasPrefix(base, "."), strings.HasSuffix(base, "_test.go"):
		case base == "main.go":
			files = slices.Insert(files, 0, name)
		case path.Ext(base) == ".go", IsGLSL(base):
			files = append(files, name)
		}
	}
	return files
}

// ShaderDir is the folder of shaders that a step draws with: the one with the
// greatest number that is not above the step's. It is "" if there is none.
func (t *Tree) ShaderDir(s Step) string {
	found := ""
	for _, dir := range t.Glob("shaders/*") {
		if number, ok := numbered(dir); ok && number <= s.Number {
			found = dir
		}
	}
	return found
}

var includeLine = regexp.MustCompile(`(?m)^\s*#\s*include\s+["<]([^">]+)[">]`)

// Shaders lists a step's GLSL: its folder's, then everything that they include.
func (t *Tree) Shaders(s Step) ([]string, error) {
	dir := t.ShaderDir(s)
	if dir == "" {
		return nil, nil
	}
	files := t.Sources(dir)
	for i := 0; i < len(files); i++ {
		text, err := t.Read(files[i])
		if err != nil {
			return nil, fmt.Errorf("reading the shaders of %s: %w", s.Name, err)
		}
		for _, match := range includeLine.FindAllStringSubmatch(text, -1) {
			included := path.Join(path.Dir(files[i]), match[1])
			if !t.Has(included) {
				included = path.Join(IncludeDir, match[1])
			}
			if !slices.Contains(files, included) {
				files = append(files, included)
			}
		}
	}
	return files, nil
}

// Resolve finds the file that a chapter or a lab means by name: in the step's
// folder, among its shaders, or from the root. The zero Step has only the root.
func (t *Tree) Resolve(s Step, name string) (string, error) {
	dirs := []string{"."}
	if s != (Step{}) {
		dirs = []string{s.Dir(), t.ShaderDir(s), IncludeDir, "."}
	}
	for _, dir := range dirs {
		if file := path.Join(dir, name); t.Has(file) && !t.IsDir(file) {
			return file, nil
		}
	}
	return "", fmt.Errorf("there is no file %s in %s", name, strings.Join(dirs, " or "))
}
