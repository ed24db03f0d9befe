package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTexelsPerPixel(t *testing.T) {
	var a Assets
	quad := func(u, v float32) *Mesh {
		m := Quad()
		for i := range m.Vertices {
			vertex := &m.Vertices[i]
			vertex.Position, vertex.UV[0] = vertex.Position.Mul(7), mgl32.Vec2{vertex.UV[0].X() * u, vertex.UV[0].Y() * v}
		}
		return &a.Meshes[a.AddMesh(m)]
	}
	tiled, second := Bind(0), Bind(0)
	tiled.Transform, second.UVSet = mgl32.Scale2D(8, -8), 1
	for name, c := range map[string]struct {
		mesh          *Mesh
		binding       Binding
		width, height int
		want          float32
	}{
		"whole picture":           {quad(1, 1), Bind(0), 64, 64, 1},
		"repeated four times":     {quad(4, 4), Bind(0), 64, 64, 0.25},
		"one cell of a 3x2 atlas": {quad(1.0/3, 0.5), Bind(0), 96, 64, 3},
		"tiled by its transform":  {quad(1, 1), tiled, 64, 64, 0.125},
		"one texel":               {quad(0, 0), Bind(0), 64, 64, 1 << 20},
		"unmeasured UV set":       {quad(1, 1), second, 64, 64, 1 << 20},
	} {
		if got := c.mesh.TexelsPerPixel(c.binding, c.width, c.height); !mgl32.FloatEqualThreshold(got, c.want, 1e-5) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
