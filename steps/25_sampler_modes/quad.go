package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/vk"
)

type vertex struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
}

// vertexAttributes tells the pipeline which field feeds which shader input.
func vertexAttributes() []vk.VertexInputAttributeDescription {
	var v vertex
	return []vk.VertexInputAttributeDescription{
		{Location: 0, Format: vk.FormatR32g32b32Sfloat, Offset: vk.OffsetOf(&v, &v.Position)},
		{Location: 1, Format: vk.FormatR32g32Sfloat, Offset: vk.OffsetOf(&v, &v.UV)},
	}
}

// quad is an upright rectangle that shows the part of a picture between two
// texture coordinates.
type quad struct {
	center   mgl32.Vec3
	size     mgl32.Vec2
	from, to mgl32.Vec2
}

// quadVertices go anticlockwise from the top left. Y points up, but V points
// down, because a picture's first row is its top one.
func quadVertices(quads []quad) (vertices []vertex) {
	for _, q := range quads {
		x, y := q.size.Mul(0.5).Elem()
		vertices = append(vertices,
			vertex{Position: q.center.Add(mgl32.Vec3{-x, y, 0}), UV: q.from},
			vertex{Position: q.center.Add(mgl32.Vec3{-x, -y, 0}), UV: mgl32.Vec2{q.from.X(), q.to.Y()}},
			vertex{Position: q.center.Add(mgl32.Vec3{x, -y, 0}), UV: q.to},
			vertex{Position: q.center.Add(mgl32.Vec3{x, y, 0}), UV: mgl32.Vec2{q.to.X(), q.from.Y()}},
		)
	}
	return vertices
}

// quadIndices make two triangles that share a diagonal.
func quadIndices() []uint32 { return []uint32{0, 1, 2, 2, 3, 0} }
