// Package shapes makes the meshes that the course's scenes are built from.
// Seen from outside, every one has u running right and v running down.
package shapes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/scene"
)

// Surface makes a grid of quads from a function of u and v, each from 0 to 1.
func Surface(columns, rows int, at func(u, v float32) mgl32.Vec3) scene.Mesh {
	const step = 1.0 / 512
	var m scene.Mesh
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float32(column)/float32(columns), float32(row)/float32(rows)
			inside := mgl32.Clamp(v, step, 1-step) // a pole has no direction of its own
			right := at(u+step, inside).Sub(at(u-step, inside)).Normalize()
			down := at(u, inside+step).Sub(at(u, inside-step))
			m.Vertices = append(m.Vertices, scene.Vertex{
				Position: at(u, v),
				Normal:   down.Cross(right).Normalize(),
				Tangent:  right.Vec4(1),
				UV:       [2]mgl32.Vec2{{u, v}, {u, v}},
				Color:    mgl32.Vec4{1, 1, 1, 1},
			})
			if row > 0 && column > 0 {
				here := uint32(len(m.Vertices) - 1)
				above := here - uint32(columns+1)
				m.Indices = append(m.Indices, above-1, here-1, here, above-1, here, above)
			}
		}
	}
	return m
}

// Lathe spins a profile about the Y axis. The profile runs from top to bottom,
// and the seam is at the back.
func Lathe(columns, rows int, profile func(v float64) (radius, y float64)) scene.Mesh {
	return Surface(columns, rows, func(u, v float32) mgl32.Vec3 {
		radius, y := profile(float64(v))
		sin, cos := math.Sincos(2 * math.Pi * (float64(u) - 0.5))
		return mgl32.Vec3{float32(radius * sin), float32(y), float32(radius * cos)}
	})
}

// Sphere has a diameter of 1.
func Sphere(rows int) scene.Mesh {
	return Lathe(2*rows, rows, func(v float64) (radius, y float64) {
		return math.Sin(math.Pi*v) / 2, math.Cos(math.Pi*v) / 2
	})
}

// Sheet is a flat rectangle with its top left at corner. Its texture repeats
// the given number of times across and down.
func Sheet(corner, right, down mgl32.Vec3, across, along float32) scene.Mesh {
	m := scene.Quad()
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.Position = corner.Add(right.Mul(v.UV[0].X())).Add(down.Mul(v.UV[0].Y()))
		v.Normal, v.Tangent = down.Cross(right).Normalize(), right.Normalize().Vec4(1)
	}
	return Window(m, 0, 0, across, along)
}

// Cube has sides of 1 and a whole texture on each face. The faces have four
// vertices each, in the order front, right, back, left, top, bottom.
func Cube() scene.Mesh {
	var m scene.Mesh
	for _, face := range [][2]mgl32.Vec3{
		{{1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
		{{0, 0, 1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 0, -1}},
	} {
		right, down := face[0], face[1]
		m = Join(m, Sheet(down.Cross(right).Sub(right).Sub(down).Mul(0.5), right, down, 1, 1))
	}
	return m
}

// Join appends one mesh to another.
func Join(m, other scene.Mesh) scene.Mesh {
	for _, index := range other.Indices {
		m.Indices = append(m.Indices, uint32(len(m.Vertices))+index)
	}
	m.Vertices = append(m.Vertices, other.Vertices...)
	return m
}

// Window moves a mesh's UVs, in place, from the unit square to a rectangle.
func Window(m scene.Mesh, u, v, width, height float32) scene.Mesh {
	for i := range m.Vertices {
		uv := &m.Vertices[i].UV[0]
		*uv = mgl32.Vec2{u + width*uv.X(), v + height*uv.Y()}
	}
	return m
}

// Shaded bakes a light from above left into a mesh's vertex colours, in place,
// so that it looks solid to a renderer that has no lighting.
func Shaded(m scene.Mesh) scene.Mesh {
	light := mgl32.Vec3{-0.45, 0.75, 0.5}
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.Color = v.Color.Vec3().Mul(mgl32.Clamp(0.55+0.65*v.Normal.Dot(light), 0.2, 1)).Vec4(1)
	}
	return m
}
