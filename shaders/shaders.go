// Package shaders holds the course's GLSL and the SPIR-V compiled from it. A
// folder is numbered after the step that introduces it, and serves every step
// until the next folder. `make shaders` recompiles them.
package shaders

import (
	"embed"
	"fmt"
)

//go:embed */*.spv
var compiled embed.FS

// Program is the SPIR-V of a vertex shader and a fragment shader.
type Program struct{ Vertex, Fragment []byte }

// Load returns the program in one folder.
func Load(folder string) (Program, error) {
	vertex, err := compiled.ReadFile(folder + "/shader.vert.spv")
	if err != nil {
		return Program{}, fmt.Errorf("%w; run `make shaders`", err)
	}
	fragment, err := compiled.ReadFile(folder + "/shader.frag.spv")
	if err != nil {
		return Program{}, fmt.Errorf("%w; run `make shaders`", err)
	}
	return Program{Vertex: vertex, Fragment: fragment}, nil
}
