package demo

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/scene"
	"vksteps/textures/internal/shapes"
	"vksteps/textures/internal/stage"
	"vksteps/textures/paint"
)

// Swatches is 1,000 balls, each with a material of its own. They share one mesh
// and four images, in five bands of rows; the first band has no texture at all.
func Swatches() (*scene.Scene, error) {
	const columns, rows, bandRows = 40, 25, 5
	s := stage.New("Swatches")
	pattern := func(name string, f field, across, down float32) scene.Binding {
		return repeated(s.Tiled(f.between(name, 64, paint.White, paint.Night.Mix(paint.White, 0.5))), across, down)
	}
	bands := [rows / bandRows][scene.ChannelCount]scene.Binding{
		1: {scene.BaseColor: pattern("stripes", stripe, 4, 3)},
		2: {scene.Normal: repeated(s.Tiled(field(dome).normals("knobs", 64, 0.25)), 8, 4)},
		3: {scene.BaseColor: pattern("dots", dot, 8, 4)},
		4: {scene.BaseColor: pattern("diamonds", diamond, 6, 3)},
	}
	ball := s.Assets.AddMesh(shapes.Sphere(7))
	for i := range columns * rows {
		column, row := i%columns, i/columns
		tint := float64(row%bandRows) / bandRows
		color := paint.Spectrum(float64(column)/columns+float64(row)/120).Mix(paint.White, 0.3-0.3*tint)
		m := stage.Painted(fmt.Sprintf("swatch %d", i+1), color, 0.6-0.35*float32(tint))
		m.Channels = bands[row/bandRows]
		s.Place(s.Object(ball, m), mgl32.Vec3{float32(column) - (columns-1)/2.0, (rows-1)/2.0 - float32(row), 0}, 0.94)
	}
	s.Face(columns+1, rows+1)
	return s.Done()
}
