package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// TexelsPerPixel says how large a texture must be for a mesh to look sharp:
// the texels along the texture's longer side, for each pixel that the mesh's
// longest side covers. A picture that repeats needs fewer, and an atlas more.
// Where that cannot be told, the answer is large enough to ask for every level.
func (m *Mesh) TexelsPerPixel(b Binding, width, height int) float32 {
	const everything = 1 << 20
	span := float64(m.UVSpan) * math.Sqrt(math.Abs(float64(b.Transform.Mat2().Det())))
	if b.UVSet != 0 || span == 0 {
		return everything
	}
	oblong := math.Sqrt(float64(max(width, height)) / float64(min(width, height)))
	return float32(min(oblong/span, everything))
}

// uvSpan compares the triangles' area in the first UV set with their area in space.
func (m *Mesh) uvSpan() float32 {
	if m.Topology != Triangles {
		return 0
	}
	var inUV, inSpace float64
	for i := 0; i+2 < len(m.Indices); i += 3 {
		if int(max(m.Indices[i], m.Indices[i+1], m.Indices[i+2])) >= len(m.Vertices) {
			return 0 // Validate reports it
		}
		a, b, c := &m.Vertices[m.Indices[i]], &m.Vertices[m.Indices[i+1]], &m.Vertices[m.Indices[i+2]]
		inUV += math.Abs(float64(mgl32.Mat2FromCols(b.UV[0].Sub(a.UV[0]), c.UV[0].Sub(a.UV[0])).Det()))
		inSpace += float64(b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Len())
	}
	size := m.Bounds.Size()
	span := float64(max(size.X(), size.Y(), size.Z())) * math.Sqrt(inUV/inSpace)
	if !(span < math.MaxFloat32) {
		return 0
	}
	return float32(span)
}
